import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { type EntityFilter, matching } from './entity-lists.js';
import type { Db } from './tables.js';

export interface ColumnFilter {
  /** In lower case. */
  readonly names?: readonly string[];
  readonly tags?: readonly string[];
  readonly entity: EntityFilter;
}

/** In order, the first URNs from one on that have a column that matches. */
export async function urnsWithColumn(
  db: Db,
  filter: ColumnFilter,
  from: string,
  limit: number,
): Promise<string[]> {
  const rows = await matching(db, filter.entity)
    .select('urn')
    .where(mayHaveColumn(filter))
    .where(sql<SqlBool>`exists (${matchingColumns(filter)})`)
    .where('urn', '>=', from)
    .orderBy('urn')
    .limit(limit)
    .execute();
  return rows.map(({ urn }) => urn);
}

export async function countColumns(db: Db, filter: ColumnFilter): Promise<number> {
  const { count } = await matching(db, filter.entity)
    .select(
      sql<number>`coalesce(sum((select count(*) from (${matchingColumns(filter)}) c)), 0)::int`.as('count'),
    )
    .where(mayHaveColumn(filter))
    .executeTakeFirstOrThrow();
  return count;
}

/** Rules out most rows without taking their arrays apart. */
function mayHaveColumn({ names, tags }: ColumnFilter): RawBuilder<SqlBool> {
  return sql`${names ? sql`column_names && ${names}` : true} and ${tags ? sql`column_tags is not null` : true}`;
}

function matchingColumns({ names, tags }: ColumnFilter): RawBuilder<unknown> {
  return sql`
    select from unnest(column_names) with ordinality as c (name, position)
    where ${names ? sql`c.name = any(${names})` : true}
      and ${tags ? sql`column_tags -> (position::int - 1) ?| ${tags}` : true}`;
}
