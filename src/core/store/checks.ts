import { hash } from 'node:crypto';
import { type RawBuilder, sql } from 'kysely';
import { rowsOf } from '../../db/arrays.js';
import type { Db } from '../../db/tables.js';
import { LIMITS } from '../../plumbing/limits.js';
import { textOrUndefined } from '../../plumbing/text.js';
import { propertiesOf } from '../model/claim.js';
import type { CheckDefinition, CheckResult, ReportedCheck } from '../model/health/checks.js';
import { latestTime } from '../model/health/runs.js';
import type { Merged } from '../model/merge.js';

/** Who reports on which entity. */
export interface Reporter {
  readonly urn: string;
  readonly feed: string;
}

export interface CheckKey extends Reporter {
  readonly key: string;
}

export interface StoredCheck extends CheckKey, ReportedCheck {
  readonly changedAt: Date;
}

/** Stands for the URN while a result waits for a report that tells which entity its check is on. */
export const NO_URN = '';

/** A feed's own id for a check may be too long for an entry of an index, beside a URN. */
export function checkKeyOf(id: string): string {
  return hash('sha256', id, 'base64url').slice(0, 22);
}

interface Row extends CheckKey {
  readonly definition: CheckDefinition | null;
  readonly results: CheckResult[];
  readonly ended_at: Date | null;
  readonly changed_at: Date;
}

async function read(db: Db, query: RawBuilder<Row>): Promise<StoredCheck[]> {
  const { rows } = await query.execute(db);
  return rows.map(({ urn, feed, key, definition, results, ended_at, changed_at }) => ({
    urn,
    feed,
    key,
    definition: definition ?? undefined,
    results,
    endedAt: ended_at?.toISOString(),
    changedAt: changed_at,
  }));
}

/** Reads these checks, and all those of these reporters. A check may be given twice. */
export function readChecks(
  db: Db,
  keys: readonly CheckKey[],
  whole: readonly Reporter[],
): Promise<StoredCheck[]> {
  return read(
    db,
    sql`
      select c.* from ${rowsOf('checks', keys)} asked join checks c using (urn, feed, key)
      union all select c.* from ${rowsOf('checks', whole)} asked join checks c using (urn, feed)
    `,
  );
}

export function checksOfUrns(db: Db, urns: readonly string[]): Promise<StoredCheck[]> {
  return read(db, sql`select * from checks where urn = any(${urns})`);
}

/**
 * About `limit` of the checks that changed after a time, the earliest change first, with only what health is judged by.
 * The checks of one commit are never split, so the time of the last one tells where to go on.
 */
export function checksChangedAfter(db: Db, time: Date, limit: number): Promise<StoredCheck[]> {
  return read(
    db,
    sql`
      select urn, feed, key, definition - 'description' as definition, ended_at, changed_at,
        case when results = '[]' then results else jsonb_build_array((results -> 0) - 'message') end as results
      from checks where changed_at > ${time} order by changed_at fetch first ${sql.lit(limit)} rows with ties
    `,
  );
}

/** The URNs that a feed has live checks on, by those checks' keys. */
export async function urnsOfChecks(db: Db, feed: string, keys: readonly string[]): Promise<CheckKey[]> {
  const { rows } = await sql<CheckKey>`
    select urn, feed, key from checks where feed = ${feed} and key = any(${keys}) and urn <> ${NO_URN} and ended_at is null
  `.execute(db);
  return rows;
}

export async function saveChecks(db: Db, at: Date, checks: readonly StoredCheck[]): Promise<void> {
  if (checks.length === 0) return;
  const rows = checks.map(({ endedAt, changedAt, ...rest }) => ({
    ...rest,
    ended_at: endedAt,
    changed_at: changedAt,
  }));
  await sql`
    insert into checks (urn, feed, key, definition, results, ended_at, changed_at, seen_at)
    select urn, feed, key, definition, results, ended_at, changed_at, ${at} from ${rowsOf('checks', rows)}
    on conflict (urn, feed, key) do update set (definition, results, ended_at, changed_at, seen_at) =
      (excluded.definition, excluded.results, excluded.ended_at, excluded.changed_at, excluded.seen_at)
  `.execute(db);
}

