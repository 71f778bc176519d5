import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { metricsOf } from '../support/load.js';
import { edge, range, table, urn } from '../support/records.js';
import { testServer } from '../support/server.js';
import { onServers } from '../support/storage.js';

const NAMES = ['a', 'b', 'c', 'd'];
const FIELDS =
  'urn aliases name status description properties version updatedAt owners { urn } origins { at }';
const ALL = `{ ${NAMES.map((name) => `${name}: entity(urn: "${urn(name)}") { ${FIELDS} }`).join(' ')} }`;

test('an entity that is read again costs no SQL, until it changes', async () => {
  const server = await testServer();
  await server.ingest(NAMES.map((name) => table(name)));
  const read = () => server.statementsDuring(() => server.gql(ALL));
  expect(await read()).not.toEqual([]);
  await expect.poll(read).toEqual([]);
  await server.edit({ urn: urn('a'), description: 'New.' });
  expect((await server.gql(ALL)).a.description).toBe('New.');
});

test('the cache gives the same description and properties as the claims, whichever claims they come from', async () => {
  const server = await testServer();
  const properties = { text: 'Two\nlines, "quoted" $& é', list: [{ a: 1 }], zero: 0 };
  await server.ingest([
    table('a', { description: 'One\nfeed.', properties }),
    table('b', { description: 'Two feeds.', properties }),
    table('c', { properties: { ...properties, row_count: 1 } }),
    table('d', { description: 'Masked.', properties: { url: 'https://bob:secret@example.com' } }),
  ]);
  await server.ingest([table('b', { description: 'Another.', properties: { more: true } })], '?feed=other');
  await server.edit({ urn: urn('c'), description: 'Edited.' });
  const query = ALL.replaceAll('origins', 'descriptions { text } origins');
  const uncached = await server.gql(query);
  expect(uncached.a).toMatchObject({ description: 'One\nfeed.', properties });
  expect(uncached.b.properties).toEqual({ ...properties, more: true });
  await expect.poll(() => server.statementsDuring(() => server.gql(query))).toEqual([]);
  expect(await server.gql(query)).toEqual(uncached);
  const batch = await server.http('/graphql', { method: 'POST', json: [{ query }, { query }] });
  expect(JSON.parse(batch.text)).toEqual([{ data: uncached }, { data: uncached }]);
  // The parts of a deferred answer are written out in another way.
  const { text } = await server.http('/graphql', {
    method: 'POST',
    headers: { accept: 'multipart/mixed' },
    json: { query: `{ entity(urn: "${urn('a')}") { ... @defer { properties } } }` },
  });
  expect(text).toContain(JSON.stringify(uncached.a.properties));
});

test('many requests that miss the cache at once each get their own entity', async () => {
  const server = await testServer();
  const names = range(40).map((n) => `table${n}`);
  await server.ingest(names.map((name) => table(name, { description: name })));
  const read = (name) => server.gql(`{ entity(urn: "${urn(name)}") { description } }`);
  expect((await Promise.all(names.map(read))).map(({ entity }) => entity.description)).toEqual(names);
});

test.runIf(onServers)("a cached pipeline table shows another server's change at once", async () => {
  const here = await testServer({ fileTtl: '0' });
  const there = await testServer({ fileTtl: '0' }, here.storage);
  const describe = (text) => here.storage.put('shop/pipelines/gold/sales/.meta.yaml', `description: ${text}`);
  const readsClaims = async () =>
    (await there.statementsDuring(() => there.table('shop/gold/sales'))).some((text) =>
      /json_agg/.test(text),
    );
  for (const text of ['One.', 'Two.', 'Three.']) {
    await describe(text);
    await here.scan();
    expect((await there.table('shop/gold/sales')).description).toBe(text);
    await expect.poll(readsClaims, { timeout: 10_000 }).toBe(false);
  }
  await here.edit({ urn: 'urn:rat:shop:table:gold.sales', description: 'Edited.' });
  expect((await there.table('shop/gold/sales')).description).toBe('Edited.');
});

