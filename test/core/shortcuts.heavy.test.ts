// A write to a huge entity may take a shortcut. These tests make the same random writes to two catalogs, of which one
// takes no shortcuts, and compare them after each write.

import fc from 'fast-check';
import { sql } from 'kysely';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { Follower } from '../../src/core/follower.js';
import { ANONYMOUS } from '../../src/core/model/actor.js';
import { readEntities } from '../../src/core/read/entities.js';
import * as slices from '../../src/core/store/column-slices.js';
import * as twins from '../../src/core/store/twins.js';
import { Draft } from '../../src/core/write/draft.js';
import { rebuildAtOnce } from '../../src/core/write/rebuild.js';
import { editEntities, editEntity } from '../../src/features/edits/edit.js';
import { linkEntities, unlinkEntities } from '../../src/features/edits/links.js';
import { listChanges } from '../../src/features/history/changes.js';
import * as tableRows from '../../src/pipelines/store.js';
import { foldLineage } from '../../src/sources/openlineage/fold.js';
import { openLineage } from '../../src/sources/openlineage/source.js';
import { readPartialStates } from '../../src/sources/store.js';
import { bareCatalog } from '../support/catalog.js';
import { runs } from '../support/fuzz.js';
import { hugeJobs } from '../support/huge-jobs.js';
import { dataset, datasetUrn, event, jobUrn, lifecycle } from '../support/openlineage.js';
import { range } from '../support/records.js';
import { wideTableWrites } from '../support/wide-tables.js';

let quick: Awaited<ReturnType<typeof bareCatalog>>;
let plain: typeof quick;
/** Stands for another server on the database of the `quick` catalog. */
let other: Follower;
/** Stands for a third, which follows several writes at once. */
let lagging: Follower;
let writes = 0;

beforeAll(async () => {
  [quick, plain] = [await bareCatalog(), await bareCatalog()];
  [other, lagging] = range(2).map(() => new Follower(quick.database, pino({ enabled: false })));
  for (const follower of [other, lagging]) {
    await follower.start();
    await follower.stop();
  }
});

afterAll(async () => {
  await quick.close();
  await plain.close();
});

/** Does the same to both catalogs, and expects the same answer, rows and index. */
async function onBoth(act, urns, what) {
  const since = quick.catalog.follower.position.revision;
  const answer = await act(quick);
  const spies = [
    vi.spyOn(twins, 'neighboursOf').mockResolvedValue([]),
    vi.spyOn(slices, 'wideTablesAmong').mockResolvedValue([]),
    vi.spyOn(plain.catalog.pipelineTables, 'wideUrnsInStep').mockResolvedValue(new Set()),
    vi.spyOn(openLineage.parts, 'slices', 'get').mockReturnValue(undefined),
  ];
  try {
    expect(answer, what).toEqual(await act(plain));
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
  expect(await contentsOf(quick, urns, since), what).toEqual(await contentsOf(plain, urns, since));
  const followers = ++writes % 3 === 0 ? [other, lagging] : [other];
  for (const follower of followers) await follower.reach(quick.catalog.follower.position.revision);
  for (const { graph } of [quick.catalog, ...followers])
    expect(indexOf(graph), what).toEqual(indexOf(plain.catalog.graph));
}

/** The two catalogs have clocks of their own, and a claim has the key `ended` only until it is cached. */
const timeless = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, part) =>
      ['seenAt', 'since', 'ended'].includes(key) ? undefined : part,
    ).replace(TIME, ''),
  );
const TIME = /\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)/g;

async function contentsOf({ catalog }, urns, since) {
  const isNew = sql`valid_from > ${since} or valid_to > ${since}`;
  const { rows } = await sql`
    select (select md5(string_agg(concat(
        to_jsonb(e) - array['created_at', 'updated_at', 'other_created_at', 'other_updated_at'],
        array(select (select revision from revisions where at = moment)
          from unnest(array[updated_at, other_created_at, other_updated_at]) as moment)
      ), '' order by id)) from entities e) as entities,
      (select md5(string_agg(s::text, '' order by entity_id, slice)) from column_slices s) as slices,
      array(select c::text from clues c order by 1) as keys,
      array(select g::text from groupings g where ${isNew} order by 1) as groupings,
      array(select to_jsonb(c) - 'id' - 'at' from claims c where ${isNew} order by 1) as claims,
      array(select to_jsonb(e) - 'id' - 'at' - 'seen_at' from edges e where ${isNew} order by 1) as edges
  `.execute(catalog.db);
  const entities = [...(await readEntities(catalog, urns)).values()].map(({ row, ...entity }) => ({
    ...entity,
    row: row && { ...row, id: undefined },
  }));
  // Folding a state with itself puts its datasets in order.
  const states = (await readPartialStates(catalog.db, urns)).map(({ state }) => foldLineage(state, state));
  return timeless([rows, entities, states]);
}

