import { beforeAll, describe, expect, test } from 'vitest';
import { API } from '../../../src/features/index.js';
import { clientOf } from '../../support/client.js';
import { inFolder, table, urn } from '../../support/records.js';
import { sharedServer, WITH_TOKENS } from '../../support/server.js';
import { all, inParts, persisted, socketClient } from '../../support/transports.js';

const server = sharedServer(WITH_TOKENS);

const ADMIN = ['admin'];
const EDITORS = ['admin', 'owner', 'editor'];
const OWNERS = ['admin', 'owner'];
const INGESTERS = ['admin', 'ingester'];
const SIGNED_IN = ['admin', 'owner', 'editor', 'ingester', 'reader'];
const ANYONE = [...SIGNED_IN, 'nobody'];

const TABLE = 'namespace: "a", layer: "b", name: "c"';
const URN = 'urn:rat:a:table:b.c';
const EDGE = `sourceUrn: "${URN}", type: "references", targetUrn: "urn:x"`;

const MUTATIONS = {
  updateEntity: [OWNERS, `(input: {urn: "${URN}", description: "1"}) { urn }`],
  updateEntities: [OWNERS, `(inputs: [{urn: "${URN}", description: "2"}]) { changed }`],
  updateTableMetadata: [OWNERS, `(input: {${TABLE}, description: "3"}) { name }`],
  writeMetaFile: [OWNERS, `(input: {${TABLE}, content: "owner: owner@example.com"}) { name }`],
  promoteEdits: [OWNERS, `(${TABLE}) { name }`],
  addEdge: [OWNERS, `(input: {${EDGE}}) { id }`],
  removeEdge: [OWNERS, `(${EDGE}) { id }`],
  linkEntities: [OWNERS, `(urn: "urn:x", sameAs: "${URN}") { urn }`],
  unlinkEntities: [OWNERS, `(urn: "${URN}", sameAs: "urn:x") { urn }`],
  createEntity: [EDITORS, '(input: {type: "term", name: "Made"}) { urn }'],
  loadGlossary: [
    OWNERS,
    '(inputs: [{type: TERM, name: "Owned", description: "1"}], dryRun: true) { changed }',
  ],
  removeEntity: [OWNERS, '(urn: "urn:metagraph:catalog:term:owned") { urn }'],
  ingest: [INGESTERS, '(records: [{entity: {urn: "urn:y", name: "y"}}]) { created }'],
  runFeed: [ADMIN, '(name: "warehouse") { created }'],
  // Its filter matches no entity, so nothing is ever sent.
  createWebhook: [ADMIN, '(input: {url: "http://127.0.0.1:1/", filter: {urns: []}}) { secret }'],
  deleteWebhook: [ADMIN, '(id: "none")'],
  testWebhook: [ADMIN, '(id: "none") { host }'],
  purge: [ADMIN, '(urn: "urn:y")'],
};

const post = async (client, json) => (await client.http('/graphql', { method: 'POST', json })).body;

/** Each other way to send an operation than a plain request. It returns the first answer. */
const TRANSPORTS = {
  'a persisted query': async (client, query) => {
    // An admin stores the text, which must lend nobody an admin's rights. The wrong name keeps it from running.
    await post(server, { query, operationName: 'Other', extensions: persisted(query) });
    return post(client, { extensions: persisted(query) });
  },
  'a batch': async (client, query) =>
    [await post(client, [{ query: '{ __typename }' }, { query }])].flat().at(-1),
  'an answer in parts': async (client, query) => (await inParts(client, query))[0],
  'a WebSocket': (client, query) => overSocket(socketClient(client), query),
  'a WebSocket with the token in a header': (client, query) =>
    overSocket(socketClient(client, client.token && { authorization: `Bearer ${client.token}` }), query),
};

/** A socket refuses a stranger by closing with the code 4403. */
async function overSocket(socket, query) {
  const [answer] = await all(socket.iterate({ query })).catch((closed) => {
    expect(closed.code).toBe(4403);
    return [{ errors: [{ extensions: { code: 'UNAUTHENTICATED' } }] }];
  });
  return answer;
}

