import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { ndjson } from '../../support/client.js';
import { dbtUrn, manifest, runResults } from '../../support/dbt.js';
import { check, healthOf } from '../../support/health.js';
import { dataset, datasetUrn, event, jobUrn, time } from '../../support/openlineage.js';
import { columns, inFolder, range, table, urn } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';

const server = sharedServer();
const of = (name) => healthOf(server, urn(name));
const revision = async () =>
  (await server.http('/graphql?query={__typename}')).headers.get('metagraph-revision');

describe('a record of a result', () => {
  test('makes no new version, and only the newest thirty are kept', async () => {
    await server.ingest([table('busy', { properties: columns('id') })]);
    const before = [await revision(), (await server.entity(urn('busy'))).updatedAt];
    const results = range(1500).map((n) =>
      check('busy', n === 1499 ? 'fail' : 'PASSED', n, { column: 'ID' }),
    );
    await server.ingest(results.toReversed());

    const [{ status, column, results: kept }, ...others] = (await of('busy')).checks;
    expect([status, column, others]).toEqual(['FAILED', { name: 'id' }, []]);
    expect(kept.map(({ at }) => at)).toEqual(range(30).map((n) => time(1499 - n)));
    expect([await revision(), (await server.entity(urn('busy'))).updatedAt]).toEqual(before);
  });

  test('is refused alone if it is malformed, with its cause', async () => {
    await server.ingest([table('odd')]);
    const records = [
      check('odd', 'green', 1),
      check('odd', 'FAILED', 1, { at: '2999-01-01T00:00:00Z' }),
      check('odd', undefined, 1),
      { check: 'rows', status: 'PASSED' },
      check('odd', undefined, 1, { loaded_at: time(0), error_after: 'soon' }),
      check('odd', 'FAILED', 1, { loaded_at: time(0), error_after: '1d' }),
      check('odd', 'PASSED', 1, { error_after: '1d' }),
      check('odd', 'WARNED', 1),
    ];
    const { body } = await server.post(ndjson(records));

    expect(body.rejected.map(({ at, reason }) => `${at}: ${reason}`)).toEqual([
      expect.stringMatching(/^line 1: check.status must be one of PASSED, .* "green"/),
      expect.stringMatching(/^line 2: check.at is .* over a day ahead/),
      'line 3: check.status is missing',
      'line 4: check.urn is missing',
      expect.stringMatching(/^line 5: check.error_after must be a number and a unit/),
      expect.stringMatching(/^line 6: check.status must be left out/),
      expect.stringMatching(/^line 7: check.loaded_at is missing/),
    ]);
    expect([body.updated, (await of('odd')).own]).toEqual([1, 'WARNING']);
  });

  test('waits for its entity, with a warning, and can be taken back', async () => {
    const { warnings } = await server.ingest([check('later', 'FAILED', 1)]);
    await server.ingest([table('later')]);
    await server.ingest([check('later', 'REMOVED', 0)]);
    const failing = await of('later');
    await server.ingest([check('later', 'REMOVED', 2)]);

    expect(warnings[0].reason).toContain(`no entity has the URN ${urn('later')}`);
    expect([failing.own, await of('later')]).toMatchObject(['FAILING', { own: 'UNKNOWN', checks: [] }]);
  });

  test('goes stale with no new report', async () => {
    await server.ingest([table('ageing'), table('reader', { reads: ['ageing'] })]);
    const staleAt = Date.now() + 1500;
    const loaded_at = new Date(staleAt - 3_600_000).toISOString();
    await server.ingest([
      { urn: urn('ageing'), check: 'loaded', loaded_at, warn_after: '1m', error_after: '1h' },
    ]);
    const { upstream } = await of('reader');
    const wasInTime = Date.now() < staleAt;
    await sleep(staleAt + 5 - Date.now());

    if (wasInTime) expect(upstream).toBe('WARNING');
    expect(await of('reader')).toMatchObject({ upstream: 'FAILING', causes: ['ageing'] });
    expect((await of('ageing')).checks[0].results[0].status).toBe('FAILED');
  });

  test('a full report ends the checks that it lacks, and leaves those of other feeds', async () => {
    await server.ingest([table('swept'), check('swept', 'WARNED', 1, { check: 'other' })]);
    await server.ingest([check('swept', 'FAILED', 1, { check: 'old', source: 'soda' })]);
    const { removedChecks } = await server.ingest(
      [check('swept', 'PASSED', 2, { source: 'soda' })],
      '?full=true',
    );

    expect([removedChecks, (await of('swept')).statuses]).toEqual([1, { other: 'WARNED', rows: 'PASSED' }]);
  });

  test('without a time, the later one counts, however its column is spelt', async () => {
    const sent = (status, column) => ({ urn: urn('mended'), check: 'rows', status, column });
    const { warnings } = await server.ingest([
      sent('FAILED', 'TOTAL'),
      sent('PASSED', 'total'),
      table('mended'),
    ]);

    expect([warnings, await of('mended')]).toMatchObject([
      undefined,
      { own: 'HEALTHY', checks: [{ name: 'rows' }] },
    ]);
  });

  test('a limit on age that two tools report shows once, and only its own feed removes it', async () => {
    const loaded = (source, second, loaded_at) =>
      check('twice', undefined, second, { source, loaded_at, error_after: '1d' });
    await server.ingest([table('twice'), loaded('a', 1, time(0)), loaded('b', 2, new Date())]);
    const { warnings } = await server.ingest([check('twice', 'REMOVED', 3)]);

    expect(warnings[0].reason).toContain('the feed "checks" has no such check');
    expect((await of('twice')).checks).toMatchObject([{ status: 'PASSED' }]);
  });

  test('a day that does not exist is refused', async () => {
    const { body } = await server.post(ndjson([check('odd', 'PASSED', 1, { at: '2026-02-30T00:00:00Z' })]));

    expect(body.rejected[0].reason).toContain('check.at must be like');
  });

  test('a dry run stores none', async () => {
    await server.ingest([table('dry')]);
    await server.ingest([check('dry', 'FAILED', 1)], '?dry_run=true');

    expect((await of('dry')).own).toBe('UNKNOWN');
  });
});

