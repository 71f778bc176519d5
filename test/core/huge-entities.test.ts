// One more item must cost about the same on a huge entity as on a small one. These tests count the rows that the
// database reads and writes for it, from its own statistics.

import { sql } from 'kysely';
import pg from 'pg';
import { pino } from 'pino';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import type { Catalog } from '../../src/core/catalog.js';
import { Follower } from '../../src/core/follower.js';
import { ANONYMOUS } from '../../src/core/model/actor.js';
import { readEntity } from '../../src/core/read/entities.js';
import { anyOf } from '../../src/db/arrays.js';
import type { Database } from '../../src/db/database.js';
import { addEdge, removeEdge } from '../../src/features/edits/edges.js';
import { editEntity, saveEdit } from '../../src/features/edits/edit.js';
import { purge } from '../../src/features/purge/purge.js';
import { search } from '../../src/features/search/search.js';
import { openLineage } from '../../src/sources/openlineage/source.js';
import { bareCatalog } from '../support/catalog.js';
import { dataset, datasetUrn, event, jobUrn } from '../support/openlineage.js';
import { columns, edge, range, table, urn } from '../support/records.js';

const log = pino({ enabled: false });
let database: Database;
let catalog: Catalog;
let send: Awaited<ReturnType<typeof bareCatalog>>['send'];

beforeAll(async () => {
  const bare = await bareCatalog();
  ({ database, catalog, send } = bare);
  return bare.close;
});

async function rowsSoFar() {
  await sql`select pg_stat_force_next_flush()`.execute(database.db);
  const { rows } = await sql<{ relname: string; read: number; written: number }>`
    select relname, seq_tup_read + coalesce(idx_tup_fetch, 0) as read, n_tup_ins + n_tup_upd + n_tup_del as written
    from pg_stat_user_tables
  `.execute(database.db);
  return rows;
}

/** How many rows of one table an action reads and writes. */
async function rowsOf(name: string, act: () => Promise<unknown>) {
  const find = async () => (await rowsSoFar()).find(({ relname }) => relname === name);
  const before = await find();
  await act();
  const after = await find();
  return { read: after.read - before.read, written: after.written - before.written };
}

const HUB = urn('hub', 'job');
const output = (name) => edge(HUB, 'generates', urn(name));
const edgeCount = ({ graph }, of: string) => graph.outgoing.length(graph.idOf(of));

test('a file of lone edges from one entity does not read its earlier edges again for each batch', async () => {
  const { read, written } = await rowsOf('edges', () => send(range(2100).map((n) => output(`out${n}`))));
  expect(written).toBe(2100);
  expect(read).toBeLessThan(100);
});

test('a search among no values reads no row', async () => {
  const none = database.db.selectFrom('edges').select('id').where(anyOf('type', []));
  expect((await rowsOf('edges', () => none.execute())).read).toBe(0);
});

const drawn = { sourceUrn: HUB, type: 'references', targetUrn: urn('out7') };

/** Stands for another server, which follows only when it is told to. */
async function anotherServer() {
  const other = new Follower(database, log);
  await other.start();
  await other.stop();
  return other;
}

test.each([
  ['an edge to a new entity', () => send([output('new')])],
  ['an edge to a known entity', () => send([edge(HUB, 'derived_from', urn('out5'))])],
  ['an edge that is sent again', () => send([output('out6')])],
  ['a drawn edge', () => addEdge(catalog, ANONYMOUS, drawn)],
  ['taking that edge back', () => removeEdge(catalog, ANONYMOUS, drawn)],
  ['a new owner', () => editEntity(catalog, ANONYMOUS, { urn: HUB, owners: ['sales'] })],
])("%s reads few of a hub's edges, here and on another server", async (_, act) => {
  const other = await anotherServer();
  const here = await rowsOf('edges', act);
  const there = await rowsOf('edges', () => other.reach(catalog.follower.position.revision));
  expect(here.written).toBe(1);
  expect(here.read).toBeLessThan(20);
  expect(there.read).toBeLessThan(20);
  expect(edgeCount(other, HUB)).toBe(edgeCount(catalog, HUB));
  expect(edgeCount(other, HUB)).toBeGreaterThan(2100);
});

