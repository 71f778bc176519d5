import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dbtUrn, manifest } from '../support/dbt.js';
import { dataset, datasetUrn, event } from '../support/openlineage.js';
import { edge, range, table, urn } from '../support/records.js';
import { sharedServer } from '../support/server.js';
import { casePath } from '../support/shared.js';
import { onServers } from '../support/storage.js';
import { warehouse } from '../support/warehouse.js';

const server = sharedServer();
const [PROD, STAGING] = ['db.example.com', 'staging.example.com'];

async function urnsOf(asked: string) {
  const { entity } = await server.gql(`{ entity(urn: "${asked}") { urn aliases } }`);
  return [entity.urn, ...entity.aliases];
}

/** A team whose dbt project and database have one name. Each way of ingesting gives its warnings. */
function team(name: string) {
  const [source, model] = [`source.${name}.raw.trips`, `model.${name}.rides`];
  const tableOn = (scope, path = 'raw.trips') => `urn:postgres:${scope}:table:${name}.${path}`;
  const send = async (records, query = '') =>
    ((await server.ingest(records, query)).warnings ?? []).map(({ reason }) => reason);
  const project = manifest(
    {
      [source]: { relation_name: `${name}.raw.trips` },
      [model]: { relation_name: `${name}.marts.rides`, reads: [source] },
    },
    { metadata: { project_name: name } },
  );
  const reads = (reader, target) => [edge(urn(`${name}-${reader}`), 'derived_from', target)];
  return {
    project,
    source: dbtUrn(source, name),
    model: (scope = name) => dbtUrn(model, scope),
    tableOn,
    dbt: (query = '') => send([project], query),
    database: (scope, query = '', paths = ['raw.trips', 'marts.rides']) =>
      send(
        paths.map((path) => table(path, { urn: tableOn(scope, path), source: 'postgres' })),
        `?feed=${name}-${scope}&full=true${query}`,
      ),
    job: (host) =>
      send([
        event(`${name}-${host}`, 'r', 'COMPLETE', 1, {
          inputs: [dataset(`${name}.raw.trips`, undefined, `postgres://${host}`)],
        }),
      ]),
    dashboard: (target) => send([table(`${name}-board`, { edges: target ? reads('board', target) : [] })]),
  };
}

const REMEDY = expect.stringMatching(/--host.*linkEntities/);
const doubt = (one, ...others) => `${one} is ambiguous: it may be the same table as ${others.join(' or ')}`;

test('staging makes the links ambiguous and ingest says so, until the project is given its host', async () => {
  const { dbt, database, source, model, tableOn } = team('late');
  expect([await dbt(), await database(PROD)]).toEqual([[], []]);
  const warnings = [
    doubt(model(), tableOn(PROD, 'marts.rides'), tableOn(STAGING, 'marts.rides')),
    doubt(source, tableOn(PROD), tableOn(STAGING)),
    REMEDY,
  ];
  expect(await database(STAGING)).toEqual(warnings);
  expect(await urnsOf(source)).toEqual([source]);
  expect(await dbt()).toEqual(warnings);

  await dbt(`?host=${PROD}&dry_run`);
  expect(await urnsOf(source)).toEqual([source]);
  expect(await dbt(`?host=${PROD}`)).toEqual([]);
  expect(await urnsOf(source)).toEqual([source, tableOn(PROD)]);
  expect([await dbt(), await database(STAGING), await database(PROD)]).toEqual([[], [], []]);
  expect(await urnsOf(model())).toEqual([model(), tableOn(PROD, 'marts.rides')]);
  expect(await dbt('?host=none')).toEqual(warnings);
});

test('a project that has its host from the start never loses a link, and staging gets links of its own', async () => {
  const { dbt, database, model, tableOn } = team('early');
  await database('prod');
  expect([await dbt('?host=prod'), await database('test'), await dbt('?scope=early_test&host=test')]).toEqual(
    [[], [], []],
  );
  expect(await urnsOf(model())).toEqual([model(), tableOn('prod', 'marts.rides')]);
  expect(await urnsOf(model('early_test'))).toEqual([model('early_test'), tableOn('test', 'marts.rides')]);
});

test("a project's host holds for the tables that only its edges name", async () => {
  const { dbt, database, dashboard, tableOn } = team('unlisted');
  for (const host of [PROD, STAGING]) await database(host, '', ['raw.fees']);
  const named = tableOn('unlisted', 'raw.fees');
  expect(await dashboard(named)).toEqual([
    doubt(named, tableOn(PROD, 'raw.fees'), tableOn(STAGING, 'raw.fees')),
    REMEDY,
  ]);
  await dbt(`?host=${PROD}`);
  expect(await urnsOf(named)).toEqual([tableOn(PROD, 'raw.fees'), named]);
});

test('a database whose scope is a label can be given the host that events know it by', async () => {
  const { database, job, tableOn } = team('labels');
  const named = datasetUrn('labels.raw.trips', 'postgres://pooler');
  expect([await database('live'), await database('copy')]).toEqual([[], []]);
  expect(await job('pooler')).toEqual([doubt(named, tableOn('copy'), tableOn('live')), REMEDY]);
  expect(await database('live', '&host=pooler')).toEqual([]);
  expect(await urnsOf(named)).toContain(tableOn('live'));
});

