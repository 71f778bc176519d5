// The shapes of data that the `shapes` part tries. Each stores something of a given size, changes it and reads it back.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import { type Address, ask, post, subscribe } from './http.js';

export interface Shape {
  readonly usualSize: number;
  /** What the size counts. */
  readonly unit: string;
  /** `scope` keeps the names of one run apart from those of the others on the same server. */
  run(server: Address, size: number, scope: string): Promise<void>;
  /** The small writes that should cost the same at any size, by what they add. */
  readonly additions?: Readonly<Record<string, Addition>>;
}

/** Stores something of a given size, and gives the function that adds its nth further item. */
export type Addition = (
  server: Address,
  size: number,
  scope: string,
) => Promise<(n: number) => Promise<unknown>>;

const EDIT = 'mutation ($input: UpdateEntityInput!) { updateEntity(input: $input) { version } }';
const METASTORE = 'hive://metastore:9083';
const UPSERT_EDGE = '/raystack.compass.v1beta1.CompassService/UpsertEdge';

const wide: Shape = {
  usualSize: 2000,
  unit: 'columns',
  async run(server, size, scope) {
    const urn = await addWideTable(server, scope, size);
    for (const n of range(50)) await editColumn(server, urn, n);
    await readChanges(server, urn, 1);
    const query = 'query ($urn: String!) { entity(urn: $urn) { columns { name description } } }';
    assert.equal((await ask(server, query, { urn })).entity.columns.length, size);
  },
  additions: {
    async 'edit of a reported column'(server, size, scope) {
      const urn = await addWideTable(server, scope, size);
      return (n) => editColumn(server, urn, n);
    },
    async 'edit where edits document every column'(server, size, scope) {
      const urn = await addTable(server, scope);
      await ask(server, EDIT, { input: { urn, columns: range(size).map(documentedColumn) } });
      return (n) => editColumn(server, urn, n);
    },
    async 'the same edit of a pipeline table'(server, size, scope) {
      const urn = `urn:rat:${scope}:table:gold.orders`;
      await ask(server, EDIT, { input: { urn, columns: range(size).map(documentedColumn) } });
      return (n) => editColumn(server, urn, n);
    },
  },
};

const hub: Shape = {
  usualSize: 2000,
  unit: 'edges',
  async run(server, size, scope) {
    const urn = await addTable(server, scope);
    const edges = range(size).map((n) =>
      JSON.stringify({ source_urn: urn, type: 'derived_from', target_urn: `${urn}_${n}`, source: 'bench' }),
    );
    await post(server, '/api/v1/ingest', edges.slice(30).join('\n'));
    for (const edge of edges.slice(0, 30)) await post(server, UPSERT_EDGE, edge);
    await readChanges(server, urn, 1);
    assert.equal(await countLineage(server, urn, 'UPSTREAM'), size);
  },
};

const aliases: Shape = {
  usualSize: 100,
  unit: 'aliases',
  async run(server, size, scope) {
    for (const n of range(size)) await sendRun(server, scope, [alias(scope, n)]);
    const urn = `urn:openlineage:${METASTORE}:dataset:${scope}.visits`;
    await readChanges(server, urn, 20);
    assert.equal(await countLineage(server, urn, 'UPSTREAM'), 1);
  },
  additions: {
    async 'partition like the last'(server, size, scope) {
      await sendRun(
        server,
        scope,
        range(size).map((n) => alias(scope, n)),
      );
      return (n) => sendRun(server, scope, [alias(scope, size + n)]);
    },
    async 'partition with a description of its own'(server, size, scope) {
      await sendRun(
        server,
        scope,
        range(size).map((n) => alias(scope, n)),
      );
      return (n) =>
        sendRun(server, scope, [alias(scope, size + n, { documentation: { description: `Hour ${n}.` } })]);
    },
  },
};

const history: Shape = {
  usualSize: 300,
  unit: 'edits',
  async run(server, size, scope) {
    const urn = await addTable(server, scope);
    for (const n of range(size)) {
      await ask(server, EDIT, { input: { urn, description: `Edit ${n}.` } });
      // The pages grow in number with the history, so a page whose cost also grew would show as a square.
      if (n % 10 === 0) await readChanges(server, urn, 20);
    }
  },
};

