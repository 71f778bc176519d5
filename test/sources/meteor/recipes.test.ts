// Each record here has the shape that Meteor's extractor gives it, and the scope that the manual's recipe sets.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { dbtUrn, manifest } from '../../support/dbt.js';
import { dataset, datasetUrn, event } from '../../support/openlineage.js';
import { sharedServer } from '../../support/server.js';

const server = sharedServer();

const blocks = [...readFileSync('docs/meteor.md', 'utf8').matchAll(/```yaml\n([\s\S]*?)```/g)];
const recipes = Object.fromEntries(
  blocks.map(([, text]) => parse(text)).map((each) => [each.source.name, each]),
);
const scopeOf = (extractor) => recipes[extractor].source.scope;

const edgeOf = (source, source_urn, type, target_urn) => ({ source_urn, target_urn, type, source });
const column = (name, data_type, more = {}) => ({ name, data_type, is_nullable: true, ...more });

const snowflake = (database, name, scope = scopeOf('snowflake')) => ({
  entity: {
    urn: `urn:snowflake:${scope}:table:${database}.${name}`,
    type: 'table',
    name,
    source: 'Snowflake',
    properties: { columns: [column('ID', 'NUMBER'), column('STATE', 'TEXT', { length: 16 })] },
  },
});

function bigQuery(dataset, name) {
  const project = recipes.bigquery.source.config.project_id;
  const full_qualified_name = `${project}:${dataset}.${name}`;
  const columns = [column('id', 'INTEGER', { mode: 'NULLABLE' })];
  const partition_data = { require_partition_filter: false };
  return {
    entity: {
      urn: `urn:bigquery:${project}:table:${full_qualified_name}`,
      type: 'table',
      name,
      source: 'bigquery',
      properties: { full_qualified_name, dataset, project, type: 'TABLE', partition_data, columns },
    },
  };
}

function metabase(name, upstream) {
  const urn = `urn:metabase:${scopeOf('metabase')}:collection:${name}`;
  const card = `metabase::${recipes.metabase.source.config.instance_label}/card/7`;
  const charts = [{ urn: card, dashboard_urn: urn, source: 'metabase', name, id: 7, upstreams: [upstream] }];
  return {
    entity: {
      urn,
      type: 'dashboard',
      name,
      source: 'metabase',
      properties: { charts, id: 1, creator_id: 1 },
    },
    edges: [
      edgeOf('metabase', urn, 'derived_from', upstream),
      edgeOf('metabase', urn, 'owned_by', `urn:metabase:${scopeOf('metabase')}:user:1`),
    ],
  };
}

function tableau(name, upstream) {
  const urn = `urn:tableau:${scopeOf('tableau')}:workbook:${name}`;
  const properties = { charts: [], id: name, name, project_name: 'Default', owner_email: 'bi@example.com' };
  return {
    entity: { urn, type: 'dashboard', name, source: 'tableau', properties },
    edges: [
      edgeOf('tableau', urn, 'derived_from', upstream),
      edgeOf('tableau', urn, 'owned_by', 'urn:user:bi@example.com'),
    ],
  };
}

/** A dbt project with a model for each of these tables, which is named for its schema. */
function project(name, adapter_type, ...relations) {
  const nodes = relations.map((relation_name) => [
    `model.${name}.${relation_name.split('.')[1]}`,
    { relation_name },
  ]);
  return manifest(Object.fromEntries(nodes), { metadata: { project_name: name, adapter_type } });
}
const model = (name, schema = 'marts') => dbtUrn(`model.${name}.${schema}`, name);
const mainUrn = async (urn) => (await server.entity(urn)).urn;
const doubtsIn = ({ warnings = [] }) =>
  warnings.map(({ reason }) => reason).filter((text) => /is ambiguous/.test(text));

async function downstreamOf(urn) {
  const { entity } = await server.gql(`{
    entity(urn: "${urn}") { lineage(direction: DOWNSTREAM) { steps { nodes { entity { name } } } } }
  }`);
  return entity.lineage.steps.nodes.map((step) => step.entity.name).sort();
}

test.each([
  ['snowflake', ['connection_url'], ['exclude']],
  ['bigquery', ['project_id'], ['service_account_base64', 'max_preview_rows', 'build_view_lineage']],
  ['kafka', ['broker'], []],
  ['metabase', ['host', 'instance_label', 'username'], ['password']],
  ['tableau', ['host', 'version', 'username', 'password'], ['sitename']],
])(
  'the recipe for %s has the settings that Meteor requires, and no unknown one',
  (name, required, optional) => {
    const { version, source, sinks } = recipes[name];
    expect([version, typeof source.scope]).toEqual(['v1beta1', 'string']);
    expect(
      Object.keys(source.config)
        .filter((key) => !optional.includes(key))
        .sort(),
    ).toEqual(required.toSorted());
    expect(sinks).toEqual([
      { name: 'file', config: { path: `${name}.ndjson`, format: 'ndjson', overwrite: true } },
    ]);
  },
);

test("Snowflake's table is dbt's model, with both tools' dashboards downstream, in any order", async () => {
  const orders = fc.sample(fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }), { seed: 16, numRuns: 6 });
  for (const [run, order] of orders.entries()) {
    const [name, table] = [`snow${run}`, snowflake('ANALYTICS', `T${run}`)];
    const inputs = [
      project(name, 'snowflake', `analytics.marts.t${run}`),
      table,
      metabase(`${name}-m`, `urn:snowflake::table:.T${run}`),
      tableau(
        `${name}-t`,
        `urn:snowflake:${scopeOf('snowflake')}.snowflakecomputing.com:${run % 2 ? 443 : -1}:table:ANALYTICS.T${run}`,
      ),
    ];
    for (const at of order) expect(doubtsIn(await server.ingest([inputs[at]]))).toEqual([]);
    const entity = await server.entity(table.entity.urn);
    expect([entity.urn, entity.columns.map(({ dataType }) => dataType)]).toEqual([
      model(name),
      ['NUMBER', 'TEXT'],
    ]);
    expect(await downstreamOf(model(name))).toEqual([`${name}-m`, `${name}-t`]);
  }
});

