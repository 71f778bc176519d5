// People join and split words freely (`orderitems`, `order_items`, `sales2024`) and make typos. This file
// guesses the spellings that they may have meant.
import { type Phrase, type Reading, type Term, wordsOf } from './query.js';
import { isSpellable, SHORTEST_KNOWN } from './words.js';

const MOST_PARTS = 4;
const MOST_SPLITS = 12;
const NUMBER = /^\d+$/;

/** The substrings of a query's words that could be words themselves. */
export function possibleParts(terms: Reading): string[] {
  const substrings = terms.flatMap((term) => {
    const letters = [...splittable(term)];
    return letters.flatMap((_, from) => letters.map((_, to) => letters.slice(from, to).join('')));
  });
  return [...new Set(substrings)].filter((substring) => isSpellable(substring, SHORTEST_KNOWN));
}

/**
 * Adds guesses that split each word into several. `known` holds the `possibleParts` that are indexed words.
 */
export function withSplitWords(terms: Reading, known: ReadonlySet<string>): Reading {
  const unknown = (words: readonly string[]): number => words.filter((word) => !known.has(word)).length;
  return terms.map((term) => {
    const splits = splitsOf([...splittable(term)], known, MOST_PARTS)
      .sort((a, b) => unknown(a) - unknown(b) || a.length - b.length)
      .slice(0, MOST_SPLITS)
      .map((words): Phrase => ({ words, isPrefix: true }));
    return { ...term, guesses: [...term.guesses, ...splits] };
  });
}

/**
 * For a term that is a number, a regular expression for words in which it follows letters, as in `sales2024`.
 */
export function numberPattern(term: Term): string | undefined {
  const [word = '', ...others] = wordsOf(term);
  return others.length === 0 && NUMBER.test(word) ? `^[^0-9]+${word}` : undefined;
}

/**
 * An SQL `like` pattern for the run-together words that have this one inside, as `boatpermit` has `permit`. A few
 * letters must come before it, or `count` would find `account`. A longer word is less often inside another by chance.
 */
export function insidePattern(word: string): string | undefined {
  if (!isSpellable(word, SHORTEST_FORGIVEN)) return undefined;
  return `${word.length >= SHORTEST_PREFIX ? '__' : '___'}%${word}%`;
}

function splittable(term: Term): string {
  const word = wordsOf(term).join('');
  return /^(?!\d+$)[\p{L}\p{M}\d]{4,40}$/u.test(word) && wordsOf(term).length === 1 ? word : '';
}

/**
 * The ways to split a word. The last part may be unfinished, so only the earlier parts must be known words.
 */
function splitsOf(letters: readonly string[], known: ReadonlySet<string>, most: number): string[][] {
  if (most < 2) return [];
  return letters.flatMap((_, cut) => {
    const [head, rest] = [letters.slice(0, cut).join(''), letters.slice(cut).join('')];
    const isAtNumber = cut > 0 && /\d$/.test(head) !== /^\d/.test(rest);
    // Two-letter words such as `is` and `id` are never stored as known, so accept any two letters.
    const isAtWord = (known.has(head) || cut === 2) && rest.length >= 2;
    if (!isAtNumber && !isAtWord) return [];
    return [[rest], ...splitsOf(letters.slice(cut), known, most - 1)].map((tail) => [head, ...tail]);
  });
}

const SHORTEST_FORGIVEN = 4;
/** A word of at least this length may be both misspelt and unfinished. */
const SHORTEST_PREFIX = 6;

/** A regular expression for words one typo away: a letter that is wrong, added, missing or swapped. */
export function typoPattern(term: Term): string | undefined {
  const word = wordsOf(term).join('');
  if (!isSpellable(word, SHORTEST_FORGIVEN)) return undefined;
  const letters = [...word];
  const typos = letters.flatMap((letter, at) => [
    letters.with(at, '.?'),
    letters.with(at, `.${letter}`),
    letters.toSpliced(at, 2, letters[at + 1] ?? letter, letters[at + 1] ? letter : '.'),
  ]);
  return `^(?:${typos.map((typo) => typo.join('')).join('|')})${mayBeUnfinished(term) ? '' : 's?$'}`;
}

export function mayBeUnfinished(term: Term): boolean {
  return wordsOf(term).join('').length >= SHORTEST_PREFIX;
}
