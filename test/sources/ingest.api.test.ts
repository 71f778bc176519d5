import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { graphql } from '../generated/gql.js';
import { ndjson } from '../support/client.js';
import { openPost, soon } from '../support/load.js';
import { columns, edge, nested, range, table, urn } from '../support/records.js';
import { sharedServer } from '../support/server.js';

const server = sharedServer();
const targets = async (name) => (await server.entity(urn(name))).edges.nodes.map((node) => node.targetUrn);
const revision = async () => (await server.http('/healthz')).headers.get('metagraph-revision');

test('a record goes in, and a query gives it back', async () => {
  const properties = {
    ...columns('id'),
    database: 'shop',
    schema: 'public',
    url: 'https://example.com/t',
    tags: ['core'],
  };
  const reply = await server.ingest([
    table('orders', { description: 'Orders.', properties, reads: ['raw'], owners: ['data'] }),
  ]);

  expect(reply).toEqual({ created: 1, updated: 0, unchanged: 0, removed: 0, rejected: [] });
  expect(await server.entity(urn('orders'))).toMatchObject({
    type: 'table',
    name: 'orders',
    source: 'test',
    status: 'ACTIVE',
    properties,
    location: ['test', 'prod', 'shop', 'public'],
    url: 'https://example.com/t',
    tags: ['core'],
    descriptions: [{ text: 'Orders.', origin: { kind: 'FEED', name: 'test' } }],
    owners: [{ urn: urn('data', 'team'), name: 'data', type: 'team' }],
    columns: [{ name: 'id', dataType: 'text', inSchema: true }],
  });
  expect(await server.entity(urn('raw'))).toMatchObject({
    status: 'PLACEHOLDER',
    name: 'raw',
    type: 'table',
    source: 'test',
  });
  expect(await server.entity(urn('ORDERS'))).toBeNull();
});

test('the format is told by the content, whatever the headers say', async () => {
  const body = gzipSync(stringify([{ urn: urn('bare'), name: 'bare', type: 'widget' }]));
  await server.http('/api/v1/ingest', {
    method: 'POST',
    body,
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
  });
  expect(await server.entity(urn('bare'))).toMatchObject({ type: 'widget', status: 'ACTIVE' });
});

test('NDJSON that is sent as application/json loads, and so does one record that is wrapped', async () => {
  const wrapped = JSON.stringify(table('wrapped', { reads: ['first'] }))
    .replace('[{', '[\n{')
    .replace('}]', '}\n]');
  for (const [body, created] of [
    [ndjson([table('first'), table('second')]), 2],
    [wrapped, 1],
  ]) {
    const headers = { 'content-type': 'application/json' };
    const reply = await server.http('/api/v1/ingest', { method: 'POST', body, headers });
    expect([reply.status, reply.body.created]).toEqual([200, created]);
  }
  expect(await targets('wrapped')).toEqual([urn('first')]);
});

test('a file that is given up while it is still arriving does not hold up the rest of its upload', async () => {
  const part = (name) => `--b\r\ncontent-disposition: form-data; name="file"; filename="${name}"\r\n\r\n`;
  const upload = openPost(server, '/api/v1/ingest', { 'content-type': 'multipart/form-data; boundary=b' });
  upload.write(`${part('manifest.json')}{"metadata": {"dbt_schema_version": "\n${'x'.repeat(20_000)}`);
  // The pause lets the server find the lost quote before the rest of the file is sent.
  await setTimeout(300);
  upload.end(`${'x'.repeat(4_000_000)}\r\n${part('more.ndjson')}${ndjson([table('after')])}\r\n--b--\r\n`);
  expect(JSON.parse((await upload.reply).text)).toMatchObject({
    created: 1,
    rejected: [{ reason: expect.stringContaining('a quote is missing') }],
  });
});

test('a load commits its first 1,000 records together, and 100 at a time once other requests arrive', async () => {
  const records = (from, count) => ndjson(range(count).map((n) => table(`shared${from + n}`)));
  const before = Number(await revision());
  const upload = openPost(server, '/api/v1/ingest');
  upload.write(`${records(0, 1000)}\n`);
  await soon(() => server.entity(urn('shared999'))).toBeTruthy();
  upload.end(records(1000, 250));
  expect(JSON.parse((await upload.reply).text)).toMatchObject({ created: 1250 });
  expect(Number(await revision())).toBe(before + 1 + 3);
});

