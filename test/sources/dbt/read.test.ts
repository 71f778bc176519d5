import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readInput } from '../../../src/sources/read.js';
import { dbtUrn, manifest } from '../../support/dbt.js';

async function read(file, chunkSize = 65_536) {
  const bytes = Buffer.from(typeof file === 'string' ? file : JSON.stringify(file));
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, n) =>
    bytes.subarray(n * chunkSize, (n + 1) * chunkSize),
  );
  return Readable.from(readInput(Readable.from(chunks))).toArray();
}

const bodyOf = async (node, options?) =>
  (await read(manifest({ 'model.shop.a': node }, options)))[0].report.body;

test.each([
  [{ relation_name: '"db"."my.schema"."say ""a"""' }, ['db', 'my.schema', 'say "a"']],
  [{ relation_name: '`my-project`.`sales`.`a_v2`' }, ['my-project', 'sales', 'a_v2']],
  [{ relation_name: 'main.a' }, ['main', 'a']],
  [{ database: null, alias: 'other' }, ['main', 'other']],
  [{ relation_name: null, config: { materialized: 'ephemeral' } }, ['__dbt__cte__a']],
])('the relation of %j has no quotes', async (node, path) => {
  const { relation } = await bodyOf(node, { metadata: { adapter_type: 'spark' } });
  expect(relation).toEqual({ platform: 'hive', path });
});

test.each([
  [
    { raw_code: '{{ x }}', compiled_code: 'select 1' },
    { text: 'select 1', dialect: 'postgres' },
  ],
  [
    { raw_sql: '{{ x }}', compiled_sql: 'select 1' },
    { text: 'select 1', dialect: 'postgres' },
  ],
  [{ raw_code: '{{ x }}' }, { text: '{{ x }}', dialect: 'postgres', template: 'dbt' }],
  [{ raw_code: 'def model(): pass', language: 'python' }, undefined],
])('the SQL of %j is the compiled one, if there is any', async (node, sql) => {
  expect((await bodyOf(node)).sql).toEqual(sql);
});

test("an old manifest's project is found by its hash, though a package has more models", async () => {
  const metadata = { project_name: undefined, project_id: createHash('md5').update('shop').digest('hex') };
  const [first] = await read(
    manifest({ 'model.lib.a': {} }, { version: 4, metadata, macros: { 'macro.shop.m': {} } }),
  );
  expect(first.report).toMatchObject({ urn: dbtUrn('model.lib.a'), feed: 'dbt:shop' });
});

test('any text is read as it is, whatever the layout, the order of the keys and the size of the chunks', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\{}[],:\n é🚲a') }).map((some) => `x${some}`);
  await fc.assert(
    fc.asyncProperty(text, fc.integer({ min: 1, max: 50 }), fc.nat(2), async (description, size, indent) => {
      // The long macro pushes the nodes past the sample that is read, in one chunk, to detect the format.
      const { metadata, ...rest } = manifest({ 'model.shop.a': { description } });
      const file = { macros: { 'macro.shop.m': description.padEnd(17_000) }, ...rest, metadata };
      const results = await read(JSON.stringify(file, null, indent), size);
      expect(results.map(({ report }) => report.body.description)).toEqual([description]);
    }),
    { seed: 6, numRuns: 25 },
  );
});

test('a bad node is refused alone', async () => {
  const nodes = { 'model.shop.a': { name: null }, 'model.shop.b': {}, 'model.shop.c': { x: 'BAD' } };
  expect(await read(JSON.stringify(manifest(nodes)).replace('"BAD"', 'NaN'))).toMatchObject([
    { at: 'model.shop.a', reason: 'name is missing' },
    { report: { urn: dbtUrn('model.shop.b') } },
    { at: 'model.shop.c (line 1)', reason: expect.stringContaining('is not valid JSON') },
  ]);
});

const whole = JSON.stringify(manifest({ 'model.shop.a': {} }));
test.each([
  [whole.slice(0, -20), /cut short/],
  [whole.replace('v12', 'v3'), /v3 is too old/],
  [
    whole.replace('manifest/v12', 'graph/v1'),
    /is not a manifest, a catalog, run results or source freshness/,
  ],
  [whole.replace('dbt_schema_version', 'other'), /dbt_schema_version is missing/],
])('a file that cannot be used is refused whole (%#)', async (text, reason) => {
  expect(await read(text)).toEqual([{ at: 'the dbt file', reason: expect.stringMatching(reason) }]);
});
