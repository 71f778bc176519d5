// The part of a projection that comes from an entity's columns. A wide table has most of it in slices, and
// model/column-slices.ts says why.

import { sql } from 'kysely';
import { anyOf, integers, rowsOf } from '../../db/arrays.js';
import type { Db } from '../../db/tables.js';
import { groupBy, uniqueBy } from '../../plumbing/collections.js';
import { giveWay } from '../../plumbing/give-way.js';
import type { SourcedText } from '../model/claim.js';
import type { ColumnSlice } from '../model/column-slices.js';
import type { Column } from '../model/merge-columns.js';
import { tagKey, termsOf } from '../model/merge-fields.js';
import type { SearchBatch } from './projection.js';

/** What `columns` lists are filtered by, as a row of `entities` or of `column_slices` has it. */
interface ColumnLists {
  readonly column_names: readonly string[];
  readonly column_tags?: readonly (readonly string[])[];
  readonly column_terms?: readonly (readonly string[])[];
}

/** What coverage adds up. Only the columns that the schema has count. */
interface ColumnCounts {
  readonly column_count: number;
  readonly documented_columns: number;
}

export interface SliceRow extends ColumnLists {
  readonly entity_id: number;
  readonly slice: number;
  readonly tags: readonly string[];
  readonly edited_names: readonly string[];
  readonly search: string;
}

export interface WideTable {
  /** The id and the URN of its main row. */
  readonly id: number;
  readonly urn: string;
  readonly columnTotal: number;
  /** Those of its URNs that were asked for. */
  readonly askedUrns: readonly string[];
}

export function listsOf(columns: readonly Column[]): ColumnLists {
  return {
    column_names: columns.map(({ name }) => name.toLowerCase()),
    column_tags: columns.some(({ tags }) => tags.length > 0)
      ? columns.map(({ tags }) => tags.map(({ text }) => tagKey(text)))
      : undefined,
    column_terms: columns.some((column) => termsOf(column).length > 0) ? columns.map(termsOf) : undefined,
  };
}

export function countsOf(columns: readonly Column[]): ColumnCounts {
  const present = columns.filter(({ inSchema }) => inSchema !== false);
  return {
    column_count: present.length,
    documented_columns: present.filter(({ descriptions }) => descriptions.length > 0).length,
  };
}

/** Each spelling of a tag that any of these columns has, sorted. */
export function tagsOn(columns: readonly Column[]): string[] {
  const tagged = columns.filter(({ tags }) => tags.length > 0);
  return [...new Set(tagged.flatMap(({ tags }) => tags.map(({ text }) => text)))].sort();
}

/** The tags in an entity's row: its own and then its columns', in one spelling each. */
export function allTags(
  own: readonly SourcedText[],
  onColumns: readonly string[],
): { tags: string[]; tag_keys: string[] | null; own_tag_count: number | null } {
  const ownTags = own.map(({ text }) => text);
  const tags = uniqueBy([...ownTags, ...onColumns], tagKey);
  if (tags.length === 0) return { tags, tag_keys: null, own_tag_count: null };
  return { tags, tag_keys: tags.map(tagKey), own_tag_count: new Set(ownTags.map(tagKey)).size };
}

export async function sliceRows(
  entityId: number,
  slices: readonly ColumnSlice[],
  search: SearchBatch,
): Promise<SliceRow[]> {
  const rows: SliceRow[] = [];
  for (const { slice, columns, editedNames } of slices) {
    if (rows.length > 0) await giveWay();
    const vector = search.vectorOfColumns(columns);
    rows.push({
      entity_id: entityId,
      slice,
      ...listsOf(columns),
      tags: tagsOn(columns),
      edited_names: editedNames,
      search: vector,
    });
  }
  return rows;
}

/** A slice that is stored as it should be is left alone, since any update enters all its words in the index again. */
export async function saveSlices(db: Db, rows: readonly SliceRow[]): Promise<void> {
  if (rows.length === 0) return;
  await sql`
    insert into column_slices as stored select * from ${rowsOf('column_slices', rows)}
    on conflict (entity_id, slice) do update
    set (column_names, column_tags, column_terms, tags, edited_names, search)
      = (excluded.column_names, excluded.column_tags, excluded.column_terms, excluded.tags, excluded.edited_names, excluded.search)
    where stored is distinct from excluded
  `.execute(db);
}

/** Deletes the slices that these entities no longer have. `rows` are all those that they do have. */
export async function deleteSlicesBeyond(
  db: Db,
  entities: readonly { readonly id: number }[],
  rows: readonly SliceRow[],
): Promise<void> {
  const entityIds = entities.map(({ id }) => id);
  const kept = groupBy(rows, (row) => row.entity_id);
  const counts = entityIds.map((id) => kept.get(id)?.length ?? 0);
  await sql`
    delete from column_slices using unnest(${integers(entityIds)}, ${integers(counts)}) as kept (id, count)
    where entity_id = kept.id and slice >= kept.count
  `.execute(db);
}

/** The wide tables that these URNs name. */
export async function wideTablesAmong(db: Db, urns: readonly string[]): Promise<WideTable[]> {
  const { rows } = await sql<WideTable>`
    select main.id, main.urn, main.sliced_columns as "columnTotal", array_agg(asked.urn) as "askedUrns"
    from entities asked join entities main on main.id = coalesce(asked.main_id, asked.id)
    where ${anyOf('asked.urn', urns)} and main.sliced_columns is not null
    group by main.id
  `.execute(db);
  return rows;
}

export async function editedNamesIn(db: Db, entityId: number, slices: readonly number[]): Promise<string[]> {
  const rows = await db
    .selectFrom('column_slices')
    .select('edited_names')
    .where('entity_id', '=', entityId)
    .where(anyOf('slice', slices))
    .execute();
  return rows.flatMap((row) => row.edited_names);
}

/** Corrects the counts in a wide table's row, after some of its columns have changed from `before` to `after`. */
export async function recount(
  db: Db,
  entityId: number,
  before: readonly Column[],
  after: readonly Column[],
): Promise<void> {
  const [was, is] = [countsOf(before), countsOf(after)];
  await sql`
    update entities set sliced_columns = sliced_columns + ${after.length - before.length},
      column_count = column_count + ${is.column_count - was.column_count},
      documented_columns = documented_columns + ${is.documented_columns - was.documented_columns}
    where id = ${entityId}
  `.execute(db);
}

/** Makes the tags in a wide table's row again, from its `own` and from those of its stored slices. */
export async function retag(db: Db, entityId: number, own: readonly SourcedText[]): Promise<void> {
  const { rows } = await sql<{ tag: string }>`
    select distinct unnest(tags) as tag from column_slices where entity_id = ${entityId}
  `.execute(db);
  const onColumns = rows.map(({ tag }) => tag).sort();
  await db.updateTable('entities').set(allTags(own, onColumns)).where('id', '=', entityId).execute();
}
