import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { catalog, dbtCase, dbtUrn, manifest, together } from '../../support/dbt.js';
import { keysOf } from '../../support/keys.js';
import { table } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';
import { SHARED } from '../../support/shared.js';

const server = sharedServer();

async function load(scope, ...files) {
  expect((await server.post(together(...files), `?scope=${scope}`)).body.rejected).toEqual([]);
  return (id) => keysOf(server, dbtUrn(id, scope));
}

const relationships = (own, column_name, to, field, reads, more = {}) => ({
  reads,
  test_metadata: {
    name: 'relationships',
    kwargs: { column_name, to, field, model: `{{ get_where_subquery(${own}) }}` },
  },
  ...more,
});

test('a relationships test of real dbt is a foreign key, and no lineage', async () => {
  await server.post(dbtCase('bikes/main'));
  const urn = dbtUrn('model.bikes.stg_trips', 'bikes');
  expect(await keysOf(server, urn)).toEqual({ primary: null, joins: ['rider_id > stg_riders.rider_id'] });
  const { entity } = await server.gql(`{ entity(urn: "${urn}") {
    edges(types: ["references"]) { nodes { upstream { urn } } }
    column(name: "rider_id") { isPrimaryKey references { name entity { name } } } } }`);
  expect(entity).toEqual({
    edges: { nodes: [{ upstream: null }] },
    column: { isPrimaryKey: null, references: [{ name: 'rider_id', entity: { name: 'stg_riders' } }] },
  });
});

test.runIf(existsSync(SHARED)).each([
  ['v4-jaffle-shop-spark', 'jaffle_shop'],
  ['v7-jaffle-shop-bigquery', 'jaffle_shop'],
  ['v12-bouncer', 'dbt_bouncer_test_project'],
])('the relationships test of %s is about orders', async (folder, project) => {
  const keys = await load(folder, readFileSync(join(SHARED, 'corpus/dbt', folder, 'manifest.json'), 'utf8'));
  expect((await keys(`model.${project}.orders`)).joins).toEqual(['customer_id > customers.customer_id']);
  expect((await keys(`model.${project}.customers`)).joins).toEqual([]);
});

test('tests may refer to their own model or a source, and those on expressions or disabled give no key', async () => {
  const [staff, raw] = ['model.shop.staff', 'source.shop.hr.staff'];
  const [self, source] = ["ref('staff')", 'source("hr", "staff")'];
  const keys = await load(
    'tests',
    manifest({
      [staff]: {},
      [raw]: { schema: 'hr' },
      'test.shop.boss': relationships(self, '"Boss Id"', self, 'id', [staff]),
      'test.shop.raw': relationships(self, 'id', source, 'staff_id', [raw, staff]),
      'test.shop.back': relationships(source, 'mentor', self, 'id', [staff, raw]),
      'test.shop.sum': relationships(self, 'a || b', self, 'id', [staff]),
      'test.shop.off': relationships(self, 'off', self, 'id', [staff], { config: { enabled: false } }),
    }),
  );
  expect((await keys(staff)).joins).toEqual(['Boss Id > staff.id', 'id > staff.staff_id']);
  expect((await keys(raw)).joins).toEqual(['mentor > staff.id']);
});

