// Editing one column of a wide table must not cost as much as the whole table. So its columns are dealt into slices by
// their names, and each slice is merged and stored by itself. That gives the same columns as merging them all, since the
// merge only ever compares columns whose names are equal in lower case.
//
// Slices are stored, so dealing them differently needs a migration that asks for a rebuild.

import { crc32 } from 'node:zlib';
import { groupBy } from '../../plumbing/collections.js';
import type { Claim } from './claim.js';
import type { Column, ColumnChoice } from './merge-columns.js';

/** A table with more columns than this is wide. Stated in docs/limits.md. */
const MOST_UNSLICED = 500;
/** The number of slices doubles when they hold more columns than this on average. */
const COLUMNS_IN_SLICE = 64;

export interface ColumnSlice {
  readonly slice: number;
  readonly columns: readonly Column[];
  /** Each spelling under which one of its columns has an edit, even one that does not show. */
  readonly editedNames: readonly string[];
}

/** How many slices a table with this many columns has. It is 0 unless the table is wide. */
export function sliceCount(columns: number): number {
  return columns > MOST_UNSLICED ? 2 ** Math.ceil(Math.log2(columns / COLUMNS_IN_SLICE)) : 0;
}

export function sliceOf(name: string, count: number): number {
  return crc32(name.toLowerCase()) % count;
}

/** The name of the column that a claim is an edit of. */
export function editedColumn({ kind, body }: Claim): string | undefined {
  return kind === 'EDIT' ? body.columns?.[0]?.name : undefined;
}

/** Makes the `wanted` slices, or else all, from an entity's merged columns and the claims of all its URNs. */
export function cutSlices(
  columns: readonly Column[],
  claims: readonly Claim[],
  count: number,
  wanted: readonly number[] = Array.from({ length: count }, (_, slice) => slice),
): ColumnSlice[] {
  const names = new Set(claims.flatMap((claim) => editedColumn(claim) ?? []));
  const namesIn = groupBy(names, (name) => sliceOf(name, count));
  const columnsIn = groupBy(columns, ({ name }) => sliceOf(name, count));
  return wanted.map((slice) => ({
    slice,
    columns: columnsIn.get(slice) ?? [],
    editedNames: namesIn.get(slice)?.sort() ?? [],
  }));
}

/** Where each slice's columns are in a long list. A reported list outlasts many edits, and is gone through only once. */
const dealt = new WeakMap<object, { count: number; positions: Map<number, number[]> }>();

/** Chooses the columns of the `wanted` slices, for `mergeColumns`. */
export function inSlices(count: number, wanted: readonly number[]): ColumnChoice {
  const isWanted = new Set(wanted);
  return (list) => {
    if (list.length <= COLUMNS_IN_SLICE) return list.filter(({ name }) => isWanted.has(sliceOf(name, count)));
    let known = dealt.get(list);
    if (known?.count !== count) {
      known = { count, positions: groupBy(list.keys(), (at) => sliceOf(list[at]?.name ?? '', count)) };
      dealt.set(list, known);
    }
    const { positions } = known;
    return wanted.flatMap((slice) => positions.get(slice) ?? []).flatMap((at) => list[at] ?? []);
  };
}
