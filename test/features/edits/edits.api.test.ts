import { expect, test } from 'vitest';
import { graphql } from '../../generated/gql.js';
import { columns, inFolder, range, table, urn } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';

const server = sharedServer();

test('an edit shows over the changing text of its source, and dropping it shows that again (DataHub 4758)', async () => {
  await server.ingest([table('t', { description: 'Old.' })]);
  await server.edit({ urn: urn('t'), description: 'Typed.' });
  await server.ingest([table('t', { description: 'New.' })]);
  expect((await server.entity(urn('t'))).descriptions).toEqual([
    { text: 'Typed.', origin: { kind: 'EDIT', name: 'anonymous' } },
    { text: 'New.', origin: { kind: 'FEED', name: 'test' } },
  ]);
  for (const description of [null, '']) {
    await server.edit({ urn: urn('t'), description: 'Typed.' });
    await server.edit({ urn: urn('t'), description });
    expect((await server.entity(urn('t'))).description).toBe('New.');
  }
});

test('a tag that was added and taken back, even twice, shows when a file gives it; any other stays hidden', async () => {
  const self = 'urn:rat:back:table:silver.orders';
  const given = { tags: ['both'], columns: [{ name: 'id', tags: ['both'] }] };
  await server.ingest([table('orders', { urn: self, properties: given })]);
  const words = ['both', 'pii'];
  await server.edit({ urn: self, addTags: words, columns: [{ name: 'id', addTags: words }] });
  const removeTags = [...words, 'early'];
  const remove = (name) => server.edit({ urn: self, removeTags, columns: [{ name, removeTags }] });
  await remove('ID');
  const { version } = await server.entity(self);
  await remove('ID');
  expect(await server.entity(self)).toMatchObject({ version, tags: [], columns: [{ tags: [] }] });
  await remove('id');

  const body = 'tags: [both, early, pii]\ncolumns:\n  id:\n    tags: [both, early, pii]\n';
  await server.http('/api/v1/pipelines/back/silver/orders/meta', { method: 'PUT', body });
  expect(await server.entity(self)).toMatchObject({ tags: ['pii'], columns: [{ tags: ['pii'] }] });
  await remove('id');
  expect(await server.entity(self)).toMatchObject({ tags: [], columns: [{ tags: [] }] });
});

test('tags given by hand outlive ingestion, and can hide those of a feed (DataHub 7006)', async () => {
  const record = (n) =>
    table('tagged', {
      properties: { n, tags: ['fed', 'wrong'], columns: [{ name: 'email', tags: ['text'] }] },
    });
  await server.ingest([record(1)]);
  await server.edit({
    urn: urn('tagged'),
    addTags: ['gold'],
    removeTags: ['wrong'],
    columns: [{ name: 'email', addTags: ['pii'] }],
  });
  await server.ingest([record(2)]);
  expect(await server.entity(urn('tagged'))).toMatchObject({
    tags: ['fed', 'gold'],
    columns: [{ tags: ['pii', 'text'] }],
  });

  await server.edit({
    urn: urn('tagged'),
    addTags: ['wrong'],
    removeTags: ['gold'],
    deprecation: 'Use another.',
  });
  const { entity } = await server.gql(
    graphql(
      `query Origins($urn: String!) { entity(urn: $urn) { sourcedTags { text origin { kind } } deprecationOrigin { kind } origins { name } } }`,
    ),
    { urn: urn('tagged') },
  );
  expect(entity).toEqual({
    sourcedTags: [
      { text: 'fed', origin: { kind: 'FEED' } },
      { text: 'wrong', origin: { kind: 'EDIT' } },
    ],
    deprecationOrigin: { kind: 'EDIT' },
    origins: [{ name: 'test' }],
  });
});

test('a nested column is documented by its dotted name (OpenMetadata 10067)', async () => {
  await server.ingest([
    table('nested', { properties: { columns: [{ name: 'address', ...columns('city') }] } }),
  ]);
  await server.edit({ urn: urn('nested'), columns: [{ name: 'address.city', description: 'The city.' }] });
  const { entity } = await server.gql(
    graphql(
      `query Column($urn: String!) { entity(urn: $urn) { column(name: "ADDRESS.city") { path description inSchema } } }`,
    ),
    { urn: urn('nested') },
  );
  expect(entity.column).toEqual({ path: ['address', 'city'], description: 'The city.', inSchema: true });
});

test("a column's documentation outlives the column", async () => {
  const after = async (...names) => {
    await server.ingest([table('recreated', { properties: columns(...names) })]);
    await server.edit({
      urn: urn('recreated'),
      columns: names.includes('old') ? [{ name: 'old', description: 'Kept.' }] : [],
    });
    return (await server.entity(urn('recreated'))).columns.map((c) => [c.name, c.description, c.inSchema]);
  };
  await after('old');
  expect(await after('new')).toEqual([
    ['new', null, true],
    ['old', 'Kept.', false],
  ]);
  expect(await after('OLD')).toEqual([['OLD', 'Kept.', true]]);
});

test('a later edit of a column replaces an earlier one that spelt it another way', async () => {
  await server.ingest([table('spelt', { properties: columns('id') })]);
  const after = async (name, description) => {
    await server.edit({ urn: urn('spelt'), columns: [{ name, description }] });
    return (await server.entity(urn('spelt'))).columns.map((column) => column.description);
  };
  expect([await after('ID', 'One.'), await after('id', 'Two.'), await after('Id', null)]).toEqual([
    ['One.'],
    ['Two.'],
    [null],
  ]);
});