const COMPASS = 'POST /raystack.compass.v1beta1.CompassService';
const EVENT = { eventTime: '2026-01-01T00:00:00Z', job: { namespace: 'n', name: 'j' } };

/** For each route: who may call it, and the body and query to call it with. */
const CALLS = {
  ...Object.fromEntries(
    [
      '',
      'search',
      'columns',
      'tag',
      'glossary',
      'new',
      'entity',
      'lineage',
      'history',
      'owner',
      'webhooks',
      'signed-in',
      'assets/:name',
    ].map((page) => [`GET /${page}`, [ANYONE]]),
  ),
  'GET /healthz': [ANYONE],
  'GET /readyz': [ANYONE],
  'GET /metrics': [SIGNED_IN],
  'GET /meta.schema.json': [ANYONE],
  'GET /glossary.schema.json': [ANYONE],
  'GET /sources.schema.json': [ANYONE],
  'GET /.well-known/oauth-protected-resource': [ANYONE],
  'GET /.well-known/oauth-protected-resource/mcp': [ANYONE],
  'GET /api/v1/metadata/:namespace/:layer/:name': [SIGNED_IN],
  'PUT /api/v1/metadata/:namespace/:layer/:name': [OWNERS, { description: '4' }],
  'GET /api/v1/pipelines/:namespace/:layer/:name/meta': [SIGNED_IN],
  'PUT /api/v1/pipelines/:namespace/:layer/:name/meta': [OWNERS, { owner: 'owner@example.com', tags: 'a' }],
  'GET /api/v1/pipelines/:namespace/:layer/:name/metadata': [SIGNED_IN],
  'GET /api/v1/tables': [SIGNED_IN],
  'GET /api/v1/tables/:namespace/:layer/:name': [SIGNED_IN],
  'PUT /api/v1/tables/:namespace/:layer/:name/metadata': [OWNERS, { description: '5' }],
  'GET /api/v1/export': [SIGNED_IN, undefined, '?format=csv'],
  'GET /api/v1/drift': [SIGNED_IN],
  'POST /api/v1/ingest': [INGESTERS, table('posted')],
  [`${COMPASS}/UpsertEntity`]: [INGESTERS, table('sunk').entity],
  [`${COMPASS}/UpsertEdge`]: [INGESTERS, { source_urn: urn('sunk'), type: 'member_of', target_urn: 'urn:z' }],
  'POST /api/v1/lineage': [INGESTERS, EVENT],
  'POST /api/v1/lineage/batch': [INGESTERS, [EVENT]],
  'GET /api/v1/doctor': [SIGNED_IN],
  'GET /api/v1/impact': [SIGNED_IN, undefined, `?urn=${URN}`],
  'POST /api/v1/impact': [SIGNED_IN, table('posted')],
  'POST /mcp': [SIGNED_IN, { jsonrpc: '2.0', id: 1, method: 'tools/list' }],
  'POST /api/v1/prune': [INGESTERS, undefined, '?feed=test&unseen_for=7d'],
  'POST /api/v1/scan': [INGESTERS],
  'POST /api/v1/reindex': [ADMIN],
  'GET /api/v1/backup': [ADMIN],
  'POST /api/v1/restore': [ADMIN],
  'GET /api/v1/tokens': [ADMIN],
  'POST /api/v1/tokens': [ADMIN, { name: 'new', role: 'admin' }],
  'POST /api/v1/tokens/revoke': [ADMIN, { token: 'new' }],
};

const clients = {};

beforeAll(async () => {
  await server.storage.put(inFolder('a/b/c'), 'owner: owner@example.com');
  await server.scan();
  await server.ingest([table('x', { urn: 'urn:x' })]);
  await server.gql(
    'mutation { createEntity(input: {type: "term", name: "Owned", owners: ["owner@example.com"]}) { urn } }',
  );
  Object.assign(clients, {
    nobody: clientOf(server.url),
    reader: await server.as('owner@example.com', 'reader'),
    ingester: await server.as('owner@example.com', 'ingester'),
    editor: await server.as('other@example.com'),
    owner: await server.as('owner@example.com'),
    admin: await server.as('other@example.com', 'admin'),
  });
});

