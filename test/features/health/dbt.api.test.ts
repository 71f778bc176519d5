import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { dbtCase, dbtUrn, manifest, runResults, together } from '../../support/dbt.js';
import { healthOf } from '../../support/health.js';
import { sharedServer } from '../../support/server.js';
import { casePath } from '../../support/shared.js';

const server = sharedServer();

describe('the real results of a dbt project', () => {
  const of = (id) => healthOf(server, dbtUrn(id, 'bikes'));
  const RIDER = 'not_null_stg_trips_rider_id';

  test('a test without a result is unknown, and so is its model', async () => {
    await server.post(dbtCase('bikes/failed-build/manifest.json'));

    const { own, upstream, checks } = await of('model.bikes.stg_trips');
    expect([own, upstream]).toEqual(['UNKNOWN', 'UNKNOWN']);
    expect(checks.map(({ name, column, status }) => [name, column.name, status])).toEqual([
      [RIDER, 'rider_id', 'UNKNOWN'],
      ['relationships_stg_trips_rider_id__rider_id__ref_stg_riders_', 'rider_id', 'UNKNOWN'],
      ['not_null_stg_trips_trip_id', 'trip_id', 'UNKNOWN'],
      ['unique_stg_trips_trip_id', 'trip_id', 'UNKNOWN'],
    ]);
  });

  test('a dashboard names the model whose test failed, though that model was built', async () => {
    const { body } = await server.post(dbtCase('bikes/failed-build/run_results.json'));

    expect([body.rejected, body.warnings]).toEqual([[], undefined]);
    expect(await of('exposure.bikes.board')).toMatchObject({
      own: 'UNKNOWN',
      upstream: 'FAILING',
      causes: ['stg_trips'],
    });
    const { checks, runs } = await of('model.bikes.stg_trips');
    expect(runs).toEqual([{ status: 'SUCCEEDED', at: '2026-12-26T20:20:29.343Z', job: null }]);
    expect(checks[0]).toMatchObject({
      name: RIDER,
      kind: 'TEST',
      status: 'FAILED',
      at: '2026-12-26T20:20:29.547Z',
      message: 'Got 1 result, configured to fail if != 0',
    });
    expect(await of('model.bikes.stg_riders')).toMatchObject({ own: 'WARNING', causes: [] });
    expect((await of('model.bikes.trips')).statuses).toEqual({ no_negative_fares: 'UNKNOWN' });
  });

  test('the command names the cause and exits with 1, but not for a warning', async () => {
    const spoilt = await server.run(['health', dbtUrn('exposure.bikes.board', 'bikes')]);
    const warned = await server.run(['health', dbtUrn('model.bikes.stg_riders', 'bikes')]);
    const unknown = await server.run(['health', 'urn:no:such']);

    expect([spoilt.code, warned.code, unknown.code]).toEqual([1, 0, 2]);
    expect(spoilt.stdout).toMatch(
      /Cause: stg_trips .*\n {2}FAILED: not_null_stg_trips_rider_id at .*: Got 1 result/,
    );
    expect(warned.stdout).toContain('WARNED: not_null_stg_riders_phone');
  });

  test('a test that dbt-ol reports too shows once, with the newer result', async () => {
    await server.post(readFileSync(casePath('bikes/dbt-ol.ndjson')));

    const { own, checks, runs } = await of('model.bikes.stg_trips');
    expect(own).toBe('HEALTHY');
    expect(checks).toHaveLength(4);
    expect(checks[0].results.map(({ status }) => status)).toEqual(['PASSED', 'FAILED']);
    expect(runs.map(({ job }) => job?.name)).toEqual(['wh.analytics.bikes.stg_trips.build.run', undefined]);
    expect((await of('model.bikes.trips')).statuses).toEqual({ no_negative_fares: 'PASSED' });
  });

  test('the older failure does not come back when it is sent again', async () => {
    await server.post(dbtCase('bikes/failed-build'));

    expect((await of('model.bikes.stg_trips')).checks[0]).toMatchObject({ name: RIDER, status: 'PASSED' });
  });

  test("freshness is judged by today's age of the data, whatever dbt found then", async () => {
    const file = JSON.parse(readFileSync(casePath('bikes/freshness/sources.json'), 'utf8'));
    const trips = file.results.find(({ unique_id }) => unique_id.endsWith('trips'));
    trips.max_loaded_at = new Date(Date.now() - 25 * 3_600_000).toISOString();
    await server.ingest([file]);

    expect(trips.status).toBe('pass');
    expect(await of('source.bikes.app.trips')).toMatchObject({
      own: 'FAILING',
      runs: [],
      checks: [
        {
          kind: 'FRESHNESS',
          status: 'FAILED',
          message: expect.stringContaining('warns after 6h and fails after 1d'),
        },
      ],
    });
    expect((await of('source.bikes.app.riders')).statuses).toEqual({ freshness: 'WARNED' });
    expect((await of('source.bikes.app.stations')).checks).toEqual([]);
  });
});

