// The record of a database's table or view. It is the one that Meteor would send, with keys and lineage added.
import { type Keys, keyProperties, REFERENCES, referencedUrns } from '../../core/model/keys.js';
import { groupBy } from '../../plumbing/collections.js';
import { compareText } from '../../plumbing/text.js';
import type { UntrackedCode } from './code.js';

export interface WarehouseColumn {
  readonly name: string;
  readonly data_type: string;
  readonly is_nullable: boolean;
  readonly length?: number;
  readonly precision?: number;
  readonly scale?: number;
  readonly description?: string;
}

/** One way in which a table depends on another. */
export interface Read {
  readonly urn: string;
  /** The columns without which it fails. */
  readonly needs?: readonly string[];
  /** Pairs of one of its own columns and the column whose values that one holds. */
  readonly copies?: readonly (readonly [own: string, source: string])[];
  /** The view's SQL names the table, so tracing that SQL finds these columns. */
  readonly isInSql?: boolean;
}

export interface Inputs {
  readonly reads: readonly Read[];
  readonly untracked: readonly UntrackedCode[];
}

export interface NamedTable {
  readonly source: string;
  readonly urn: string;
  readonly name: string;
}

export interface DescribedTable extends NamedTable {
  readonly comment?: string;
  readonly properties: object;
  readonly keys: Keys;
  readonly inputs: Inputs;
}

export function tableRecord(table: DescribedTable): object {
  const { urn, comment, properties, keys, inputs } = table;
  const { reads, untracked } = inputs;
  return {
    entity: {
      ...tableEntity(table),
      description: comment,
      properties: {
        ...properties,
        ...keyProperties(keys),
        untracked_functions: untracked.length > 0 ? functionsOf(untracked) : undefined,
      },
    },
    edges: [
      ...referencedUrns(keys).map((target) => ({ source_urn: urn, type: REFERENCES, target_urn: target })),
      ...inputEdges(urn, reads),
    ],
  };
}

/** For a table that cannot be described. It says that the table exists, and leaves whatever was stored of it before. */
export function stubRecord(table: NamedTable, reads: readonly Read[]): object {
  return { entity: tableEntity(table), edges: inputEdges(table.urn, reads) };
}

/** A table's name may be all spaces. It then gets quotes, since a blank name would make the record a stub. */
export function tableEntity({ source, urn, name }: NamedTable): NamedTable & { readonly type: 'table' } {
  return { urn, type: 'table', name: name.trim() ? name : `"${name}"`, source };
}

function inputEdges(urn: string, reads: readonly Read[]): object[] {
  return [...groupBy(reads, (read) => read.urn)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([target, ways]) => ({
      source_urn: urn,
      type: 'derived_from',
      target_urn: target,
      properties: columnsTaken(ways),
    }));
}

/** An edge lists columns only if the view's SQL does not show them all. It then lists those that the SQL shows too. */
function columnsTaken(reads: readonly Read[]): object | undefined {
  if (reads.every(({ isInSql }) => isInSql)) return undefined;
  const needs = [...new Set(reads.flatMap((read) => read.needs ?? []))].sort();
  const copies = reads.flatMap((read) => read.copies ?? []);
  return {
    needs_columns: needs.length > 0 ? needs : undefined,
    copies_columns: copies.length > 0 ? Object.fromEntries(copies) : undefined,
  };
}

/** The words of an opaque function include those of its strings, and so are left out. */
function functionsOf(untracked: readonly UntrackedCode[]): object[] {
  return [...groupBy(untracked, ({ name }) => name)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, overloads]) =>
      overloads.some(({ isOpaque }) => isOpaque)
        ? { name, is_opaque: true }
        : { name, words: [...new Set(overloads.flatMap(({ words }) => [...words]))].sort() },
    );
}