function indexOf(graph) {
  return range(graph.size).map((id) => {
    const edges = [];
    graph.outgoing.forEach(id, (target, label) => edges.push(JSON.stringify(graph.edge(id, target, label))));
    return [graph.urnOf(id), graph.typeOf(id), graph.nameOf(id), graph.mainOf(id), ...edges.sort()].join();
  });
}

const send = (records, options?) => (one) => one.send(records, options);

/** Writes of a table's partitions. Most are like the ones before, and the others differ in one way or another. */
function partitionWrites(world) {
  const rarely = (usual, ...others) =>
    fc.oneof({ weight: 11, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));
  const partition = fc.record({
    hour: fc.oneof({ weight: 8, arbitrary: fc.integer({ min: 1, max: 999 }) }, fc.nat(3)),
    table: rarely(world.table, `${world.table}_2`, undefined),
    role: rarely('outputs', 'inputs'),
    job: rarely(world.job, `${world.job}_2`),
    feed: rarely(undefined, 'another'),
    store: rarely(undefined, 'postgres://db:5432', 's3://copy'),
    facets: rarely(
      {},
      { schema: { fields: [{ name: 'id' }] } },
      { documentation: { description: 'Visits.' } },
      { ownership: { owners: [{ name: 'team:web' }] } },
      { tags: { tags: [{ key: 'pii', value: 'true' }] } },
      lifecycle('DROP'),
    ),
  });
  return fc.oneof(
    { weight: 10, arbitrary: fc.array(partition, { minLength: 1, maxLength: 2 }) },
    fc.constantFrom('describe the table', 'report the table', 'report it elsewhere'),
  );
}

test('a partition that joins its twin leaves the catalog and its history as regrouping does', async () => {
  const joins = vi.spyOn(twins, 'makeAliases');
  const { seed, numRuns } = runs(3);
  for (const n of range(numRuns)) {
    const world = { table: `shop.visits${n}`, job: `load${n}` };
    const namespace = ['hive://metastore:9083', 'arn:aws:glue:eu-west-1:1', 'bigquery'][n % 3];
    const urn = datasetUrn(world.table, namespace);
    let second = 0;
    const eventOf = ({ hour, table, job, role = 'outputs', facets = {}, store = 's3://lake' }) => {
      const symlinks = table && { identifiers: [{ namespace, name: table, type: 'TABLE' }] };
      const folder = dataset(`${world.table}/hour=${hour}`, { ...facets, symlinks }, store);
      return event(job, `run${second}`, 'COMPLETE', ++second, { [role]: [folder] });
    };
    const report = (where) =>
      send([event('read', 'run', 'START', ++second, { inputs: [dataset(world.table, {}, where)] })]);
    const others = {
      'describe the table': () => async (one) =>
        void (await editEntity(one.catalog, ANONYMOUS, { urn, description: 'Edited.' })),
      'report the table': () => report(namespace),
      'report it elsewhere': () => report('hive://staging:9083'),
    };

    await onBoth(send(range(30).map((hour) => eventOf({ ...world, hour: 30 * hour }))), [urn], 'at first');
    const since = new Date();
    for (const write of fc.sample(partitionWrites(world), {
      seed: 1000 * seed + n,
      numRuns: 25,
      unbiased: true,
    })) {
      const act = Array.isArray(write) ? send(write.map(eventOf), { feed: write[0].feed }) : others[write]();
      await onBoth(act, [urn], JSON.stringify(write));
    }
    for (const filter of [{ since }, { since, urn }]) {
      const history = async ({ catalog }) =>
        timeless((await listChanges(catalog, filter, { size: 1000 }, () => {})).items);
      expect(await history(quick)).toEqual(await history(plain));
      expect(await history(quick)).not.toEqual([]);
    }
  }
  expect(joins.mock.calls.length).toBeGreaterThan(4 * numRuns);
});

