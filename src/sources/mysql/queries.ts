// The information schema shows only what the user has rights to. Every column gets an alias, since MySQL would give its
// name in upper case.
import { groupBy } from '../../plumbing/collections.js';
import { compareText } from '../../plumbing/text.js';
import type { TableName } from '../database/names.js';
import type { WarehouseColumn } from '../database/record.js';
import { SYSTEM_SCHEMA } from './names.js';
import type { Session } from './session.js';

export interface Table extends TableName {
  readonly type: string;
  readonly comment: string;
}

export interface Details {
  readonly columns: readonly WarehouseColumn[];
  /** Set for a view. It is empty if the user may not see it. */
  readonly definition?: string;
  readonly primaryKey: readonly string[];
  readonly foreignKeys: readonly {
    readonly columns: readonly string[];
    readonly target: TableName;
    readonly targetColumns: readonly string[];
  }[];
}

export interface Routine extends TableName {
  /** Null if the user may not see it. */
  readonly body: string | null;
  readonly language: string;
}

/** Lists the tables and views of one database, or of all but the server's own. */
export async function listTables(session: Session, database: string | undefined): Promise<Table[]> {
  const tables = await session.rows<Table>(
    `select table_schema as \`schema\`, table_name as name, table_type as type, table_comment as comment
    from information_schema.tables
    where table_type not in ('SEQUENCE', 'TEMPORARY') ${database === undefined ? '' : 'and table_schema = ?'}`,
    ...(database === undefined ? [] : [database]),
  );
  return tables
    .filter(({ schema }) => database !== undefined || !SYSTEM_SCHEMA.test(schema))
    .sort((a, b) => compareText(a.schema, b.schema) || compareText(a.name, b.name));
}

export function listRoutines(session: Session): Promise<Routine[]> {
  return session.rows(`
    select routine_schema as \`schema\`, routine_name as name, routine_definition as body,
      coalesce(external_language, routine_body) as language
    from information_schema.routines`);
}

interface ColumnRow {
  readonly owner: string;
  readonly name: string;
  readonly type: string;
  readonly nullable: string;
  readonly comment: string;
}

const COLUMNS = `
  select table_name as owner, column_name as name, column_type as type, is_nullable as nullable, column_comment as comment
  from information_schema.columns where table_schema = ? order by ordinal_position`;

interface KeyRow {
  readonly owner: string;
  readonly keyName: string;
  readonly name: string;
  readonly targetSchema: string | null;
  readonly targetTable: string | null;
  readonly targetColumn: string | null;
}

/** A column's own `column_key` will not do, since it also marks a unique key as primary if a table has no other. */
const KEYS = `
  select table_name as owner, constraint_name as keyName, column_name as name, referenced_table_schema as targetSchema,
    referenced_table_name as targetTable, referenced_column_name as targetColumn
  from information_schema.key_column_usage where table_schema = ? order by constraint_name, ordinal_position`;

const VIEWS = `
  select table_name as owner, view_definition as definition from information_schema.views where table_schema = ?`;

/** Reads a whole database, and returns a function that gives the details of one of its tables. */
export async function describeDatabase(session: Session, schema: string): Promise<(table: Table) => Details> {
  const byTable = async <Row extends { owner: string }>(sql: string): Promise<Map<string, Row[]>> =>
    groupBy(await session.rows<Row>(sql, schema), ({ owner }) => owner);
  const keys = await byTable<KeyRow>(KEYS);
  const views = await byTable<{ owner: string; definition: string | null }>(VIEWS);
  const columns = await byTable<ColumnRow>(COLUMNS);
  return ({ name, type }) => {
    const own = columns.get(name) ?? [];
    return {
      columns: own.map(({ name, type, nullable, comment }) => ({
        name,
        data_type: type,
        is_nullable: nullable === 'YES',
        description: comment || undefined,
      })),
      definition: type === 'VIEW' ? (views.get(name)?.[0]?.definition ?? '') : undefined,
      // MariaDB adds a hidden column to the keys of a system-versioned table.
      ...keysIn(
        keys.get(name)?.filter((row) => row.name !== 'row_end' || own.some(({ name }) => name === row.name)),
      ),
    };
  };
}

function keysIn(rows: readonly KeyRow[] = []): Pick<Details, 'primaryKey' | 'foreignKeys'> {
  const foreign = groupBy(
    rows.filter(({ targetTable }) => targetTable !== null),
    ({ keyName }) => keyName,
  );
  return {
    primaryKey: rows.filter(({ keyName }) => keyName === 'PRIMARY').map(({ name }) => name),
    foreignKeys: [...foreign.values()].map((parts) => ({
      columns: parts.map(({ name }) => name),
      target: { schema: parts[0]?.targetSchema ?? '', name: parts[0]?.targetTable ?? '' },
      targetColumns: parts.map(({ targetColumn }) => targetColumn ?? ''),
    })),
  };
}