describe('a project that changes', () => {
  const day = (n) => `2026-01-0${n}T00:00:00.000Z`;
  /** A project with one model, whose name is the project's, and these tests on it. */
  function project(name, tests, written = 1) {
    const model = `model.${name}.${name}`;
    const nodes = Object.fromEntries(tests.map((id) => [`test.${name}.${id}`, { reads: [model] }]));
    return manifest(
      { [model]: {}, ...nodes },
      { metadata: { project_name: name, generated_at: day(written) } },
    );
  }
  const of = (name, scope = name) => healthOf(server, dbtUrn(`model.${name}.${name}`, scope));
  const results = (name, statuses, at, which?) =>
    runResults(
      Object.fromEntries(Object.entries(statuses).map(([id, status]) => [`test.${name}.${id}`, status])),
      day(at),
      which,
    );

  test('a test that is skipped, compiled or not selected keeps its last result', async () => {
    await server.post(
      together(project('a', ['x', 'y', 'z']), results('a', { x: 'fail', y: 'error', z: 'warn' }, 1)),
    );
    await server.post(together(project('a', ['x', 'y', 'z'], 2), results('a', { x: 'skipped' }, 2)));
    await server.ingest([results('a', { x: 'success', y: 'pass' }, 3, 'compile')]);

    expect((await of('a')).statuses).toEqual({ x: 'FAILED', y: 'ERRORED', z: 'WARNED' });
  });

  test('a test that the project drops is gone, and a late manifest does not bring it back', async () => {
    const old = [project('b', ['x', 'y']), results('b', { x: 'fail', y: 'pass' }, 1)];
    await server.post(together(...old));
    await server.ingest([project('b', ['y'], 2)]);
    await server.post(together(...old));

    expect(await of('b')).toMatchObject({ own: 'HEALTHY', checks: [{ name: 'y' }] });
  });

  test('results that come before their manifest show once it comes', async () => {
    const { warnings } = await server.ingest([results('c', { x: 'fail' }, 1)]);
    await server.ingest([project('c', ['x'])]);
    const early = await server.ingest([results('c', { y: 'warn' }, 2)]);
    await server.ingest([project('c', ['x', 'y'], 2)]);

    expect([...warnings, ...early.warnings].map(({ reason }) => reason)).toEqual([
      expect.stringContaining('no manifest of this project is stored'),
      expect.stringContaining('the stored manifest lacks this test'),
    ]);
    expect((await of('c')).statuses).toEqual({ x: 'FAILED', y: 'WARNED' });
  });

  test("a failure in staging is not production's", async () => {
    await server.post(together(project('d', ['x']), results('d', { x: 'pass' }, 1)));
    await server.ingest([project('d', ['x'])], '?scope=staging');
    await server.ingest([results('d', { x: 'fail' }, 2)], '?scope=staging');

    expect([(await of('d')).own, (await of('d', 'staging')).own]).toEqual(['HEALTHY', 'FAILING']);
  });

  test('a malformed result is refused alone, and what a database says of rows is not stored', async () => {
    const file = results('e', { x: 'exploded', y: 'error' }, 1);
    file.results[1].message =
      'Database Error in test y\n  invalid input syntax for type integer: "a@example.com"';
    const { body } = await server.post(together(project('e', ['x', 'y']), file));

    expect(body.rejected).toEqual([
      { at: '1.json: test.e.x', reason: expect.stringContaining('"exploded"') },
    ]);
    expect((await of('e')).checks).toMatchObject([
      { name: 'y', status: 'ERRORED', message: 'Database Error in test y' },
      { name: 'x', status: 'UNKNOWN' },
    ]);
  });

  test('in an old manifest, a test of a relationship is on the table that has the key', async () => {
    const [orders, people] = ['model.f.orders', 'model.f.people'];
    const kwargs = {
      model: "{{ get_where_subquery(ref('orders')) }}",
      to: "ref('people')",
      column_name: 'who',
    };
    const nodes = {
      [orders]: {},
      [people]: {},
      'test.f.related': { reads: [orders, people], test_metadata: { name: 'relationships', kwargs } },
      'test.f.sums_agree': { reads: [orders, people] },
    };
    await server.ingest([manifest(nodes, { version: 7, metadata: { project_name: 'f' } })]);

    const namesOn = async (id) => Object.keys((await healthOf(server, dbtUrn(id, 'f'))).statuses);
    expect([await namesOn(orders), await namesOn(people)]).toEqual([
      ['sums_agree', 'related'],
      ['sums_agree'],
    ]);
  });

  test('a model that is removed takes its failures with it', async () => {
    const nodes = { 'model.g.g': {}, 'model.g.kept': {}, 'test.g.x': { reads: ['model.g.g'] } };
    const metadata = { project_name: 'g' };
    await server.post(
      together(manifest(nodes, { metadata }), runResults({ 'model.g.g': 'error', 'test.g.x': 'fail' })),
    );
    const before = await of('g');
    await server.ingest([manifest({ 'model.g.kept': {} }, { metadata })], '?full=true&force=true');

    expect([before.own, await of('g')]).toMatchObject(['FAILING', { own: 'UNKNOWN', checks: [], runs: [] }]);
  });
});
