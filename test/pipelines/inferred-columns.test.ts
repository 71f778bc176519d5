import { expect, test } from 'vitest';
import { sharedServer } from '../support/server.js';

const server = sharedServer();

const urnOf = (table: string) => `urn:rat:shop:table:${table}`;
async function put(files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) await server.storage.put(`shop/pipelines/${path}`, text);
  await server.scan();
}
/** An inferred column has a `~` before its name. */
const columnsOf = async (table: string) =>
  (await server.gql(`{ entity(urn: "${urnOf(table)}") { columns { name inferred } } }`)).entity.columns
    .map(({ name, inferred }) => (inferred ? '~' : '') + name)
    .join(' ');
const listed = (table: string, columns: string[]) => ({
  urn: `urn:iceberg:lake:table:shop.${table}`,
  name: table,
  properties: { columns },
});

test('a pipeline shows the columns of its SQL, through each *, until a source lists them', async () => {
  await put({
    'bronze/orders/pipeline.sql': 'select 1 as id, 2 as voucher_code',
    'silver/orders/pipeline.sql': "select *, 3 as total from {{ ref('bronze.orders') }}",
    'gold/orders/pipeline.sql': "select * exclude (id) from {{ ref('silver.orders') }}",
    'gold/orders/.meta.yaml': 'columns: {planned: Not yet., TOTAL: In euros.}',
  });
  await expect.poll(() => columnsOf('gold.orders'), { timeout: 30_000 }).toBe('~voucher_code ~TOTAL planned');
  const found = await server.gql(`{
    search(text: "voucher") { totalCount }
    columns(filter: {names: ["voucher_code"]}) { totalCount }
  }`);
  expect(found).toEqual({ search: { totalCount: 3 }, columns: { totalCount: 3 } });
  expect(await server.entity(urnOf('silver.orders'))).toMatchObject({
    columns: [{ inSchema: null }, {}, {}],
  });
  expect((await server.entity(urnOf('silver.orders'))).properties).toEqual({});

  await put({ 'bronze/orders/pipeline.sql': 'select 1 as id, 2 as coupon' });
  expect(await columnsOf('gold.orders')).toBe('~coupon ~TOTAL planned');

  await server.ingest([listed('bronze.orders', ['id', 'real'])]);
  await server.scan();
  expect([await columnsOf('bronze.orders'), await columnsOf('gold.orders')]).toEqual([
    'id real',
    '~real ~TOTAL planned',
  ]);

  await put({ 'gold/orders/pipeline.sql': 'this is no query' });
  expect(await columnsOf('gold.orders')).toBe('planned TOTAL');
});

test('inferred columns are never taken for all that a table has', async () => {
  await put({
    'bronze/events/pipeline.sql': "select *, 1 as batch from read_parquet('events/*.parquet')",
    'silver/events/pipeline.sql': "select batch, kind from {{ ref('bronze.events') }}",
  });
  expect(await columnsOf('bronze.events')).toBe('~batch');
  const { entity } = await server.gql(`{
    entity(urn: "${urnOf('bronze.events')}") { column(name: "kind") { inferred lineage(direction: DOWNSTREAM) { totalCount } } }
  }`);
  expect(entity.column).toMatchObject({ inferred: false, lineage: { totalCount: 1 } });
  expect((await server.http('/api/v1/export')).text).not.toContain('"batch"');
});
