import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { type Catalog, perCatalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { Origin } from '../../core/model/claim.js';
import type { Db } from '../../db/tables.js';
import { giveWay } from '../../plumbing/give-way.js';
import { isList, isObject, type Json } from '../../plumbing/json.js';
import { LIMITS, STEPS_IN_UNIT } from '../../plumbing/limits.js';
import { type Batch, planBatch } from './batch.js';
import { STEPS } from './cost.js';
import { type Difference, differencesAt, linkDifferenceAt, originAt, regroupedUrns } from './differences.js';
import type { Revision } from './fields.js';
import type { Sides } from './links.js';
import type { Place } from './places.js';
import { type Cause, readOutsideCauses } from './store/causes.js';
import { readTimeline } from './timeline.js';

export interface Change extends Difference {
  /** Its revision, the id of its entity, and its place among that revision's changes of that entity. */
  readonly key: readonly [number, number, number];
  /** The URN that it happened to. If several scanned URNs were one entity then, this is the oldest. */
  readonly urn: string;
  readonly at: Date;
  readonly origin: Origin;
}

interface Compared {
  readonly place: Place;
  readonly urn: string;
  readonly differences: readonly Difference[];
  /** Set if a difference has its cause in another entity: the URNs where that is likeliest to be. */
  readonly suspects?: readonly string[];
}

/** A batch ends early once its comparisons and their values are worth this much. */
const MOST_STEPS = (LIMITS.queryWork / 10) * STEPS_IN_UNIT;

/** Large batches run one at a time, so that many readers of a huge entity do not each hold it in memory. */
const largeBatches = perCatalog(() => pLimit(1));

/** The changes at the first of these places, and at as many of the next ones as are cheap to add. */
export async function comparePlaces(
  catalog: Catalog,
  places: readonly Place[],
  meter: Meter,
): Promise<Change[][]> {
  const { db } = catalog;
  const batch = await planBatch(db, places, meter);
  const run = (): Promise<Compared[]> => compareBatch(db, batch, meter);
  return withOrigins(db, await (batch.isLarge ? largeBatches(catalog)(run) : run()));
}

async function compareBatch(db: Db, batch: Batch, meter: Meter): Promise<Compared[]> {
  const sidesAt = await readTimeline(db, batch, meter);
  const results: Compared[] = [];
  let steps = 0;
  const counting: Meter = (more) => {
    steps += more;
    meter(more);
  };
  for (const place of batch.places) {
    meter(STEPS.comparison);
    await giveWay();
    const compared = await compareSides(place, sidesAt(place), counting);
    results.push(compared);
    for (const difference of compared.differences) steps += lengthOf(difference) * STEPS.answered;
    if (steps > MOST_STEPS) break;
  }
  return results;
}

async function compareSides(place: Place, sides: Sides, meter: Meter): Promise<Compared> {
  const { id, revision, isOldest } = place;
  const self = sides.after.find((member) => member.id === id);
  if (!self) return { place, urn: '', differences: [] };
  const differences = [
    ...(isOldest ? await linkDifferenceAt(revision, self, sides) : []),
    ...(await differencesAt(revision, self, sides, meter)),
  ];
  const isExplained = differences.every(({ origin }) => origin);
  const suspects = isExplained ? undefined : regroupedUrns(sides.before, sides.after);
  return { place, urn: self.urn, differences, suspects };
}

async function withOrigins(db: Db, compared: readonly Compared[]): Promise<Change[][]> {
  const unexplained = compared.filter(({ suspects }) => suspects);
  const causes = await readOutsideCauses(
    db,
    unexplained.map(({ place: { id, revision }, differences, suspects = [] }) => ({
      id,
      revision: revision.revision,
      isStatus: differences.some(({ field }) => field === 'status'),
      suspects,
    })),
  );
  const changes: Change[][] = [];
  for (const entry of compared) {
    const {
      place: { id, revision },
      urn,
      differences,
    } = entry;
    const outside = originAt(revision, causes[unexplained.indexOf(entry)] ?? unknownCause(revision));
    await giveWay();
    changes.push(
      // The fields are listed, because spreading each difference takes several times as long.
      differences.map(({ field, before, after, origin = outside, isWritten, linked, unlinked }, position) => {
        const key = [revision.revision, id, position] as const;
        return { key, urn, at: revision.at, field, before, after, origin, isWritten, linked, unlinked };
      }),
    );
  }
  return changes;
}

/** The origin of a change that no stored claim explains: a rebuild made it, or its cause has been purged. */
function unknownCause({ author }: Revision): Cause {
  return author
    ? { kind: 'EDIT', feed: '', part: '', author }
    : { kind: 'FEED', feed: 'unknown', part: '', author };
}

/** Roughly how many characters a change's values have. */
export function lengthOf({ before, after, linked, unlinked }: Difference): number {
  const length = (value: Json): number => {
    if (isList(value)) return value.reduce((sum: number, item) => sum + length(item), 0);
    if (isObject(value)) return length(Object.entries(value));
    return typeof value === 'string' ? value.length : 0;
  };
  return length([before, after, linked, unlinked]);
}

const CACHED_BYTES = 32 * 1024 * 1024;
const CHANGE_BYTES = 300;

/** A cache for the changes at each place. With `ttl`, an entry is dropped that many milliseconds after its last use. */
export function changeCache(ttl?: number): LRUCache<string, readonly Change[]> {
  return new LRUCache({
    ttl,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    maxSize: CACHED_BYTES,
    // The size is capped, because the cache would not take a larger entry, and each reader would work it out again.
    sizeCalculation: (changes) =>
      Math.min(
        CACHED_BYTES / 2,
        changes.reduce((sum, change) => sum + CHANGE_BYTES + lengthOf(change), CHANGE_BYTES),
      ),
  });
}