describe('runs', () => {
  const run = (job, id, type, second, more = {}) => event(job, id, type, second, { outputs: [job], ...more });
  const ofOutput = (job) => healthOf(server, datasetUrn(job));

  test("a table has its job's, each once and in its last state, in whatever order the events come", async () => {
    const events = [
      run('a', '1', 'START', 1),
      run('a', '1', 'COMPLETE', 2),
      run('a', '2', 'START', 3),
      run('a', '2', 'FAIL', 4),
    ];
    for (const each of [...events.toReversed(), ...events]) await server.ingest([each]);

    expect(await ofOutput('a')).toMatchObject({
      own: 'FAILING',
      causes: ['a'],
      runs: [
        { status: 'FAILED', at: time(4), job: { name: 'a' } },
        { status: 'SUCCEEDED', at: time(2) },
      ],
    });
  });

  test('a failure stands while the job is tried again, unless it is a stream, which never ends', async () => {
    const facets = { jobType: { processingType: 'STREAMING', integration: 'FLINK' } };
    await server.ingest([run('b', '1', 'FAIL', 1), run('b', '2', 'START', 2), run('first', '1', 'START', 1)]);
    await server.ingest([run('c', '1', 'FAIL', 1, { facets }), run('c', '2', 'RUNNING', 2, { facets })]);

    expect(await Promise.all(['b', 'first', 'c'].map(ofOutput))).toMatchObject([
      { own: 'FAILING', failedRun: { at: time(1) } },
      { own: 'UNKNOWN', failedRun: null },
      { own: 'HEALTHY', failedRun: null },
    ]);
  });

  test('a job that reads what it writes is still a cause', async () => {
    await server.ingest([run('d', '1', 'FAIL', 1, { inputs: ['d'] })]);

    expect((await healthOf(server, jobUrn('d'))).causes).toEqual(['d', 'd']);
  });

  test('only the last hundred are kept', async () => {
    await server.ingest([table('nightly')]);
    await server.ingest(
      range(150).map((n) => ({ urn: urn('nightly'), run: n, status: 'success', at: time(n) })),
    );

    expect((await of('nightly')).runs.map(({ at }) => at)).toEqual(range(100).map((n) => time(149 - n)));
  });
});

