import { expect, test } from 'vitest';
import { columnWalk } from '../support/column-lineage.js';
import { catalog, dbtUrn, manifest, together } from '../support/dbt.js';
import { dataset, datasetUrn, event } from '../support/openlineage.js';
import { testServer } from '../support/server.js';

const from = (source, type, subtype) => {
  const [name, field] = source.split('.');
  return { ...dataset(name), field, transformations: [{ type, subtype }] };
};

/** The event of a job that writes `output`. None of the datasets has a schema. */
function writes(output, inputs, fields?, rows?) {
  const said = Object.entries(fields ?? {}).map(([name, source]) => [name, { inputFields: [source] }]);
  const facets = fields && { columnLineage: { fields: Object.fromEntries(said), dataset: rows } };
  return event(`make_${output}`, output, 'COMPLETE', 1, { inputs, outputs: [dataset(output, facets)] });
}

test("OpenLineage's facet is followed through jobs, and an output without one is unknown", async () => {
  const server = await testServer();
  await server.ingest([
    writes('c', ['b', 'side'], { z: from('b.y', 'DIRECT', 'AGGREGATION') }),
    writes('b', ['a'], { y: from('a.x', 'DIRECT', 'IDENTITY') }, [from('a.w', 'INDIRECT', 'FILTER')]),
    writes('d', ['a'], { v: from('a.w', 'DIRECT', 'IDENTITY') }),
    writes('silent', ['c']),
  ]);
  expect(await columnWalk(server, datasetUrn('a'), 'x', 'DOWNSTREAM')).toMatchObject({
    links: ['1 b.y COPY a.x', '2 c.z COMPUTED b.y'],
    unknown: ['silent'],
  });
  expect(await columnWalk(server, datasetUrn('c'), 'z', 'UPSTREAM')).toMatchObject({
    links: ['1 b.y COMPUTED c.z', '2 a.w INDIRECT b.y', '2 a.x COPY b.y'],
    unknown: ['side'],
  });
  const { entity } = await server.gql(
    `{ entity(urn: "${datasetUrn('a')}") { column(name: "nope") { name } } }`,
  );
  expect(entity.column).toBeNull();
});

test("dbt's compiled code is followed through an ephemeral model, and its raw code is unknown", async () => {
  const server = await testServer();
  const inner = 'select id as key from "db"."main"."base"';
  const models = {
    'model.shop.base': {},
    'model.shop.thin': {
      reads: ['model.shop.base'],
      config: { materialized: 'ephemeral' },
      compiled_code: inner,
    },
    'model.shop.top': {
      reads: ['model.shop.thin'],
      compiled_code: `with __dbt__cte__thin as (${inner}) select * from __dbt__cte__thin`,
    },
    'model.shop.raw': { reads: ['model.shop.base'], raw_code: "select id from {{ ref('base') }}" },
  };
  await server.post(together(manifest(models), catalog({ 'model.shop.base': { id: 'int', more: 'int' } })));

  const walk = (column) => columnWalk(server, dbtUrn('model.shop.base'), column, 'DOWNSTREAM');
  expect(await walk('id')).toMatchObject({
    links: ['1 thin.key COPY base.id', '2 top.key COPY thin.key'],
    unknown: ['raw'],
  });
  expect(await walk('more')).toMatchObject({ steps: [], unknown: ['raw'] });
});

test('a column that dbt does not document still passes through a star', async () => {
  const server = await testServer();
  const models = {
    'model.shop.base': { columns: { id: { name: 'id', description: 'The key.' } } },
    'model.shop.all': { reads: ['model.shop.base'], compiled_code: 'select * from db.main.base' },
    'model.shop.top': { reads: ['model.shop.all'], compiled_code: 'select more from db.main."all"' },
  };
  await server.post(JSON.stringify(manifest(models)));
  expect(await columnWalk(server, dbtUrn('model.shop.top'), 'more', 'UPSTREAM')).toMatchObject({
    steps: ['all.more', 'base.more'],
    unknown: [],
  });
});