test('an edge that leaves a table reads none of its claims, and still sets its time', async () => {
  await send([table('wide', { properties: columns('a', 'b') }), table('raw')]);
  const before = await readEntity(catalog, urn('wide'));
  const { read } = await rowsOf('claims', () => send([edge(urn('wide'), 'derived_from', urn('raw'))]));
  expect(read).toBe(0);
  expect((await readEntity(catalog, urn('wide'))).updatedAt.getTime()).toBeGreaterThan(
    before.updatedAt.getTime(),
  );
});

/** How many characters the server and the database send each other during an action. */
async function charactersOf(act: () => Promise<unknown>) {
  const query = vi.spyOn(pg.Client.prototype, 'query');
  await act();
  const { calls, settledResults } = query.mock;
  const characters = JSON.stringify([calls, settledResults.map(({ value }) => value?.rows)]).length;
  query.mockRestore();
  return characters;
}

const EDITOR = { name: 'ann', role: 'EDITOR', address: 'ann@example.com' } as const;

test.each(['reported', 'documented', 'pipeline'])(
  'one more column edit reads and writes as much with eight times the %s columns',
  async (kind) => {
    const costs = [];
    for (const width of [600, 4800]) {
      const all = range(width).map((n) => ({ name: `c${n}`, description: `Value ${n}.` }));
      const wide = kind === 'pipeline' ? `urn:rat:shop:table:gold.wide${width}` : urn(`${kind}${width}`);
      await send([table(`${kind}${width}`, { properties: kind === 'reported' ? { columns: all } : {} })]);
      if (kind !== 'reported') await saveEdit(catalog, EDITOR, { urn: wide, columns: all });
      let count = 0;
      const edit = () =>
        saveEdit(catalog, EDITOR, { urn: wide, columns: [{ name: 'c7', description: `Edit ${++count}.` }] });
      await edit();
      expect(await rowsOf('column_slices', edit)).toEqual({ read: 2, written: 1 });
      costs.push({ claims: (await rowsOf('claims', edit)).read, characters: await charactersOf(edit) });
    }
    const [usual, large] = costs;
    expect(usual.characters).toBeGreaterThan(1000);
    expect(large.characters).toBeLessThan(1.5 * usual.characters);
    expect(large.claims).toBeLessThan(1.5 * usual.claims);
  },
);

test("a feed that changes one of a wide table's columns writes one slice, and a purge erases them all", async () => {
  const report = (first) =>
    send([table('changing', { properties: { columns: [first, ...range(600)] } }), table('bystander')]);
  await report({ name: 'id' });
  const { written } = await rowsOf('column_slices', () => report({ name: 'id', description: 'Xylophone.' }));
  expect(written).toBe(1);

  const words = async () =>
    (await catalog.db.selectFrom('words').select('word').execute()).map(({ word }) => word);
  await purge(catalog, ANONYMOUS, { urn: urn('bystander') });
  expect(await words()).toContain('xylophone');
  await purge(catalog, ANONYMOUS, { urn: urn('changing') });
  expect(await words()).not.toContain('xylophone');
});

const partition = (job, n, facets?) =>
  event(job, 'run', 'RUNNING', n, { outputs: [dataset(`${job}/day=${n}`, facets, 's3://lake')] });

test("the events of a run that keeps naming partitions make the job's claim once for a batch", async () => {
  const report = vi.spyOn(openLineage.parts, 'report');
  onTestFinished(() => report.mockRestore());
  const events = range(200).map((n) => partition('stream', n));

  expect(await send(events)).toMatchObject({ created: 201, updated: 199, unchanged: 0 });
  expect(report.mock.calls.filter(([{ kind }]) => kind === 'job')).toHaveLength(1);
  expect(edgeCount(catalog, jobUrn('stream'))).toBe(200);
  expect(await send(events)).toMatchObject({ created: 0, updated: 0, unchanged: 400 });
});

