// Apollo's own composition and gateway join the server with a company's subgraph.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { composeServices } from '@apollo/composition';
import { ApolloGateway, RemoteGraphQLDataSource } from '@apollo/gateway';
import { buildSubgraphSchema } from '@apollo/subgraph';
import {
  buildClientSchema,
  getIntrospectionQuery,
  getOperationAST,
  parse,
  print,
  validate,
  visit,
} from 'graphql';
import { createYoga } from 'graphql-yoga';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { readConfig } from '../../src/config.js';
import { API } from '../../src/features/index.js';
import { clientOf } from '../support/client.js';
import { mark } from '../support/past.js';
import { columns, range, table, urn } from '../support/records.js';
import { sharedServer, WITH_TOKENS } from '../support/server.js';

const COMPANY = parse(`
  extend schema @link(url: "https://specs.apollo.dev/federation/v2.5", import: ["@key", "@shareable"])
  scalar DateTime
  scalar JSON
  interface Node { id: ID! createdAt: DateTime }
  type PageInfo @shareable { hasNextPage: Boolean! hasPreviousPage: Boolean! startCursor: String endCursor: String }
  type Role { title: String! }
  type Viewer { name: Int! role: Role settings: JSON }
  type Incident implements Node { id: ID! createdAt: DateTime table: Entity }
  type IncidentConnection { nodes: [Incident!]! pageInfo: PageInfo! }
  type Entity @key(fields: "urn") { urn: String! incidents: IncidentConnection! }
  type Query { node(id: ID!): Node viewer: Viewer incidents: [Incident!]! }
`);
const INCIDENTS = [
  { id: '1', table: { urn: urn('orders') } },
  { id: '2', table: { urn: urn('orders_copy') } },
  { id: '3', table: { urn: urn('unknown') } },
];
const resolvers = {
  Query: {
    node: (_, { id }) => ({ __typename: 'Incident', ...INCIDENTS.find((incident) => incident.id === id) }),
    viewer: () => ({ name: 7 }),
    incidents: () => INCIDENTS,
  },
  Entity: { incidents: ({ urn }) => ({ nodes: INCIDENTS.filter(({ table }) => table.urn === urn) }) },
};

const ENTITIES = `query ($representations: [_Any!]!) {
  _entities(representations: $representations) { ... on Entity { urn description } }
}`;
const keysOf = (urns) => ({ representations: urns.map((urn) => ({ __typename: 'Entity', urn })) });

const server = sharedServer({ ...WITH_TOKENS, federation: true });
const company = createServer(
  createYoga({ schema: buildSubgraphSchema({ typeDefs: COMPANY, resolvers }), logging: false }),
);
const planned = vi.fn();
let gateway: ApolloGateway;
let composed: Awaited<ReturnType<ApolloGateway['load']>>;

beforeAll(async () => {
  // Without this, a new gateway probes the clouds' metadata addresses and reports to Apollo.
  vi.stubEnv('APOLLO_TELEMETRY_DISABLED', 'true');
  vi.stubEnv('APOLLO_KEY', undefined);
  await server.ingest([
    table('orders', { description: 'The orders.', owners: ['shop'], properties: columns('id') }),
    table('orders_copy'),
    table('revenue', { reads: ['orders'] }),
  ]);
  await server.gql(
    `mutation { linkEntities(urn: "${urn('orders_copy')}", sameAs: "${urn('orders')}") { urn } }`,
  );

  await once(company.listen(0, '127.0.0.1'), 'listening');
  const { _service } = await server.gql('{ _service { sdl } }');
  const { errors, supergraphSdl } = composeServices([
    { name: 'metagraph', url: `${server.url}/graphql`, typeDefs: parse(_service.sdl) },
    { name: 'company', url: `http://127.0.0.1:${company.address().port}/graphql`, typeDefs: COMPANY },
  ]);
  expect(errors).toBeUndefined();
  gateway = new ApolloGateway({
    supergraphSdl,
    queryPlannerConfig: { incrementalDelivery: { enableDefer: true } },
    experimental_didResolveQueryPlan: planned,
    buildService: ({ url }) =>
      new RemoteGraphQLDataSource({
        url,
        fetcher: fetch,
        willSendRequest: ({ request, context }) =>
          request.http.headers.set('authorization', `Bearer ${context.token}`),
      }),
  });
  composed = await gateway.load();
});

