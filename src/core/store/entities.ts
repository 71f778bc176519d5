import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import { anyOf, integers } from '../../db/arrays.js';
import type { Db, Tables } from '../../db/tables.js';
import { groupBy } from '../../plumbing/collections.js';
import type { Status } from '../model/merge.js';

export interface EntityStamps {
  /** The revision of the entity's last edit, or 0 if it has none. */
  readonly editRevision: number;
  readonly createdAt: Date;
  readonly updatedAt: Date;
}

export async function idsOfUrns(db: Db, urns: readonly string[]): Promise<{ id: number; urn: string }[]> {
  if (urns.length === 0) return [];
  return db.selectFrom('entities').select(['id', 'urn']).where(anyOf('urn', urns)).execute();
}

export async function lastEntityId(db: Db): Promise<number> {
  const row = await db.selectFrom('entities').select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();
  return row?.id ?? 0;
}

export async function allEntityIds(db: Db): Promise<number[]> {
  return Array.from({ length: await lastEntityId(db) }, (_, at) => at + 1);
}

export interface StoredNode {
  readonly id: number;
  readonly urn: string;
  readonly type: string;
  readonly name: string;
  readonly mainId: number | null;
  /**
   * The merged owners, set where the node's edges may name others, which the index hides: those of a linked URN, and
   * those of an edit or a file that is set aside.
   */
  readonly owners: readonly string[] | null;
}

/** Reads these nodes, and every node that is linked to one of them. */
export async function readNodes(db: Db, ids: readonly number[]): Promise<StoredNode[]> {
  return ids.length > 0 ? nodesIn(withLinked(db, anyOf('id', ids))) : [];
}

/** Reads those of these nodes that are linked to one of `mainIds`, and none of those entities' other nodes. */
export async function readAliases(
  db: Db,
  ids: readonly number[],
  mainIds: readonly number[],
): Promise<StoredNode[]> {
  if (ids.length === 0 || mainIds.length === 0) return [];
  // `+ 0` keeps the planner from going through all the aliases.
  const isLinked = sql<SqlBool>`main_id + 0 = any(${integers(mainIds)})`;
  return nodesIn(db.selectFrom('entities').where(anyOf('id', ids)).where(isLinked));
}

function nodesIn(rows: SelectQueryBuilder<Tables, 'entities', object>): Promise<StoredNode[]> {
  return rows
    .select(['id', 'urn', 'type', 'name', 'main_id as mainId'])
    .select(
      sql<string[] | null>`case when main_id = id or edit_revision > 0 or is_table then owners end`.as(
        'owners',
      ),
    )
    .execute();
}

/** Maps each of these ids that is linked, and each id linked to one, to the id of its entity's main URN. */
export async function linkedIds(db: Db, ids: readonly number[]): Promise<Map<number, number>> {
  if (ids.length === 0) return new Map();
  const { rows } = await sql<{ id: number; main_id: number }>`
    select id, main_id from entities where main_id = any(${mainIdsWhere(anyOf('id', ids))})
  `.execute(db);
  return new Map(rows.map(({ id, main_id }) => [id, main_id]));
}

/**
 * Maps each of these URNs that is known, and each URN linked to one, to all the URNs of its entity, the main one first.
 */
export async function urnsOfEntities(db: Db, urns: readonly string[]): Promise<Map<string, EntityUrns>> {
  const rows = await withLinked(db, anyOf('urn', urns))
    .select(['id', 'urn', 'main_id', 'edit_revision'])
    .orderBy(sql`id = main_id`, 'desc')
    .orderBy('urn')
    .execute();
  return new Map(
    [...groupBy(rows, (row) => row.main_id ?? row.id).values()].flatMap((group) => {
      const editRevision = group.reduce((last, row) => Math.max(last, row.edit_revision), 0);
      const entity = { urns: group.map(({ urn }) => urn), editRevision };
      return entity.urns.map((urn) => [urn, entity]);
    }),
  );
}

export interface EntityUrns {
  readonly urns: readonly string[];
  /** The revision of the last edit under any of the URNs. */
  readonly editRevision: number;
}

function withLinked(db: Db, isAsked: Expression<SqlBool>): SelectQueryBuilder<Tables, 'entities', object> {
  return db
    .selectFrom('entities')
    .where(sql<SqlBool>`(${isAsked} or main_id = any(${mainIdsWhere(isAsked)}))`);
}

function mainIdsWhere(isAsked: Expression<SqlBool>): Expression<number[]> {
  return sql`array(select distinct main_id from entities where ${isAsked} and main_id is not null)`;
}

export async function urnsWithStatus(
  db: Db,
  ids: readonly number[],
  status: Exclude<Status, 'ACTIVE'>,
): Promise<string[]> {
  if (ids.length === 0) return [];
  const ofEntity = sql`case status when 'ALIAS' then (select status from entities main where main.id = entities.main_id) else status end`;
  const rows = await db
    .selectFrom('entities')
    .select('urn')
    .where('status', '<>', sql.lit('ACTIVE'))
    .where(ofEntity, '=', status)
    .where(anyOf('id', ids))
    .execute();
  return rows.map((row) => row.urn);
}

/** Sets the time of entities whose rows stay the same otherwise. */
export async function touchEntities(db: Db, at: Date, ids: readonly number[]): Promise<void> {
  if (ids.length > 0)
    await db.updateTable('entities').set({ updated_at: at }).where(anyOf('id', ids)).execute();
}

/** Sets the version of entities whose rows are not made again. */
export async function markEdited(db: Db, revision: number, urns: readonly string[]): Promise<void> {
  if (urns.length > 0)
    await db.updateTable('entities').set({ edit_revision: revision }).where(anyOf('urn', urns)).execute();
}
