import { type SqlBool, sql } from 'kysely';
import { type TableName, tableUrn } from '../model/table-name.js';
import type { TableRow } from '../model/table-row.js';
import { rowsOf } from './arrays.js';
import type { Db, Transaction } from './tables.js';

export interface StoredTableRow extends TableName, TableRow {
  readonly id: string;
  readonly createdAt: Date;
  readonly updatedAt: Date;
}

/** The rows of those of these tables that have one, by URN. */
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
  `.execute(trx);
}