test('an event from another host undoes no link, but is a candidate', async () => {
  const { dbt, database, job, source, tableOn } = team('stray');
  await dbt();
  await database(PROD);
  expect(await job('localhost')).toEqual([
    doubt(source, datasetUrn('stray.raw.trips', 'postgres://localhost')),
    REMEDY,
  ]);
  expect(await urnsOf(source)).toEqual([source, tableOn(PROD)]);
});

test('a table that production drops is not replaced by that of staging', async () => {
  const { dbt, database, source, tableOn } = team('dropped');
  for (const host of [PROD, STAGING]) await database(host);
  await dbt(`?host=${PROD}`);
  await database(PROD, '', ['marts.rides']);
  expect(await urnsOf(source)).toEqual([source, tableOn(PROD)]);
});

test('a link or an unlink by hand settles one doubt', async () => {
  const { dbt, database, source, model, tableOn } = team('settled');
  for (const host of [PROD, STAGING]) await database(host);
  await dbt();
  await server.gql(`mutation {
    linkEntities(urn: "${source}", sameAs: "${tableOn(PROD)}") { id }
    unlinkEntities(urn: "${model()}", sameAs: "${tableOn(STAGING, 'marts.rides')}") { id }
  }`);
  expect(await dbt()).toEqual([doubt(model(), tableOn(PROD, 'marts.rides')), REMEDY]);
});

test('a name without its schema is a candidate of each table that fits, for as long as an edge has it', async () => {
  const { database, dashboard, tableOn } = team('short');
  const paths = ['raw.trips', 'trips'];
  await database(PROD, '', paths);
  await database(STAGING);
  const named = tableOn(`${PROD}:5432`, 'trips');
  expect(await dashboard(named)).toEqual([doubt(named, ...paths.map((path) => tableOn(PROD, path))), REMEDY]);
  await dashboard(undefined);
  expect(await database(PROD, '', paths)).toEqual([]);

  await dashboard(named);
  expect(await database(PROD)).toEqual([]);
  expect(await urnsOf(named)).toEqual([tableOn(PROD), named]);
});

test('a host that is misspelt, or that nothing can take, is pointed out', async () => {
  const { dbt, project } = team('typo');
  await server.ingest([table('t', { urn: 'urn:mysql:db.example.com:table:typo.t' })]);
  project.metadata.adapter_type = 'mysql';
  expect(await dbt('?host=bd.example.com')).toEqual([
    'no table is known on the host "bd.example.com"; the known hosts of mysql are "db.example.com"',
  ]);
  const { warnings } = await server.ingest([table('team', { urn: urn('team', 'team') })], '?host=db');
  expect(warnings).toMatchObject([{ reason: expect.stringContaining('the host is ignored') }]);
  const { status, text } = await server.post('', '?host=postgres://kim:secret@db');
  expect([status, text.includes('secret')]).toEqual([400, false]);
});

test('the command warns briefly of many ambiguous tables, and takes the host', async () => {
  const names = range(40).map((at) => `t${at}`);
  const { database } = team('many');
  for (const host of [PROD, STAGING])
    await database(
      host,
      '',
      names.map((name) => `main.${name}`),
    );
  const nodes = Object.fromEntries(names.map((name) => [`model.many.${name}`, { database: 'many' }]));
  const file = JSON.stringify(manifest(nodes, { metadata: { project_name: 'many' } }));
  const { code, stderr } = await server.run(['ingest', '-'], file);
  expect([code, stderr.trim().split('\n').length]).toEqual([0, 11]);
  expect(stderr).toContain('30 more are ambiguous');
  expect((await server.run(['ingest', '-', '--host', PROD], file)).stderr).toBe('');
});

test.runIf(onServers)("a real project keeps its link to production's database beside staging's", async () => {
  const tables = readFileSync(casePath('bikes/warehouse.sql'), 'utf8');
  const { name, url, sql, urn: tableUrn } = await warehouse(tables);
  const project = readFileSync(casePath('bikes/main/manifest.json'), 'utf8').replace(/\bwh\b/g, name);
  const database = (command, scope) =>
    server.run([command, url, '--scope', scope, '--feed', `bikes-${scope}`]);
  const source = dbtUrn('source.bikes.app.trips', 'bikes');
  await server.post(project);
  expect((await database('ingest', PROD)).stderr).toBe('');
  expect((await database('ingest', STAGING)).stderr).toContain(
    doubt(source, tableUrn('raw.trips', PROD), tableUrn('raw.trips', STAGING)),
  );

  expect((await server.post(project, `?host=${PROD}`)).body.warnings).toBeUndefined();
  expect(await urnsOf(source)).toEqual([source, tableUrn('raw.trips', PROD)]);
  await sql('alter table raw.trips drop fare_cents cascade');
  expect(await database('impact', PROD)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('stg_trips'),
  });
});
