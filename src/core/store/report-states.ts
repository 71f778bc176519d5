import { sql } from 'kysely';
import { rowsOf } from '../../db/arrays.js';
import type { Db, Transaction } from '../../db/tables.js';
import type { JsonObject } from '../../plumbing/json.js';

interface ReportStateKey {
  readonly entityId: number;
  readonly feed: string;
  readonly part: string;
}

export interface ReportState extends ReportStateKey {
  /** The fingerprint of the record as it was last sent. */
  readonly fingerprint: string;
  readonly latest?: JsonObject;
}

/** Marks as seen the records that are just as they were last time, and gives their entities' ids. */
export async function seeAgain(
  trx: Transaction,
  at: Date,
  seen: readonly ReportState[],
): Promise<Set<number>> {
  if (seen.length === 0) return new Set();
  const { rows } = await sql<{ entity_id: number }>`
    update sightings s set seen_at = ${at}
    from ${asRows(seen)} seen
    where (s.entity_id, s.feed, s.part, s.fingerprint) = (seen.entity_id, seen.feed, seen.part, seen.fingerprint)
      and s.entity_id = any(${seen.map((state) => state.entityId)})
    returning s.entity_id
  `.execute(trx);
  return new Set(rows.map((row) => row.entity_id));
}

export async function saveReportStates(db: Db, at: Date, seen: readonly ReportState[]): Promise<void> {
  if (seen.length === 0) return;
  // A record's first values come with a revision. A pipeline's inferred columns have no record, and come with none.
  const refreshedAt = sql`case when fingerprint = '' and latest is not null then ${at}::timestamptz end`;
  await sql`
    insert into sightings (entity_id, feed, part, fingerprint, latest, seen_at, refreshed_at)
    select entity_id, feed, part, fingerprint, latest, ${at}, ${refreshedAt} from ${asRows(seen)}
    on conflict (entity_id, feed, part) do update
      set fingerprint = excluded.fingerprint, latest = excluded.latest, seen_at = excluded.seen_at,
        refreshed_at = case when sightings.latest is distinct from excluded.latest
          then excluded.seen_at else sightings.refreshed_at end
  `.execute(db);
}

/**
 * The entities whose latest values have changed since a time on the catalog's clock, and the present time on that
 * clock.
 */
export function refreshedSince(db: Db, since: Date | null): Promise<{ clock: Date; ids: number[] }> {
  return db
    .selectFrom('catalog')
    .select([
      'clock',
      sql<number[]>`array(select entity_id from sightings where refreshed_at > ${since})`.as('ids'),
    ])
    .executeTakeFirstOrThrow();
}

export async function deleteReportStates(db: Db, keys: readonly ReportStateKey[]): Promise<void> {
  if (keys.length === 0) return;
  await sql`
    delete from sightings s
    using ${asRows(keys.map(({ entityId, feed, part }) => ({ entityId, feed, part })))} gone
    where (s.entity_id, s.feed, s.part) = (gone.entity_id, gone.feed, gone.part)
  `.execute(db);
}

/** The entities that have a live claim from this feed, but that the feed has not sent since the given time. */
export async function unseenUrns(db: Db, feed: string, since: Date): Promise<string[]> {
  const rows = await db
    .selectFrom('sightings')
    .innerJoin('entities', 'entities.id', 'sightings.entity_id')
    .select('urn')
    .where('feed', '=', feed)
    .where('seen_at', '<', since)
    .orderBy('urn')
    .execute();
  return rows.map((row) => row.urn);
}

export async function countReported(db: Db, feed: string): Promise<number> {
  const counted = db
    .selectFrom('sightings')
    .select(sql<number>`count(*)`.as('count'))
    .where('feed', '=', feed);
  return (await counted.executeTakeFirstOrThrow()).count;
}

function asRows(states: readonly ReportStateKey[]): ReturnType<typeof rowsOf> {
  return rowsOf(
    'sightings',
    states.map(({ entityId, ...rest }) => ({ entity_id: entityId, ...rest })),
  );
}

/** The entities that a feed reports, under the URNs that it wrote. */
export function entitiesOfFeed(db: Db, feed: string): Promise<{ id: number; urn: string }[]> {
  return db
    .selectFrom('sightings')
    .innerJoin('entities', 'entities.id', 'sightings.entity_id')
    .select(['id', 'urn'])
    .distinct()
    .where('feed', '=', feed)
    .execute();
}
