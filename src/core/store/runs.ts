import { type RawBuilder, sql } from 'kysely';
import { integers, rowsOf } from '../../db/arrays.js';
import type { Db } from '../../db/tables.js';
import type { Json } from '../../plumbing/json.js';
import type { ReportedRun, RunStanding } from '../model/health/runs.js';
import type { Reporter } from './checks.js';

/** What one feed has reported of one entity's runs. */
export interface StoredRuns extends Reporter {
  /** The newest first. */
  readonly recent: readonly ReportedRun[];
  readonly standing: RunStanding;
  readonly changedAt: Date;
}

const WHOLE = sql`urn, feed, r.recent, r.standing, r.changed_at as "changedAt"`;

export async function readRuns(db: Db, reporters: readonly Reporter[]): Promise<StoredRuns[]> {
  const { rows } = await sql<StoredRuns>`
    select ${WHOLE} from ${rowsOf('runs', reporters)} asked join runs r using (urn, feed)
  `.execute(db);
  return rows;
}

export async function runsOfUrns(db: Db, urns: readonly string[]): Promise<StoredRuns[]> {
  return (await sql<StoredRuns>`select ${WHOLE} from runs r where urn = any(${urns})`.execute(db)).rows;
}

/** Like `checksChangedAfter`, for runs. */
export async function standingsChangedAfter(
  db: Db,
  time: Date,
  limit: number,
): Promise<Omit<StoredRuns, 'recent'>[]> {
  const { rows } = await sql<Omit<StoredRuns, 'recent'>>`
    select urn, feed, standing, changed_at as "changedAt"
    from runs where changed_at > ${time} order by changed_at fetch first ${sql.lit(limit)} rows with ties
  `.execute(db);
  return rows;
}

export async function saveRuns(db: Db, at: Date, histories: readonly StoredRuns[]): Promise<void> {
  const rows = histories.map(({ changedAt, ...rest }) => ({ ...rest, changed_at: changedAt }));
  await sql`
    insert into runs (urn, feed, recent, standing, changed_at, seen_at)
    select urn, feed, recent, standing, changed_at, ${at} from ${rowsOf('runs', rows)}
    on conflict (urn, feed) do update set (recent, standing, changed_at, seen_at) =
      (excluded.recent, excluded.standing, excluded.changed_at, excluded.seen_at)
  `.execute(db);
}

/** The row stays, empty, so that other servers learn of it. */
function ending(at: Date): RawBuilder<unknown> {
  return sql`update runs set recent = '[]', standing = '{}', changed_at = ${at}`;
}

export async function endRunsOf(db: Db, at: Date, reporters: readonly Reporter[]): Promise<void> {
  await sql`
    ${ending(at)} from ${rowsOf('runs', reporters)} gone where (runs.urn, runs.feed) = (gone.urn, gone.feed)
  `.execute(db);
}

/** The runs of an entity that the feed itself describes are left, since they end with that claim. */
export async function endUnseenRuns(db: Db, at: Date, feed: string, since: Date): Promise<void> {
  await sql`
    ${ending(at)} where feed = ${feed} and seen_at < ${since} and recent <> '[]' and not exists (
      select from entities e join sightings s on s.entity_id = e.id where e.urn = runs.urn and s.feed = runs.feed
    )
  `.execute(db);
}

/** The `last_run` property of each feed's last report about these entities. */
export async function reportedLastRuns(
  db: Db,
  ids: readonly number[],
): Promise<(Reporter & { run: Json })[]> {
  const { rows } = await sql<Reporter & { run: Json }>`
    select e.urn, s.feed, s.latest -> 'last_run' as run from sightings s join entities e on e.id = s.entity_id
    where s.entity_id = any(${integers(ids)}) and s.latest -> 'last_run' is not null
  `.execute(db);
  return rows;
}
