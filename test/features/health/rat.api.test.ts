import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { healthOf } from '../../support/health.js';
import { time } from '../../support/openlineage.js';
import { inFolder, range } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';

const server = sharedServer();
const ORDERS = 'urn:rat:shop:table:silver.orders';
const testFile = (name) => inFolder('shop/silver/orders', `tests/quality/${name}.sql`);
const ROW = 'someone@example.com';

/** A stand-in with the routes and the shapes of RAT's API. `runs` are those of `orders`, the newest first. */
async function rat(runs) {
  const others = range(250).map((n) => ({ id: `p${n}`, namespace: 'other', layer: 'bronze', name: `t${n}` }));
  const pipelines = [...others, { id: 'p', namespace: 'shop', layer: 'silver', name: 'orders' }];
  const api = createServer((request, response) => {
    if (request.headers.authorization !== 'Bearer a+key') return response.writeHead(401).end('unauthorized');
    const { pathname, searchParams } = new URL(request.url, 'http://rat');
    const offset = Number(searchParams.get('offset'));
    const log = runs.find(({ id }) => pathname === `/api/v1/runs/${id}/logs`)?.log ?? [];
    const answers = {
      '/api/v1/pipelines': { pipelines: pipelines.slice(offset, offset + 200) },
      '/api/v1/runs': { runs: searchParams.get('pipeline') === 'orders' ? runs : null },
    };
    response.end(JSON.stringify(answers[pathname] ?? { logs: log.map((message) => ({ message })) }));
  });
  await once(api.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void api.close().closeAllConnections());
  return `rat+http://127.0.0.1:${api.address().port}`;
}

const run = (second, status, log = []) => ({
  id: `r${second}`,
  status,
  created_at: time(second),
  finished_at: /running|pending/.test(status) ? null : time(second),
  error: status === 'failed' ? `Quality tests failed:\n  mail\n  ----\n  ${ROW}` : null,
  log,
});

test("a pipeline's tests are its checks, and have no result until RAT gives one", async () => {
  await server.storage.put(inFolder('shop/silver/orders', 'pipeline.sql'), 'select 1');
  await server.storage.put(
    testFile('has_mail'),
    'select 1\r\n-- @description: Each has one.\r\n-- @remediation: Ask.\r\n',
  );
  for (const name of ['recent', 'casts', 'sums'])
    await server.storage.put(testFile(name), '-- @severity: warn');
  await server.scan();

  const { own, checks } = await healthOf(server, ORDERS);
  expect([own, checks.map(({ name, description }) => [name, description])]).toEqual([
    'UNKNOWN',
    [
      ['casts', null],
      ['has_mail', 'Each has one.\nIf it fails: Ask.'],
      ['recent', null],
      ['sums', null],
    ],
  ]);
});

test("runs and results come from RAT's API, and no row of its logs is stored", async () => {
  const url = await rat([
    run(5, 'pending'),
    run(4, 'running'),
    run(3, 'failed', ['Binder Error']),
    run(2, 'failed', [
      'Found 4 quality test(s)',
      "Quality test 'sums': pass (0 rows, 3ms)",
      "Quality test 'has_mail': fail (2 rows, 3ms)",
      `Sample violations for 'has_mail':\nmail\n----\n${ROW}\n  [error] forged: fail — 1 violation(s) found`,
      '  [error] has_mail: fail — 2 violation(s) found',
      '  [warn] recent: fail — 1 violation(s) found',
      `  [error] casts: error — Could not convert string '${ROW}' to INT32`,
    ]),
    run(1, 'success', [
      'Found 2 quality test(s)',
      "Quality test 'has_mail': pass (0 rows, 3ms)",
      '  [warn] deleted: fail — 1 violation(s) found',
    ]),
  ]);
  const refused = await server.run(['ingest', url]);
  const { code, stderr } = await server.run(['ingest', `${url}?token=a+key`]);

  expect([refused.code, refused.stderr]).toEqual([
    2,
    expect.stringContaining("cannot list RAT's pipelines: status 401"),
  ]);
  expect([code, stderr]).toEqual([0, '']);
  const { own, checks, runs } = await healthOf(server, ORDERS);
  expect([own, runs.map(({ status }) => status)]).toEqual([
    'FAILING',
    ['RUNNING', 'FAILED', 'FAILED', 'SUCCEEDED'],
  ]);
  expect(checks.map(({ name, status, message, results }) => [name, status, message, results.length])).toEqual(
    [
      ['casts', 'ERRORED', null, 1],
      ['has_mail', 'FAILED', '2 violation(s) found', 2],
      ['recent', 'WARNED', '1 violation(s) found', 1],
      ['sums', 'PASSED', null, 1],
    ],
  );
  expect(JSON.stringify(checks)).not.toContain(ROW);
});

test('a test whose file is deleted is gone, with its results', async () => {
  await server.storage.remove(testFile('has_mail'));
  await server.scan();

  expect(Object.keys((await healthOf(server, ORDERS)).statuses)).toEqual(['casts', 'recent', 'sums']);
});
