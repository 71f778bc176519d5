// Damaged input of each format that the ingest route takes.
import fc from 'fast-check';
import { stringify } from 'yaml';
import { ndjson } from './client.js';
import { catalog, manifest, runResults } from './dbt.js';
import { damaged, JSON_WORDS, saved, soup, twisted, YAML_WORDS } from './fuzz.js';
import { dataset, event, lifecycle } from './openlineage.js';
import { edge, table, urn } from './records.js';

export const RECORD = table('orders', {
  description: 'two\n"lines"',
  properties: {
    tags: ['pii'],
    sql: 'select id from raw',
    columns: [{ name: 'id', data_type: 'int', is_nullable: true, columns: [{ name: 'part' }] }],
  },
  owners: ['data'],
  edges: [edge(urn('orders'), 'derived_from', urn('raw'), { source: 'test', properties: { n: 1 } })],
});

const other = { namespace: 'postgres://db:5432', name: 'db.main.old' };
export const EVENT = event('load', 'run', 'COMPLETE', 1, {
  facets: { sql: { query: 'select 1', dialect: 'postgres' }, jobType: { integration: 'SPARK' } },
  inputs: ['db.main.raw'],
  outputs: [
    dataset('db.main.orders', {
      ...lifecycle('RENAME', other),
      documentation: { description: 'Orders.' },
      ownership: { owners: [{ name: 'team:data' }] },
      tags: { tags: [{ key: 'pii', value: 'true', field: 'id' }] },
      schema: { fields: [{ name: 'id', type: 'int', ordinal_position: 1, fields: [{ name: 'part' }] }] },
      symlinks: { identifiers: [{ ...other, type: 'TABLE' }] },
      columnLineage: {
        fields: { id: { inputFields: [{ ...other, field: 'id', transformations: [{ type: 'DIRECT' }] }] } },
      },
    }),
  ],
});

const MODEL = 'model.shop.orders';
const DBT = [
  manifest(
    {
      [MODEL]: {
        reads: ['source.shop.app.raw'],
        relation_name: '"db"."main"."orders"',
        compiled_code: 'select 1 as id',
        config: { materialized: 'table', tags: ['pii'], group: 'sales', meta: { owner: 'ann' } },
        columns: { id: { name: 'id', description: 'The key.', tags: ['key'] } },
      },
      'source.shop.app.raw': {},
      'exposure.shop.board': { type: 'dashboard', owner: { email: 'ann@example.com' } },
    },
    { groups: { 'group.shop.sales': { name: 'sales', owner: { name: 'Sales' } } } },
  ),
  catalog({ [MODEL]: { id: 'int', 'id.part': 'text' } }),
  runResults({ [MODEL]: 'success' }),
];

const indented = (value) => JSON.stringify(value, null, 1);
const yaml = (value) => stringify(value, { aliasDuplicateObjects: false });
const ANCHORED = '- &a { urn: "urn:a", name: a, properties: &b { n: 1 } }\n- <<: *a\n  properties: *b\n';

const ofJson = (values, layouts) =>
  fc.oneof(
    fc.tuple(twisted(values), fc.constantFrom(...layouts)).map(([some, layout]) => layout(some)),
    damaged(fc.constantFrom(...layouts.map((layout) => layout(values))), JSON_WORDS),
  );

export const INPUTS = {
  'records of JSON': saved(
    fc.oneof(ofJson([RECORD, RECORD], [ndjson, JSON.stringify, indented]), soup(JSON_WORDS)),
  ),
  'records of YAML': saved(
    fc.oneof(
      twisted([RECORD]).map(yaml),
      damaged(fc.constantFrom(yaml([RECORD]), `${yaml(RECORD)}---\n${yaml(RECORD)}`, ANCHORED), YAML_WORDS),
      soup(YAML_WORDS),
    ),
  ),
  "dbt's files": saved(ofJson(DBT, [ndjson, (files) => files.map(indented).join('')])),
  "OpenLineage's events": saved(ofJson([EVENT], [ndjson, indented])),
};
