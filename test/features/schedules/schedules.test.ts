// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a file of sources writes its variables like that.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { readInThread } from '../../../src/features/schedules/reader.js';
import { fault, standInCatalog, tableOf } from '../../support/iceberg.js';
import { range } from '../../support/records.js';
import { afterRun, modelsNamed, runFeed, scheduled, sourcesFile, stubEnv } from '../../support/schedules.js';
import { testServer } from '../../support/server.js';

const MANIFEST = 'shop/target/manifest.json';
const models = (count) =>
  modelsNamed(
    'shop',
    range(count).map((n) => `m${n}`),
  );
const backupOf = async ({ url }) => (await fetch(`${url}/api/v1/backup`)).arrayBuffer();
const minutesUntil = (time) => Math.round((Date.parse(time) - Date.now()) / 60_000);

/** A stand-in for a database that has gone wrong. It gives its port, and the connections that it has had. */
async function faultyDatabase(onConnection = (_) => {}) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket.on('error', () => {}).resume());
    onConnection(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { port: server.address().port, sockets };
}

test('a dbt folder is read at the start and on demand, and a bad read removes nothing and says why', async () => {
  const file = sourcesFile([{ name: 'dbt', url: 'shop' }], { [MANIFEST]: models(30) });
  const server = await testServer({ sources: file.path });
  const first = await afterRun(server, 'dbt');
  expect([first.entityCount, first.lastError, minutesUntil(first.nextRunAt)]).toEqual([30, null, 60]);
  const unharmed = { entityCount: 30, lastSucceededAt: first.lastSucceededAt };

  file.put({ [MANIFEST]: models(30).slice(0, 2000) });
  expect((await server.gql(runFeed('dbt'))).runFeed).toMatchObject({
    notRemoved: expect.stringContaining('cut short'),
    rejected: [{ at: 'manifest.json: the dbt file' }],
  });
  const halfRead = await scheduled(server, 'dbt');
  expect(halfRead).toMatchObject({ ...unharmed, lastError: expect.stringContaining('manifest.json') });

  file.put({ [MANIFEST]: models(2) });
  const refused = await server.run(['feeds', '--run', 'dbt']);
  const guard = "it would end 28 of the feed's 30 entities";
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining(guard) });
  const guarded = await scheduled(server, 'dbt');
  expect(guarded).toMatchObject({ ...unharmed, lastError: expect.stringContaining(guard) });
  expect([halfRead, guarded].map(({ nextRunAt }) => minutesUntil(nextRunAt))).toEqual([1, 2]);
  expect((await server.run(['feeds'])).stdout).toBe(
    `dbt: 30 entities, last success at ${first.lastSucceededAt}, next run at ${guarded.nextRunAt}\n  last error: ${guarded.lastError}\n`,
  );

  file.put({ [MANIFEST]: models(29) });
  expect((await server.gql(runFeed('dbt'))).runFeed).toMatchObject({ removed: 1, notRemoved: null });
  const mended = await scheduled(server, 'dbt');
  expect([mended.entityCount, mended.lastError, minutesUntil(mended.nextRunAt)]).toEqual([29, null, 60]);
  expect((await server.failure(runFeed('postgres://127.0.0.1/other'))).code).toBe('NOT_FOUND');
});

test('a restart and a restore keep the schedule, and a purged source is read afresh', async () => {
  const file = sourcesFile([{ name: 'dbt', url: 'shop/target' }], { [MANIFEST]: models(2) });
  const first = await testServer({ sources: file.path });
  const before = await afterRun(first, 'dbt');
  const backup = await backupOf(first);
  await first.stop();

  const empty = await testServer();
  expect((await empty.http('/api/v1/restore', { method: 'POST', body: backup })).status).toBe(200);
  expect(await scheduled(empty, 'dbt')).toEqual({ ...before, nextRunAt: null });
  await empty.stop();

  // The second source's run shows that the server has looked for what is due.
  const both = sourcesFile(
    [
      { name: 'dbt', url: 'shop' },
      { name: 'often', url: 'often', every: '1s' },
    ],
    { [MANIFEST]: models(3), 'often/manifest.json': modelsNamed('often', ['a']) },
  );
  const server = await testServer({ sources: both.path }, empty.storage);
  await afterRun(server, 'often');
  both.put({ 'often/manifest.json': modelsNamed('often', ['a', 'b']) });
  const countOf = (name) =>
    expect.poll(async () => (await scheduled(server, name))?.entityCount, { timeout: 60_000 });
  await countOf('often').toBe(2);
  expect(await scheduled(server, 'dbt')).toEqual(before);

  await server.gql('mutation { purge(feed: "dbt") }');
  await countOf('dbt').toBe(3);
});

