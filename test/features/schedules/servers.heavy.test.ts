// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a file of sources writes its variables like that.
import { expect, test } from 'vitest';
import { dbtUrn } from '../../support/dbt.js';
import { serverProcess } from '../../support/process.js';
import { afterRun, modelsNamed, runFeed, scheduled, sourcesFile, stubEnv } from '../../support/schedules.js';
import { testServer, testStorage } from '../../support/server.js';
import { portTo, warehouse } from '../../support/warehouse.js';

test('one server reads a source at a time, and another takes over when that one is killed', async () => {
  const db = await warehouse('create table orders (id int); create view recent as select * from orders');
  const sent = [];
  const file = sourcesFile([{ name: 'db', url: `${await portTo(db.url, sent)}?sslmode=disable` }]);
  const readings = () => sent.filter((text) => text.includes('repeatable read')).length;
  const storage = await testStorage(true);
  // Printing the view needs this table, so the first reading waits for it.
  await db.sql('begin; lock table orders');
  const first = await serverProcess(storage, ['--sources', file.path]);
  await expect.poll(readings, { timeout: 30_000 }).toBe(1);
  await first.kill('SIGKILL');
  await db.sql('rollback');

  // The lease would lapse in 15 s. The test stretches it until both servers are up, and then cuts it short.
  const leaseFor = (time) =>
    storage.sql(`update leases set until = now() + '${time}' where name = 'feed db'`);
  await leaseFor('1 hour');
  const others = [
    await testServer({ sources: file.path }, storage),
    await testServer({ sources: file.path }, storage),
  ];
  expect([(await others[0].failure(runFeed('db'))).code, readings()]).toEqual(['CONFLICT', 1]);
  await leaseFor('1 second');

  const feed = await afterRun(others[0], 'db');
  expect(feed).toMatchObject({ entityCount: 2, lastError: null });
  expect(await afterRun(others[1], 'db')).toEqual(feed);
  await new Promise((resolve) => setTimeout(resolve, 1500));
  expect(readings()).toBe(2);
});

test('a database and a folder in a bucket are one graph, and one that is gone removes nothing', async () => {
  const db = await warehouse(`
    create schema shop; create table shop.m0 (id int); create schema scratch; create table scratch.t ()`);
  stubEnv('WAREHOUSE_URL', db.url);
  const storage = await testStorage(true);
  await storage.put('dbt/target/manifest.json', modelsNamed('shop', ['m0']).replace('"db"', `"${db.name}"`));
  const file = sourcesFile([
    { name: 'warehouse', url: '${WAREHOUSE_URL}', exclude: ['scratch.*', 'tpyo'], scope: 'prod' },
    { name: 'dbt', url: `${storage.flags.pipelines}/dbt/target`, host: 'prod' },
    { name: 'unknown', url: 's3://no-such-bucket' },
  ]);
  const server = await testServer({ sources: file.path }, storage);
  for (const name of ['warehouse', 'dbt'])
    expect(await afterRun(server, name)).toMatchObject({ entityCount: 1, lastError: null });
  expect((await afterRun(server, 'unknown')).lastError).toMatch(/^s3:\/\/no-such-bucket .*does not exist/);
  expect((await server.entity(db.urn('shop.m0', 'prod'))).urn).toBe(dbtUrn('model.shop.m0'));
  expect((await server.gql(runFeed('warehouse'))).runFeed.warnings).toEqual([
    { reason: 'the pattern "tpyo" matches no schema or table' },
  ]);

  await storage.remove('dbt/');
  expect((await server.failure(runFeed('dbt'))).message).toContain('no manifest.json');
  expect(await scheduled(server, 'dbt')).toMatchObject({ entityCount: 1 });
});
