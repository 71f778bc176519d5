import { execFile } from 'node:child_process';
import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { graphql } from './generated/gql.js';
import { sharedServer, testServer, testStorage } from './support/server.js';
import { hasShared, SHARED } from './support/shared.js';
import { taggedIn } from './support/tags.js';

const EXAMPLE = { example: true, pipelines: undefined };
const server = sharedServer(EXAMPLE);

test("the example has Meteor's 13 entity types and 7 edge types, a glossary, and nothing amiss", async () => {
  const { entities, edges, tables, unknown } = await server.gql(
    graphql(`
      query Example {
        entities(first: 1000) { nodes { type } }
        unknown: entities(filter: { statuses: [PLACEHOLDER] }) { nodes { urn } }
        edges(first: 1000) { nodes { type } }
        tables { nodes { metaFile { problems } columns { inSchema } } }
      }
    `),
  );
  const types = ({ nodes }) => [...new Set(nodes.map((node) => node.type))].sort().join(' ');
  expect(types(entities)).toBe(
    'api application bucket consumer_group dashboard document domain job model repository table team term topic user',
  );
  expect(types(edges)).toBe('belongs_to child_of consumed_by derived_from generates member_of owned_by');
  expect(
    tables.nodes.map((node) => [node.metaFile.problems, node.columns.every((column) => column.inSchema)]),
  ).toEqual(Array(5).fill([[], true]));
  expect([unknown.nodes, server.logs.filter(({ level }) => level > 30)]).toEqual([[], []]);
});

test('the example has a term on a table and a column, a domain and a certified table', async () => {
  const found = await server.gql(`{
    entities(filter: { terms: ["Gross Revenue"], domains: ["Sales"], certified: true }) { nodes { name certificationNeedsReview } }
    columns(filter: { terms: ["Gross Revenue"] }) { nodes { name } }
    undefinedNames { value }
  }`);
  expect(found).toEqual({
    entities: { nodes: [{ name: 'daily_revenue', certificationNeedsReview: false }] },
    columns: { nodes: [{ name: 'revenue' }] },
    undefinedNames: [],
  });
});

test('personal data flows through the example, up to a dashboard that does not say what it shows', async () => {
  expect(await taggedIn(server, '')).toMatchObject({
    columns: ['ad_audience.match_key', 'contacts.address', 'customers.email', 'customers.email'],
    unknown: ['Newsletter'],
  });
});

test('an edit of the example outlives a restart, and a move of the data folder', async () => {
  const storage = await testStorage();
  const first = await testServer(EXAMPLE, storage);
  await first.edit({ urn: 'urn:rat:shop:table:silver.orders', description: 'Mine.' });
  await first.stop();
  const data = `${storage.flags.data}-moved`;
  renameSync(storage.flags.data, data);
  const { descriptions, metaFile } = await (await testServer({ ...EXAMPLE, data }, storage)).table(
    'shop/silver/orders',
  );
  expect([descriptions.map(({ origin }) => origin.kind), metaFile.problems]).toEqual([
    ['EDIT', 'FILE', 'FEED'],
    [],
  ]);
});

test.runIf(hasShared)("each curl example of RAT's guide runs as printed, but for the port", async () => {
  const guide = readFileSync(join(SHARED, 'spec/table-metadata.txt'), 'utf8');
  const commands = guide.match(/^curl -X PUT[\s\S]*?^ {2}\}'|^curl http.*/gm);
  await server.http('/api/v1/pipelines/namespace/layer/name/meta', { method: 'PUT', body: 'owner: filed' });
  const printed = [];
  for (const command of commands) {
    printed.push(
      (await promisify(execFile)('sh', ['-c', command.replace('8080', new URL(server.url).port)])).stdout,
    );
  }
  expect(printed).toHaveLength(5);
  expect(JSON.parse(printed[3])).toMatchObject({
    name: 'table_name',
    description: expect.stringContaining('Customer orders'),
    owner: 'analytics-team',
    column_descriptions: { customer_id: expect.stringContaining('FK') },
  });
  expect(printed[4]).toBe('owner: filed');
});
