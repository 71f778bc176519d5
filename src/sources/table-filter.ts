import picomatch from 'picomatch';
import { badInput, quote } from '../plumbing/errors.js';

/** Globs such as `scratch`, `scratch.*` or `*.tmp_*`. Each is tried on a table's dotted name, and on its schemas. */
export interface Patterns {
  /** If there are any, only what they match is read. */
  readonly include?: readonly string[];
  /** These win over `include`. */
  readonly exclude?: readonly string[];
}

interface Pattern {
  readonly text: string;
  matches(name: string): boolean;
}

/** A name is no file path, so `*` also matches a slash and a leading dot, and `!` is a plain character. */
const AS_NAMES = { bash: true, dot: true, nonegate: true, windows: false };

/** Chooses the tables to read. A path is a table's schemas or namespaces, outermost first, and then its name. */
export class TableFilter {
  readonly #include: readonly Pattern[];
  readonly #exclude: readonly Pattern[];
  readonly #matched = new Set<Pattern>();

  constructor({ include = [], exclude = [] }: Patterns = {}) {
    this.#include = include.map(compile);
    this.#exclude = exclude.map(compile);
  }

  takes(path: readonly string[]): boolean {
    const isIncluded = this.#include.length === 0 || this.#match(this.#include, path);
    return !this.#match(this.#exclude, path) && isIncluded;
  }

  /** Whether everything in a schema is excluded, so that it need not even be listed. */
  skipsSchema(path: readonly string[]): boolean {
    const ofWholeSchemas = this.#exclude.filter(({ text }) => text.endsWith('.*'));
    return this.#match(this.#exclude, path) || this.#match(ofWholeSchemas, [...path, '']);
  }

  /** The patterns, in quotes, that have matched nothing so far. They are probably misspelt. */
  unmatched(): string[] {
    return [...this.#include, ...this.#exclude]
      .filter((pattern) => !this.#matched.has(pattern))
      .map(({ text }) => quote(text));
  }

  #match(patterns: readonly Pattern[], path: readonly string[]): boolean {
    const names = path.map((_, at) => path.slice(0, at + 1).join('.'));
    const matching = patterns.filter(({ matches }) => names.some((name) => matches(name)));
    for (const pattern of matching) this.#matched.add(pattern);
    return matching.length > 0;
  }
}

function compile(text: string): Pattern {
  if (!text.trim()) throw badInput('a pattern to include or exclude is empty');
  return { text, matches: picomatch(text, AS_NAMES) };
}
