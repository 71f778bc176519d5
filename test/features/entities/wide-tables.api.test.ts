// A wide table's columns are stored in slices, which every answer must take in.

import { beforeAll, expect, test } from 'vitest';
import { columns, range, table, urn } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';

const server = sharedServer();
const WIDE = urn('survey');
const wide = (count) =>
  table('survey', { properties: columns('refund_amount', 'Postcode', ...range(count).map((n) => `q${n}`)) });

beforeAll(async () => {
  await server.ingest([wide(600), table('orders', { properties: columns('postcode', 'total') })]);
  await server.edit({
    urn: WIDE,
    columns: [{ name: 'q7', description: 'Favourite biscuit.', addTags: ['pii'] }],
  });
  await server.edit({ urn: WIDE, columns: [{ name: 'POSTCODE', addTags: ['pii'] }] });
});

async function found(text) {
  const { search } = await server.gql(`{ search(text: "${text}") { nodes { partial entity { name } } } }`);
  return search.nodes.filter(({ partial }) => !partial).map(({ entity }) => entity.name);
}

async function listed(filter) {
  const { columns } = await server.gql(`{ columns(filter: ${filter}) { totalCount nodes { name } } }`);
  return [columns.totalCount, ...columns.nodes.map(({ name }) => name)];
}

const coverage = async () =>
  (await server.gql('{ coverage(by: ALL) { columns documentedColumns } }')).coverage;

test.each([
  ['refund_amount', ['survey']],
  ['survey biscuit', ['survey']],
  ['the biscuit', ['survey']],
  ['postcode refund biscuit pii', ['survey']],
  ['survey biscuti', ['survey']],
  ['postcode', ['orders', 'survey']],
  ['total biscuit', []],
])('a search for "%s" looks in the name and in every slice', async (text, names) => {
  expect(await found(text)).toEqual(names);
});

test("a word in a wide table's column name counts for more than one in a description", async () => {
  await server.ingest([table('memo', { description: 'About a refund.' })]);
  expect(await found('refund')).toEqual(['survey', 'memo']);
});

test('lists of columns and coverage count those in slices', async () => {
  expect(await listed('{names: ["postcode", "q599"]}')).toEqual([3, 'postcode', 'Postcode', 'q599']);
  expect(await listed('{tags: ["pii"]}')).toEqual([2, 'Postcode', 'q7']);
  expect(await coverage()).toEqual([{ columns: 604, documentedColumns: 1 }]);
});

test('a table is found by a tag for as long as one of its columns has it', async () => {
  const tagged = async () =>
    (await server.gql('{ entities(filter: {tagsAnywhere: ["gold"]}) { totalCount } }')).entities.totalCount;
  await server.edit({ urn: WIDE, columns: ['q1', 'q2'].map((name) => ({ name, addTags: ['Gold'] })) });
  await server.edit({ urn: WIDE, columns: [{ name: 'q1', removeTags: ['Gold'] }] });
  expect(await tagged()).toBe(1);
  await server.edit({ urn: WIDE, columns: [{ name: 'q2', removeTags: ['Gold'] }] });
  expect(await tagged()).toBe(0);
});

test('the reply to an edit has the version that a read gives', async () => {
  const { updateEntity } = await server.gql(`mutation {
    updateEntity(input: {urn: "${WIDE}", columns: [{name: "q8", description: "Tea."}]}) { version } }`);
  expect(updateEntity).toEqual((await server.gql(`{ entity(urn: "${WIDE}") { version } }`)).entity);
});

test('a table that becomes narrow keeps nothing of the columns that it lost', async () => {
  await server.ingest([wide(10)]);
  expect(await listed('{names: ["q7", "q599"]}')).toEqual([1, 'q7']);
  await server.ingest([wide(550)]);
  expect(await listed('{names: ["q7", "q599"]}')).toEqual([1, 'q7']);
  expect(await coverage()).toEqual([{ columns: 554, documentedColumns: 2 }]);
});
