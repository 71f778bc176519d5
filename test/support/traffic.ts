import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { ndjson } from './client.js';
import { range, table, urn } from './records.js';

/** A request that takes longer counts as hanging. */
const HANG_MS = 45_000;
export const PATIENTLY = { timeout: 90_000, interval: 100 };

export const LINEAGE = `lineage(direction: DOWNSTREAM) { totalCount }`;

const post = (path, json) => [path, { method: 'POST', json }];
const described = (name, n, more = {}) =>
  table(name, { description: `Write ${n}.`, reads: ['hub'], ...more });

/** Each kind of client makes a request, and lists the entities to which it gives the description `Write n.` */
const KINDS = {
  edit(n) {
    const urns = [`urn:rat:a:table:edited.t${n}`];
    const input = `{urn: "${urns[0]}", description: "Write ${n}.", owners: ["team${n % 3}"]}`;
    return {
      urns,
      request: post('/graphql', { query: `mutation { updateEntity(input: ${input}) { version } }` }),
    };
  },
  // A Buffer is sent with no Content-Type, as Meteor's http sink does.
  sink: (n) => ({
    urns: [urn(`sent${n}`)],
    request: [
      '/api/v1/ingest?feed=sink',
      { method: 'POST', body: Buffer.from(JSON.stringify(described(`sent${n}`, n))) },
    ],
  }),
  // A bulk write changes entities that the readers have cached, and every fourth is large enough for two batches.
  bulk(n) {
    const records = [
      described(`first${n}`, n),
      ...range(10).map((m) => described(`hot${m}`, n, { reads: [`first${n}`] })),
      ...range(10).map((m) => table(`counted${m}`, { properties: { row_count: n } })),
      ...range(n % 4 === 0 ? 1000 : 0).map((m) => table(`same${m % 20}`)),
      described(`last${n}`, n),
    ];
    const request = ['/api/v1/ingest?feed=bulk', { method: 'POST', body: ndjson(records) }];
    return { urns: [urn(`first${n}`), urn(`last${n}`)], request };
  },
  file: (n) => ({
    urns: [`urn:rat:a:table:filed.t${n}`],
    request: [`/api/v1/pipelines/a/filed/t${n}/meta`, { method: 'PUT', body: `description: Write ${n}.` }],
  }),
  read: (n) => ({
    urns: [],
    request: post('/graphql', {
      query: `{ hot: entity(urn: "${urn(`hot${n % 10}`)}") { description ${LINEAGE} }
        counted: entity(urn: "${urn(`counted${n % 10}`)}") { properties }
        search(text: "write", first: 5) { nodes { entity { description } } } }`,
    }),
  }),
};
const WRITES = ['edit', 'sink', 'bulk', 'file'];

/** Clients that write and read on every server at once, and log what they are told. */
export function startTraffic(servers) {
  const log = [];
  const clients = [];
  const killed = new Set();
  let next = 0;
  let isStopped = false;

  async function attempt(server, [path, init]) {
    try {
      const { status, body, text } = await server.http(path, {
        ...init,
        signal: AbortSignal.timeout(HANG_MS),
      });
      const codes = body?.errors?.map(({ extensions }) => extensions?.code) ?? [];
      if (status < 300 && codes.length === 0) return 'acknowledged';
      const isUnavailable = codes.length > 0 ? codes.every((code) => code === 'UNAVAILABLE') : status === 503;
      return isUnavailable ? 'unavailable' : `${status} ${text}`;
    } catch (error) {
      return killed.has(server) ? 'unavailable' : `${error} ${error.cause ?? ''}`;
    }
  }

  async function client(server, kind) {
    while (!isStopped && !killed.has(server)) {
      const n = next++;
      const { urns, request } = KINDS[kind](n);
      const began = performance.now();
      const outcome = await attempt(server, request);
      log.push({ server, kind, n, urns, outcome, ms: performance.now() - began });
      await sleep(kind === 'bulk' ? 1000 : 200);
    }
  }

  const join = (server) => clients.push(...Object.keys(KINDS).map((kind) => client(server, kind)));
  servers.forEach(join);
  onTestFinished(() => {
    isStopped = true;
  });

  /** Waits until each of these clients has finished another request for which `fits` is true. */
  async function until(fits, some = servers, kinds = Object.keys(KINDS)) {
    const from = log.length;
    const waiting = () =>
      some.flatMap((server, at) => {
        const done = log.slice(from).filter((entry) => entry.server === server && fits(entry));
        return kinds
          .filter((kind) => !done.some((entry) => entry.kind === kind))
          .map((kind) => `${kind} on ${at}`);
      });
    await expect.poll(waiting, PATIENTLY).toEqual([]);
  }

  return {
    log,
    join,
    flows(some?, kinds?) {
      const first = next;
      return until(({ n, outcome }) => n >= first && outcome === 'acknowledged', some, kinds);
    },
    isRefused: (some?, kinds = WRITES) => until(({ outcome }) => outcome !== 'acknowledged', some, kinds),
    kill(server) {
      killed.add(server);
      return server.kill('SIGKILL');
    },
    async stop() {
      isStopped = true;
      await Promise.all(clients);
    },
  };
}
