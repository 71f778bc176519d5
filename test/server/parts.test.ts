import { connect } from 'node:net';
import { ApolloClient, gql, HttpLink, InMemoryCache } from '@apollo/client';
import { Defer20220824Handler } from '@apollo/client/incremental';
import { Client, fetchExchange } from '@urql/core';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { API } from '../../src/features/index.js';
import { ABANDON } from '../../src/server/graphql/parts.js';
import { PACE } from '../../src/server/pace.js';
import { inFlight, metricsOf, soon } from '../support/load.js';
import { mark } from '../support/past.js';
import { columns, range, table, urn } from '../support/records.js';
import { sharedServer } from '../support/server.js';
import { all, inParts, socketClient } from '../support/transports.js';

const server = sharedServer();

beforeAll(async () => {
  await server.ingest([
    table('orders', { description: 'The orders.', properties: columns('id', 'total', 'day') }),
    table('wide', { properties: columns(...range(5000).map((n) => `c${n}`)) }),
    table('large', { properties: { text: 'x'.repeat(8_000_000) } }),
  ]);
});

const read = (fields, name = 'orders') => `{ entity(urn: "${urn(name)}") { ${fields} } }`;
const QUERY = read(
  'name ... @defer(label: "text") { description } columns @stream(initialCount: 1) { name }',
);
const WHOLE = {
  entity: {
    name: 'orders',
    description: 'The orders.',
    columns: [{ name: 'id' }, { name: 'total' }, { name: 'day' }],
  },
};
const laterOf = (parts) => parts.flatMap(({ incremental = [] }) => incremental);

/** Replaces the resolver of `Entity.description`, to stand for a slow statement or a bug. */
function describeWith(resolve) {
  vi.spyOn(API.schema.getType('Entity').getFields().description, 'resolve').mockImplementation(resolve);
}

test.each([
  ['HTTP', (query) => inParts(server, query)],
  ['a WebSocket', (query) => all(socketClient(server).iterate({ query }))],
])('deferred fields and streamed items follow the first part over %s', async (_, partsOf) => {
  const parts = await partsOf(QUERY);
  expect(parts[0]).toEqual({
    data: { entity: { name: 'orders', columns: [{ name: 'id' }] } },
    hasNext: true,
  });
  expect(laterOf(parts).toSorted((a, b) => a.path.length - b.path.length)).toEqual([
    { path: ['entity'], label: 'text', data: { description: 'The orders.' } },
    { path: ['entity', 'columns', 1], items: [{ name: 'total' }] },
    { path: ['entity', 'columns', 2], items: [{ name: 'day' }] },
  ]);
  expect(parts.at(-1).hasNext).toBe(false);
});

test('Apollo Client and urql show the first part, and then the whole', async () => {
  const url = `${server.url}/graphql`;
  const seen = { apollo: [], urql: [] };
  const apollo = new ApolloClient({
    link: new HttpLink({ uri: url }),
    cache: new InMemoryCache(),
    incrementalHandler: new Defer20220824Handler(),
  });
  onTestFinished(() => apollo.stop());
  apollo.watchQuery({ query: gql(QUERY) }).subscribe(({ data }) => data && seen.apollo.push(data));
  new Client({ url, exchanges: [fetchExchange] })
    .query(QUERY, {})
    .subscribe(({ data }) => seen.urql.push(data));
  await soon(() => [seen.apollo.at(-1), seen.urql.at(-1)]).toMatchObject([WHOLE, WHOLE]);
  for (const [{ entity }] of Object.values(seen))
    expect([entity.name, entity.description]).toEqual(['orders', undefined]);
});

test.each(['*/*', 'application/json', 'multipart/mixed;incrementalSpec=v0.2, application/json'])(
  'a caller who accepts %s gets the whole answer at once',
  async (accept) => {
    const { body } = await server.http('/graphql', {
      method: 'POST',
      json: { query: QUERY },
      headers: { accept },
    });
    expect(body).toEqual({ data: WHOLE });
  },
);

test('each mutation is answered whole, with what it did itself', async () => {
  await server.ingest([table('edited')]);
  const edit = (text) =>
    `${text}: updateEntity(input: {urn: "${urn('edited')}", description: "${text}"}) { ... @defer { description } }`;
  expect(await inParts(server, `mutation { ${edit('a')} ${edit('b')} }`)).toEqual([
    { data: { a: { description: 'a' }, b: { description: 'b' } } },
  ]);
});

/** Asks for a deferred description, and hangs up once the first part has come. */
async function leaveAfterFirstPart() {
  const query = encodeURIComponent(read('name ... @defer { description }'));
  const { body } = await fetch(`${server.url}/graphql?query=${query}`, {
    headers: { accept: 'multipart/mixed' },
  });
  let text = '';
  for await (const piece of body.pipeThrough(new TextDecoderStream())) {
    text += piece;
    if (text.includes('"orders"')) break;
  }
}

