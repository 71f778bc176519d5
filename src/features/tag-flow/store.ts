import { type Expression, type SqlBool, sql } from 'kysely';
import { type EdgeKey, FLOW_TYPES, type Flow } from '../../core/model/edge.js';
import { isMerged } from '../../core/store/entity-claims.js';
import { anyOf } from '../../db/arrays.js';
import type { Db } from '../../db/tables.js';
import { asInJson } from './marks.js';

/**
 * The ids of the URNs, among `ids` if given, that have one of these tags or whose claims have its text. For a removed
 * entity, those are the last claims that it had.
 */
export async function idsMentioning(
  db: Db,
  tags: readonly string[],
  ids?: readonly number[],
): Promise<number[]> {
  const among = (column: string): Expression<SqlBool> => (ids ? anyOf(column, ids) : sql`true`);
  const patterns = tags.map((tag) => `%${asInJson(tag).replace(/[\\%_]/g, '\\$&')}%`);
  const hasText = sql`lower(body::text) like any(${patterns})`;
  const { rows } = await sql<{ id: number }>`
    with removed as materialized (select id from entities where ${among('id')} and status = 'REMOVED')
    select id from entities where ${among('id')} and tag_keys && ${tags}
    union
    select entity_id from claims where ${among('entity_id')} and valid_to is null and ${hasText}
    union
    select id from (
      select id from removed union all select id from entities where main_id = any(array(select id from removed))
    ) e where (select true from claims where ${isMerged(sql`entity_id = e.id`)} and ${hasText} limit 1)
  `.execute(db);
  return rows.map(({ id }) => id);
}

const NEVER = sql.lit(Number.MAX_SAFE_INTEGER);

/**
 * The flow edges on one side of these URNs that ended because their feed dropped the entity whose record had them. An
 * edge that a later record merely left out is not among them. A `consumed_by` edge may be from the other side.
 */
export async function edgesOfDroppedRecords(
  db: Db,
  ids: readonly number[],
  flow: Flow,
  asOf?: Date,
): Promise<EdgeKey[]> {
  if (ids.length === 0) return [];
  const { towardsSource, towardsTarget } = FLOW_TYPES;
  const [outgoing, incoming] =
    flow === 'UPSTREAM' ? [towardsSource, towardsTarget] : [towardsTarget, towardsSource];
  const revision = asOf
    ? sql`(select revision from revisions where at <= ${asOf} order by at desc limit 1)`
    : NEVER;
  // `+ 0` keeps the planner from the index of all ended edges.
  // A claim that ends in the revision that it begins in came after its entity was dropped, and has no edges.
  const { rows } = await sql<EdgeKey>`
    with ended as materialized (
      select subject_id, feed, source_id, type, target_id, valid_to from edges
      where (${anyOf('source_id', ids)} and ${anyOf('type', outgoing)}
          or ${anyOf('target_id', ids)} and ${anyOf('type', incoming)})
        and kind = 'FEED' and valid_to + 0 <= ${revision}
    ), records as materialized (
      select subject_id, feed, (
        select max(coalesce(valid_to, ${NEVER})) from claims
        where entity_id = carriers.subject_id and kind = 'FEED' and feed = carriers.feed
          and valid_from <= ${revision} and valid_from is distinct from valid_to
      ) as dropped_at
      from (select distinct subject_id, feed from ended) carriers
    )
    select (select urn from entities where id = source_id) as "sourceUrn", type,
      (select urn from entities where id = target_id) as "targetUrn"
    from ended join records using (subject_id, feed) where valid_to >= dropped_at
  `.execute(db);
  return rows;
}
