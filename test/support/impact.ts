import { expect } from 'vitest';

export async function compare(server, body, query = '') {
  const reply = await server.http(`/api/v1/impact${query}`, { method: 'POST', body });
  expect([reply.status, reply.body.rejected ?? reply.body.error]).toEqual([200, undefined]);
  return reply.body;
}

const label = ({ name, column }) => (column ? `${name}.${column}` : name);

/** A line for each change, with what it breaks. */
export function summary({ changes }) {
  return changes.map((change) => {
    const { kind, from, to, stillReportedBy, affected, unknown } = change;
    const readers = [...affected.map(label), ...unknown.map((one) => `maybe ${label(one)}`)];
    return [
      `${kind} ${label(change)}`,
      from ? ` ${from} to ${to}` : '',
      stillReportedBy ? ` (still in ${stillReportedBy})` : '',
      readers.length > 0 ? `: ${readers.join(', ')}` : '',
    ].join('');
  });
}