test.runIf(onServers)('a cached pipeline table shows the columns that another server infers', async () => {
  const here = await testServer({ fileTtl: '3600' });
  const idle = await testServer({ fileTtl: '3600' }, here.storage);
  const columnsOn = async (server) => (await server.entity('urn:rat:shop:table:gold.sales')).columns;
  await here.storage.put('shop/pipelines/gold/sales/pipeline.sql', 'select 1 as id');
  await here.scan();
  await expect.poll(() => columnsOn(here), { timeout: 30_000 }).toHaveLength(1);
  // Go back to before the inference, which makes no revision. The next server that starts does it again.
  await here.storage.sql('delete from sightings');
  await idle.http('/graphql?query={__typename}', { headers: { 'Metagraph-Revision': '1' } });
  expect(await columnsOn(idle)).toEqual([]);
  const next = await testServer({}, here.storage);
  await expect.poll(() => columnsOn(next), { timeout: 30_000 }).toHaveLength(1);
  // Until its next poll, a server reads a pipeline table from the database and not from its cache.
  await sleep(600);
  expect(await columnsOn(idle)).toHaveLength(1);
});

const name = fc.constantFrom(...NAMES);
const pair = fc.uniqueArray(name, { minLength: 2, maxLength: 2 });
const mutate = (field, [one, other]) => ({
  query: `mutation { ${field}(urn: "${urn(one)}", sameAs: "${urn(other)}") { id } }`,
});
const write = fc.oneof(
  fc
    .tuple(name, fc.nat(3))
    .map(([one, row_count]) => ({ records: [table(one, { properties: { row_count } })] })),
  pair.map(([one, other]) => ({ records: [table(one, { reads: [other], owners: [other] })] })),
  pair.map(([one, other]) => ({ records: [edge(urn(one), 'owned_by', urn(other))] })),
  name.map((one) => ({ records: [table(one)], search: '?feed=test&full=true' })),
  fc.tuple(name, fc.constantFrom('', 'One.', 'Two.')).map(([one, text]) => ({
    query: `mutation { updateEntity(input: {urn: "${urn(one)}", description: "${text}"}) { id } }`,
  })),
  pair.map((two) => mutate('linkEntities', two)),
  pair.map((two) => mutate('unlinkEntities', two)),
  name.map((one) => ({ query: `mutation { purge(urn: "${urn(one)}") }` })),
);

test.runIf(onServers)(
  'after any write, a warm server answers as a new one does, wherever it was made',
  async () => {
    const here = await testServer();
    const there = await testServer({}, here.storage);
    const ask = async (server, query, headers = {}) => {
      const response = await fetch(`${server.url}/graphql`, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json', ...headers },
        body: JSON.stringify({ query }),
      });
      return { revision: response.headers.get('Metagraph-Revision'), ...(await response.json()) };
    };
    const misses = async () => (await metricsOf(there))['metagraph_cache_reads_total{result="miss"}'];
    let roundsWithMisses = 0;
    for (const { records, search, query } of fc.sample(write, { seed: 8, numRuns: 50 })) {
      await (records ? here.ingest(records, search) : ask(here, query));
      const own = await ask(here, ALL);
      const missesBefore = await misses();
      const other = await ask(there, ALL, { 'Metagraph-Revision': own.revision });
      if ((await misses()) > missesBefore) roundsWithMisses += 1;
      const fresh = await testServer({}, here.storage);
      const expected = await fresh.gql(ALL);
      await fresh.stop();
      expect([own.data, other.data]).toEqual([expected, expected]);
    }
    // Check that the other server answered some rounds from the database, and some from its cache alone.
    expect(roundsWithMisses).toBeGreaterThan(0);
    expect(roundsWithMisses).toBeLessThan(50);
  },
);
