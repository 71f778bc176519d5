import { uniqueBy } from '../collections.js';
import { LIMITS } from '../limits.js';
import type { Column } from '../merge-columns.js';
import { spellingsOf } from './words.js';

/** Words that must follow one another. */
export interface Phrase {
  readonly words: readonly string[];
  /** The last may be only the start of a word. */
  readonly isOpen: boolean;
}

/** One thing that was typed, such as `orders` or `refund_amount`. */
export interface Term {
  readonly typed: readonly Phrase[];
  /** What else may have been meant. These rank lower. */
  readonly guesses: readonly Phrase[];
}

export interface Query {
  readonly text: string;
  /** A hit has every one of them. */
  readonly terms: readonly Term[];
}

/** `_` and `-` join words into one term. Other marks part them, so `shop.orders` finds `orders` in `shop`. */
export function parseQuery(input: string): Query {
  const text = input.trim();
  const pieces = text
    .slice(0, LIMITS.searchCharacters)
    .replace(/^urn:/, '')
    .split(/(?![_-])[\s\p{P}\p{Sm}\p{Sc}^`]/u);
  return { text, terms: toTerms(pieces.map(spellingsOf)) };
}

/** The same words, each anywhere in an entity. */
export function loosened({ text, terms }: Query): Query {
  return { text, terms: toTerms(terms.flatMap(wordsOf).map((word) => [[word]])) };
}

export function wordsOf({ typed }: Term): readonly string[] {
  return typed[0]?.words ?? [];
}

function toTerms(pieces: readonly (readonly string[][])[]): Term[] {
  const spelt = pieces.filter((spellings) => spellings.length > 0);
  return uniqueBy(spelt, String)
    .slice(0, LIMITS.searchTerms)
    .map((spellings) => ({
      typed: spellings.map((words) => ({ words, isOpen: true })),
      guesses: spellings.flatMap(singular),
    }));
}

function singular(words: readonly string[]): Phrase[] {
  const last = words.at(-1) ?? '';
  if (!/^[a-z]{2,}[a-rt-z]s$/.test(last)) return [];
  const stem = last.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|s$/, '');
  return [{ words: words.with(-1, stem), isOpen: false }];
}

/** The names of the columns whose name, tags and description have the most of a query's terms. */
export function matchedColumns({ terms }: Query, columns: readonly Column[]): string[] {
  const counts = columns.map(({ name, tags, descriptions }) => {
    const texts = [name, ...[...tags, ...descriptions.slice(0, 1)].map(({ text }) => text)];
    const spellings = texts.flatMap(spellingsOf);
    const isThere = (phrase: Phrase): boolean => spellings.some((words) => contains(words, phrase));
    return terms.filter(({ typed, guesses }) => [...typed, ...guesses].some(isThere)).length;
  });
  const most = counts.reduce((a, b) => Math.max(a, b), 1);
  return columns.filter((_, at) => counts[at] === most).map(({ name }) => name);
}

function contains(text: readonly string[], { words, isOpen }: Phrase): boolean {
  return text.some((_, start) =>
    words.every((word, at) =>
      isOpen && at === words.length - 1 ? text[start + at]?.startsWith(word) : text[start + at] === word,
    ),
  );
}