describe('assertions in OpenLineage events', () => {
  const asserting = (name, second, assertions) =>
    event(`test ${name}`, `r${second}`, 'COMPLETE', second, {
      inputs: [{ ...dataset(name), inputFacets: { dataQualityAssertions: { assertions } } }],
    });

  test('a malformed one is left out, no value is stored, and a pass hides no failure of the same name', async () => {
    const { warnings } = await server.ingest([
      asserting('db.main.people', 1, [
        {
          assertion: 'accepted_values',
          column: 'mail',
          success: false,
          actual: 'a@example.com',
          expected: '0',
        },
        { assertion: 'accepted_values', column: 'mail', success: true },
        { assertion: 'unique', success: 'yes' },
      ]),
    ]);

    expect(warnings[0].reason).toBe(
      'assertion 3 of inputs[0] is ignored: "success" must be true or false, but is the text "yes"',
    );
    expect((await healthOf(server, datasetUrn('db.main.people'))).checks).toMatchObject([
      { name: 'accepted_values', status: 'FAILED', message: null },
    ]);
  });

  test("a stream's late event does not replace a newer result of the same run", async () => {
    for (const [second, success] of [
      [2, false],
      [1, true],
    ]) {
      const sent = asserting('db.main.clicks', second, [{ assertion: 'unique', success }]);
      await server.ingest([{ ...sent, eventType: 'RUNNING', run: { runId: 'endless' } }]);
    }

    const [{ results }] = (await healthOf(server, datasetUrn('db.main.clicks'))).checks;
    expect(results.map(({ status }) => status)).toEqual(['FAILED', 'PASSED']);
  });

  /** An event as dbt-ol sends it with `--consume-structured-logs`, which is one for each model or test. */
  const ofDbt = (sent, jobType, eventType, invocation_id) => ({
    ...sent,
    eventType,
    run: { ...sent.run, facets: { dbt_run: { invocation_id } } },
    job: { ...sent.job, facets: { jobType: { integration: 'DBT', jobType, processingType: 'BATCH' } } },
  });

  test('a test that passes hides no failure of one that looks alike, in the same run of dbt', async () => {
    for (const [second, success] of [
      [1, false],
      [2, true],
    ]) {
      const sent = asserting('db.main.fares', second, [{ assertion: 'expression_is_true', success }]);
      await server.ingest([ofDbt(sent, 'TEST', success ? 'COMPLETE' : 'FAIL', 'monday')]);
    }

    expect((await healthOf(server, datasetUrn('db.main.fares'))).own).toBe('FAILING');
  });

  test('a model and a test that dbt skips keep their last results, but an aborted command has failed', async () => {
    const name = 'db.main.rides';
    const build = (second, end, success) => [
      ofDbt(event('rides', `m${second}`, '', second, { outputs: [name] }), 'MODEL', 'START', second),
      ofDbt(event('rides', `m${second}`, '', second + 1, { outputs: [name] }), 'MODEL', end, second),
      ofDbt(asserting(name, second + 2, [{ assertion: 'unique', success }]), 'TEST', end, second),
      ofDbt(event('dbt-run', `c${second}`, '', second + 3), 'JOB', end, second),
    ];
    await server.ingest(build(10, 'COMPLETE', true));
    await server.ingest(build(20, 'ABORT', false));

    expect(await healthOf(server, datasetUrn(name))).toMatchObject({
      own: 'HEALTHY',
      upstream: 'HEALTHY',
      statuses: { unique: 'PASSED' },
      runs: [{ status: 'SUCCEEDED', at: time(11) }],
    });
    expect((await healthOf(server, jobUrn('dbt-run'))).own).toBe('FAILING');
  });

  test("one without a name is dbt's test of that kind, and is gone when dbt drops the test", async () => {
    const model = 'model.shop.orders';
    const test = { reads: [model], column_name: 'id', test_metadata: { name: 'not_null' } };
    await server.ingest([manifest({ [model]: {}, 'test.shop.not_null_orders_id': test })]);
    await server.ingest([runResults({ 'test.shop.not_null_orders_id': 'pass' }, time(0))]);
    await server.ingest([
      asserting('db.main.orders', 1, [{ assertion: 'not_null', column: 'id', success: false }]),
    ]);
    const { statuses } = await healthOf(server, dbtUrn(model));
    await server.ingest([manifest({ [model]: {} })]);

    expect(statuses).toEqual({ not_null_orders_id: 'FAILED' });
    expect(await healthOf(server, dbtUrn(model))).toMatchObject({ own: 'UNKNOWN', checks: [] });
  });
});