/**
 * An ended check keeps its row, without its results. That is how other servers learn of its end, and how a test that
 * its project has dropped goes on hiding the results that another tool sent of it.
 */
function ending(at: Date | RawBuilder<unknown>): RawBuilder<unknown> {
  return sql`update checks set results = '[]', ended_at = ${at}, changed_at = ${at}`;
}

export async function endChecksOf(db: Db, at: Date, reporters: readonly Reporter[]): Promise<void> {
  await sql`
    ${ending(at)} from ${rowsOf('checks', reporters)} gone
    where (checks.urn, checks.feed) = (gone.urn, gone.feed) and checks.ended_at is null
  `.execute(db);
}

/** Ends the checks that a feed has not reported since a time, and counts them. */
export async function endUnseenChecks(db: Db, at: Date, feed: string, since: Date): Promise<number> {
  const { numAffectedRows } = await sql`
    ${ending(at)} where feed = ${feed} and seen_at < ${since} and ended_at is null and urn <> ${NO_URN}
  `.execute(db);
  return Number(numAffectedRows);
}

/**
 * Keeps these reporters within the limit, in case a tool puts the date into each check's name. Those that were reported
 * longest ago are ended, and ended ones beyond the same number are forgotten.
 */
export async function trimChecks(db: Db, at: Date, reporters: readonly Reporter[]): Promise<void> {
  if (reporters.length === 0) return;
  const beyondLimit = (state: RawBuilder<unknown>): RawBuilder<unknown> => sql`
    (urn, feed, key) in (
      select old.* from ${rowsOf('checks', reporters)} grown, lateral (
        select urn, feed, key from checks where (urn, feed) = (grown.urn, grown.feed) and ${state}
        order by seen_at desc, key offset ${LIMITS.checks}
      ) old
    )`;
  await sql`
    with forgotten as (delete from checks where ${beyondLimit(sql`ended_at is not null`)})
    ${ending(at)} where ${beyondLimit(sql`ended_at is null`)}
  `.execute(db);
}

/** Like the claim of a file, the check that a file states has no feed. */
const OF_FILE = { feed: '', key: 'freshness' };

/**
 * Stores how fresh each of these pipeline tables should be. This follows from the merged entity, as its row does, so a
 * file that is set aside states nothing.
 */
export async function projectFreshness(db: Db, tables: readonly Merged[]): Promise<void> {
  if (tables.length === 0) return;
  const rows = tables.map((table) => ({ ...OF_FILE, urn: table.urn, definition: freshnessCheckOf(table) }));
  const clock = sql`(select clock from catalog)`;
  await sql`
    with wanted as (select * from ${rowsOf('checks', rows)}), ended as (
      ${ending(clock)} from wanted
      where (checks.urn, checks.feed, checks.key) = (wanted.urn, wanted.feed, wanted.key)
        and wanted.definition is null and checks.ended_at is null
    )
    insert into checks (urn, feed, key, definition, results, seen_at, changed_at)
    select urn, feed, key, definition, '[]', ${clock}, ${clock} from wanted where definition is not null
    on conflict (urn, feed, key) do update
      set definition = excluded.definition, ended_at = null, changed_at = excluded.changed_at
      where checks.definition <> excluded.definition or checks.ended_at is not null
  `.execute(db);
}

function freshnessCheckOf({ claims }: Merged): CheckDefinition | undefined {
  const freshness = claims.find(({ body }) => body.freshness)?.body.freshness;
  if (!freshness) return undefined;
  const writes = claims.map((claim) => new Date(textOrUndefined(propertiesOf(claim).last_written_at) ?? ''));
  const last = latestTime(writes.map((time) => time.toJSON() ?? undefined));
  return { name: 'freshness', freshness, byWrites: { last } };
}