test('a wide partition that joins its twin keeps no slices of its own', async () => {
  const joins = vi.spyOn(twins, 'makeAliases').mockClear();
  const identifiers = [{ namespace: 'hive://metastore:9083', name: 'shop.answers', type: 'TABLE' }];
  const schema = { fields: range(501).map((n) => ({ name: `q${n}` })) };
  const eventOf = (hour) => {
    const facets = { symlinks: { identifiers }, ...(hour >= 121 && { schema }) };
    return event('poll', 'run', 'RUNNING', hour, {
      outputs: [dataset(`answers/hour=${hour}`, facets, 's3://lake')],
    });
  };
  const urns = [datasetUrn('shop.answers', 'hive://metastore:9083')];
  await onBoth(send(range(22).map((n) => eventOf(100 + n))), urns, 'at first');
  await onBoth(send([eventOf(122)]), urns, 'one more');
  expect(joins).toHaveBeenCalledOnce();
});

test("an event that is added to a few slices leaves the catalog as adding it to the job's whole state does", async () => {
  const inPart = vi.spyOn(Draft.prototype, 'openWithEdges');
  const { seed, numRuns } = runs(3);
  for (const n of range(numRuns)) {
    const [{ first, next }] = fc.sample(hugeJobs(`job${n}`), { seed: 1000 * seed + n, numRuns: 1 });
    const urns = [jobUrn(`job${n}`)];
    await onBoth(send(first), urns, 'at first');
    // Every fifth request has two events.
    for (let count = 1; next.length > 0; count++) {
      const events = next.splice(0, count % 5 === 0 ? 2 : 1);
      await onBoth(send(events), urns, JSON.stringify(events));
    }
  }
  expect(inPart.mock.calls.length).toBeGreaterThan(4 * numRuns);
});

function writeToWideTable({ feed, records, actor, edits, rowChange, isLinked }, urns) {
  if (records) return send(records, { feed, full: true });
  const link = isLinked ? linkEntities : unlinkEntities;
  if (!edits) return ({ catalog }) => link(catalog, ANONYMOUS, ...urns, () => {}).then(({ urn }) => urn);
  return async ({ catalog }) => {
    if (rowChange)
      await sql`update table_metadata set ${sql.raw(rowChange)} where name = ${urns[0].split('.')[1]}`.execute(
        catalog.db,
      );
    return editEntities(catalog, actor, edits, false).catch((error) => {
      if (error.code !== 'FORBIDDEN') throw error;
      return error.message;
    });
  };
}

test("editing a few slices of a wide table's columns leaves the catalog as merging them all does", async () => {
  const inPart = vi.spyOn(slices, 'recount');
  const patches = vi.spyOn(tableRows, 'patchTableRow');
  const { seed, numRuns } = runs(4);
  for (const n of range(numRuns)) {
    // A few more columns double the slices of a table with 511, and make one with 500 wide.
    const { urns, first, next } = wideTableWrites(
      `wide${n}`,
      n % 4 < 2 ? 511 : 500,
      n % 2 === 0,
      n % 3 === 0,
    );
    for (const write of [
      ...first,
      ...fc.sample(next, { seed: 1000 * seed + n, numRuns: 16, unbiased: true }),
    ])
      await onBoth(writeToWideTable(write, urns), urns, JSON.stringify(write).slice(0, 1000));
  }
  expect(inPart.mock.calls.length).toBeGreaterThan(4 * numRuns);
  expect(patches.mock.calls.length).toBeGreaterThan(numRuns);

  const projections = sql`select (select json_agg(s order by entity_id, slice) from column_slices s) as slices,
    (select json_agg(e order by id) from entities e where urn like '%wide%') as entities`;
  const rebuilt = await quick.catalog.writer.dryRun(async (draft) => {
    await rebuildAtOnce(draft);
    return projections.execute(draft.trx);
  });
  expect((await projections.execute(quick.catalog.db)).rows).toEqual(rebuilt.rows);
}, 240_000);
