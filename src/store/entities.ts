import { type RawBuilder, sql } from 'kysely';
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

export interface Projection {
  readonly id: number;
  readonly merged: Merged;
  readonly editRevision: number;
  readonly updatedAt: Date;
}

const PROJECTED = sql`type, name, source, status, is_table, location, owners, tags, documented, properties,
  edit_revision, updated_at`;

export async function insertEntities(trx: Transaction, entities: readonly Projection[]): Promise<void> {
  if (entities.length === 0) return;
  await sql`
    insert into entities (id, urn, created_at, ${PROJECTED})
    select id, urn, updated_at, ${PROJECTED} from ${asRows(entities)}
  `.execute(trx);
}

export async function updateEntities(trx: Transaction, entities: readonly Projection[]): Promise<void> {
  if (entities.length === 0) return;
  await sql`
    update entities set (${PROJECTED}) = (select ${PROJECTED} from (select projected.*) as chosen)
    from ${asRows(entities)} as projected
    where entities.id = projected.id
  `.execute(trx);
}

function asRows(entities: readonly Projection[]): RawBuilder<unknown> {
  // Most rows of a batch have the same time, and formatting one is slow.
  const times = new Map(
    [...new Set(entities.map(({ updatedAt }) => updatedAt))].map((at) => [at, at.toISOString()]),
  );
  const rows = entities.map(({ id, merged, editRevision, updatedAt }) => ({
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
    edit_revision: editRevision,
    updated_at: times.get(updatedAt),
  }));
  return rowsOf('entities', rows);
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
