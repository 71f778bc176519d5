// The statements that find what other programs have written to `table_metadata`. They need no trigger on RAT's table
// and no session, and do not trust `updated_at`: a row's `xmin` changes with every write, whoever makes it.
import { type SqlBool, sql } from 'kysely';
import { TABLE_PART } from '../../core/model/fields.js';
import { type TableName, tableOfUrn } from '../../core/model/table-name.js';
import { GENERATION, type Position } from '../../core/store/revisions.js';
import { anyOf, integers } from '../../db/arrays.js';
import type { Db } from '../../db/tables.js';
import type { EditClaim } from '../table-rows.js';

export interface Mark extends Position {
  /** It stays the same for as long as nothing at all is committed on the database's server. */
  readonly snapshot: string;
}

export function readMark(db: Db): Promise<Mark> {
  return db
    .selectFrom('catalog')
    .select([GENERATION, 'revision', sql<string>`pg_current_snapshot()::text`.as('snapshot')])
    .executeTakeFirstOrThrow();
}

/** Rows are compared in 1,024 buckets, so that only the neighbours of a changed row leave the database. */
const BUCKET = sql`hashtext(name) & 1023`;

/** A digest of the rows' versions in each bucket that has rows. */
export async function bucketDigests(db: Db): Promise<Map<number, string>> {
  const { rows } = await sql<{ bucket: number; digest: string }>`
    select ${BUCKET} as bucket, sum(hashtext(xmin::text))::text as digest from table_metadata group by 1`.execute(
    db,
  );
  return new Map(rows.map(({ bucket, digest }) => [bucket, digest]));
}

export interface RowVersion extends TableName {
  readonly bucket: number;
  readonly version: string;
}

export async function rowVersions(db: Db, buckets: readonly number[]): Promise<RowVersion[]> {
  const { rows } = await sql<RowVersion>`
    select namespace, layer, name, ${BUCKET} as bucket, xmin::text as version
    from table_metadata where ${BUCKET} = any(${integers(buckets)})`.execute(db);
  return rows;
}

/** The tables whose edits say that they have a row, but that have none. With `since`, only those changed after it. */
export async function tablesThatLostRows(db: Db, since?: number): Promise<TableName[]> {
  const isChanged =
    since === undefined
      ? sql`true`
      : sql`entities.id in (select unnest(entity_ids) from revisions where revision > ${since})`;
  const { rows } = await sql<{ urn: string }>`
    select urn from entities join claims on entity_id = entities.id
    where is_table and ${isChanged} and kind = 'EDIT' and feed = '' and part = ${TABLE_PART} and valid_to is null
      and not exists (
        select from table_metadata as stored
        where stored.namespace = split_part(urn, ':', 3)
          and stored.layer = split_part(split_part(urn, ':', 5), '.', 1)
          and stored.name = split_part(urn, '.', 2)
      )`.execute(db);
  return rows.flatMap(({ urn }) => tableOfUrn(urn) ?? []);
}

/** The tables with edits that may be set aside, or were. With `since`, only those whose entity changed after it. */
export async function tablesEditedByEditors(db: Db, since?: number): Promise<string[]> {
  const isChanged =
    since === undefined
      ? sql`true`
      : sql`coalesce(main_id, id) in (
          select coalesce(main_id, id) from entities
          where id in (select unnest(entity_ids) from revisions where revision > ${since})
        )`;
  const { rows } = await sql<{ urn: string }>`
    select urn from entities
    where is_table and ${isChanged} and exists (
      select from claims
      where entity_id = entities.id and kind = 'EDIT' and valid_to is null and body ?| array['warrant', 'withheld']
    )`.execute(db);
  return rows.map(({ urn }) => urn);
}

/** The present edits of these entities. They are not read through the cache, which may lag behind another server. */
export async function readEdits(db: Db, urns: readonly string[]): Promise<Map<string, EditClaim[]>> {
  const rows = await db
    .selectFrom('entities')
    .innerJoin('claims', 'claims.entity_id', 'entities.id')
    .select(['entities.urn', 'claims.kind', 'claims.part', 'claims.body'])
    .where(anyOf('entities.urn', urns))
    .where(sql<SqlBool>`claims.kind = 'EDIT' and claims.valid_to is null`)
    .execute();
  const edits = new Map(urns.map((urn): [string, EditClaim[]] => [urn, []]));
  for (const row of rows) edits.get(row.urn)?.push(row);
  return edits;
}

/** Whether `table_metadata` exists, and which of these migrations RAT has recorded. */
export async function readLedger(
  db: Db,
  migrations: readonly string[],
): Promise<{ hasTable: boolean; done: string[] }> {
  const { hasTable, hasLedger } = await db
    .selectNoFrom([
      sql<boolean>`to_regclass('table_metadata') is not null`.as('hasTable'),
      // Many tools call their ledger `schema_migrations`, so only its rows show that it is RAT's.
      sql<boolean>`exists (
        select from pg_attribute where attrelid = to_regclass('schema_migrations') and attname = 'version'
          and has_column_privilege(attrelid, attnum, 'select')
      )`.as('hasLedger'),
    ])
    .executeTakeFirstOrThrow();
  if (!hasLedger) return { hasTable, done: [] };
  const { rows } = await sql<{ version: string }>`
    select version::text from schema_migrations where version::text = any(${migrations})`.execute(db);
  return { hasTable, done: rows.map(({ version }) => version) };
}