afterAll(async () => {
  await gateway?.stop();
  company.close();
  vi.unstubAllEnvs();
});

/** Runs an operation on the gateway, as Apollo Server would. */
function ask(query, token = server.token) {
  const document = parse(query);
  if (!query.includes('@defer')) expect(validate(composed.schema, document)).toEqual([]);
  const operation = getOperationAST(document);
  return composed.executor({
    document,
    operation,
    source: query,
    queryHash: query,
    request: {},
    metrics: {},
    context: { token },
  });
}

test("the company's graph reaches an entity by any of its URNs, and an unknown one has no values", async () => {
  const orders = { description: 'The orders.', lineage: { totalCount: 1 } };
  expect(
    await ask('{ incidents { table { description lineage(direction: DOWNSTREAM) { totalCount } } } }'),
  ).toEqual({
    data: {
      incidents: [{ table: orders }, { table: orders }, { table: { description: null, lineage: null } }],
    },
  });
});

test("a lineage reaches the company's fields, and comes back", async () => {
  const { data, errors } = await ask(`{
    entity(urn: "${urn('revenue')}") { lineage(direction: UPSTREAM) { steps {
      pageInfo { hasNextPage }
      nodes { entity { incidents { nodes { id table { owners { name } } } } } }
    } } }
  }`);
  expect(errors).toBeUndefined();
  expect(data.entity.lineage.steps).toEqual({
    pageInfo: { hasNextPage: false },
    nodes: [{ entity: { incidents: { nodes: [{ id: '1', table: { owners: [{ name: 'shop' }] } }] } } }],
  });
});

test("node and viewer are the company's at the gateway, and ours for a direct client", async () => {
  expect(await ask('{ viewer { name } node(id: "2") { __typename } }')).toEqual({
    data: { viewer: { name: 7 }, node: { __typename: 'Incident' } },
  });
  const { entity } = await server.gql(`{ entity(urn: "${urn('revenue')}") { id } }`);
  expect(await server.gql(`{ viewer { role } node(id: "${entity.id}") { __typename } }`)).toEqual({
    viewer: { role: 'ADMIN' },
    node: { __typename: 'Entity' },
  });
});

test("a field that Apollo's router defers is fetched from the time that was asked for", async () => {
  await server.ingest([table('dated', { description: 'Then.' })]);
  const asOf = await mark();
  await server.ingest([table('dated', { description: 'Now.' })]);
  // The gateway plans `@defer` as the router does, but cannot run such a plan. So its two steps are run here.
  await ask(`{ entity(urn: "${urn('dated')}", asOf: "${asOf}") { urn ... @defer { description } } }`).catch(
    () => {},
  );
  const { primary, deferred } = planned.mock.lastCall[0].queryPlan.node;
  const { entity } = await server.gql(primary.node.operation);
  const { requires, operation } = deferred[0].node.node;
  const key = Object.fromEntries(requires[0].selections.map(({ name }) => [name, entity[name]]));
  const { column } = (await server.gql(`{ entity(urn: "${urn('orders')}") { column(name: "id") { id } } }`))
    .entity;
  const representations = [{ __typename: 'Entity', urn: urn('dated') }, key, { ...key, id: column.id }];
  expect(await server.gql(operation, { representations })).toEqual({
    _entities: [{ description: 'Now.' }, { description: 'Then.' }, null],
  });
});

test('the gateway has every other field of ours', () => {
  const fieldsOf = (schema) =>
    ['Query', 'Mutation', 'Subscription', 'Entity'].flatMap((type) =>
      Object.keys(schema.getType(type).getFields()),
    );
  expect(fieldsOf(composed.schema)).toEqual(expect.arrayContaining(fieldsOf(API.schema)));
});

