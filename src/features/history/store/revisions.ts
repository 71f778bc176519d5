import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { type EdgeKey, FLOW_TYPES } from '../../../core/model/edge.js';
import { anyOf, integers } from '../../../db/arrays.js';
import type { Db } from '../../../db/tables.js';
import type { Revision } from '../fields.js';

/** A range of revisions, including both ends. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export interface RevisionRow extends Revision {
  readonly entityIds: readonly number[];
}

export interface RevisionFilter extends Span {
  /** Keeps only the revisions that changed one of these entities. */
  readonly ids?: readonly number[];
  /** Up to this revision, keeps only the revisions that a person made. */
  readonly editsThrough?: number;
}

/** The versions that held at some revision of a span, or at the one before it. */
export function heldAround({ from, to }: Span): RawBuilder<SqlBool> {
  return sql`(valid_from <= ${to} and (valid_to is null or valid_to >= ${from}))`;
}

/** Revisions are read until they have listed this many entities. */
const IDS_AT_ONCE = 5000;

/** Reads up to `limit` revisions, or fewer if they are large, and tells whether more may follow. */
export async function readRevisions(
  db: Db,
  { from, to, ids, editsThrough = 0 }: RevisionFilter,
  order: 'asc' | 'desc',
  limit: number,
): Promise<{ revisions: RevisionRow[]; hasMore: boolean }> {
  const inOrder = sql`order by revision ${sql.raw(order)}`;
  const { rows } = await sql<RevisionRow & { readonly matches: number }>`
    select revision, at, author, entity_ids as "entityIds", matches,
      (select at from revisions where revision = counted.revision - 1) as "previousAt"
    from (
      select *, count(*) over () as matches, sum(cardinality(entity_ids)) over (${inOrder}) as listed from (
        select * from revisions
        where revision between ${from} and ${to} and (revision > ${editsThrough} or author is not null)
          and ${ids ? sql`entity_ids && ${integers(ids)}` : sql`true`}
        ${inOrder} limit ${limit}
      ) matching
    ) counted
    where listed - cardinality(entity_ids) < ${IDS_AT_ONCE} ${inOrder}
  `.execute(db);
  const matches = rows[0]?.matches ?? 0;
  return { revisions: rows, hasMore: matches === limit || rows.length < matches };
}

/** The last revision that was made by that time, or 0. */
export async function revisionAt(db: Db, time: Date): Promise<number> {
  const last = db
    .selectFrom('revisions')
    .select('revision')
    .where('at', '<=', time)
    .orderBy('at', 'desc')
    .limit(1);
  return (await last.executeTakeFirst())?.revision ?? 0;
}

/** How many entities these revisions changed. An entity counts once for each revision that changed it. */
export async function countChanged(db: Db, { from, to }: Span): Promise<number> {
  const { count } = await db
    .selectFrom('revisions')
    .select(sql<number>`coalesce(sum(cardinality(entity_ids)), 0)`.as('count'))
    .where(sql<SqlBool>`revision between ${from} and ${to}`)
    .executeTakeFirstOrThrow();
  return count;
}

/** The edges at these entities that may carry data into them, and that held at some time in a span or just before it. */
export async function edgesDuring(db: Db, ids: readonly number[], span: Span): Promise<EdgeKey[]> {
  const { rows } = await sql<EdgeKey>`
    select distinct type, (select urn from entities where id = source_id) as "sourceUrn",
      (select urn from entities where id = target_id) as "targetUrn"
    from edges
    where (${anyOf('source_id', ids)} and type = any(${FLOW_TYPES.towardsSource})
        or ${anyOf('target_id', ids)} and type = any(${FLOW_TYPES.towardsTarget}))
      and ${heldAround(span)}
  `.execute(db);
  return rows;
}
