import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Meter } from '../../graph/edge-lists.js';
import type { Origin } from '../../model/claim.js';
import { chunks } from '../../model/collections.js';
import { type Difference, differencesAt, originAt } from '../../model/history/changes.js';
import type { Revision } from '../../model/history/past.js';
import { compareKeys, type Key } from '../../model/page.js';
import { readOutsideCauses, readPastDossiers } from '../../store/history/dossiers.js';
import { type RevisionFilter, readRevisions } from '../../store/history/revisions.js';
import type { Db } from '../../store/tables.js';

export interface Change extends Difference {
  /** Its revision, the id of its entity, and its place among that revision's changes of that entity. */
  readonly key: readonly [number, number, number];
  readonly urn: string;
  readonly at: Date;
  readonly origin: Origin;
}

export interface Scan extends RevisionFilter {
  readonly order: 'asc' | 'desc';
  /** The key to go on from. */
  readonly after?: Key;
}

interface Place {
  readonly id: number;
  readonly revision: Revision;
}

const AT_ONCE = 50;
/** For more entities than this, asking the index for each costs more than reading every revision. */
const MOST_LOOKED_UP = 500;
/** Reading an entity at two revisions and merging both, in steps of a walk. */
const STEPS_TO_COMPARE = 500;

/** Nothing is stored but versions, so each change is worked out as it is asked for. */
export async function* scanChanges(db: Db, scan: Scan, meter: Meter): AsyncGenerator<Change> {
  const sign = scan.order === 'asc' ? 1 : -1;
  for await (const places of placesOf(db, scan, sign, meter)) {
    meter(places.length * STEPS_TO_COMPARE);
    for (const changes of await changesAt(db, places, scan.ids === undefined)) {
      if (sign < 0) changes.reverse();
      yield* changes.filter(({ key }) => !scan.after || sign * compareKeys(key, scan.after) > 0);
    }
    await nextTurn();
  }
}

async function* placesOf(db: Db, scan: Scan, sign: number, meter: Meter): AsyncGenerator<Place[]> {
  const { ids, order, after } = scan;
  const wanted = ids && new Set(ids);
  const filter = { ...scan, ids: ids && ids.length <= MOST_LOOKED_UP ? ids : undefined };
  const goOnFrom = (revision: number): void => {
    if (sign > 0) filter.from = Math.max(filter.from, revision);
    else filter.to = Math.min(filter.to, revision);
  };
  if (after) goOnFrom(Number(after[0]));
  for (;;) {
    const revisions = await readRevisions(db, filter, order, AT_ONCE);
    meter(revisions.reduce((sum, { entityIds }) => sum + AT_ONCE + entityIds.length, 0));
    const places = revisions.flatMap((revision) =>
      revision.entityIds
        .filter(
          (id) =>
            (wanted?.has(id) ?? true) && (!after || sign * compareKeys([revision.revision, id], after) >= 0),
        )
        .sort((a, b) => sign * (a - b))
        .map((id) => ({ id, revision })),
    );
    yield* chunks(places, AT_ONCE);
    const last = revisions[AT_ONCE - 1];
    if (!last) return;
    goOnFrom(last.revision + sign);
  }
}

/** A revision lists every URN of an entity, so of all of them only the oldest counts, unless one was asked for. */
async function changesAt(db: Db, places: readonly Place[], oldestOnly: boolean): Promise<Change[][]> {
  const sides = await readPastDossiers(
    db,
    places.flatMap(({ id, revision: { revision } }) =>
      [revision - 1, revision].map((at) => ({ id, revision: at })),
    ),
  );
  const compared = places.flatMap(({ id, revision }, at) => {
    const [before = [], after = []] = sides.slice(2 * at, 2 * at + 2);
    const self = after.find((member) => member.id === id);
    if (!self || (oldestOnly && after.some((member) => member.id < id))) return [];
    return { id, revision, urn: self.urn, differences: differencesAt(revision, before, after) };
  });
  const unexplained = compared.filter(({ differences }) => differences.some(({ origin }) => !origin));
  const causes = await readOutsideCauses(
    db,
    unexplained.map(({ id, revision: { revision } }) => ({ id, revision })),
  );
  return compared.map((entry) => {
    const { id, urn, revision, differences } = entry;
    const outside = (): Origin => originAt(revision, causes[unexplained.indexOf(entry)] ?? UNKNOWN);
    return differences.map((difference, place) => ({
      ...difference,
      key: [revision.revision, id, place],
      urn,
      at: revision.at,
      origin: difference.origin ?? outside(),
    }));
  });
}

/** Whatever caused it has been purged. */
const UNKNOWN = { kind: 'FEED', feed: 'unknown', part: '', author: null } as const;
