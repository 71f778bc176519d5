import { found, uniqueBy } from '../../plumbing/collections.js';
import { LIMITS } from '../../plumbing/limits.js';
import { isCommon } from './english.js';
import { isPair, spellingsOf } from './words.js';

/** The most words in all of a query's terms together. In a script without spaces, each character counts as one. */
const MOST_WORDS = 64;
const MOST_ORDERS = 16;

/** Words that must follow one another. */
export interface Phrase {
  readonly words: readonly string[];
  /** Whether the last word matches as a prefix. */
  readonly isPrefix: boolean;
  /** Set if it counts only in a name, a tag or a column's name. */
  readonly isLabel?: true;
}

/** One thing that was typed, such as `orders` or `refund_amount`. */
export interface Term {
  readonly typed: readonly Phrase[];
  /** Other spellings that the user may have meant, such as the singular. They rank lower. */
  readonly guesses: readonly Phrase[];
  /** The known words that differ from it only in their endings. They rank between what was typed and the guesses. */
  readonly forms?: readonly Phrase[];
  /** The higher it is, the fewer entities have the term. It is 0 if none has, and undefined if nobody counted. */
  readonly rarity?: number;
}

/** One way to understand a text: as terms that an entity must all have. */
export type Reading = readonly Term[];

export interface Query {
  readonly text: string;
  /** An entity that matches any of these is a hit. The closest to the text comes first, and so do its hits. */
  readonly readings: readonly Reading[];
  /** The terms that a hit is scored by. */
  readonly terms: readonly Term[];
  /** Whether an entity that has only some of those terms may be a hit too. */
  readonly allowsPartial?: boolean;
  /** The common words, alone and with each neighbour. No hit needs them, but `valid from` should prefer `valid_from`. */
  readonly commonPhrases: readonly Phrase[];
}

export interface ParsedQuery extends Query {
  /** The terms with the common words among them, if there are any. */
  readonly literal?: Reading;
}

/**
 * Splits a text into terms. `_` and `-` keep words in one term. Other punctuation separates terms, so that
 * `shop.orders` finds `orders` in `shop`.
 */
export function parseQuery(input: string): ParsedQuery {
  const whole = input.trim().slice(0, LIMITS.searchCharacters).toWellFormed();
  // Every URN starts with "urn:", so that text alone matches everything.
  const text = /^urn:$/i.test(whole) ? '' : withoutCalls(whole);
  const literal = termsIn(text.replace(/^urn:/i, ''));
  // A word that is part of a name, as in `shop.all`, is never a common one. Nor is any in a text that has no others.
  const named = new Set(
    text
      .split(/\s/)
      .filter((piece) => /\w\W*[.:/]\W*\w/.test(piece))
      .flatMap(termsIn)
      .map(textOf),
  );
  const important = literal.filter((term) => !isCommon(textOf(term)) || named.has(textOf(term)));
  if (important.length === 0 || important.length === literal.length)
    return { text, readings: [literal], terms: literal, commonPhrases: [] };
  return {
    text,
    readings: [important],
    terms: important,
    commonPhrases: commonPhrasesOf(literal, important),
    literal,
  };
}

/** A template's call that names a table, as in `{{ ref('orders') }}` or `source("shop", "orders")`. */
const CALL =
  /(?:\{\{-? ?)?\b(?:ref|source)\( ?['"]([^'"]+)['"](?:, ?['"]([^'"]+)['"])?[^()]{0,40}\)(?: ?-?\}\})?/g;

/** Puts the table's name in the place of each call. The first of two arguments is a package or a source's group. */
function withoutCalls(text: string): string {
  return text.replace(CALL, (_, first, second) => second ?? first);
}

function termsIn(text: string): Term[] {
  return toTerms(text.split(/(?![_-])[\s\p{P}\p{Sm}\p{Sc}^`]/u).map(spellingsOf));
}

function textOf(term: Term): string {
  return wordsOf(term).join(' ');
}

function commonPhrasesOf(literal: Reading, important: Reading): Phrase[] {
  const isCommonTerm = (term: Term): boolean => !important.includes(term);
  const pairs = neighboursIn(literal).filter(
    ([first, second]) => isCommonTerm(first) !== isCommonTerm(second),
  );
  const alone = literal.filter(isCommonTerm).map((term) => [term]);
  return [...alone, ...pairs].map((terms) => ({ words: terms.flatMap(wordsOf), isPrefix: false }));
}

export function neighboursIn(terms: readonly Term[]): [Term, Term][] {
  return terms.slice(1).map((term, at) => [found(terms[at], 'the term before'), term]);
}

/** Splits every term into single words, so that each may match anywhere in an entity. */
export function loosened(reading: Reading): Reading {
  const terms = reading.flatMap((term) => {
    const words = wordsOf(term);
    return words.length === 1 ? term : words.map((word, at) => looseTerm(word, words[at - 1]));
  });
  return terms.slice(0, LIMITS.searchTerms);
}

/**
 * Makes a term of one word. In a script without spaces the word is a pair of letters, and may straddle two
 * real words. So the term also matches the pair's first letter alone, or the previous pair, which ends with
 * it.
 */
function looseTerm(word: string, before = ''): Term {
  const [first = ''] = word;
  const instead = isPair(word) ? [first, ...(isPair(before) ? [before] : [])] : [];
  const { typed, guesses } = toTerm([[word]]);
  return { typed, guesses: [...guesses, ...instead.map((other) => ({ words: [other], isPrefix: false }))] };
}

/** Joins all the terms into one phrase, in the order typed. */
export function inOrder(terms: readonly Term[]): Term {
  let orders: (readonly string[])[] = [[]];
  for (const term of terms) {
    const ways = uniqueBy(
      phrasesOf(term).map(({ words }) => words),
      String,
    );
    orders = orders.flatMap((start) => ways.map((words) => [...start, ...words])).slice(0, MOST_ORDERS);
  }
  const phrases = orders.map((words) => ({ words, isPrefix: true }));
  return { typed: phrases.slice(0, 1), guesses: phrases.slice(1) };
}

/** Every spelling of a term, the likeliest first. */
export function phrasesOf({ typed, forms = [], guesses }: Term): Phrase[] {
  return [...typed, ...forms, ...guesses];
}

export function wordsOf({ typed }: Term): readonly string[] {
  return typed[0]?.words ?? [];
}

function toTerms(typed: readonly (readonly string[][])[]): Term[] {
  const spelt = typed.filter((spellings) => spellings.length > 0);
  const terms: Term[] = [];
  let room = MOST_WORDS;
  for (const spellings of uniqueBy(spelt, String).slice(0, LIMITS.searchTerms)) {
    if (room <= 0) break;
    terms.push(toTerm(spellings.map((words) => words.slice(0, room))));
    room -= spellings[0]?.length ?? 0;
  }
  return terms;
}

function toTerm(spellings: readonly (readonly string[])[]): Term {
  return {
    typed: spellings.map((words) => ({ words, isPrefix: true })),
    guesses: [...spellings.flatMap(singular), ...joined(spellings.at(-1) ?? [])],
  };
}

function joined(words: readonly string[]): Phrase[] {
  const word = words.join('');
  return words.length > 1 && word.length <= 64 && !words.some(isPair)
    ? [{ words: [word], isPrefix: true }]
    : [];
}

function singular(words: readonly string[]): Phrase[] {
  const last = words.at(-1) ?? '';
  if (!/^[a-z]{2,}[a-rt-z]s$/.test(last)) return [];
  const stem = last.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|s$/, '');
  return [{ words: words.with(-1, stem), isPrefix: false }];
}
