import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { expectAsRebuilt, expectRecovery } from '../support/aftermath.js';
import { listen } from '../support/changes.js';
import { testCluster, testPostgres } from '../support/cluster.js';
import { range, table, urn } from '../support/records.js';
import { PATIENTLY, startTraffic } from '../support/traffic.js';

const hasRebuilt = async (server) => (await server.stderr).includes('building the graph index again');

test.each([
  ['fast', true],
  ['immediate', false],
])(
  'PostgreSQL is restarted in %s mode (PgBouncer: %s), and every server keeps its index',
  async (mode, pooled) => {
    const cluster = await testCluster({ pooled });
    const traffic = startTraffic(cluster.servers);
    await traffic.flows();
    const past = `{ entity(urn: "${urn('hub')}", asOf: "${new Date().toISOString()}") { description } }`;
    const before = await cluster.servers[0].gql(past);
    await Promise.all([traffic.isRefused(), cluster.postgres.control('stop', `--mode=${mode}`)]);
    expect((await cluster.servers[0].http('/readyz')).status).toBe(503);
    await cluster.postgres.control('start');
    await expect.poll(() => cluster.servers[0].gql(past), PATIENTLY).toEqual(before);
    await expectRecovery(traffic, cluster);
    expect(await Promise.all(cluster.servers.map(hasRebuilt))).toEqual([false, false, false]);
  },
);

test('a synchronous standby is promoted', async () => {
  const cluster = await testCluster();
  const { postgres: primary, address } = cluster;
  const standby = await testPostgres({ standbyOf: primary });
  await primary.sql("alter system set synchronous_standby_names = '*'");
  await primary.control('reload');
  await expect
    .poll(() => primary.sql('select sync_state from pg_stat_replication'), PATIENTLY)
    .toEqual([{ sync_state: 'sync' }]);
  const traffic = startTraffic(cluster.servers);
  await traffic.flows();

  // Move the address before the standby is promoted, so that for a while the database is read-only.
  address.target = standby.port;
  await primary.control('stop', '--mode=immediate');
  await traffic.flows(cluster.servers, ['read']);
  await traffic.isRefused();
  await standby.control('promote');
  await expectRecovery(traffic, cluster);
});

test('a standby that lacks the last writes is promoted, and passes their revisions before a server looks', async () => {
  const { postgres: primary, address, servers, start } = await testCluster({ size: 4, fileTtl: '3600' });
  const [busy, level, behind, spared] = servers;
  const write = (server, name) =>
    server.ingest([table(name, { reads: ['hub'] }), table('hub', { description: name })]);
  const report = (row_count, status) => {
    const last_run = { status, at: `2026-01-0${row_count}T00:00:00Z` };
    return spared.ingest([table('counted', { properties: { row_count, last_run } })]);
  };
  const reported = async () => {
    const { entity } = await spared.gql(`{ entity(urn: "${urn('counted')}") { properties health { own } } }`);
    return [entity.properties.row_count, entity.health.own];
  };
  await write(busy, 'before');
  await report(1, 'SUCCEEDED');
  const standby = await testPostgres({ standbyOf: primary });
  await standby.control('promote');

  const cutOff = ({ link }) => {
    link.isSilent = true;
    link.reset();
  };
  const writeLast = async (server, name) => {
    await write(server, name);
    expect((await server.entity(urn('hub'))).description).toBe(name);
    cutOff(server);
  };
  // A run makes no revision, so this server's index stays right. Only its cache and its health have what is lost.
  await report(2, 'FAILED');
  // The next poll makes the cache forget the entity once more, so it is read only after that.
  await sleep(1000);
  expect(await reported()).toEqual([2, 'FAILING']);
  cutOff(spared);
  const heard = await listen(busy);
  await writeLast(behind, 'lost1');
  await write(busy, 'lost2');
  await writeLast(level, 'lost3');
  address.target = standby.port;
  await primary.control('stop', '--mode=immediate');
  await expect.poll(async () => (await busy.http('/readyz')).status, PATIENTLY).toBe(200);
  await expect.poll(() => write(busy, 'new0'), PATIENTLY).toBeDefined();
  for (const n of range(2)) await write(busy, `new${n + 1}`);

  for (const { link } of [level, behind, spared]) {
    link.isSilent = false;
    link.reset();
  }
  // The lagging server's old index has an id for `lost1` that now belongs to another entity.
  await expect.poll(() => behind.ingest([table('late', { reads: ['lost1'] })]), PATIENTLY).toBeDefined();
  await expect.poll(() => level.targets(urn('late')), PATIENTLY).toEqual([urn('lost1')]);
  await expect.poll(reported, PATIENTLY).toEqual([1, 'HEALTHY']);
  const entities = await expectAsRebuilt(servers, start);
  expect(
    entities.map(
      ({ name, status, edges }) => `${name} ${status} ${edges.nodes.map((edge) => edge.targetUrn)}`,
    ),
  ).toEqual([
    `before ACTIVE ${urn('hub')}`,
    'counted ACTIVE ',
    'hub ACTIVE ',
    `late ACTIVE ${urn('lost1')}`,
    'lost1 PLACEHOLDER ',
    ...range(3).map((n) => `new${n} ACTIVE ${urn('hub')}`),
  ]);
  expect(heard.errors).toEqual([expect.stringMatching(/^CONFLICT: the database has lost its last writes/)]);
  expect(await Promise.all(servers.map(hasRebuilt))).toEqual([true, true, true, false]);
});
