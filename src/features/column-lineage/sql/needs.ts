import { uniqueBy } from '../../../plumbing/collections.js';
import { member, sameName } from './names.js';
import type { Result, Source, Value } from './trace.js';
import { passSame, sourceKey } from './value.js';

/** Collects the input columns without which a text no longer compiles. */
export class Needs {
  readonly #named = new Set<Source>();
  readonly #positional = new Set<Source>();

  get named(): Source[] {
    return listOf(this.#named);
  }

  get positional(): Source[] {
    return listOf(this.#positional);
  }

  /** Records that the text refers to this column by its name. */
  name(column: Value): Value {
    for (const source of column.passes ?? []) this.#named.add(source);
    return column;
  }

  /** Gives a column, or a field that is nested in it, and records that the text refers to that by its name. */
  field(column: Value, names: readonly string[]): Value {
    let value = column;
    for (const name of names) {
      // Of an input's own struct, only the innermost field is needed.
      if (value.members || !value.sources.some(isCopy)) this.name(value);
      // A whole row that went through a function has lost its list of fields, but still has each as a source.
      const lost = value.members ? [] : value.sources.filter((source) => !isCopy(source));
      for (const source of lost) if (sameName(source.path.at(-1) ?? '', name)) this.#named.add(source);
      value = member(value, name);
    }
    if (names.length > 0) for (const source of value.sources.filter(isCopy)) this.#named.add(source);
    return this.name(value);
  }

  /** Records that the text takes these columns by their position or their number. */
  pin({ fields, rests }: Pick<Result, 'fields' | 'rests'>): void {
    for (const source of fields.flatMap(({ passes = [] }) => passes)) this.#positional.add(source);
    for (const { from } of rests)
      if (typeof from === 'number') this.#positional.add({ input: from, path: [], kind: 'COPY' });
  }

  /**
   * Records that two results are matched by position, as the sides of a `UNION` are. A column that both pass on in the
   * same position is not needed, since dropping it removes it from both sides.
   */
  match(a: Result, b: Result): void {
    if (!areAligned(a, b)) {
      this.pin(a);
      this.pin(b);
      return;
    }
    const differs = (_: Value, at: number): boolean => !passSame(a.fields[at], b.fields[at]);
    this.pin({ fields: [...a.fields.filter(differs), ...b.fields.filter(differs)], rests: [] });
  }

  /**
   * Records that a result must keep at least this many columns, as for `ORDER BY 3`. The first `count` columns are
   * needed even if more follow, because dropping one of them would make the number mean another column, or none at all.
   */
  atLeast(count: number, { fields, rests }: Result): void {
    this.pin({ fields: fields.slice(0, count), rests: fields.length < count ? rests : [] });
  }
}

/** Whether the fields of two results are known to be in the same positions, even if both have unknown columns too. */
export function areAligned(a: Result, b: Result): boolean {
  if (a.fields.length !== b.fields.length) return false;
  if (a.rests.length + b.rests.length === 0) return true;
  const passesInputs = a.rests.every(({ from }) => typeof from === 'number');
  return passesInputs && JSON.stringify(a.rests) === JSON.stringify(b.rests);
}

function isCopy({ kind }: Source): boolean {
  return kind === 'COPY';
}

function listOf(sources: ReadonlySet<Source>): Source[] {
  const indirect = [...sources].map((source): Source => ({ ...source, kind: 'INDIRECT' }));
  return uniqueBy(indirect, sourceKey);
}