test('constraints give keys, however their target is written, and go when the manifest drops them', async () => {
  const foreign = (more) => ({ constraints: [{ type: 'foreign_key', ...more }] });
  const nodes = {
    'model.shop.orders': { constraints: [{ type: 'primary_key', columns: ['region', 'id'] }] },
    'model.shop.people.v1': { name: 'people', version: 1, latest_version: 2 },
    'model.shop.people.v2': {
      name: 'people',
      version: 2,
      latest_version: 2,
      columns: { id: { constraints: [{ type: 'not_null' }, { type: 'primary_key' }] } },
    },
    'model.shop.lines': {
      ...foreign({ columns: ['r', 'o'], to: "ref('shop', 'orders')", to_columns: ['region', 'id'] }),
      columns: {
        latest: foreign({ to: "ref('people')" }),
        pinned: foreign({ to: "ref('people', v=1)", to_columns: ['old_id'] }),
        compiled: foreign({ to: '"db"."main"."people_v2"', to_columns: ['a'] }),
        early: foreign({ expression: '{{ target.schema }}.people_v2 (b)' }),
        called: foreign({ expression: "{{ ref('people') }} (c)" }),
        unknown: foreign({ expression: 'elsewhere.people_v2 (d)' }),
      },
    },
  };
  const keys = await load('constraints', manifest(nodes));
  expect((await keys('model.shop.orders')).primary).toEqual(['region', 'id']);
  expect((await keys('model.shop.lines')).joins).toEqual([
    'called > people.c',
    'compiled > people.a',
    'early > people.b',
    'latest > people.id',
    'pinned > people.old_id',
    'r,o > orders.region,id',
  ]);
  await load('constraints', manifest({ ...nodes, 'model.shop.lines': {} }));
  expect((await keys('model.shop.lines')).joins).toEqual([]);
});

test('a key to a model does not hide that its table is also read by name', async () => {
  const code = 'select id from db.main.known';
  await load(
    'hidden',
    manifest({
      'model.shop.known': {},
      'model.shop.reader': {
        raw_code: code,
        compiled_code: code,
        columns: { id: { constraints: [{ type: 'foreign_key', to: "ref('known')", to_columns: ['id'] }] } },
      },
    }),
  );
  const { edges } = await server.entity(dbtUrn('model.shop.reader', 'hidden'));
  expect(edges.nodes.map(({ type }) => type)).toEqual(['derived_from', 'references']);
});

test("a linked table has the keys of both sources, each once, and its columns keep dbt's meta", async () => {
  const real = (name) => `urn:postgres:db.example.com:table:db.main.${name}`;
  const both = ['model.shop.cars', 'model.shop.drivers'];
  const meta = { pii: true, docs: 'https://bob:secret@example.com/' };
  const keys = await load(
    'linked',
    manifest({
      'model.shop.drivers': {},
      'model.shop.cars': {
        columns: { OWNER: { config: { meta } }, planned: { description: 'Soon.', meta: { due: 3 } } },
      },
      'test.shop.owner': relationships("ref('cars')", 'OWNER', "ref('drivers')", 'ID', both),
      'test.shop.renter': relationships("ref('cars')", 'renter', "ref('drivers')", 'id', both),
    }),
    catalog({ 'model.shop.cars': { owner: 'int', renter: 'int', seller: 'int' } }),
  );
  const foreign_keys = ['owner', 'seller'].map((name) => ({ columns: [name], target_urn: real('drivers') }));
  await server.ingest([
    table('drivers', { urn: real('drivers'), properties: { columns: ['id'], primary_key: ['id'] } }),
    table('cars', {
      urn: real('cars'),
      properties: { columns: ['owner', 'renter', 'seller'], primary_key: [], foreign_keys },
    }),
  ]);
  expect(await keys('model.shop.cars')).toEqual({
    primary: [],
    joins: ['owner > drivers.id', 'renter > drivers.id', 'seller > drivers.id'],
  });
  const { entity } = await server.gql(
    `{ entity(urn: "${real('cars')}") { columns { name isPrimaryKey meta } } }`,
  );
  expect(entity.columns).toEqual([
    { name: 'owner', isPrimaryKey: false, meta: { pii: true, docs: 'https://***@example.com/' } },
    { name: 'renter', isPrimaryKey: false, meta: {} },
    { name: 'seller', isPrimaryKey: false, meta: {} },
    { name: 'planned', isPrimaryKey: false, meta: { due: 3 } },
  ]);
  const { column } = (
    await server.gql(`{ entity(urn: "${real('cars')}") { column(name: "owner") { references { name } } } }`)
  ).entity;
  expect(column.references).toEqual([{ name: 'id' }]);
});
