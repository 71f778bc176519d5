import type { ColumnFlowKind } from '../../../core/model/claim.js';
import { uniqueBy } from '../../../plumbing/collections.js';
import type { Field, Result, Source, Value } from './trace.js';

export const CONSTANT: Value = { sources: [], certain: true };
export const UNCERTAIN: Value = { sources: [], certain: false };

export const EMPTY: Result = { fields: [], rests: [], rows: CONSTANT };
/** A table about which nothing is known. */
export const OPAQUE: Result = { fields: [], rests: [{ from: UNCERTAIN, without: [] }], rows: UNCERTAIN };

/**
 * A column of a table that is not among the inputs. Its sources are unknown, but it is not an input's column. It has
 * the same members as `UNCERTAIN`, and is told from that by identity.
 */
export const FOREIGN: Value = { sources: [], certain: false };

export function copyOf(input: number, column: string): Value {
  const sources = [{ input, path: [column], kind: 'COPY' } as const];
  return { sources, certain: true, passes: sources };
}

/** A value that may be any one of these, and so has the sources of them all. */
export function either(values: readonly Value[]): Value {
  const sources = values.flatMap((value) => value.sources);
  return {
    sources: sources.length > 1 ? uniqueBy(sources, sourceKey) : sources,
    certain: values.every(({ certain }) => certain),
  };
}

export function computed(values: readonly Value[]): Value {
  return weakened(values, 'COMPUTED');
}

export function indirect(values: readonly Value[]): Value {
  return weakened(values, 'INDIRECT');
}

/** A column that the query defines itself. Unlike a column from a `*`, it cannot vanish, so it has no `passes`. */
export function fieldOf(name: string, { sources, certain, members, element }: Value): Field {
  return { name, sources, certain, members, element };
}

/** A column that is any one of these, and that a `*` may still be passing on. */
export function mergedField(name: string, values: readonly Value[]): Field {
  const passes = values.flatMap((value) => value.passes ?? []);
  return { name, ...either(values), passes: uniqueBy(passes, sourceKey) };
}

/** Whether a `*` passes the same input columns into both, so that dropping one of those removes both. */
export function passSame(a: Value | undefined, b: Value | undefined): boolean {
  return (a?.passes ?? []).map(sourceKey).join() === (b?.passes ?? []).map(sourceKey).join();
}

/** A whole row as one value. */
export function rowOf(result: Result): Value {
  return { ...computed([everyColumn(result)]), members: { ...result, rows: CONSTANT } };
}

/** The same value, where `by` decides which row or element it is taken from. */
export function pickedBy(value: Value, by: Value): Value {
  const { members } = value;
  const fields = members?.fields.map((field) => ({ ...field, ...pickedBy(field, by) })) ?? [];
  return { ...either([value, indirect([by])]), members: members && { ...members, fields } };
}

/** The same result, but one that may lack sources and rows. */
export function doubted({ fields, rests, rows }: Result): Result {
  const doubt = (value: Value): Value => either([value, UNCERTAIN]);
  return {
    fields: fields.map((field) => ({ ...field, ...doubt(field), members: undefined })),
    rests,
    rows: doubt(rows),
  };
}

/** Everything that any of a result's columns depends on. */
export function everyColumn({ fields, rests }: Result): Value {
  return either([...fields, ...rests.map(({ from }) => (typeof from === 'number' ? UNCERTAIN : from))]);
}

function weakened(values: readonly Value[], kind: ColumnFlowKind): Value {
  const weaken = (source: Source): Source => (source.kind === 'INDIRECT' ? source : { ...source, kind });
  return either(values.map(({ sources, certain }) => ({ sources: sources.map(weaken), certain })));
}

export function sourceKey({ input, kind, path }: Source): string {
  return `${input} ${kind} ${path.join('\0')}`;
}