test('an edit changes only what it names', async () => {
  await server.ingest([table('partial')]);
  const first = {
    description: 'D.',
    deprecation: 'Old.',
    owners: ['a'],
    addTags: ['t'],
    columns: [{ name: '__proto__', description: 'P.' }],
  };
  await server.edit({ urn: urn('partial'), ...first });
  await server.edit({
    urn: urn('partial'),
    addTags: null,
    removeTags: [],
    columns: [{ name: 'constructor', description: 'C.' }],
  });
  expect(await server.entity(urn('partial'))).toMatchObject({
    description: 'D.',
    deprecation: 'Old.',
    owners: [{ name: 'a' }],
    tags: ['t'],
    columns: [
      { name: '__proto__', description: 'P.', inSchema: null },
      { name: 'constructor', description: 'C.' },
    ],
  });
});

test('owners are replaced as a whole by the highest source, add up among feeds, and the edges follow', async () => {
  const self = 'urn:rat:own:table:gold.t';
  const owners = async () => {
    const entity = await server.entity(self);
    expect(entity.edges.nodes.map((edge) => edge.targetUrn)).toEqual(
      entity.owners.map((owner) => owner.urn).sort(),
    );
    return [entity.ownerOrigin.kind, ...entity.owners.map(({ type, name }) => `${type} ${name}`)];
  };
  await server.ingest([
    table('t', { urn: self, owners: ['a'] }),
    table('t', { urn: self, source: 'z', owners: ['b', 'a'] }),
  ]);
  expect(await owners()).toEqual(['FEED', 'team a', 'team b']);
  await server.storage.put(inFolder('own/gold/t'), 'owner: in-file\n');
  expect(await owners()).toEqual(['FILE', 'team in-file']);
  await server.edit({
    urn: self,
    owners: ['oncall@example.com', ' Data Team ', urn('a', 'team'), 'Data Team'],
  });
  expect(await owners()).toEqual(['EDIT', 'user oncall@example.com', 'team Data Team', 'team a']);
  expect((await server.table('own/gold/t')).owner).toBe('oncall@example.com');
  await server.edit({ urn: self, owners: [] });
  expect(await owners()).toEqual(['FILE', 'team in-file']);
});

test('the version changes with edits alone, and a stale one is refused', async () => {
  await server.ingest([table('versioned')]);
  const { version: initial } = await server.entity(urn('versioned'));
  await server.ingest([table('versioned', { description: 'Fed.' })]);
  const { version } = await server.edit({ urn: urn('versioned'), description: 'One.', ifVersion: initial });
  expect(version).not.toBe(initial);
  expect(await server.edit({ urn: urn('versioned'), description: 'One.' })).toEqual({ version });

  const input = { urn: urn('versioned'), description: 'Two.', ifVersion: initial };
  expect((await server.failure(server.editDocument, { input })).code).toBe('CONFLICT');
  expect((await server.entity(urn('versioned'))).description).toBe('One.');
  expect([initial, version]).not.toContain(
    (await server.edit({ urn: urn('versioned'), description: null })).version,
  );
});

test('of edits that race, one wins with ifVersion, and all count without it', async () => {
  const self = 'urn:rat:race:table:gold.t';
  const { version } = await server.edit({ urn: self });
  const replies = await Promise.all(
    range(10).map((n) =>
      server.send(server.editDocument, { input: { urn: self, description: `${n}`, ifVersion: version } }),
    ),
  );
  expect(replies.filter((reply) => !reply.errors)).toHaveLength(1);
  await Promise.all(
    range(10).map((n) => server.edit({ urn: self, columns: [{ name: `c${n}`, description: 'Text.' }] })),
  );
  expect((await server.entity(self)).columns).toHaveLength(10);
});

test('each mutation of one request sees the one before', async () => {
  const twice = graphql(`
    mutation Twice {
      one: updateTableMetadata(input: { namespace: "a", layer: "b", name: "c", description: "One." }) { entity { description } }
      two: updateTableMetadata(input: { namespace: "a", layer: "b", name: "c", description: "Two." }) { entity { description } }
    }
  `);
  expect(await server.gql(twice)).toEqual({
    one: { entity: { description: 'One.' } },
    two: { entity: { description: 'Two.' } },
  });
});

test.each(
  [
    [{ urn: urn('unknown') }, 'NOT_FOUND'],
    [{ urn: 'orders' }, 'BAD_USER_INPUT'],
    [{ addTags: [' '] }, 'BAD_USER_INPUT'],
    [{ addTags: ['a'], removeTags: ['a'] }, 'BAD_USER_INPUT'],
    [{ columns: [{ name: '', description: 'x' }] }, 'BAD_USER_INPUT'],
    [{ owners: ['x'.repeat(2000)] }, 'LIMIT_EXCEEDED'],
  ].map(([input, code], at) => [at, code, input]),
)('bad edit %i fails with %s, and changes nothing', async (_, code, input) => {
  await server.ingest([table('untouched')]);
  const failure = await server.failure(server.editDocument, {
    input: { urn: urn('untouched'), description: 'No.', ...input },
  });
  expect(failure.code).toBe(code);
  expect((await server.entity(urn('untouched'))).description).toBeNull();
});
