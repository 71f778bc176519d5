import { sql } from 'kysely';
import type { Runs } from '../../core/store/feeds.js';
import { isHeld, ON_FEED } from '../../core/store/leases.js';
import type { Db } from '../../db/tables.js';

export interface RunState extends Runs {
  readonly name: string;
  /** Whether a scheduled run, or anybody's full report, holds the feed's lease. */
  readonly isLeased: boolean;
  /** The database's time, which all servers go by. */
  readonly now: Date;
}

export function readRunStates(db: Db, names: readonly string[]): Promise<RunState[]> {
  return db
    .selectFrom('feeds')
    .select([
      'name',
      'scheduled_at as scheduledAt',
      'last_run_at as lastRunAt',
      'last_succeeded_at as lastSucceededAt',
      'failed_runs as failedRuns',
      isHeld(sql`${ON_FEED} || feeds.name`).as('isLeased'),
      sql<Date>`now()`.as('now'),
    ])
    .where('name', 'in', names)
    .where('scheduled_at', 'is not', null)
    .execute();
}

/** Lists these feeds from now on, even before their first run. */
export async function addScheduled(db: Db, names: readonly string[]): Promise<void> {
  await sql`
    insert into feeds (name, scheduled_at) select unnest(${names.toSorted()}::text[]), now()
    on conflict (name) do update set scheduled_at = coalesce(feeds.scheduled_at, excluded.scheduled_at)
  `.execute(db);
}

export async function noteRun(db: Db, at: Date, name: string, hasSucceeded: boolean): Promise<void> {
  await db
    .updateTable('feeds')
    .set({ last_run_at: at })
    .set(
      hasSucceeded
        ? { last_succeeded_at: at, failed_runs: 0, last_error: null }
        : { failed_runs: sql`failed_runs + 1` },
    )
    .where('name', '=', name)
    .execute();
}
