import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { type EntityFilter, matching } from '../../../core/store/entity-lists.js';
import type { Db } from '../../../db/tables.js';
import type { Course, PageRequest } from '../../../plumbing/page.js';

export interface ColumnFilter {
  /** The names of columns in lower case, and the keys of tags. */
  readonly names?: readonly string[];
  /** A part of a column's name, in lower case. */
  readonly nameContains?: string;
  readonly tags?: readonly string[];
  readonly terms?: readonly string[];
  /** Only the number of described columns is stored, so this cannot be combined with names, tags or terms. */
  readonly documented?: boolean;
  readonly entity: EntityFilter;
}

/**
 * The entities that a page of columns may come from, in the order of reading, each with how many of its columns match.
 * The cursors' own entities are included, since a page may start or end among their columns.
 */
export async function urnsWithColumn(
  db: Db,
  filter: ColumnFilter,
  { size, after, before, backward }: PageRequest,
): Promise<{ urn: string; count: number }[]> {
  let query = withColumn(db, filter).select(['urn', columnCount(filter).as('count')]);
  if (after) query = query.where('urn', '>=', String(after[0]));
  if (before) query = query.where('urn', '<=', String(before[0]));
  // Two more are listed: the cursor's own may have no column left, and another shows whether the list goes on.
  return query
    .orderBy('urn', backward ? 'desc' : 'asc')
    .limit(size + 2)
    .execute();
}

/** Whether an entity behind that of the cursor has a column that matches. */
export async function hasColumnBehind(
  db: Db,
  filter: ColumnFilter,
  { from, sign }: Course,
): Promise<boolean> {
  if (!from) return false;
  const behind = withColumn(db, filter).where('urn', sign > 0 ? '<' : '>', String(from[0]));
  return (await behind.select('urn').limit(1).execute()).length > 0;
}

function withColumn(db: Db, filter: ColumnFilter): ReturnType<typeof matching> {
  return matching(db, filter.entity)
    .where(mayHaveColumn(filter))
    .where(sql<SqlBool>`${columnCount(filter)} > 0`);
}

export async function countColumns(db: Db, filter: ColumnFilter): Promise<number> {
  const { count } = await matching(db, filter.entity)
    .select(sql<number>`coalesce(sum(${columnCount(filter)}), 0)::int`.as('count'))
    .where(mayHaveColumn(filter))
    .executeTakeFirstOrThrow();
  return count;
}

/** A cheap condition that rules out most rows before their arrays are unnested. */
function mayHaveColumn(filter: ColumnFilter): RawBuilder<SqlBool> {
  return sql`(${mayListColumn(filter)} or sliced_columns is not null)`;
}

/** How many of an entity's columns match. */
function columnCount(filter: ColumnFilter): RawBuilder<number> {
  if (filter.documented === undefined) return sql`(select count(*) from (${matchingColumns(filter)}) c)`;
  return filter.documented ? sql`documented_columns` : sql`column_count - documented_columns`;
}

/** A query with a row for each matching column of an entity, be it listed in the entity's row or in a slice. */
function matchingColumns(filter: ColumnFilter): RawBuilder<unknown> {
  return sql`
    ${listedColumns(filter)}
    union all
    select from column_slices, lateral (${listedColumns(filter)}) as listed
    where sliced_columns is not null and entity_id = entities.id and ${mayListColumn(filter)}`;
}

// The two functions below apply to a row of `entities` or of `column_slices`.

function mayListColumn({ names, nameContains, tags, terms }: ColumnFilter): RawBuilder<SqlBool> {
  return sql`${names ? sql`column_names && ${names}` : true} and ${tags ? sql`column_tags is not null` : true}
    and ${terms ? sql`column_terms is not null` : true}
    and ${nameContains ? sql`strpos(array_to_string(column_names, ''), ${nameContains}) > 0` : true}`;
}

function listedColumns({ names, nameContains, tags, terms }: ColumnFilter): RawBuilder<unknown> {
  return sql`
    select from unnest(column_names) with ordinality as c (name, position)
    where ${names ? sql`c.name = any(${names})` : true}
      and ${nameContains ? sql`strpos(c.name, ${nameContains}) > 0` : true}
      and ${terms ? sql`column_terms -> (position::int - 1) ?| ${terms}` : true}
      and ${tags ? sql`column_tags -> (position::int - 1) ?| ${tags}` : true}`;
}