test("BigQuery's table is dbt's model, with each form of dashboard downstream", async () => {
  const table = bigQuery('marts', 'sales');
  await server.ingest([project('big', 'bigquery', 'acme-data.marts.sales')]);
  await server.ingest([
    table,
    tableau('big-1', table.entity.urn),
    metabase('big-2', table.entity.urn),
    metabase('big-3', 'urn:bigquery:acme-data:table:acme-data:.sales'),
    metabase('big-4', 'urn:bigquery-cloud-sdk::table:.sales'),
  ]);
  expect(await mainUrn(table.entity.urn)).toBe(model('big'));
  expect(await downstreamOf(model('big'))).toEqual(['big-1', 'big-2', 'big-3', 'big-4']);
});

test('a name that fits two schemas is a candidate of both, until only one is left', async () => {
  const named = 'urn:postgres:db.example.com:5432:table:shop.orders';
  await server.ingest([project('two', 'postgres', 'shop.marts.orders')]);
  await server.ingest([tableau('two-t', named), metabase('two-m', named)]);
  await server.ingest([metabase('two-sql', 'urn:postgres:marts:table:shop.orders')]);
  expect(await downstreamOf(model('two'))).toEqual(['two-m', 'two-sql', 'two-t']);

  const both = await server.ingest([project('two', 'postgres', 'shop.marts.orders', 'shop.public.orders')]);
  expect(doubtsIn(both)).toEqual([
    `${named} is ambiguous: it may be the same table as ${model('two')} or ${model('two', 'public')}`,
  ]);
  expect([await downstreamOf(model('two')), await downstreamOf(model('two', 'public'))]).toEqual([
    ['two-sql'],
    [],
  ]);
  expect((await server.http(`/api/v1/impact?urn=${model('two', 'public')}`)).text).toContain('two-t');

  await server.ingest([project('two', 'postgres', 'shop.marts.orders')], '?full=true');
  expect(await downstreamOf(model('two'))).toEqual(['two-m', 'two-sql', 'two-t']);
});

test('two accounts stay apart, and a host says which of them dbt builds', async () => {
  const [prod, staging] = [snowflake('SALES', 'DEALS'), snowflake('SALES', 'DEALS', 'acme-staging')];
  const dbt = project('accounts', 'snowflake', 'sales.marts.deals');
  await server.ingest([prod, staging]);
  expect(doubtsIn(await server.ingest([dbt]))).toHaveLength(1);
  expect(doubtsIn(await server.ingest([dbt], `?host=${scopeOf('snowflake')}`))).toEqual([]);
  expect([await mainUrn(prod.entity.urn), await mainUrn(staging.entity.urn)]).toEqual([
    model('accounts'),
    staging.entity.urn,
  ]);
});

test("without dbt, Metabase's bare name is linked to the one table that has it, or is a candidate of several", async () => {
  const [one, other] = [snowflake('EU', 'LEADS'), snowflake('US', 'LEADS')];
  await server.ingest([one, metabase('leads', 'urn:snowflake::table:.LEADS')]);
  expect(await downstreamOf(one.entity.urn)).toEqual(['leads']);
  expect(doubtsIn(await server.ingest([other]))).toEqual([
    expect.stringContaining(`${one.entity.urn} or ${other.entity.urn}`),
  ]);
  expect(await downstreamOf(one.entity.urn)).toEqual([]);
});

test("Kafka's topic is the one that a job reads, and so is upstream of dbt's models", async () => {
  const { broker } = recipes.kafka.source.config;
  const [topic, group] = ['topic:shop.clicks', 'consumer_group:audit'].map(
    (end) => `urn:kafka:${scopeOf('kafka')}:${end}`,
  );
  await server.ingest([
    {
      entity: {
        urn: topic,
        type: 'topic',
        name: 'shop.clicks',
        source: 'kafka',
        properties: { number_of_partitions: 3 },
      },
    },
    {
      entity: {
        urn: group,
        type: 'consumer_group',
        name: 'audit',
        source: 'kafka',
        properties: { state: 'Stable' },
      },
      edges: [edgeOf('kafka', group, 'consumed_by', topic)],
    },
  ]);
  const reading = (job, namespace, outputs = []) =>
    event(job, 'run', 'COMPLETE', 1, { inputs: [dataset('shop.clicks', undefined, namespace)], outputs });
  await server.ingest([
    reading('load', `kafka://${broker},second.example.com:9092`, ['web.raw.clicks']),
    reading('rehearse', 'kafka://staging.example.com:9092'),
  ]);
  const nodes = {
    'source.web.raw.clicks': { relation_name: 'web.raw.clicks' },
    'model.web.visits': { reads: ['source.web.raw.clicks'] },
  };
  await server.ingest([manifest(nodes, { metadata: { project_name: 'web' } })]);
  expect(await downstreamOf(topic)).toEqual(['audit', 'clicks', 'load', 'visits']);
  expect(
    await server.entity(datasetUrn('shop.clicks', `kafka://${broker},second.example.com:9092`)),
  ).toMatchObject({
    type: 'topic',
    properties: { number_of_partitions: 3 },
  });
});
