import { type Expression, type RawBuilder, type SqlBool, sql } from 'kysely';

/** `in`, with the list as one parameter however long it is. */
export function anyOf(column: string, values: readonly (string | number)[]): Expression<SqlBool> {
  return sql`${sql.ref(column)} = any(${values})`;
}

/** Rows as one JSON parameter, typed as the table's. For rows that hold JSON, which arrays would escape. */
export function rowsOf(table: string, rows: readonly object[]): RawBuilder<unknown> {
  return sql`jsonb_populate_recordset(null::${sql.table(table)}, ${JSON.stringify(rows)})`;
}
