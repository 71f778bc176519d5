import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fault, readCatalog, standInCatalog, tableOf, VENDED_KEY, viewOf } from '../../support/iceberg.js';
import { sharedServer } from '../../support/server.js';

const server = sharedServer();

const written = (rows: number) => ({
  'current-snapshot-id': rows,
  snapshots: [
    {
      'snapshot-id': rows,
      'timestamp-ms': Date.UTC(2026, 0, rows),
      summary: { operation: 'append', 'total-records': `${rows}`, 'total-files-size': `${rows}00` },
    },
  ],
});
const report = async (url: string, scope: string) =>
  (await server.post(await readCatalog(url, { scope }), `?feed=${scope}&full=true`)).body;
const revision = async () => (await server.http('/api/v1/drift')).headers.get('metagraph-revision');

test('a table is one entity with its pipeline, whichever comes first, and a write to it makes no version', async () => {
  const catalog = await standInCatalog({
    'shop.bronze.early': tableOf('1:id:long', written(2)),
    'shop.bronze.late': tableOf('1:id:long'),
    'shop.bronze.unbuilt': tableOf('1:id:long'),
  });
  await server.storage.put('shop/pipelines/bronze/early/.meta.yaml', 'columns: {id: The key.}');
  await server.scan();
  await report(catalog.url, 'one');
  await server.storage.put('shop/pipelines/bronze/late/.meta.yaml', '');
  await server.scan();
  const urns = ['early', 'late', 'unbuilt'].map(
    async (name) => (await server.entity(`urn:iceberg:one:table:shop.bronze.${name}`)).urn,
  );
  expect(await Promise.all(urns)).toEqual([
    'urn:rat:shop:table:bronze.early',
    'urn:rat:shop:table:bronze.late',
    'urn:iceberg:one:table:shop.bronze.unbuilt',
  ]);

  const before = await revision();
  catalog.tables['shop.bronze.early'] = tableOf('1:id:long', written(3));
  expect(await report(catalog.url, 'one')).toMatchObject({ unchanged: 3 });
  expect(await revision()).toBe(before);
  expect((await server.entity('urn:rat:shop:table:bronze.early')).properties.last_written_at).toBe(
    '2026-01-03T00:00:00.000Z',
  );
  expect((await server.http('/api/v1/tables/shop/bronze/early')).body).toMatchObject({
    row_count: 3,
    size_bytes: 300,
    columns: [{ name: 'id', type: 'long', description: 'The key.' }],
  });
});

test('impact sees the columns and tables that a branch drops, in pipelines and in views', async () => {
  await server.storage.put('sales/pipelines/bronze/orders/pipeline.py', '');
  await server.storage.put(
    'sales/pipelines/gold/totals/pipeline.sql',
    "select total from {{ ref('bronze.orders') }}",
  );
  await server.scan();
  const view = { 'sales.gold.mails': viewOf('1:email', 'select `email` from nessie.sales.bronze.orders') };
  const catalog = await standInCatalog({ 'sales.bronze.orders': tableOf('1:total 2:email 3:note'), ...view });
  await report(catalog.url, 'two');
  const impactOf = async (tables) => {
    catalog.tables = { ...tables, ...view };
    const { stdout, code } = await server.run([
      'impact',
      `${catalog.url}?branch=dev`,
      '--scope',
      'two',
      '--feed',
      'two',
      '--json',
    ]);
    const names = (hits) => hits.map(({ name }) => name).sort();
    return [
      code,
      JSON.parse(stdout)
        .changes.map(({ column, affected, unknown }) => [column, names(affected), names(unknown)])
        .sort(),
    ];
  };
  expect(await impactOf({ 'sales.bronze.orders': tableOf('4:other') })).toEqual([
    1,
    [
      ['email', ['mails'], []],
      ['note', [], []],
      ['total', ['totals'], []],
    ],
  ]);
  expect(await impactOf({})).toEqual([1, [[undefined, ['mails', 'totals'], []]]]);
});

test('a catalog that is seen only in part or refuses us removes nothing and says why, and no credential is kept', async () => {
  const token = 'the-token-of-the-catalog';
  const catalog = await standInCatalog({ 'open.t': tableOf('1:id'), 'closed.t': tableOf('1:id') });
  const ingest = () =>
    server.run(['ingest', `${catalog.url}?token=${token}`, '--scope', 'three', '--feed', 'three']);
  const status = async () => (await server.entity('urn:iceberg:three:table:closed.t')).status;
  await report(catalog.url, 'three');

  catalog.intercept = ({ url, headers }) =>
    url.pathname.includes('/closed/tables') ? fault(403, `${headers.authorization} may not`) : undefined;
  const partial = await ingest();
  const why = 'cannot list the tables in "closed": status 403, "Bearer *** may not"';
  expect(partial).toMatchObject({ code: 1, stderr: expect.stringContaining(why) });
  expect((await server.feed('three')).lastError).toContain(why);

  catalog.intercept = () => fault(401);
  const refused = await ingest();
  expect(refused).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/cannot read the Iceberg catalog at 127.0.0.1:\d+: status 401/),
  });
  expect(await status()).toBe('ACTIVE');

  const backup = gunzipSync(await (await fetch(`${server.url}/api/v1/backup`)).arrayBuffer()).toString();
  expect(backup).toContain('closed.t');
  expect(JSON.stringify([backup, partial, refused, server.logs])).not.toMatch(
    new RegExp(`${token}|${VENDED_KEY}`),
  );

  catalog.intercept = () => undefined;
  delete catalog.tables['closed.t'];
  await report(catalog.url, 'three');
  expect(await status()).toBe('REMOVED');
});
