// Reads claims, edges and links as they stood at one revision.

import { type RawBuilder, type SqlBool, sql } from 'kysely';
import type { Claim } from '../../core/model/claim.js';
import type { ScopeHost } from '../../core/model/identity/hosts.js';
import type { MatchKey } from '../../core/model/identity/match-keys.js';
import type { ReportedOwner } from '../../core/model/merge.js';
import { WARRANT_PART } from '../../core/model/rights/warrant.js';
import { IS_OWNING } from '../../core/store/edges.js';
import type { InJson, StoredEntityClaims } from '../../core/store/entity-claims.js';
import { STORED_SIZE } from '../../core/store/entity-sizes.js';
import { COLUMNS as INDEX_COLUMNS, type OutgoingEdge } from '../../core/store/index-edges.js';
import { GENERATION, heldAt, type Moment, type Position } from '../../core/store/revisions.js';
import { anyOf, integers } from '../../db/arrays.js';
import type { Db } from '../../db/tables.js';
import { LIMITS } from '../../plumbing/limits.js';

/** How far history reaches, at both ends. */
export interface Reach extends Position {
  /** The oldest revision of which every version is kept, and its time. They are 0 and null until something expires. */
  readonly oldestRevision: number;
  readonly oldestAt: Date | null;
}

/** Also gives the last revision that was made by a time, if there is one. */
export async function readReach(db: Db, time: Date): Promise<{ reach: Reach; moment?: Moment }> {
  const made = db.selectFrom('revisions').where('at', '<=', time).orderBy('at', 'desc').limit(1);
  const { last, lastAt, ...reach } = await db
    .selectFrom('catalog')
    .select(['revision', GENERATION, 'expired_through as oldestRevision'])
    .select([made.select('revision').as('last'), made.select('at').as('lastAt')])
    .select(sql<Date | null>`(select at from revisions where revision = expired_through)`.as('oldestAt'))
    .executeTakeFirstOrThrow();
  return { reach, moment: last && lastAt ? { revision: last, at: lastAt } : undefined };
}

/** Ids are given out in order, so those that existed at a time are all the ids up to this one. */
export async function lastIdAt(db: Db, at: Date): Promise<number> {
  const last = db.selectFrom('entities').select('id').where('created_at', '<=', at).orderBy('id', 'desc');
  return (await last.limit(1).executeTakeFirst())?.id ?? 0;
}

const REVISIONS_AT_ONCE = 5000;
const IDS_AT_ONCE = 50_000;

/** The ids that the next revisions after this one changed, with repeats. `through` is the last revision that was read. */
export async function nextChanges(db: Db, after: number): Promise<{ ids: number[]; through?: number }> {
  const { rows } = await sql<{ revision: number; entity_ids: number[] }>`
    select revision, entity_ids from (
      select *, sum(cardinality(entity_ids)) over (order by revision) as listed from revisions
      where revision > ${after} order by revision limit ${REVISIONS_AT_ONCE}
    ) counted
    where listed - cardinality(entity_ids) < ${IDS_AT_ONCE} order by revision
  `.execute(db);
  return { ids: rows.flatMap((row) => row.entity_ids), through: rows.at(-1)?.revision };
}

/** The URNs that have been linked or unlinked since a revision, each with the main URN's id that it had then. */
export async function movedSince(db: Db, revision: number): Promise<{ id: number; mainId: number | null }[]> {
  const { rows } = await sql<{ id: number; mainId: number | null }>`
    select entity_id as id, min(main_id) filter (where ${heldAt(revision)}) as "mainId"
    from groupings where coalesce(valid_to, valid_from) > ${revision} group by entity_id
  `.execute(db);
  return rows;
}

export async function edgesAt(
  db: Db,
  revision: number,
  sourceIds: readonly number[],
): Promise<OutgoingEdge[]> {
  const { rows } = await sql<OutgoingEdge>`
    select ${INDEX_COLUMNS} from edges where ${anyOf('source_id', sourceIds)} and ${heldAt(revision)}
  `.execute(db);
  return rows;
}

function isNamedAt(revision: number): RawBuilder<SqlBool> {
  return sql`(
    select true from edges where (source_id = e.id or target_id = e.id) and ${heldAt(revision)} limit 1
  ) is not null`;
}

/** Those of these URNs that were an end of an edge. */
export async function namedAt(db: Db, revision: number, ids: readonly number[]): Promise<Set<number>> {
  if (ids.length === 0) return new Set();
  const { rows } = await sql<{ id: number }>`
    select id from unnest(${integers(ids)}) as e (id) where ${isNamedAt(revision)}
  `.execute(db);
  return new Set(rows.map(({ id }) => id));
}