test('properties come back equal, but for what PostgreSQL cannot hold', async () => {
  const odd =
    '{"__proto__":{"a":1},"constructor":"c","snake_case":{"camelCase":[0.1,1e300,-5,null,"",{}]},"":"🚲"';
  await server.post(`{"urn":"${urn('odd')}","name":"a\\u0000b","properties":${odd},"n\\u0000":"\\ud800"}}`);
  const { name, properties } = await server.entity(urn('odd'));
  expect(name).toBe('a\uFFFDb');
  expect(properties).toEqual(JSON.parse(`${odd},"n\uFFFD":"\uFFFD"}`));
  expect(Object.hasOwn(properties, '__proto__')).toBe(true);
});

test("a record replaces its feed's earlier claim, edges included, and no other feed's", async () => {
  await server.ingest([table('view', { description: 'Old.', reads: ['v1', 'v2'] })], '?feed=one');
  await server.ingest([table('view', { description: 'Other.', reads: ['v2'] })], '?feed=two');
  expect(await server.ingest([{ entity: table('view').entity }], '?feed=one')).toMatchObject({ updated: 1 });
  expect((await server.entity(urn('view'))).description).toBe('Other.');
  expect(await targets('view')).toEqual([urn('v2')]);
});

test('a feed that reports an owner and then none leaves no owner (DataHub 11482)', async () => {
  await server.ingest([table('unowned', { owners: ['a'] })]);
  await server.ingest([table('unowned')]);
  expect(await server.entity(urn('unowned'))).toMatchObject({ owners: [], ownerOrigin: null });
});

test('a placeholder lasts while an edge names it', async () => {
  const statusAfter = async (reads) => {
    await server.ingest([table('reader', { reads })]);
    return (await server.entity(urn('named'))).status;
  };
  expect([await statusAfter(['named']), await statusAfter([]), await statusAfter(['named'])]).toEqual([
    'PLACEHOLDER',
    'REMOVED',
    'PLACEHOLDER',
  ]);
});

test('one record of 100 with no URN is refused alone, with its line and cause (Marquez 2490)', async () => {
  const records = range(100).map((n) => (n === 41 ? { entity: { name: 'lost' } } : table(`hundred${n}`)));
  const { status, body } = await server.post(ndjson(records));
  expect([status, body.created, body.rejected]).toEqual([
    422,
    99,
    [{ at: 'line 42', reason: 'entity.urn is missing' }],
  ]);
});

test('a long list of refusals says where it is cut', async () => {
  const { body } = await server.post('{}\n'.repeat(1500));
  expect([body.rejected.length, body.rejected.at(-1).reason]).toEqual([
    1001,
    '500 more records were refused',
  ]);
});

test('an unchanged record makes no revision, in whatever order its keys come', async () => {
  await server.ingest([table('same', { properties: { a: 1, b: 2 }, reads: ['s1', 's2'] })]);
  const before = await revision();
  for (const again of range(2)) {
    const record = table('same', {
      properties: again ? { b: 2, a: 1 } : { a: 1, b: 2 },
      reads: ['s2', 's1'],
    });
    expect(await server.ingest([record])).toMatchObject({ unchanged: 1 });
  }
  expect(await revision()).toBe(before);
});

test('values that change on every run are kept as the latest only', async () => {
  const run = (rows) => ({
    profile: { total_rows: rows },
    columns: [{ name: 'id', profile: { max: rows } }],
  });
  await server.ingest([table('busy', { properties: run(1) })]);
  const { updatedAt } = await server.entity(urn('busy'));
  expect(await server.ingest([table('busy', { properties: run(2) })])).toMatchObject({ unchanged: 1 });
  expect(await server.entity(urn('busy'))).toMatchObject({ properties: run(2), updatedAt });
});

test('a stub only adds edges, which the next record does not end', async () => {
  const full = table('repo', { properties: { stars: 1 }, reads: ['r1'] });
  await server.ingest([full]);
  await server.ingest([table('repo', { reads: ['r2'] }), table('repo', { name: undefined, reads: ['r3'] })]);
  await server.ingest([{ ...full, edges: [] }]);
  expect((await server.entity(urn('repo'))).properties).toEqual({ stars: 1 });
  expect(await targets('repo')).toEqual([urn('r2'), urn('r3')]);
});

