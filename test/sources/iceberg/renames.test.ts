import { expect, test } from 'vitest';
import { changesOf } from '../../support/changes.js';
import { fieldsOf, readCatalog, standInCatalog, tableOf } from '../../support/iceberg.js';
import { sharedServer } from '../../support/server.js';

const server = sharedServer();
let count = 0;

/** A pipeline table, and its Iceberg table with these columns. */
async function pipelineTable(columns: string, file = '') {
  const name = `t${++count}`;
  const urn = `urn:rat:shop:table:silver.${name}`;
  const catalog = await standInCatalog({});
  const table = {
    name,
    urn,
    write: (docs: string) =>
      server.storage
        .put(`shop/pipelines/silver/${name}/.meta.yaml`, `columns: {${docs}}`)
        .then(() => server.scan()),
    async alter(next: string, more = {}, feed = name) {
      catalog.tables = { [`shop.silver.${name}`]: tableOf(next, more) };
      expect((await server.post(await readCatalog(catalog.url), `?feed=${feed}&full=true`)).status).toBe(200);
    },
    describe: (texts: object) =>
      server.edit({
        urn,
        columns: Object.entries(texts).map(([name, description]) => ({ name, description })),
      }),
    /** The description of each column that has one. A column that is not in the schema has a `-` before its name. */
    async docs() {
      const described = (await server.entity(urn)).columns.filter(({ description }) => description);
      return Object.fromEntries(
        described.map((each) => [(each.inSchema ? '' : '-') + each.name, each.description]),
      );
    },
  };
  await table.write(file);
  await table.alter(columns);
  return table;
}

const STORIES = {
  'is renamed twice': [['1:c 2:b', '1:d 2:b'], { d: 'A', b: 'B' }],
  'is renamed and back': [['1:c 2:b', '1:a 2:b'], { a: 'A', b: 'B' }],
  'swaps names with another': [['1:b 2:a', '1:b 2:a 3:c'], { b: 'A', a: 'B' }],
  'takes the name that another has just left': [['1:b 2:c'], { b: 'A', c: 'B' }],
  'leaves its name to a new one': [['1:c 2:b', '1:c 2:b 3:a'], { c: 'A', b: 'B' }],
  'is dropped': [['2:b'], { '-a': 'A', b: 'B' }],
  'is dropped, and its name is added again': [['2:b', '2:b 3:a'], { '-a (former)': 'A', b: 'B' }],
  'is replaced between two reports': [['2:a'], { '-a (former)': 'A', a: 'B' }],
  'comes back in a rollback': [['2:b', '2:b 3:a', '1:a 2:b'], { a: 'A', b: 'B' }],
};

test.each(Object.entries(STORIES))(
  'what people wrote follows a column that %s',
  async (_, [steps, expected]) => {
    const [filed, edited] = [await pipelineTable('1:a 2:b', 'a: A, b: B'), await pipelineTable('1:a 2:b')];
    await edited.describe({ a: 'A', b: 'B' });
    for (const table of [filed, edited]) {
      for (const step of steps) await table.alter(step);
      expect(await table.docs()).toEqual(expected);
    }
  },
);

test("a moved edit keeps its author and tags, and is under its new name in RAT's row and in search", async () => {
  const table = await pipelineTable('1:mail');
  await server.edit({
    urn: table.urn,
    columns: [{ name: 'MAIL', description: 'Where to write.', addTags: ['contact'] }],
  });
  const origins = () =>
    server.gql(`{ entity(urn: "${table.urn}") { columns { descriptions { origin { kind name } } } } }`);
  const before = await origins();
  await table.alter('1:email');
  expect(await origins()).toEqual(before);
  const row = await server.http(`/api/v1/tables/shop/silver/${table.name}/metadata`, {
    method: 'PUT',
    json: {},
  });
  expect(row.body.column_descriptions).toEqual({ email: 'Where to write.' });
  expect(
    (await server.gql('{ columns(filter: {tags: ["contact"]}) { nodes { name } } }')).columns.nodes,
  ).toEqual([{ name: 'email' }]);
});

