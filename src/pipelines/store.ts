import { type SqlBool, sql } from 'kysely';
import { type TableName, tableLabel, tableUrn } from '../core/model/table-name.js';
import type { StoredTableRow, TableRow } from '../core/pipeline-tables.js';
import { anyOf, rowsOf } from '../db/arrays.js';
import type { Db, Transaction } from '../db/tables.js';
import { badInput, codeOf, messageOf, quote, type Refusal } from '../plumbing/errors.js';

export interface FolderCopy {
  readonly urn: string;
  /**
   * Each file's stamp, by name. A file that could not be fetched has none, so the next scan tries it again.
   */
  readonly stamps: Readonly<Record<string, string>>;
  readonly metaName: string | null;
  readonly metaEtag: string | null;
  readonly metaContent: string | null;
  readonly problems: readonly string[];
}

export interface FolderState extends Pick<FolderCopy, 'urn' | 'stamps' | 'problems'> {
  /** Changes with every write, so it shows whether the copy has been replaced. */
  readonly storedAt: Date;
  /** Whether the copy came from a backup and has not been seen in the tree since. */
  readonly restored: boolean;
}

/** The state of these folders, or of all folders, by URN. */
export async function folderStates(db: Db, urns?: readonly string[]): Promise<Map<string, FolderState>> {
  const all = db
    .selectFrom('pipeline_folders')
    .select(['urn', 'stamps', 'problems', 'restored', 'stored_at as storedAt']);
  const rows = await (urns ? all.where(anyOf('urn', urns)) : all).execute();
  return new Map(rows.map((row) => [row.urn, row]));
}

export async function folderCopies(db: Db, urns: readonly string[]): Promise<Map<string, FolderCopy>> {
  const rows = await db
    .selectFrom('pipeline_folders')
    .select(['urn', 'stamps', 'problems'])
    .select(['meta_name as metaName', 'meta_etag as metaEtag', 'meta_content as metaContent'])
    .where(anyOf('urn', urns))
    .execute();
  return new Map(rows.map((row) => [row.urn, row]));
}

export async function bytesOfFiles(db: Db, urns: readonly string[]): Promise<number> {
  const { bytes } = await db
    .selectFrom('pipeline_folders')
    .select(sql<number>`coalesce(sum(octet_length(meta_content)), 0)::float8`.as('bytes'))
    .where(anyOf('urn', urns))
    .executeTakeFirstOrThrow();
  return bytes;
}

export async function urnsWithFile(db: Db, urns: readonly string[]): Promise<Set<string>> {
  const rows = await db
    .selectFrom('pipeline_folders')
    .select('urn')
    .where(anyOf('urn', urns))
    .where('meta_etag', 'is not', null)
    .execute();
  return new Set(rows.map(({ urn }) => urn));
}

export async function folderProblems(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('pipeline_folders')
    .select('problems')
    .where(sql<boolean>`problems <> '[]'`)
    .orderBy('urn')
    .execute();
  return rows.flatMap((row) => row.problems);
}

export async function saveFolders(trx: Transaction, at: Date, copies: readonly FolderCopy[]): Promise<void> {
  if (copies.length === 0) return;
  const rows = copies.map(({ metaName, metaEtag, metaContent, ...copy }) => {
    return {
      ...copy,
      meta_name: metaName,
      meta_etag: metaEtag,
      meta_content: metaContent,
      stored_at: at,
      restored: false,
    };
  });
  await sql`
    insert into pipeline_folders select * from ${rowsOf('pipeline_folders', rows)}
    on conflict (urn) do update set
      stamps = excluded.stamps, problems = excluded.problems, stored_at = excluded.stored_at, restored = false,
      meta_name = excluded.meta_name, meta_etag = excluded.meta_etag,
      -- A file that could not be fetched keeps its last text.
      meta_content = case when excluded.meta_name is not null and excluded.meta_etag is null
        then pipeline_folders.meta_content else excluded.meta_content end
  `.execute(trx);
}

/**
 * Marks every folder as restored, since the tree may not be the one that was backed up. The next scan fetches
 * each folder again, and keeps the tables whose folders are missing.
 */
export async function markRestored(trx: Transaction, at: Date): Promise<void> {
  await trx.updateTable('pipeline_folders').set({ restored: true, stored_at: at }).execute();
}

export async function deleteFolders(trx: Transaction, urns: readonly string[]): Promise<void> {
  if (urns.length > 0) await trx.deleteFrom('pipeline_folders').where(anyOf('urn', urns)).execute();
}

/**
 * The tree that the stored folders came from. Null while no folders are stored, when any tree is accepted.
 */
export async function treeLocation(db: Db): Promise<string | null> {
  const row = await db
    .selectFrom('catalog')
    .select('tree_location')
    .where(({ exists, selectFrom }) => exists(selectFrom('pipeline_folders').select('urn')))
    .executeTakeFirst();
  return row?.tree_location ?? null;
}