describe('freshness in .meta.yaml', () => {
  const pipeline = 'urn:rat:shop:table:silver.fresh';
  const put = (body) => server.http('/api/v1/pipelines/shop/silver/fresh/meta', { method: 'PUT', body });
  const ranAgo = (hours, status) => ({
    urn: pipeline,
    run: hours,
    status,
    at: new Date(Date.now() - hours * 3_600_000),
  });

  test('is judged by the last run that succeeded, and ends with its key', async () => {
    const seen = [];
    const look = async () => seen.push((await healthOf(server, pipeline)).statuses.freshness);
    await put('freshness: {warn_after: 6h, error_after: 1d}');
    await look();
    for (const record of [
      ranAgo(30, 'SUCCEEDED'),
      ranAgo(7, 'SUCCEEDED'),
      ranAgo(2, 'FAILED'),
      ranAgo(1, 'SUCCEEDED'),
    ]) {
      await server.ingest([record]);
      await look();
    }
    await put('freshness: 30m');
    await look();
    await put('description: Fresh enough.');
    await look();

    expect(seen).toEqual(['UNKNOWN', 'FAILED', 'WARNED', 'WARNED', 'PASSED', 'FAILED', undefined]);
  });

  test('needs a unit', async () => {
    const { status, body } = await put('tags: a\nfreshness: 24');

    expect([status, body.error.message]).toEqual([
      400,
      expect.stringContaining(`${inFolder('shop/silver/fresh')}:2: "freshness" must be a number and a unit`),
    ]);
  });
});

describe('lists', () => {
  const names = ['broken', 'shaky', 'sound', 'untested'].map((name) => `sieve_${name}`);
  const ask = (health) =>
    server.gql(
      `query ($filter: EntityFilter) {
        entities(filter: $filter) { nodes { name } }
        search(text: "sieve", filter: $filter) { totalCount }
      }`,
      { filter: { health, urns: names.map((name) => urn(name)) } },
    );

  test.each([
    [['FAILING'], [0]],
    [
      ['WARNING', 'HEALTHY'],
      [1, 2],
    ],
    [
      ['UNKNOWN', 'FAILING'],
      [0, 3],
    ],
    [[], []],
  ])('and search filter by %j', async (health, positions) => {
    const results = ['ERRORED', 'WARNED', 'PASSED'].map((status, at) => check(names[at], status, 1));
    await server.ingest([...names.map((name) => table(name)), ...results]);

    expect(await ask(health)).toEqual({
      entities: { nodes: positions.map((at) => ({ name: names[at] })) },
      search: { totalCount: positions.length },
    });
  });
});

test('a page of 100 entities with their health, checks and runs fits the budget, in as many statements as 5', async () => {
  const names = range(100).map((n) => `page${String(n).padStart(2, '0')}`);
  // Each table reads the one before, so the failure of the first spoils them all.
  await server.ingest(
    names.map((name, n) => table(name, { properties: columns('id'), reads: names.slice(0, n).slice(-1) })),
  );
  const [checks, results, runs] = [5, 10, 20];
  await server.ingest(
    names.flatMap((name) => [
      ...range(checks * results).map((n) =>
        check(name, name === names[0] ? 'FAILED' : 'PASSED', n, { check: `c${n % checks}`, column: 'id' }),
      ),
      ...range(runs).map((n) => ({ urn: urn(name), run: n, status: 'SUCCEEDED', at: time(n) })),
    ]),
  );
  const query = `query ($urns: [String!], $first: Int) { entities(filter: { urns: $urns }, first: $first) { nodes {
    health { own upstream causes { nodes { name owners { name } } } }
    checks { name status message column { name } results { status at } }
    runs { nodes { status at job { name } } }
  } } }`;
  const sizesOf = ({ health, checks, runs }) => [
    health.causes.nodes[0].name,
    checks.length,
    checks[0].results.length,
    runs.nodes.length,
  ];
  async function statementsFor(first) {
    const statements = await server.statementsDuring(async () => {
      const { entities } = await server.gql(query, { urns: names.map((name) => urn(name)), first });
      expect(entities.nodes.map(sizesOf)).toEqual(range(first).map(() => [names[0], checks, results, runs]));
    });
    return statements.length;
  }
  // The fewest of a few tries, since a try may also fill the cache, or catch up with a write.
  const fewestFor = async (first) =>
    Math.min(await statementsFor(first), await statementsFor(first), await statementsFor(first));

  // One is for the list, one for the checks and one for the runs.
  expect([await fewestFor(5), await fewestFor(100)]).toEqual([3, 3]);
});

test('the past has no results', async () => {
  await server.ingest([table('then'), check('then', 'FAILED', 1)]);
  const query =
    'query ($at: DateTime) { entity(urn: "urn:test:prod:table:then", asOf: $at) { health { own } checks { id } } }';

  expect((await server.gql(query, { at: new Date() })).entity).toEqual({
    health: { own: 'UNKNOWN' },
    checks: [],
  });
});
