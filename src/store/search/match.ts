import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { type Phrase, type Query, type Term, wordsOf } from '../../model/search/query.js';
import { UNORDERED, WEIGHT, type Weight } from './vector.js';

/** A text with no word in it, such as `???`, can still be a name. */
export function isHit({ text, terms }: Query): RawBuilder<SqlBool> {
  if (terms.length > 0) return has(terms.map((term) => anyOf(phrasesOf(term))).join(' & '));
  return text === '' ? sql`true` : sql`name = ${text}`;
}

/** Whole numbers that depend on the entity alone, so that a cursor holds while others change. */
export function scoreOf({ text, terms }: Query): RawBuilder<number> {
  const together: Term = { typed: [{ words: terms.flatMap(wordsOf), isOpen: true }], guesses: [] };
  const exact = sql`case
    when ${text.startsWith('urn:')} and urn = ${text} then 3000
    when octet_length(name) <> ${Buffer.byteLength(text)} then 0
    when name = ${text} then 2000
    when lower(name) = lower(${text}) then 1000
    else 0 end`;
  const scores = (terms.length > 1 ? [...terms, together] : terms).map(termScore);
  return sql`(${sql.join([exact, ...scores], sql` + `)})`;
}

function termScore(term: Term): RawBuilder<number> {
  const inPart = (weight: Weight): RawBuilder<SqlBool> => has(anyOf(phrasesOf(term), weight));
  const inFull = (weight: Weight, ...endings: string[]): RawBuilder<SqlBool> => {
    const whole = term.typed.flatMap(({ words }) =>
      endings.map((ending) => ({ words: words.with(-1, words.at(-1) + ending), isOpen: false })),
    );
    return has(anyOf(whole, weight));
  };
  // A table is as often named in the plural.
  return sql`case
    when ${inPart(WEIGHT.name)} then 9 + 3 * (${inFull(WEIGHT.name, '', 's')})::int
    when ${inFull(WEIGHT.label, '')} then 3
    when ${inPart(WEIGHT.label)} then 2
    else (${inPart(WEIGHT.description)})::int end`;
}

function phrasesOf({ typed, guesses }: Term): Phrase[] {
  return [...typed, ...guesses];
}

function has(tsquery: string): RawBuilder<SqlBool> {
  return sql`search @@ ${tsquery}::tsquery`;
}

function anyOf(phrases: readonly Phrase[], weight: Weight | '' = ''): string {
  const ways = phrases.flatMap(({ words, isOpen }) => {
    const lexemes = words.map((word, at) => {
      const flags = (isOpen && at === words.length - 1 ? '*' : '') + weight;
      return flags ? `${word}:${flags}` : word;
    });
    return words.length === 1 ? lexemes : [lexemes.join(' <-> '), [UNORDERED, ...lexemes].join(' & ')];
  });
  return `(${ways.join(' | ')})`;
}