test("a secret that a driver's error repeats reaches no table, log or reply", async () => {
  const password = 'Tr0ub/4dor@&3';
  const { port } = await faultyDatabase((socket) => {
    const fields = Buffer.from(`SFATAL\0C28P01\0Mthe password ${password} is wrong\0\0`);
    socket.once('data', () =>
      socket.end(Buffer.concat([Buffer.from([69, 0, 0, 0, fields.length + 4]), fields])),
    );
  });
  stubEnv('READER', password);
  const url = `postgres://reader:\${READER}@127.0.0.1:${port}/shop?sslmode=disable`;
  const file = sourcesFile([
    { name: 'db', url },
    { name: 'absent', url: 'nowhere' },
  ]);
  const server = await testServer({ sources: file.path, logLevel: 'debug' });

  const message = `cannot read the database at 127.0.0.1:${port}/shop: the password \${READER} is wrong`;
  expect(await afterRun(server, 'db')).toMatchObject({ lastError: message, lastSucceededAt: null });
  expect(await server.failure(runFeed('db'))).toEqual({ code: 'UNAVAILABLE', message });
  expect((await afterRun(server, 'absent')).lastError).toMatch(/nowhere: there is no such folder/);
  for (const kept of [JSON.stringify(server.logs), gunzipSync(await backupOf(server)).toString()]) {
    expect(kept).toContain('is wrong');
    expect(kept).not.toMatch(/tr0ub|4dor/i);
  }
});

test('a catalog that can be seen only in part keeps its other tables, and says why without its token', async () => {
  const catalog = await standInCatalog({ 'a.kept': tableOf('1:id'), 'b.hidden': tableOf('1:id') });
  stubEnv('LAKE', 'a+b&c=d');
  const file = sourcesFile([{ name: 'lake', url: `${catalog.url}?token=\${LAKE}` }]);
  const server = await testServer({ sources: file.path });
  expect(await afterRun(server, 'lake')).toMatchObject({ entityCount: 2, lastError: null });
  expect(catalog.requests[0].headers.authorization).toBe('Bearer a+b&c=d');

  catalog.tables['a.added'] = tableOf('1:id');
  catalog.intercept = ({ url, headers }) =>
    url.pathname.includes('/namespaces/b/') ? fault(403, `refused ${headers.authorization}`) : undefined;
  const { notRemoved, ...counts } = (await server.gql(runFeed('lake'))).runFeed;
  expect([notRemoved, counts]).toMatchObject([expect.stringContaining('403'), { created: 1, removed: 0 }]);
  const feed = await scheduled(server, 'lake');
  expect(feed).toMatchObject({ entityCount: 3, lastError: expect.stringContaining(notRemoved) });
  expect(JSON.stringify([feed, server.logs])).not.toContain('a+b');
});

test('a source that hangs holds up neither the others nor a stop, and stays due', async () => {
  const { port, sockets } = await faultyDatabase();
  const url = `postgres://reader@127.0.0.1:${port}/shop?sslmode=disable&connect_timeout=600`;
  const file = sourcesFile(
    [
      { name: 'db', url },
      { name: 'dbt', url: 'shop' },
    ],
    { [MANIFEST]: models(1) },
  );
  const server = await testServer({ sources: file.path });
  expect(await scheduled(server, 'db')).toMatchObject({ entityCount: 0, nextRunAt: expect.any(String) });
  await afterRun(server, 'dbt');
  await expect.poll(() => sockets.length, { timeout: 30_000 }).toBe(1);
  expect((await server.failure(runFeed('db'))).code).toBe('CONFLICT');

  await Promise.all([server.stop(), once(sockets[0], 'close')]);
  expect(await server.storage.sql(`select * from feeds where name = 'db'`)).toMatchObject([
    { last_run_at: null, last_error: null },
  ]);
  expect(await server.storage.sql(`select name from leases where name = 'feed db'`)).toEqual([]);

  const job = { source: { location: url, secrets: [] }, s3: {} };
  const reading = readInThread(job, { signal: new AbortController().signal, silenceMs: 500 });
  await expect(reading.next()).rejects.toThrow('it has sent nothing for 0.5 s');
});
