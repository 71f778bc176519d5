import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { freePort } from '../../scripts/services.js';
import { SOURCES } from '../../src/sources/index.js';
import { ndjson } from '../support/client.js';
import { metagraph } from '../support/command.js';
import { serverProcess } from '../support/process.js';
import { table, urn } from '../support/records.js';
import { sharedServer, testStorage } from '../support/server.js';
import { scratchFile as file, scratchFolder } from '../support/storage.js';

const server = sharedServer();
const run = (args, input?) => server.run(args, input);

test('ingest sends a file or standard input, and prints for people or as JSON', async () => {
  const records = ndjson([table('a'), table('b')]);
  expect(await run(['ingest', file('a.ndjson', records)])).toEqual({
    code: 0,
    stdout: '2 created, 0 updated, 0 unchanged, 0 removed\n',
    stderr: '',
  });
  expect(JSON.parse((await run(['ingest', '-', '--json'], records)).stdout)).toEqual({
    created: 0,
    updated: 0,
    unchanged: 2,
    removed: 0,
    rejected: [],
  });
});

test('a refused record is named by file and line, and the exit code is 1', async () => {
  const [good, bad] = [
    file('good.json', JSON.stringify([table('c')])),
    file('bäd "one".yaml', `${stringify([table('d')])}- name: e\n`),
  ];
  for (const files of [[bad], [good, bad]]) {
    expect(await run(['ingest', ...files])).toMatchObject({
      code: 1,
      stderr: `${bad}: line 7: entity.urn is missing\n`,
    });
  }
  expect([(await server.entity(urn('c'))).status, (await server.entity(urn('d'))).status]).toEqual([
    'ACTIVE',
    'ACTIVE',
  ]);
});

test('several files are one full report', async () => {
  const [one, two, three] = ['f1', 'f2', 'f3'].map((name) => file(name, ndjson([table(name)])));
  const full = (...args) => run(['ingest', '--feed', 'files', '--full', ...args]);
  await full(one, two, three);
  expect((await full(one, two, '--dry-run')).stdout).toContain(`would remove ${urn('f3')}\n`);
  expect((await full(one, two)).stdout).toBe('0 created, 0 updated, 2 unchanged, 1 removed\n');
  expect(await full('-')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('nothing was removed: the report is empty'),
  });
});

test('scan and reindex report what they did', async () => {
  await server.storage.put('a/pipelines/b/c/pipeline.sql', '');
  expect(await run(['scan'])).toMatchObject({ code: 0, stdout: expect.stringMatching(/^1 table,/) });
  expect(await run(['reindex'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^\d+ entities reindexed/),
  });
});

test('what cannot run is one clear line, and exit code 2', async () => {
  const closed = `127.0.0.1:${await freePort()}`;
  const serve = (...args) => ['serve', '--port', '0', '--data', scratchFolder(), ...args];
  const cases = [
    [['ingest', 'missing.json', '--url', server.url], 'cannot read missing.json: there is no such file'],
    [['ingest', '-', '--url', `http://${closed}`], `no answer from http://${closed}`],
    [['ingest', '-', '--full', '--url', server.url], 'a full report needs the name of its feed'],
    [['ingest', scratchFolder(), '--url', server.url], 'no manifest.json or target/manifest.json'],
    [['ingest', `postgres://user:secret@${closed}/db`], `cannot read the database at ${closed}/db`],
    [['ingest', `postgres://${closed}/db?password=secret`], `cannot read the database at ${closed}/db`],
    [['ingest', `postgres://${closed}/secret@${closed}/db`], 'write "/" as %2F'],
    [['ingest', 'postgres://user:secret@127.0.0.1:port/db'], 'must look like postgres://'],
    [['ingest', `postgres://user:secret@${closed}/db`, '-'], 'give its URL alone'],
    [['ingest', `postgres:/user:secret@${closed}/db`], 'must look like postgres://'],
    [['impact', 'host=127.0.0.1 password=secret'], 'must look like postgres://'],
    [['ingest', `oracle://${closed}/db?password=secret`], 'start with postgres://'],
    [['ingest', `mysql://user:secret@${closed}/db`], `cannot read the database at ${closed}/db`],
    [['ingest', '-', '--exclude', 'a'], '--include and --exclude need the URL'],
    [['serve', '--prot', '1'], "unknown option '--prot'"],
    [serve('--port', new URL(server.url).port), 'is already in use'],
    [
      serve('--database-url', `postgres://user:secret@${closed}/db`),
      `cannot use the database at ${closed}/db`,
    ],
    [serve('--database-url', 'user:secret@host'), 'must look like postgres://'],
    [serve('--load', 'missing.json'), 'cannot read missing.json'],
    [serve('--data', file('not-a-folder', '')), 'cannot use the data folder'],
  ];
  for (const [args, message] of cases) {
    const { code, stdout, stderr } = await metagraph(args);
    expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
    expect(stderr.replace(/\n\(Did you mean.*/, '')).toMatch(/^(?!.*secret).*\n$/);
  }
});

test('serve loads its files before it prints its address, and stops cleanly', async () => {
  const path = file('load.ndjson', ndjson([table('loaded'), {}]));
  const started = await serverProcess(await testStorage(), ['--load', path, '--log-level', 'warn']);
  expect(started.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect((await started.entity(urn('loaded'))).status).toBe('ACTIVE');
  expect(await started.kill('SIGTERM')).toBe(0);
  expect(JSON.parse(await started.stderr).msg).toBe(`${path}: line 2: entity.urn is missing`);
});

test("ingest's help names every kind of URL that it reads", async () => {
  const { stdout } = await run(['ingest', '--help']);
  const schemes = SOURCES.flatMap(({ url }) => url?.schemes ?? []);
  expect(new Set(stdout.match(/[\w+]+(?=:\/\/[ ,])/g))).toEqual(new Set(schemes));
});