/** All of a feed's claim that can decide an entity's name, type, owners and match keys. Columns and SQL never do. */
const OUTLINE = sql`case when kind <> 'FEED' then body else
  body - '{columns,sql,lineage,writersLineage,description,properties}'::text[] || jsonb_build_object('properties', (
    select coalesce(jsonb_object_agg(key, value), '{}') from jsonb_each(body->'properties')
    where jsonb_typeof(value) not in ('array', 'object') and octet_length(value::text) <= ${sql.lit(LIMITS.urnBytes)}
  ))
end`;

interface Row extends Omit<StoredEntityClaims, 'claims' | 'endedClaims' | 'reportedOwners'> {
  readonly claims: (InJson<Claim> & { readonly ended: boolean })[] | null;
  readonly owners: InJson<ReportedOwner>[] | null;
}

/**
 * The claims under these URNs as `readOwnClaims` read them at a revision, but for the values that change on every run. An `outline` is
 * much less to read: it has the feeds' claims in short, and today's stamps.
 */
export async function claimsAt(
  db: Db,
  { revision, at }: Moment,
  ids: readonly number[],
  detail: 'whole' | 'outline',
): Promise<StoredEntityClaims[]> {
  const lastChange = (versions: RawBuilder<unknown>): RawBuilder<number> => sql`(
    select max(case when valid_to <= ${revision} then valid_to else valid_from end) from ${versions}
      and valid_from <= ${revision} and valid_from is distinct from valid_to
  )`;
  const stamps = sql`
    case when edit_revision <= ${revision} then edit_revision else coalesce(
      ${lastChange(sql`claims where entity_id = e.id and kind = 'EDIT' and not starts_with(part, ${WARRANT_PART})`)}, 0
    ) end as "editRevision",
    case when updated_at <= ${at} then updated_at else coalesce((
      select at from revisions where revision = greatest(
        ${lastChange(sql`claims where entity_id = e.id`)}, ${lastChange(sql`edges where source_id = e.id`)}
      )
    ), created_at) end as "updatedAt"
  `;
  const isWhole = detail === 'whole';
  const { rows } = await sql<Row>`
    select id, urn, name as "rowName", null as "mainId", created_at as "createdAt",
      ${isWhole ? stamps : sql`edit_revision as "editRevision", updated_at as "updatedAt"`},
      (
        select json_agg(claim) from (
          select kind, feed, part, author, at, ${isWhole ? sql`body` : OUTLINE} as body, valid_to <= ${revision} as ended
          from claims where entity_id = e.id and (${heldAt(revision)} or kind = 'FEED' and valid_to = (
            -- The feeds' claims that had ended last, unless one still held.
            select max(valid_to) from claims where entity_id = e.id and kind = 'FEED' and valid_to <= ${revision}
              and (select true from claims where entity_id = e.id and kind = 'FEED' and ${heldAt(revision)} limit 1) is null
          ))
        ) claim
      ) as claims,
      (
        select json_agg(owner) from (
          select (select urn from entities where id = target_id) as "targetUrn", kind, feed, part, author, at, source
          from edges where source_id = e.id and ${IS_OWNING} and kind = 'FEED' and ${heldAt(revision)}
        ) owner
      ) as owners,
      ${isWhole ? isNamedAt(revision) : sql`true`} as named
    from entities e where ${anyOf('id', ids)}
  `.execute(db);
  return rows.map(({ claims, owners, ...row }) => {
    const dated = (claims ?? []).map((claim) => ({ ...claim, at: new Date(claim.at) }));
    return {
      ...row,
      claims: dated.filter(({ ended }) => !ended),
      endedClaims: dated.filter(({ ended }) => ended),
      reportedOwners: (owners ?? []).map((owner) => ({ ...owner, at: new Date(owner.at) })),
    };
  });
}

/** About how many characters the claims of each of these URNs had. */
export async function sizesAt(
  db: Db,
  revision: number,
  ids: readonly number[],
): Promise<Map<number, number>> {
  const { rows } = await sql<{ id: number; size: number }>`
    select entity_id as id, sum(${STORED_SIZE}) as size from claims
    where ${anyOf('entity_id', ids)} and ${heldAt(revision)} group by entity_id
  `.execute(db);
  return new Map(rows.map(({ id, size }) => [id, size]));
}

export function scopeHostsAt(db: Db, time: Date): Promise<ScopeHost[]> {
  return db
    .selectFrom('hosts')
    .select(['platform', 'scope', 'host'])
    .where(sql<SqlBool>`since <= ${time} and (until is null or until > ${time})`)
    .execute();
}

export interface IdKey extends MatchKey {
  readonly id: number;
}

/** Today's live match keys that are one of these keys, or belong to one of these URNs. */
export async function liveKeys(db: Db, keys: readonly string[], ids: readonly number[]): Promise<IdKey[]> {
  const { rows } = await sql<IdKey>`
    select entity_id as id, key, role, host, is_live as "isLive" from clues
    where (${anyOf('key', keys)} or ${anyOf('entity_id', ids)}) and is_live
  `.execute(db);
  return rows;
}
