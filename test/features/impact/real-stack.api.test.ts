// The answers for the bikes project were each confirmed by running `dbt build`.
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { dbtCase } from '../../support/dbt.js';
import { compare, HARMLESS, ingestCases, summary, verdict } from '../../support/impact.js';
import { sharedServer, testServer } from '../../support/server.js';
import { casePath } from '../../support/shared.js';
import { onServers } from '../../support/storage.js';
import { warehouse } from '../../support/warehouse.js';

const server = sharedServer();
const BOARD = 'urn:dbt:bikes:exposure:exposure.bikes.board';
const RIDERS = 'urn:dbt:bikes:model:model.bikes.riders';

describe.each([[[]], [['partial-run']], [['failed-build']], [['built', 'failed-build', 'partial-run']]])(
  'after main and then %j',
  (later) => {
    const query = `?scope=after${later.join('')}`;
    const ask = async (folder) => verdict(await compare(server, dbtCase(`bikes/${folder}`), query));
    beforeAll(() =>
      ingestCases(
        server,
        ['main', ...later].map((folder) => `bikes/${folder}`),
        query,
      ),
    );

    test('a renamed column breaks the model that names it, behind a star', async () => {
      expect((await ask('pr-rename')).breaks).toContain('riders');
    });

    test('it still breaks the metric and its dashboard, once the models are mended', async () => {
      const { breaks, mayBreak } = await ask('pr-metric');
      expect(breaks).toEqual(expect.arrayContaining(['takings', 'board']));
      expect([breaks.includes('riders'), mayBreak]).toEqual([false, []]);
    });

    test('a column that only a star passes on breaks nothing', async () => {
      expect(summary(await compare(server, dbtCase('bikes/pr-harmless'), query))).toEqual([
        'DROPPED stg_trips.tip_cents',
      ]);
    });

    test('the project does not differ from itself, however much of it was compiled', async () => {
      for (const folder of ['main', 'partial-run', 'failed-build'])
        expect((await compare(server, dbtCase(`bikes/${folder}`), query)).changes).toEqual([]);
    });
  },
);

test("the scheduler's jobs and tests neither hide a break nor add one, and a team chooses what fails", async () => {
  const own = await testServer();
  await ingestCases(own, ['bikes/main', 'bikes/dbt-ol.ndjson']);
  const exitOf = async (folder, ...flags) =>
    (await own.run(['impact', casePath(`bikes/${folder}`), ...flags])).code;
  expect(await exitOf('pr-harmless')).toBe(0);
  expect(await exitOf('pr-rename', '--fail-on', 'breaks')).toBe(1);
  const { breaks, mayBreak } = verdict(await compare(own, dbtCase('bikes/pr-metric')));
  expect([...breaks, ...mayBreak].filter((name) => /test|riders/.test(name))).toEqual([]);

  const ignoring = async (...urns) =>
    verdict(
      await compare(own, dbtCase('bikes/pr-rename'), `?${urns.map((urn) => `ignore=${urn}`).join('&')}`),
    );
  expect((await ignoring(RIDERS, BOARD)).breaks).toContain('takings');
  expect((await ignoring(RIDERS, BOARD)).breaks.filter((name) => name.includes('riders'))).toEqual([]);
  expect((await ignoring(RIDERS, BOARD)).mayBreak).toEqual([]);
});

test.runIf(onServers)(
  'a column dropped in production breaks a model that fits staging just as well',
  async () => {
    const own = await testServer();
    const db = await warehouse(readFileSync(casePath('bikes/warehouse.sql'), 'utf8'));
    // The test database's name is random, so the project is pointed at it.
    const project = ['manifest', 'catalog'].map((name) =>
      readFileSync(casePath(`bikes/main/${name}.json`), 'utf8').replace(/(?<=")wh(?=\\?")/g, db.name),
    );
    for (const file of project) await own.post(file);
    const at = (host) => [db.url, '--scope', host, '--feed', host];
    for (const host of ['prod.example.com', 'staging.example.com']) await own.run(['ingest', ...at(host)]);

    const after = async (migration) => {
      await db.sql(migration);
      return own.run(['impact', ...at('prod.example.com')]);
    };
    expect(await after('alter table raw.trips drop loaded_at')).toMatchObject({ code: 0 });
    expect(await after('alter table raw.trips rename fare_cents to cents')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/may break stg_trips \(urn:dbt:.*may be the same one/),
    });
  },
);

test('a dashboard on a metric breaks when the column that the metric sums is dropped', async () => {
  await ingestCases(server, ['exposure-through-metric/before']);
  expect(verdict(await compare(server, dbtCase('exposure-through-metric/after'))).breaks).toContain('board');
});

test("dropping a model breaks another project's model that refers to it", async () => {
  await ingestCases(server, [
    'mesh/1-warehouse.ndjson',
    'mesh/2-core.manifest.json',
    'mesh/3-finance.manifest.json',
  ]);
  expect(verdict(await compare(server, dbtCase('mesh/4-core-drops-orders.manifest.json'))).breaks).toEqual([
    'revenue',
  ]);
});

test("a job's SQL shows the filter that its facet leaves out", async () => {
  await ingestCases(server, ['facet-without-filters/events.ndjson']);
  expect(verdict(await compare(server, dbtCase('facet-without-filters/after.ndjson')))).toEqual({
    ...HARMLESS,
    breaks: ['c.public.open_o', 'flt'],
  });
});

test('a column that is only a subscript of a path is still read', async () => {
  await ingestCases(server, ['snowflake-path-subscript/before']);
  expect((await compare(server, dbtCase('snowflake-path-subscript/after'))).breaking).toBe(true);
});

test('removing a measure breaks the metric that is made of it', async () => {
  await ingestCases(server, ['bikes/main'], '?scope=measures');
  const manifest = JSON.parse(readFileSync(casePath('bikes/main/manifest.json'), 'utf8'));
  for (const model of Object.values(manifest.semantic_models)) model.measures = [];
  const { breaks, mayBreak } = verdict(await compare(server, JSON.stringify(manifest), '?scope=measures'));
  expect([...breaks, ...mayBreak]).toEqual(expect.arrayContaining(['takings', 'board']));
});
