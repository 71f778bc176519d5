import { beforeAll, expect, test } from 'vitest';
import { graphql } from '../../generated/gql.js';
import { columns, table, urn } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';

const server = sharedServer();

const COLUMNS = graphql(`
  query Columns($filter: ColumnFilter!, $first: Int, $after: String) {
    columns(filter: $filter, first: $first, after: $after) {
      totalCount
      nodes { name entity { name } }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

const COVERAGE = graphql(`
  query Coverage($by: CoverageGroup!, $filter: EntityFilter) {
    coverage(by: $by, filter: $filter) { key entities documented columns documentedColumns }
  }
`);

beforeAll(async () => {
  const nested = { columns: [{ name: 'contact', columns: [{ name: 'email', tags: ['pii'] }] }] };
  await server.ingest([
    table('a', { description: 'A.', properties: columns('id', 'email', 'phone'), owners: ['x', 'y'] }),
    table('b', { properties: columns('EMAIL', 'email_sent'), owners: ['x'] }),
    table('c', { source: 'other', properties: { ...nested, tags: ['pii'] } }),
  ]);
  await server.edit({
    urn: urn('a'),
    columns: [
      { name: 'phone', description: 'Mobile.', addTags: ['pii'] },
      { name: 'dropped', description: 'Gone.' },
    ],
  });
});

test.each([
  [{ names: ['Email'] }, ['a.email', 'b.EMAIL']],
  [{ names: ['contact.email', 'dropped'] }, ['a.dropped', 'c.contact.email']],
  [{ tags: ['pii'] }, ['a.phone', 'c.contact.email']],
  [{ names: ['email', 'phone'], tags: ['pii'] }, ['a.phone']],
  [{ tags: ['pii'], entity: { sources: ['other'] } }, ['c.contact.email']],
  [{ names: [] }, []],
  [{ nameContains: 'MAIL' }, ['a.email', 'b.EMAIL', 'b.email_sent', 'c.contact.email']],
  [{ nameContains: 'l_', tags: ['pii'] }, []],
  [{ nameContains: 'idemail' }, []],
  [{ documented: true }, ['a.phone']],
  [
    { documented: false, entity: { owners: [urn('x', 'team')] } },
    ['a.id', 'a.email', 'b.EMAIL', 'b.email_sent'],
  ],
  [
    {},
    ['a.id', 'a.email', 'a.phone', 'a.dropped', 'b.EMAIL', 'b.email_sent', 'c.contact', 'c.contact.email'],
  ],
])('the columns that match %j are %j, a page at a time', async (filter, expected) => {
  const seen = [];
  let page = { pageInfo: { hasNextPage: true, endCursor: null } };
  while (page.pageInfo.hasNextPage) {
    page = (await server.gql(COLUMNS, { filter, first: 1, after: page.pageInfo.endCursor })).columns;
    expect(page.totalCount).toBe(expected.length);
    seen.push(...page.nodes.map(({ name, entity }) => `${entity.name}.${name}`));
  }
  expect(seen).toEqual(expected);
});

test('columns cannot be filtered by description together with a name', async () => {
  expect(await server.failure(COLUMNS, { filter: { documented: false, names: ['id'] } })).toEqual({
    code: 'BAD_USER_INPUT',
    message: 'filter.documented can be combined with filter.entity, but not with names or tags',
  });
});

test('coverage counts an entity for each owner, and leaves out a column that the schema lacks', async () => {
  const rows = async (variables) => (await server.gql(COVERAGE, variables)).coverage.map(Object.values);
  expect(await rows({ by: 'OWNER' })).toEqual([
    [urn('x', 'team'), 2, 1, 5, 1],
    [urn('y', 'team'), 1, 1, 3, 1],
    [null, 1, 0, 2, 0],
  ]);
  expect(await rows({ by: 'SOURCE' })).toEqual([
    ['test', 2, 1, 5, 1],
    ['other', 1, 0, 2, 0],
  ]);
  expect(await rows({ by: 'SOURCE', filter: { owners: [urn('y', 'team')] } })).toEqual([
    ['test', 1, 1, 3, 1],
  ]);
});

test('directlyIn leaves out what is in the folders below', async () => {
  const count = async (filter) =>
    (await server.gql(`{ entities(filter: ${filter}) { totalCount } }`)).entities.totalCount;
  expect(await count('{location: ["test"]}')).toBe(2);
  expect(await count('{directlyIn: ["test"]}')).toBe(0);
  expect(await count('{directlyIn: ["test", "prod"]}')).toBe(2);
});

test("a feed's linked entities count once, and each group of coverage is a list that a filter gives", async () => {
  const [one, twin, bare] = [urn('one'), urn('twin'), 'urn:bare'];
  await server.ingest(
    [table('one'), table('twin'), { urn: bare, name: 'bare', type: 'team' }],
    '?feed=first',
  );
  await server.ingest([table('twin')], '?feed=second');
  await server.gql(`mutation { linkEntities(urn: "${one}", sameAs: "${twin}") { urn } }`);
  const filter = { urns: [one, bare, urn('a')] };
  const { coverage } = await server.gql(COVERAGE, { by: 'FEED', filter });
  expect(coverage.map(({ key, entities }) => `${key} ${entities}`)).toEqual([
    'first 2',
    'second 1',
    'test 1',
  ]);

  const listed = async (more) => {
    const query = 'query ($filter: EntityFilter) { entities(filter: $filter) { nodes { name } } }';
    const { entities } = await server.gql(query, { filter: { ...filter, ...more } });
    return entities.nodes.map(({ name }) => name);
  };
  expect(await listed({ feeds: ['first'] })).toEqual(['bare', 'one']);
  expect(await listed({ feeds: ['second'] })).toEqual(['one']);
  expect(await listed({ exceptTypes: ['team'] })).toEqual(['a', 'one']);
  expect(await listed({ sourced: false })).toEqual(['bare']);
});