test.each(['edges', 'observation_slices'])(
  'one more event of that run touches few rows of %s',
  async (name) => {
    const before = edgeCount(catalog, jobUrn('stream'));
    const { read, written } = await rowsOf(name, () => send([partition('stream', before)]));
    expect(written).toBe(1);
    expect(read).toBeLessThan(10);
    expect(edgeCount(catalog, jobUrn('stream'))).toBe(before + 1);
  },
);

const [namespace, name] = ['hive://metastore:9083', 'shop.events'];
const symlinks = { identifiers: [{ namespace, name, type: 'TABLE' }] };

test("one more partition of a table neither reads nor writes the table's other aliases", async () => {
  await send(range(120).map((n) => partition('linked', n, { symlinks })));

  // As on the route for events, nothing looks for ambiguous tables afterwards.
  const one = () => send([partition('linked', 120, { symlinks })], { isQuiet: true });
  const { read, written } = await rowsOf('entities', one);
  expect(read).toBeLessThan(40);
  expect(written).toBeLessThan(8);
  expect((await readEntity(catalog, datasetUrn(name, namespace))).aliases).toHaveLength(121);
  expect(edgeCount(catalog, jobUrn('linked'))).toBe(1);
});

test('a partition that is unlike the others writes only a few rows too', async () => {
  const facets = { symlinks, documentation: { description: 'Late.' } };
  const { written } = await rowsOf('entities', () => send([partition('linked', 121, facets)]));
  expect(written).toBeLessThan(8);
  expect((await readEntity(catalog, datasetUrn(name, namespace))).descriptions[0].text).toBe('Late.');
});

test('a partition may come together with a URN that takes over as the main one', async () => {
  const facets = { symlinks: { identifiers: [{ namespace, name: 'shop.clicks', type: 'TABLE' }] } };
  await send(range(30).map((n) => partition('clicks', n, facets)));
  const read = event('reader', 'run', 'START', 0, { inputs: [dataset('shop.public.clicks', facets)] });
  await send([partition('clicks', 30, facets), read]);

  const entity = await readEntity(catalog, datasetUrn('clicks/day=30', 's3://lake'));
  expect(entity.urn).toBe(datasetUrn('shop.public.clicks'));
  expect(entity.aliases).toHaveLength(32);
});

test.each(['linked day 7', 'linked day 120', datasetUrn('linked/day=120', 's3://lake')])(
  'a search for the partition "%s" finds its table',
  async (text) => {
    const { items } = await search(catalog, text, {}, { size: 5 }, () => {});
    const full = items.filter(({ item }) => !item.isPartial);
    expect(full.map(({ item }) => item.urn)).toEqual([datasetUrn(name, namespace)]);
  },
);

test('another server follows a new partition without reading the others, and misses no later edge to it', async () => {
  const other = await anotherServer();
  const follow = () => other.reach(catalog.follower.position.revision);
  const facets = { symlinks: { identifiers: [{ namespace, name: 'shop.clicks', type: 'TABLE' }] } };
  const table = datasetUrn('shop.public.clicks');
  for (const [n, name] of ['entities', 'edges'].entries()) {
    await send([partition('clicks', 31 + n, facets)]);
    expect((await rowsOf(name, follow)).read).toBeLessThan(15);
    expect(other.graph.mainUrn(datasetUrn(`clicks/day=${31 + n}`, 's3://lake'))).toBe(table);
  }
  expect(edgeCount(other, jobUrn('clicks'))).toBe(1);

  await send([partition('clicks', 33, facets)]);
  await send([edge(urn('raw'), 'derived_from', datasetUrn('clicks/day=33', 's3://lake'))]);
  await follow();
  expect(edgeCount(other, urn('raw'))).toBe(1);
});

test('a purge erases the slices of a job, or of its feed', async () => {
  const sliced = async () =>
    (await catalog.db.selectFrom('observation_slices').select('urn').distinct().execute()).map(
      (row) => row.urn,
    );
  await purge(catalog, ANONYMOUS, { urn: jobUrn('stream') });
  expect(await sliced()).toEqual([jobUrn('linked')]);
  await purge(catalog, ANONYMOUS, { feed: 'openlineage' });
  expect(await sliced()).toEqual([]);
});