const revision = async () => (await server.http('/healthz')).headers.get('metagraph-revision');

/**
 * Tries a call as each role. `attempt` returns the refusal, if any, and a refused call must change nothing.
 */
async function expectRights(allowed, attempt, [unknown, forbidden]) {
  for (const [who, client] of Object.entries(clients)) {
    const before = await revision();
    const outcome = await attempt(client);
    const refusal = [unknown, forbidden].includes(outcome) && [outcome, await revision()];
    expect([who, refusal]).toEqual([
      who,
      !allowed.includes(who) && [who === 'nobody' ? unknown : forbidden, before],
    ]);
  }
}

test('the tables here have every mutation and every route', () => {
  expect(Object.keys(MUTATIONS).sort()).toEqual(Object.keys(API.schema.getMutationType().getFields()).sort());
  expect(Object.keys(CALLS).sort()).toEqual(
    [...API.openRoutes, ...API.routes].map(({ method, path }) => `${method} ${path}`).sort(),
  );
});

async function expectOperationRights(allowed, send, query) {
  const attempt = async (client) => {
    const code = (await send(client, query)).errors?.[0].extensions.code;
    expect(code ?? '').not.toMatch(/^(GRAPHQL|INTERNAL|BAD|PERSISTED)/);
    return code;
  };
  await expectRights(allowed, attempt, ['UNAUTHENTICATED', 'FORBIDDEN']);
}

test.each(Object.entries(MUTATIONS))('%s is for its roles alone', (name, [allowed, rest]) =>
  expectOperationRights(allowed, (client, query) => client.send(query), `mutation { ${name}${rest} }`),
);

test('webhooks are listed for admins alone', () =>
  expectOperationRights(ADMIN, (client, query) => client.send(query), '{ webhooks { host } }'));

describe.each(Object.entries(TRANSPORTS))('in %s', (_, send) => {
  test('a query is for those who have signed in', () =>
    expectOperationRights(SIGNED_IN, send, `{ entity(urn: "${URN}") { ... @defer { description } } }`));

  // Rights are checked below the transports, so one mutation stands for all that have the same roles.
  test.each(['updateEntity', 'ingest', 'purge'])('%s is for its roles alone', (name) => {
    const [allowed, rest] = MUTATIONS[name];
    return expectOperationRights(allowed, send, `mutation { ${name}${rest} }`);
  });
});

test("a page from another site is refused on every transport, even with an admin's token", async () => {
  const origin = 'https://other.example.com';
  const query = '{ ... @defer { __typename } }';
  for (const json of [{ query, extensions: persisted(query) }, [{ query }]]) {
    const headers = { origin, accept: 'multipart/mixed, application/json' };
    expect((await server.http('/graphql', { method: 'POST', json, headers })).status).toBe(403);
  }
  await expect(all(socketClient(server, { origin }).iterate({ query }))).rejects.toMatchObject({
    message: expect.stringContaining('403'),
  });
});

test.each(Object.entries(CALLS))('%s is for its roles alone', async (route, [allowed, json, query = '']) => {
  const [method, path] = route.replace(':namespace/:layer/:name', 'a/b/c').split(' ');
  const attempt = async (client) => {
    const { status } = await client.http(path + query, { method, json });
    expect(status).toBeLessThan(500);
    return status;
  };
  await expectRights(allowed, attempt, [401, 403]);
});

test("without a token GraphiQL's page opens, and nothing runs or tells what exists", async () => {
  const { http, send } = clients.nobody;
  const page = await http('/graphql?query={viewer{name}}', {
    headers: { accept: 'text/html, application/json' },
  });
  expect(page.text).toMatch(/^\s*<!doctype html>/i);
  expect((await send('{ __schema { types { name } } }')).data).toBeUndefined();
  const { status, headers } = await http('/api/v1/nothing');
  expect([status, headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
});
