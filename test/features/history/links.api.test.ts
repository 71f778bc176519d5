import { expect, test } from 'vitest';
import { changesOf, listen } from '../../support/changes.js';
import { dataset, datasetEvent, datasetUrn, lifecycle } from '../../support/openlineage.js';
import { mark } from '../../support/past.js';
import { table, urn } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';

const server = sharedServer();

const typed = (types) => ({
  columns: Object.entries(types).map(([name, data_type]) => ({ name, data_type })),
});
const mutate = (name, one, other) =>
  server.gql(`mutation { ${name}(urn: "${one}", sameAs: "${other}") { id } }`);
const told = (changes) =>
  changes.map(({ urn, field, linked, unlinked, after }) =>
    field === 'aliases' ? [urn, { linked, unlinked }] : [urn, field, after],
  );

async function callTool(name, input) {
  const { text } = await server.http('/mcp', {
    method: 'POST',
    headers: { accept: 'application/json, text/event-stream' },
    json: { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } },
  });
  return text;
}

test('a link and an unlink are told as that alone, to every kind of reader, with the earlier edits of both', async () => {
  const [a, b] = [urn('a'), urn('b')];
  await server.ingest([
    table('a', { properties: typed({ id: 'int', name: 'text' }) }),
    table('b', { reads: ['a'], properties: typed({ id: 'bigint', total: 'numeric' }) }),
    table('reader', { reads: ['b'] }),
  ]);
  const since = await mark();
  const heard = await listen(server, { urns: [b] });
  await server.edit({ urn: a, description: 'Of a.' });
  await server.edit({ urn: b, description: 'Of b.' });
  await mutate('linkEntities', a, b);
  const whileLinked = [
    [a, 'description', 'Of a.'],
    [b, 'description', 'Of b.'],
    [a, { linked: [b], unlinked: [] }],
  ];
  for (const asked of [a, b])
    expect(told(await changesOf(server, { urn: asked, since }, 1))).toEqual(whileLinked);
  await expect.poll(() => heard.changes.at(-1)?.field, { timeout: 60_000 }).toBe('aliases');

  await mutate('unlinkEntities', a, b);
  expect(told(await changesOf(server, { since }, 1))).toEqual([
    ...whileLinked,
    [a, { linked: [], unlinked: [b] }],
    [b, { linked: [], unlinked: [a] }],
  ]);
  const ofB = await changesOf(server, { urn: b, since });
  expect(told(ofB)).toEqual([
    [b, 'description', 'Of b.'],
    [b, { linked: [a], unlinked: [] }],
    [b, { linked: [], unlinked: [a] }],
  ]);
  expect(ofB.map(({ origin }) => origin.kind)).toEqual(['EDIT', 'EDIT', 'EDIT']);
  await expect.poll(() => heard.changes.at(-1), { timeout: 60_000 }).toEqual(ofB.at(-1));

  const inWords = new RegExp(`aliases: unlinked from ${b}.*aliases: linked with ${b}`, 's');
  expect((await server.run(['changes', '--urn', a])).stdout).toMatch(inWords);
  for (const whole of [true, false]) expect(await callTool('changes', { urn: a, whole })).toMatch(inWords);
});

test("a warehouse's table that arrives and is linked drops and retypes nothing, but its own later changes show", async () => {
  const [seen, stored] = [datasetUrn('shop.public.visits'), 'urn:postgres:db:table:shop.public.visits'];
  const report = (types) =>
    server.ingest([table('visits', { urn: stored, source: 'postgres', properties: typed(types) })]);
  const fields = [
    { name: 'id', type: 'int4' },
    { name: 'guessed', type: 'text' },
  ];
  await server.ingest([datasetEvent(1, 'shop.public.visits', { schema: { fields } })]);
  const since = await mark();
  await report({ id: 'integer', who: 'text' });
  const arrival = await changesOf(server, { urn: seen, since });
  expect(told(arrival.filter(({ before }) => before !== null))).toEqual([]);
  expect(arrival[0]).toMatchObject({ urn: seen, linked: [stored], origin: { name: 'postgres' } });

  const later = await mark();
  await report({ id: 'bigint' });
  expect(told(await changesOf(server, { urn: stored, since: later }))).toEqual([
    [seen, 'columns.id.dataType', 'bigint'],
    [seen, 'columns.who', null],
  ]);
});

test('a column that is dropped in the very write that makes a link is still told', async () => {
  const stored = 'urn:postgres:db:table:shop.public.fees';
  const record = (types) => table('fees', { urn: stored, source: 'postgres', properties: typed(types) });
  await server.ingest([record({ id: 'int', fee: 'int' })]);
  const since = await mark();
  await server.ingest([record({ id: 'int' }), datasetEvent(1, 'shop.public.fees')]);
  expect(told(await changesOf(server, { urn: stored, since }))).toEqual([
    [stored, { linked: [datasetUrn('shop.public.fees')], unlinked: [] }],
    [stored, 'columns.fee', null],
    [datasetUrn('shop.public.fees'), 'status', 'ACTIVE'],
  ]);
});

test('a table that is renamed is linked with its new name, and was never removed', async () => {
  const schema = { fields: [{ name: 'id', type: 'int' }] };
  await server.ingest([datasetEvent(1, 'shop.public.old', { schema })]);
  const since = await mark();
  const { namespace, name } = dataset('shop.public.old');
  await server.ingest([
    datasetEvent(2, 'shop.public.new', { schema, ...lifecycle('RENAME', { namespace, name }) }),
  ]);
  const changes = await changesOf(server, { urn: datasetUrn('shop.public.new'), since });
  expect(changes.flatMap(({ linked }) => linked)).toEqual([datasetUrn('shop.public.new')]);
  expect(told(changes.filter(({ after }) => after === null || after === 'REMOVED'))).toEqual([]);
});
