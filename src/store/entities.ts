import { sql } from 'kysely';
import type { JsonObject } from '../model/json.js';
import type { Merged, Status } from '../model/merge.js';
import { anyOf, rowsOf } from './arrays.js';
import type { Db, Transaction } from './tables.js';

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

export function readNodes(
  db: Db,
  ids: readonly number[],
): Promise<{ id: number; urn: string; type: string }[]> {
  return db.selectFrom('entities').select(['id', 'urn', 'type']).where(anyOf('id', ids)).execute();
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

export async function saveEntities(
  trx: Transaction,
  entities: readonly (EntityStamps & { readonly id: number; readonly merged: Merged })[],
): Promise<void> {
  const rows = entities.map(({ id, merged, ...stamps }) => ({
    id,
    urn: merged.urn,
    type: merged.type,
    name: merged.name,
    source: merged.source,
    status: merged.status,
    is_table: merged.table !== undefined,
    location: merged.location,
    owners: merged.owners.urns,
    tags: merged.tags.map((tag) => tag.text),
    documented: merged.descriptions.length > 0,
    properties: unlessInClaim(merged),
    edit_revision: stamps.editRevision,
    created_at: stamps.createdAt,
    updated_at: stamps.updatedAt,
  }));
  await sql`
    insert into entities select * from ${rowsOf('entities', rows)}
    on conflict (id) do update set
      type = excluded.type, name = excluded.name, source = excluded.source, status = excluded.status,
      is_table = excluded.is_table, location = excluded.location, owners = excluded.owners,
      tags = excluded.tags, documented = excluded.documented, properties = excluded.properties,
      edit_revision = excluded.edit_revision, updated_at = excluded.updated_at
  `.execute(trx);
}

/** Most entities have one live claim with these very properties, and a copy would double the database. */
function unlessInClaim({ status, claims, properties }: Merged): JsonObject | null {
  return status === 'ACTIVE' && claims.some((claim) => claim.body.properties === properties)
    ? null
    : properties;
}

export async function editRevisions(db: Db, urns: readonly string[]): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom('entities')
    .select(['urn', 'edit_revision'])
    .where(anyOf('urn', urns))
    .execute();
  return new Map(rows.map((row) => [row.urn, row.edit_revision]));
}
