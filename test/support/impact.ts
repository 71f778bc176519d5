import { expect } from 'vitest';
import { dbtCase } from './dbt.js';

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

export async function ingestCases(server, paths, query = '') {
  for (const path of paths)
    expect([path, (await server.post(dbtCase(path), query)).status]).toEqual([path, 200]);
}

/** The names of the entities that an input breaks, and of those that it may break. */
export function verdict({ changes }) {
  const names = (list) =>
    [...new Set(list.filter(({ breaks }) => breaks !== false).map(({ name }) => name))].sort();
  return {
    breaks: names(changes.flatMap(({ affected }) => affected)),
    mayBreak: names(changes.flatMap(({ unknown }) => unknown)),
  };
}

export const HARMLESS = { breaks: [], mayBreak: [] };