test.each([
  ['full one two', 0],
  ['one full two', 0],
  ['one two full', 0],
  ['two one full', 1200],
])('stubs and their record in the order "%s", %i records apart, give one result', async (order, apart) => {
  const name = order.replaceAll(' ', '-');
  const access = (user) => table(name, { edges: [edge(urn(user, 'user'), 'has_access_to', urn(name))] });
  const records = {
    full: table(name, { properties: { stars: 1 }, reads: ['base'] }),
    one: access('one'),
    two: access('two'),
  };
  await server.ingest(
    order.split(' ').flatMap((key) => [records[key], ...range(apart).map((n) => table(`filler${n}`))]),
  );

  const { entity } = await server.gql(
    graphql(
      `query BothWays($urn: String!) { entity(urn: $urn) { properties edges(direction: BOTH) { nodes { sourceUrn } } } }`,
    ),
    { urn: urn(name) },
  );
  expect(entity.properties).toEqual({ stars: 1 });
  expect(entity.edges.nodes.map((node) => node.sourceUrn)).toEqual([
    urn(name),
    urn('one', 'user'),
    urn('two', 'user'),
  ]);
});

test('of two records for one entity in one input, the last stands', async () => {
  await server.ingest([table('twice', { reads: ['t1'] }), table('twice', { reads: ['t2'] })]);
  expect(await targets('twice')).toEqual([urn('t2')]);
});

test('a nameless record that describes something is told that it is a stub', async () => {
  const { warnings } = await server.ingest([{ urn: urn('nameless'), description: 'Lost?' }]);
  expect(warnings).toEqual([{ at: 'line 1', reason: expect.stringContaining('no name is a stub') }]);
});

test('the mutation refuses a bad record alone', async () => {
  const records = [
    {
      entity: { urn: urn('m1'), name: 'm1' },
      edges: [{ sourceUrn: urn('m1'), type: 'generates', targetUrn: urn('m2') }],
    },
    { entity: { urn: 'm2' } },
    { entity: { urn: urn('m3'), name: 'm3', properties: nested(101) } },
  ];
  const { ingest } = await server.gql(
    graphql(
      `mutation Ingest($records: [RecordInput!]!) { ingest(records: $records, feed: "api") { created rejected { at } } }`,
    ),
    { records },
  );
  expect(ingest).toEqual({ created: 1, rejected: [{ at: 'records[1]' }, { at: 'records[2]' }] });
  expect(await targets('m1')).toEqual([urn('m2')]);
});

test('requests that arrive together each get their own result', async () => {
  const replies = await Promise.all(
    range(40).map((n) => server.ingest(range(n % 4).map((m) => table(`burst${n}-${m}`)))),
  );
  expect(replies.map((reply) => reply.created)).toEqual(range(40).map((n) => n % 4));
});

test.each(['?dryrun=true', '?dry_run=maybe', '?full=true', '?feed=pipeline-tree'])(
  '%s is refused before anything is stored',
  async (query) => {
    const { status, body } = await server.post(ndjson([table('unsent')]), query);
    expect([status, body.error.code]).toEqual([400, 'BAD_USER_INPUT']);
    expect(await server.entity(urn('unsent'))).toBeNull();
  },
);

test('what clients see does not depend on the order in which feeds, the file and edits arrive', async () => {
  const word = fc.constantFrom('a', 'b', 'c');
  const words = fc.uniqueArray(word, { maxLength: 2 });
  const said = fc.record({
    description: word,
    owners: words,
    properties: fc.record({ tags: words, x: word, columns: words }),
  });
  const sources = ['dbt', 'hive', 'postgres', 'file', 'edit'];
  let tables = 0;

  async function arrive(order, says) {
    const name = `t${tables++}`;
    const self = `urn:rat:order:table:silver.${name}`;
    for (const source of order) {
      const { description, owners, properties } = says[sources.indexOf(source)];
      const body = JSON.stringify({ description, owners, tags: properties.tags });
      if (source === 'file')
        await server.http(`/api/v1/pipelines/order/silver/${name}/meta`, { method: 'PUT', body });
      else if (source === 'edit') await server.edit({ urn: self, owners, removeTags: properties.tags });
      else await server.ingest([table(name, { urn: self, source, description, owners, properties })]);
    }
    const { version, updatedAt, ...entity } = await server.entity(self);
    return JSON.stringify(entity).replaceAll(name, '');
  }

  await fc.assert(
    fc.asyncProperty(
      fc.array(said, { minLength: 5, maxLength: 5 }),
      fc.shuffledSubarray(sources, { minLength: 5 }),
      async (says, order) => {
        expect(await arrive(order, says)).toBe(await arrive(sources, says));
      },
    ),
    { seed: 1, numRuns: 15 },
  );
});
