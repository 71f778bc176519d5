import type { Status } from '../model/merge.js';
import { anyOf } from './arrays.js';
import type { Db } from './tables.js';

export interface EntityStamps {
  /** The revision of its last edit, or 0. */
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

export function readNodes(
  db: Db,
  ids: readonly number[],
): Promise<{ id: number; urn: string; type: string; name: string }[]> {
  return db.selectFrom('entities').select(['id', 'urn', 'type', 'name']).where(anyOf('id', ids)).execute();
}

export async function urnsWithStatus(
  db: Db,
  ids: readonly number[],
  status: Exclude<Status, 'ACTIVE'>,
): Promise<string[]> {
  if (ids.length === 0) return [];
  const rows = await db
    .selectFrom('entities')
    .select('urn')
    .where('status', '=', status)
    .where(anyOf('id', ids))
    .execute();
  return rows.map((row) => row.urn);
}

export async function editRevisions(db: Db, urns: readonly string[]): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom('entities')
    .select(['urn', 'edit_revision'])
    .where(anyOf('urn', urns))
    .execute();
  return new Map(rows.map((row) => [row.urn, row.edit_revision]));
}
