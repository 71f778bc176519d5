import { type Expression, type RawBuilder, type SqlBool, sql } from 'kysely';

/** Like SQL's `in`, but the list is one parameter however long it is. */
export function anyOf(column: string, values: readonly string[] | readonly number[]): Expression<SqlBool> {
  // An empty list fits every partial index, so the planner would choose one that it takes for small, and read all of it.
  if (values.length === 0) return sql`false`;
  const isIds = (list: readonly unknown[]): list is readonly number[] => typeof list[0] === 'number';
  return sql`${sql.ref(column)} = any(${isIds(values) ? integers(values) : values})`;
}

/**
 * Sends rows as one JSON parameter, typed like the table's rows. Array parameters would have to escape JSON values
 * again.
 */
export function rowsOf(table: string, rows: readonly object[]): RawBuilder<unknown> {
  return sql`jsonb_populate_recordset(null::${sql.table(table)}, ${JSON.stringify(rows)})`;
}

/**
 * An array of integers as one parameter. Its text is made here, because the driver would quote and escape each number.
 */
export function integers(values: readonly number[]): RawBuilder<number[]> {
  return sql`${`{${values.join()}}`}::int[]`;
}
