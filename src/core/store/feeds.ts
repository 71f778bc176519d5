import { sql } from 'kysely';
import type { Db } from '../../db/tables.js';
import { TREE_FEED } from '../model/feed.js';

/** The runs of a source that the server reads by itself. The times are null for any other feed. */
export interface Runs {
  /** When a server first found it in its file. */
  readonly scheduledAt: Date | null;
  /** When its last run ended, well or not. */
  readonly lastRunAt: Date | null;
  readonly lastSucceededAt: Date | null;
  /** How many runs have failed since the last success. */
  readonly failedRuns: number;
}

export interface Feed extends Runs {
  readonly name: string;
  readonly entityCount: number;
  readonly lastReportedAt: Date;
  /** When a report was last stored. It is null if every report so far has failed. */
  readonly lastStoredAt: Date | null;
  readonly lastError: string | null;
}

/** Lists the feeds by name. For a feed whose every report has failed, `lastReportedAt` is its last attempt. */
export async function readFeeds(db: Db): Promise<Feed[]> {
  const { rows } = await sql<Feed>`
    select name, coalesce(count, 0) as "entityCount", last_error as "lastError",
      coalesce(last_reported_at, last_error_at, scheduled_at) as "lastReportedAt", last_reported_at as "lastStoredAt",
      scheduled_at as "scheduledAt", last_run_at as "lastRunAt", last_succeeded_at as "lastSucceededAt",
      failed_runs as "failedRuns"
    from feeds left join (
      select feed as name, count(*) from sightings where feed <> ${TREE_FEED} group by feed
      union all select ${TREE_FEED}, count(*) from pipeline_folders
    ) counted using (name)
    where coalesce(last_reported_at, last_error_at, scheduled_at) is not null
      and (name <> ${TREE_FEED} or count > 0 or last_error is not null)
    order by name
  `.execute(db);
  return rows;
}

export type FeedState = Pick<Feed, 'name' | 'lastStoredAt' | 'lastError'>;

/** The feeds that were heard from most recently. Unlike `readFeeds` this counts no entities, so it is cheap. */
export function readFeedStates(db: Db, most: number): Promise<FeedState[]> {
  const heardAt = sql`greatest(last_reported_at, last_error_at)`;
  return db
    .selectFrom('feeds')
    .select(['name', 'last_reported_at as lastStoredAt', 'last_error as lastError'])
    .where(heardAt, 'is not', null)
    .orderBy(heardAt, 'desc')
    .limit(most)
    .execute();
}

/**
 * Notes that these feeds have reported. `runs` has the start of each one's run, and an error from before that is
 * cleared.
 */
export async function noteReports(db: Db, at: Date, runs: ReadonlyMap<string, Date>): Promise<void> {
  await sql`
    with run as (select * from unnest(${[...runs.keys()]}::text[], ${[...runs.values()]}::timestamptz[]) as run (name, since))
    insert into feeds (name, last_reported_at) select name, ${at} from run
    on conflict (name) do update set
      last_reported_at = excluded.last_reported_at,
      last_error = case when feeds.last_error_at >= (select since from run where name = feeds.name) then feeds.last_error end
  `.execute(db);
}

export async function noteError(db: Db, at: Date, name: string, error: string): Promise<void> {
  const noted = { last_error: error, last_error_at: at };
  await db
    .insertInto('feeds')
    .values({ name, ...noted })
    .onConflict((conflict) => conflict.column('name').doUpdateSet(noted))
    .execute();
}