const streaming: Shape = {
  usualSize: 300,
  unit: 'events',
  async run(server, size, scope) {
    const run = { runId: randomUUID() };
    for (const n of range(size))
      await sendEvent(server, scope, { eventType: 'RUNNING', run, outputs: [partition(scope, n)] });
    const urn = `urn:openlineage:bench:job:${scope}`;
    await readChanges(server, urn, 20);
    assert.ok((await countLineage(server, urn, 'DOWNSTREAM')) > 0);
  },
  additions: {
    async 'event of the same run'(server, size, scope) {
      const running = { eventType: 'RUNNING', run: { runId: randomUUID() } };
      await sendEvent(server, scope, { ...running, outputs: range(size).map((n) => partition(scope, n)) });
      return (n) => sendEvent(server, scope, { ...running, outputs: [partition(scope, size + n)] });
    },
    async 'run, after older runs wrote the others'(server, size, scope) {
      await sendRun(
        server,
        scope,
        range(size).map((n) => partition(scope, n)),
      );
      // A job keeps its 20 newest runs apart from the older ones.
      for (const n of range(20)) await sendRun(server, scope, [partition(scope, size + n)]);
      return (n) => sendRun(server, scope, [partition(scope, size + 20 + n)]);
    },
  },
};

const subscribers: Shape = {
  usualSize: 100,
  unit: 'subscribers',
  async run(server, size, scope) {
    const urn = await addTable(server, scope);
    const all = await pLimit(16).map(range(size), (n) => subscribe(server, n % 2 === 0 ? undefined : [urn]));
    for (const n of range(5)) {
      const description = `Edit ${n} of ${scope}.`;
      await Promise.all([
        ...all.map((each) => each.hears(description)),
        ask(server, EDIT, { input: { urn, description } }),
      ]);
    }
    for (const each of all) each.leave();
  },
};

export const SHAPES: ReadonlyMap<string, Shape> = new Map(
  Object.entries({ wide, hub, aliases, history, streaming, subscribers }),
);

function range(length: number): number[] {
  return Array.from({ length }, (_, n) => n);
}

async function addTable(server: Address, scope: string, properties: object = {}): Promise<string> {
  const urn = `urn:bench:${scope}:table:orders`;
  const entity = { urn, type: 'table', name: 'orders', source: 'bench', properties };
  await post(server, '/api/v1/ingest', JSON.stringify({ entity }));
  return urn;
}

function documentedColumn(n: number): object {
  return { name: `column_${n}`, description: `Value ${n}.` };
}

function addWideTable(server: Address, scope: string, size: number): Promise<string> {
  return addTable(server, scope, {
    columns: range(size).map((n) => ({ ...documentedColumn(n), data_type: 'text' })),
  });
}

function editColumn(server: Address, urn: string, n: number): Promise<unknown> {
  return ask(server, EDIT, { input: { urn, columns: [{ name: `column_${n}`, description: 'Edited.' }] } });
}

function partition(scope: string, n: number): object {
  return { namespace: 's3://lake', name: `${scope}/visits/hour=${n}` };
}

/** A partition that is another name of its table. */
function alias(scope: string, n: number, facets: object = {}): object {
  const identifiers = [{ namespace: METASTORE, name: `${scope}.visits`, type: 'TABLE' }];
  return { ...partition(scope, n), facets: { ...facets, symlinks: { identifiers } } };
}

function sendRun(server: Address, job: string, outputs: readonly object[]): Promise<unknown> {
  return sendEvent(server, job, { eventType: 'COMPLETE', run: { runId: randomUUID() }, outputs });
}

function sendEvent(server: Address, job: string, details: object): Promise<unknown> {
  const event = { eventTime: new Date().toISOString(), job: { namespace: 'bench', name: job }, ...details };
  return post(server, '/api/v1/lineage', JSON.stringify(event));
}

async function readChanges(server: Address, urn: string, first: number): Promise<void> {
  const query = `query ($urn: String!, $first: Int) {
    changes(filter: {urn: $urn}, first: $first) { nodes { field before after } } }`;
  assert.ok((await ask(server, query, { urn, first })).changes.nodes.length > 0, 'no change was listed');
}

async function countLineage(server: Address, urn: string, direction: string): Promise<number> {
  const query = `query ($urn: String!, $direction: Flow!) {
    entity(urn: $urn) { lineage(direction: $direction) { totalCount } } }`;
  return (await ask(server, query, { urn, direction })).entity.lineage.totalCount;
}