test('the first part does not wait, and the request keeps its place until the last is worked out', async () => {
  let finish: (text: string) => void;
  describeWith(() => new Promise((resolve) => (finish = resolve)));
  await leaveAfterFirstPart();
  expect(await inFlight(server, 'read')).toBe(1);
  finish('Late.');
  await soon(() => inFlight(server, 'read')).toBe(0);
});

test('a part that never comes is given up once its caller has left, on either transport', async () => {
  vi.spyOn(ABANDON, 'checkMs', 'get').mockReturnValue(10);
  describeWith(() => new Promise(() => {}));
  await leaveAfterFirstPart();
  await soon(() => inFlight(server, 'read')).toBe(0);

  const parts = socketClient(server).iterate({ query: read('name ... @defer { description }') });
  await parts.next();
  expect(await inFlight(server, 'read')).toBe(1);
  await parts.return();
  await soon(() => inFlight(server, 'read')).toBe(0);
});

test('later parts stay in the time that their root field asked for', async () => {
  await server.ingest([table('dated', { description: 'Then.', properties: columns('old') })]);
  const asOf = await mark();
  await server.ingest([table('dated', { description: 'Now.', properties: columns('new') })]);
  const fields = '{ ... @defer { description } columns @stream { name } }';
  const past = `past: entity(urn: "${urn('dated')}", asOf: "${asOf}") ${fields}`;
  const parts = await inParts(
    server,
    `{ now: entity(urn: "${urn('dated')}") ${fields} ... @defer { ${past} } }`,
  );
  const values = laterOf(parts)
    .filter(({ path }) => path.length > 0)
    .map(({ path, data, items }) => `${path[0]} ${data?.description ?? items[0].name}`);
  expect(values.sort()).toEqual(['now Now.', 'now new', 'past Then.', 'past old']);
});

test('an error in a later part has its code, and a bug there is hidden, logged and counted', async () => {
  describeWith(() => Promise.reject(new Error('a secret')));
  const query = read('... @defer { description } ... @defer { edges(first: -1) { totalCount } }');
  const parts = await inParts(server, query);
  const codes = laterOf(parts).map(({ errors }) => errors[0].extensions.code);
  expect(codes.sort()).toEqual(['BAD_USER_INPUT', 'INTERNAL_SERVER_ERROR']);
  expect(JSON.stringify(parts)).not.toContain('a secret');
  expect(server.logs.filter(({ err }) => err?.message === 'a secret')).toHaveLength(1);
  expect((await metricsOf(server))['metagraph_errors_total{code="INTERNAL_SERVER_ERROR"}']).toBe(1);
});

test.each([
  ['deferred calls', `{ __typename ... @defer { ${range(500).map((n) => `f${n}: feeds { name }`)} } }`],
  ['streamed items', read('a: columns @stream { name } b: columns @stream { name }', 'wide')],
  ['one field deferred many times', read(`columns { ${'... @defer { name } '.repeat(3)} }`, 'wide')],
])('%s share the budget, and the last part says when it is spent', async (_, query) => {
  const last = (await inParts(server, query)).at(-1);
  expect([last.errors[0].extensions.code, last.hasNext ?? false]).toEqual(['LIMIT_EXCEEDED', false]);
  await soon(() => inFlight(server, 'read')).toBe(0);
});

test('a long list is streamed in order, and in few parts', async () => {
  const parts = await inParts(server, read('columns @stream { name }', 'wide'));
  expect(laterOf(parts).map(({ items }) => items[0].name)).toEqual(range(5000).map((n) => `c${n}`));
  expect(parts.length).toBeLessThan(10);
});

test.each([
  [read('columns @stream(initialCount: -1) { name }'), 'BAD_USER_INPUT', 'initialCount'],
  [read('columns @stream(initialCount: null) { name }'), 'BAD_USER_INPUT', 'initialCount'],
  [read('name @stream'), 'GRAPHQL_VALIDATION_FAILED', 'non-list'],
  ['{ __schema { types @stream { name } } }', 'LIMIT_EXCEEDED', 'the schema itself'],
])('%s is refused with the reason', async (query, code, reason) => {
  const [{ errors }] = await inParts(server, query);
  expect(errors).toMatchObject([{ message: expect.stringContaining(reason), extensions: { code } }]);
});

test('parts that stalled callers have not taken count towards the limit on unsent replies', async () => {
  vi.spyOn(PACE, 'patience', 'get').mockReturnValue(1);
  // The first part of 16 MB fills the connection, and 64 MB wait behind it. Two such callers are over the limit.
  const later = range(8).map((n) => `p${n}: properties`);
  const query = encodeURIComponent(read(`a: properties b: properties ... @defer { ${later} }`, 'large'));
  for (const _ of range(2)) {
    const socket = connect(new URL(server.url).port, '127.0.0.1').on('error', () => {});
    onTestFinished(() => void socket.destroy());
    socket.write(
      `GET /graphql?query=${query} HTTP/1.1\r\nHost: localhost\r\nAccept: multipart/mixed\r\n\r\n`,
    );
  }
  await soon(() => server.logs.filter(({ reason }) => reason?.includes('stalled'))).toHaveLength(1);
  expect(await inFlight(server, 'read')).toBe(1);
});
