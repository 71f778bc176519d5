// RAT's three demos as they are deployed: the pipelines in S3, and their tables in a real Iceberg catalog.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, inject, onTestFinished, test } from 'vitest';
import { findProgram, MINIO_KEYS, startSeaweed } from '../../../scripts/services.js';
import { testServer, testStorage } from '../../support/server.js';
import { casePath, hasShared, SHARED } from '../../support/shared.js';

const DEMOS = process.env.METAGRAPH_RAT_DEMOS ?? join(SHARED, 'corpus/rat');
/** What each pipeline reads, and the columns that it gives when it is run. */
const TABLES: Record<string, { reads: string[]; columns: Record<string, string> }> = JSON.parse(
  readFileSync(casePath('rat-demos/tables.json'), 'utf8'),
);

const urnOf = (table: string) => `urn:rat:${table.replace('.', ':table:')}`;
const forEachTable = (value) =>
  Object.fromEntries(Object.entries(TABLES).map(([name, table]) => [name, value(table, name)]));

/** The demo's own code if it lies beside its manifest, or else a query with the same inputs and columns. */
function codeOf(file: string, { reads, columns }) {
  if (existsSync(file)) return readFileSync(file, 'utf8');
  const inputs = reads.map((input) => `{{ ref('${input}') }}`).join(', ');
  return `select ${Object.keys(columns).map((name) => `null as "${name}"`)} from ${inputs || 'range(1)'}`;
}

async function putDemos(storage) {
  for (const namespace of ['cosmos', 'shop', 'underground']) {
    const { pipelines } = JSON.parse(readFileSync(join(DEMOS, namespace, 'manifest.json'), 'utf8'));
    for (const { layer, name, file, table_metadata: docs } of pipelines) {
      const folder = `${namespace}/pipelines/${layer}/${name}`;
      const code = codeOf(join(DEMOS, namespace, file), TABLES[`${namespace}.${layer}.${name}`]);
      await storage.put(`${folder}/pipeline${extname(file)}`, code);
      if (docs)
        await storage.put(`${folder}/.meta.yaml`, JSON.stringify({ columns: docs.column_descriptions }));
    }
  }
}

function writeTables({ url, s3 }, job: object) {
  const settings = {
    uri: url,
    prefix: 'lake',
    warehouse: 's3://lake/',
    's3.endpoint': s3,
    's3.region': 'us-east-1',
    's3.access-key-id': MINIO_KEYS.accessKeyId,
    's3.secret-access-key': MINIO_KEYS.secretAccessKey,
  };
  const python = join(dirname(realpathSync(findProgram('pyiceberg'))), 'python');
  const env = { HOME: inject('scratch'), AWS_EC2_METADATA_DISABLED: 'true' };
  const run = promisify(execFile)(python, ['test/sources/iceberg/write_tables.py'], { env });
  run.child.stdin.end(JSON.stringify({ settings, ...job }));
  return run;
}

test.skipIf(!hasShared)(
  "RAT's demo pipelines and their Iceberg tables are one graph, with types",
  { timeout: 180_000 },
  async () => {
    const [lake, storage] = await Promise.all([
      startSeaweed({ within: inject('temporary') }),
      testStorage(true),
    ]);
    onTestFinished(() => lake.stop());
    const append = { 'shop.bronze.customers': [{ customer_id: 1 }, { customer_id: 2 }] };
    const began = new Date().toISOString();
    await Promise.all([
      writeTables(lake, { create: forEachTable(({ columns }) => columns), append }),
      putDemos(storage),
    ]);
    const server = await testServer({}, storage);
    const ingest = async () =>
      JSON.parse((await server.run(['ingest', `iceberg+${lake.url}?prefix=lake`, '--json'])).stdout);
    async function eachEntity(pick) {
      const { entities } = await server.gql(`{ entities(first: 100) { nodes {
      urn columns { name dataType inferred } edges { nodes { type targetUrn } }
    } } }`);
      return Object.fromEntries(
        entities.nodes.map((entity) => [
          entity.urn.slice('urn:rat:'.length).replace(':table:', '.'),
          pick(entity),
        ]),
      );
    }

    // All but the one pipeline in Python have SQL to infer their columns from.
    await expect
      .poll(
        () => eachEntity(({ columns }) => columns.filter(({ inferred }) => inferred).map(({ name }) => name)),
        { timeout: 30_000 },
      )
      .toEqual({ ...forEachTable(({ columns }) => Object.keys(columns)), 'shop.gold.customer_segments': [] });

    expect(await ingest()).toMatchObject({ created: 23, rejected: [] });
    const tight = (type: string) => type.replace(' ', '');
    expect(
      await eachEntity(({ columns }) =>
        columns.map(({ name, dataType, inferred }) => [name, dataType && tight(dataType), inferred]),
      ),
    ).toEqual(
      forEachTable(({ columns }) =>
        Object.entries<string>(columns).map(([name, type]) => [name, tight(type), false]),
      ),
    );
    expect(await eachEntity(({ edges }) => edges.nodes.map(({ targetUrn }) => targetUrn).sort())).toEqual(
      forEachTable(({ reads }, name) => reads.map((input) => urnOf(`${name.split('.')[0]}.${input}`))),
    );
    const customers = () => server.entity(urnOf('shop.bronze.customers'));
    const before = await customers();
    expect(before.properties).toMatchObject({
      row_count: 2,
      size_bytes: expect.toSatisfy((size) => size > 0),
    });
    expect(before.properties.last_written_at >= began).toBe(true);

    await writeTables(lake, {
      append,
      rename: { 'shop.bronze.customers': ['email', 'address'] },
      drop: ['shop.gold.top_customers'],
    });
    expect(await ingest()).toMatchObject({ updated: 1, unchanged: 21, removed: 1 });
    const { description } = before.columns.find(({ name }) => name === 'email');
    expect(description).toMatch(/email/);
    const { body } = await server.http('/api/v1/tables/shop/bronze/customers');
    expect(body).toMatchObject({
      row_count: 4,
      columns: expect.arrayContaining([{ name: 'address', type: 'string', description }]),
    });
  },
);