export async function setTreeLocation(db: Db, location: string): Promise<void> {
  await db.updateTable('catalog').set({ tree_location: location }).execute();
}

/** The `table_metadata` rows of these tables, by URN. A table with no row is left out. */
export async function readTableRows(
  db: Db,
  tables: readonly TableName[],
  { lock = false }: { lock?: boolean } = {},
): Promise<Map<string, StoredTableRow>> {
  if (tables.length === 0) return new Map();
  const rows = await db
    .selectFrom('table_metadata')
    .select(['id', 'namespace', 'layer', 'name', 'description', 'owner'])
    .select([
      'column_descriptions as columnDescriptions',
      'created_at as createdAt',
      'updated_at as updatedAt',
    ])
    .where(
      sql<SqlBool>`(namespace, layer, name) in (select * from unnest(
        ${tables.map((table) => table.namespace)}::text[],
        ${tables.map((table) => table.layer)}::text[],
        ${tables.map((table) => table.name)}::text[]
      ))`,
    )
    .$if(lock, (query) => query.forUpdate())
    .execute();
  return new Map(rows.map((row) => [tableUrn(row), row]));
}

/**
 * A row's `xmin` names the transaction that last wrote it. If a table's rows in `table_metadata` and in `entities` have
 * the same, one of our commits made them agree, and nobody has written either since. A restore also writes both, as it
 * found them, and is told from a commit by having written the oldest revision too.
 */
export async function wideUrnsInStep(
  db: Db,
  tables: readonly TableName[],
  { lock = false }: { lock?: boolean } = {},
): Promise<Set<string>> {
  if (tables.length === 0) return new Set();
  const { rows } = await sql<{ urn: string }>`
    select e.urn from entities e
    join table_metadata stored on (stored.namespace, stored.layer, stored.name) = (e.location[1], e.location[2], e.name)
    where ${anyOf('e.urn', tables.map(tableUrn))} and e.sliced_columns is not null and stored.xmin = e.xmin
      and not stored.xmin = (select xmin from revisions order by revision limit 1)
    ${lock ? sql`for update of stored` : sql``}
  `.execute(db);
  return new Set(rows.map(({ urn }) => urn));
}

export function allTableNames(db: Db): Promise<TableName[]> {
  return db.selectFrom('table_metadata').select(['namespace', 'layer', 'name']).execute();
}

export async function saveTableRows(
  trx: Transaction,
  at: Date,
  tables: readonly (TableName & TableRow)[],
): Promise<void> {
  if (tables.length === 0) return;
  const rows = tables.map(({ columnDescriptions, ...row }) => ({
    ...row,
    column_descriptions: columnDescriptions,
  }));
  await sql`
    insert into table_metadata (namespace, layer, name, description, owner, column_descriptions, created_at, updated_at)
    select namespace, layer, name, description, owner, column_descriptions, ${at}, ${at}
    from ${rowsOf('table_metadata', rows)}
    on conflict (namespace, layer, name) do update set
      description = excluded.description, owner = excluded.owner,
      column_descriptions = excluded.column_descriptions, updated_at = excluded.updated_at
  `
    .execute(trx)
    .catch((error) => {
      throw codeOf(error) === VALUE_TOO_LONG ? tooLong(tables, error) : error;
    });
}

/** Sets some of the column descriptions in a table's row, and leaves the others. A null drops one. */
export async function patchTableRow(
  trx: Transaction,
  at: Date,
  table: TableName,
  descriptions: Readonly<Record<string, string | null>>,
): Promise<void> {
  await sql`
    update table_metadata stored
    set column_descriptions = jsonb_strip_nulls(stored.column_descriptions || patch.column_descriptions), updated_at = ${at}
    from ${rowsOf('table_metadata', [{ column_descriptions: descriptions }])} as patch
    where (stored.namespace, stored.layer, stored.name) = (${table.namespace}, ${table.layer}, ${table.name})
  `.execute(trx);
}

const VALUE_TOO_LONG = '22001';
/** The widths of the columns where RAT has created the table. Our own table has no such limits. */
const RAT_WIDTHS = [
  ['namespace', 63],
  ['layer', 10],
  ['name', 255],
  ['owner', 255],
] as const;

/** PostgreSQL's own message names neither the column nor the row. */
function tooLong(tables: readonly (TableName & TableRow)[], error: unknown): Refusal {
  for (const table of tables) {
    for (const [column, width] of RAT_WIDTHS) {
      const value = table[column] ?? '';
      if ([...value].length <= width) continue;
      return badInput(
        `${tableLabel(table)}: the ${column} ${quote(value)} is too long for RAT's table_metadata, which holds ${width} characters`,
      );
    }
  }
  return badInput(`table_metadata cannot hold this edit: ${messageOf(error)}`);
}

export async function linkedTableUrns(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('entities')
    .select('urn')
    .where(sql<SqlBool>`is_table and main_id is not null`)
    .execute();
  return rows.map(({ urn }) => urn);
}
