import { type AliasedRawBuilder, type RawBuilder, type SqlBool, sql } from 'kysely';
import { END_IF_FROZEN, PREFER_INDEXES } from '../../db/database.js';
import type { Db, Transaction } from '../../db/tables.js';

/** The revision that a write will have, and its time. */
export interface Moment {
  readonly revision: number;
  readonly at: Date;
}

export interface Position {
  /** Changes whenever ids and revisions may start to mean something else. */
  readonly generation: string;
  readonly revision: number;
}

/**
 * The generation has three parts, for the three ways in which ids and revisions can be given out again. A restore or a
 * purge changes the stored UUID. A newly started PostgreSQL may be a standby or a snapshot that lacks the last writes.
 * And `pg_restore` makes the tables anew, which changes their OID.
 */
export const GENERATION = generationWith(sql`pg_postmaster_start_time()`);

function generationWith(startedAt: RawBuilder<unknown>): AliasedRawBuilder<string, 'generation'> {
  return sql<string>`concat_ws(' ', generation, extract(epoch from ${startedAt}), catalog.tableoid)`.as(
    'generation',
  );
}

/** Whether a restore or a purge lies between two generations. */
export function wasReplaced(earlier: string, later: string): boolean {
  return earlier.split(' ')[0] !== later.split(' ')[0];
}

/**
 * Identifies a stored revision by the generation that made it. The result stays the same when PostgreSQL restarts or
 * fails over, unless the revision was lost and its number was given out again. A restore or a purge changes it too.
 */
export async function originOfRevision(db: Db, revision: number): Promise<string | undefined> {
  const row = await db
    .selectFrom(['catalog', 'revisions'])
    .select(generationWith(sql`postgres_started_at`))
    .where('revisions.revision', '=', revision)
    .executeTakeFirst();
  return row?.generation;
}

/** Takes the catalog's lock until the transaction ends. Each write's time is later than the one before. */
export function lockCatalog(trx: Transaction): Promise<Moment & Position> {
  return trx
    .updateTable('catalog')
    .set({ clock: sql`greatest(date_trunc('milliseconds', clock_timestamp()), clock + interval '1 ms')` })
    .returning([sql<number>`revision + 1`.as('revision'), 'clock as at', GENERATION])
    .returning(sql`${PREFER_INDEXES} || ${END_IF_FROZEN}`.as('settings'))
    .executeTakeFirstOrThrow();
}

/**
 * Records which entities a write changed, or changed the outgoing edges of. All of an entity's URNs must be listed,
 * unless it has only gained partitions that joined their twins. Other servers tell the two cases apart by that.
 */
export async function recordRevision(
  db: Db,
  moment: Moment,
  entityIds: number[],
  author: string | null,
): Promise<void> {
  await db
    .with('recorded', (query) =>
      query
        .insertInto('revisions')
        .values({ revision: moment.revision, at: moment.at, author, entity_ids: entityIds }),
    )
    .updateTable('catalog')
    .set({ revision: moment.revision })
    .execute();
}

/** Makes every server rebuild its index. */
export async function startGeneration(trx: Transaction, at: Date): Promise<void> {
  await sql`update catalog set generation = gen_random_uuid(), clock = greatest(clock, ${at})`.execute(trx);
}

export function currentPosition(db: Db): Promise<Position> {
  return db.selectFrom('catalog').select(['revision', GENERATION]).executeTakeFirstOrThrow();
}

/** The position, and the time of the last write, which need not have made a revision. */
export function lastWrite(db: Db): Promise<Position & { readonly clock: Date }> {
  return db.selectFrom('catalog').select(['revision', GENERATION, 'clock']).executeTakeFirstOrThrow();
}

/** Whether history still has every version that has ended since this revision. */
export async function isKeptSince(db: Db, revision: number): Promise<boolean> {
  const { expired_through } = await db
    .selectFrom('catalog')
    .select('expired_through')
    .executeTakeFirstOrThrow();
  return expired_through <= revision;
}

export async function changedSince(db: Db, revision: number): Promise<number[]> {
  const rows = await db
    .selectFrom('revisions')
    .select('entity_ids')
    .where('revision', '>', revision)
    .execute();
  return [...new Set(rows.flatMap((row) => row.entity_ids))];
}

/** Whether a version of a claim, an edge or a grouping held at a revision. */
export function heldAt(revision: number): RawBuilder<SqlBool> {
  return sql`(valid_from <= ${revision} and (valid_to is null or valid_to > ${revision}))`;
}