test("an edit through the gateway needs the caller's own rights", async () => {
  const edit = `mutation { updateEntity(input: {urn: "${urn('revenue')}", description: "By day."}) { description } }`;
  const [reader, editor] = [await server.as('reader', 'reader'), await server.as('editor')];
  expect((await ask(edit, reader.token)).errors).toMatchObject([{ extensions: { code: 'FORBIDDEN' } }]);
  expect(await ask(edit, editor.token)).toEqual({ data: { updateEntity: { description: 'By day.' } } });
});

test('a stranger gets neither the schema nor an entity', async () => {
  const stranger = clientOf(server.url);
  expect(await stranger.failure('{ _service { sdl } }')).toMatchObject({ code: 'UNAUTHENTICATED' });
  expect(await stranger.failure(ENTITIES, keysOf([urn('orders')]))).toMatchObject({
    code: 'UNAUTHENTICATED',
  });
});

test('300 entities take as many statements as 30, and come in the order asked', async () => {
  const names = range(330).map((at) => `batch_${(at * 7) % 330}`);
  await server.ingest(names.map((name) => table(name, { description: name })));
  const statementsFor = (some) =>
    server.statementsDuring(async () => {
      const { _entities } = await server.gql(ENTITIES, keysOf(some.map((name) => urn(name))));
      expect(_entities.map(({ description }) => description)).toEqual(some);
    });
  const few = await statementsFor(names.slice(0, 30));
  expect(few).not.toEqual([]);
  expect(await statementsFor(names.slice(30))).toHaveLength(few.length);
});

test('entities are bounded in number, and counted against the budget', async () => {
  const times = (count) => keysOf(range(count).map(() => urn('wide')));
  await server.ingest([table('wide', { properties: columns(...range(500).map(String)) })]);
  expect(await server.failure(ENTITIES, times(10_001))).toEqual({
    code: 'LIMIT_EXCEEDED',
    message: '"representations" may have 10000 entities, but has 10001; ask for smaller pages',
  });
  expect(await server.failure(ENTITIES.replace('description', 'properties'), times(10_000))).toEqual({
    code: 'LIMIT_EXCEEDED',
    message: expect.stringContaining('units of work'),
  });
});

test.each([
  ['urn:a'],
  [[]],
  [{ urn: 'urn:a' }],
  [{ __typename: 'Column', urn: 'urn:a' }],
  [{ __typename: 'Entity', urn: 1 }],
])('the representation %j is refused by its position', async (wrong) => {
  const representations = [{ __typename: 'Entity', urn: urn('orders') }, wrong];
  expect(await server.failure(ENTITIES, { representations })).toEqual({
    code: 'BAD_USER_INPUT',
    message: 'representations[1] must have "Entity" as its __typename, and a text as its urn or id',
  });
});

test('a text that is no URN names no entity', async () => {
  expect(await server.gql(ENTITIES, keysOf(['', 'orders', 'urn:\u0000']))).toEqual({
    _entities: [null, null, null],
  });
});

test('federation is off unless its flag or variable is set, and then adds only its two fields', async () => {
  expect(readConfig({}, {}).federation).toBe(false);
  expect(readConfig({}, { METAGRAPH_FEDERATION: 'true' }).federation).toBe(true);
  const plain = API.schema.getQueryType().getFields();
  const served = buildClientSchema(await server.gql(getIntrospectionQuery()))
    .getQueryType()
    .getFields();
  expect(Object.keys(served).filter((name) => !(name in plain))).toEqual(['_service', '_entities']);
});

test("a root field that clashes with another subgraph's can be deleted from the SDL", async () => {
  const ours = parse((await server.gql('{ _service { sdl } }'))._service.sdl);
  const theirs = parse(`${print(COMPANY)} extend type Query { search(text: String!): [Incident!]! }`);
  const errorsWith = (typeDefs) =>
    composeServices([
      { name: 'metagraph', typeDefs },
      { name: 'company', typeDefs: theirs },
    ]).errors;
  expect(String(errorsWith(ours))).toContain('Query.search');
  const without = visit(ours, {
    FieldDefinition: ({ name }) => (name.value === 'search' ? null : undefined),
  });
  expect(errorsWith(without)).toBeUndefined();
});