test('each of several columns of one name keeps its text, as does one that was described ahead of its rename', async () => {
  const table = await pipelineTable('1:a 9:x');
  await table.describe({ a: 'first', x: 'old', y: 'ahead' });
  await table.alter('2:a 9:y');
  await table.describe({ a: 'second' });
  await table.alter('3:a 9:y');
  expect(await table.docs()).toEqual({
    y: 'ahead',
    '-x (former)': 'old',
    '-a (former)': 'first',
    '-a (former 2)': 'second',
  });
});

test('after a swap, the file may change elsewhere or be put right, and promoting an edit overwrites nothing', async () => {
  const table = await pipelineTable('1:a 2:b', 'a: A, b: B');
  await table.alter('1:b 2:a 3:c');
  await table.write('a: A, b: B, c: C');
  await table.describe({ a: 'edited' });
  await server.gql(
    `mutation { promoteEdits(namespace: "shop", layer: "silver", name: "${table.name}") { version } }`,
  );
  expect(await table.docs()).toEqual({ b: 'A', a: 'edited', c: 'C' });
  await table.describe({ a: null });
  expect(await table.docs()).toEqual({ b: 'A', a: 'B', c: 'C' });
  await table.write('a: B, b: A');
  expect(await table.docs()).toEqual({ b: 'A', a: 'B' });
});

test('a file that was changed ahead of its table is taken at its word', async () => {
  const table = await pipelineTable('1:total', 'total: In cents.');
  await table.write('cents: In cents., total: In euros.');
  await table.alter('1:cents 2:total');
  expect(await table.docs()).toEqual({ cents: 'In cents.', total: 'In euros.' });
});

test('a file follows a rename from before the first report, if the table has its old schema', async () => {
  const table = await pipelineTable('9:other', 'a: A');
  const schemas = ['1:a', '1:b'].map((columns, id) => ({ 'schema-id': id, fields: fieldsOf(columns) }));
  await table.alter('1:b', { 'table-uuid': 'second', schemas, 'current-schema-id': 1 });
  expect(await table.docs()).toEqual({ b: 'A' });
  await table.alter('1:c 2:a', { 'table-uuid': 'second' });
  expect(await table.docs()).toEqual({ c: 'A' });
});

test('a table that is made anew is matched by name, since its field ids start again', async () => {
  const table = await pipelineTable('1:a 2:b', 'a: A');
  await table.describe({ b: 'B' });
  await table.alter('1:b 2:a', { 'table-uuid': 'second' });
  expect(await table.docs()).toEqual({ a: 'A', b: 'B' });
});

test('a swap that two feeds report is followed once', async () => {
  const table = await pipelineTable('1:a 2:b', 'a: A');
  await table.alter('1:a 2:b', {}, `${table.name}-again`);
  await table.describe({ b: 'B' });
  for (const feed of [table.name, `${table.name}-again`]) await table.alter('1:b 2:a', {}, feed);
  expect(await table.docs()).toEqual({ b: 'A', a: 'B' });
});

test('history tells an edit of a renamed column against the text that its file gave it', async () => {
  const table = await pipelineTable('1:a', 'a: A');
  await table.alter('1:b');
  await table.describe({ b: 'edited' });
  const changes = await changesOf(server, { urn: table.urn });
  expect(changes.at(-1)).toMatchObject({ field: 'columns.b.description', before: 'A', after: 'edited' });
});

test('history names the feed for a rename or a drop, and a person only for what they wrote', async () => {
  const table = await pipelineTable('1:a 2:b 3:c 4:d', 'd: D');
  await table.describe({ a: 'A', b: 'B', c: 'C' });
  const changes = async () => {
    const { changes } = await server.gql(`{ changes(filter: {urn: "${table.urn}"}, first: 100) {
      nodes { field isWritten origin { kind name } }
    } }`);
    return changes.nodes;
  };
  const edited = await changes();
  await table.alter('1:x 2:a 5:c 4:y');
  const all = await changes();
  const altered = all.slice(0, -edited.length);
  expect(altered.map(({ field }) => field)).toEqual(
    expect.arrayContaining(['columns.b', 'columns.x.description', 'columns.c (former).description']),
  );
  for (const change of altered)
    expect(change).toMatchObject({ isWritten: false, origin: { kind: 'FEED', name: table.name } });
  expect(all[altered.length]).toMatchObject({ isWritten: true, origin: { kind: 'EDIT' } });
});
