import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { inOrder, interpretationsOf, type Phrase, type Query, type Term } from '../query.js';
import { UNORDERED, WEIGHT, type Weight } from './vector.js';

/** The SQL condition for a hit. A text with no words in it, such as `???`, matches an entity of that name. */
export function isHit(query: Query): RawBuilder<SqlBool> {
  const { text, terms } = query;
  if (terms.length === 0) return text === '' ? sql`true` : sql`name = ${text}`;
  // A partitioned entity's vector lacks its partitions' words. `exists` spares most catalogs this second search.
  const partitioned = sql`select id from entities where is_partitioned`;
  return sql`(${hasTerms(query)} or id = any(array(
    select distinct main_id from entities
    where exists (${partitioned}) and main_id = any(array(${partitioned})) and ${hasTerms(query)}
  )))`;
}

function hasTerms(query: Query): RawBuilder<SqlBool> {
  const each = interpretationsOf(query).map(({ terms }) => all(terms.map((term) => has(phrasesOf(term)))));
  return sql`(${sql.join(each, sql` or `)})`;
}

function all(conditions: readonly RawBuilder<SqlBool>[]): RawBuilder<SqlBool> {
  return sql`(${sql.join(conditions, sql` and `)})`;
}

/**
 * A hit is strong if every term is in a name, a tag or a column's name, and not just as the prefix of a word.
 */
export function isStrongHit({ terms }: Query): RawBuilder<SqlBool> {
  const whole = (phrase: Phrase): Phrase[] => (phrase.words.length > 1 ? [phrase] : ended(phrase, ['', 's']));
  return all(terms.map((term) => has(phrasesOf(term).flatMap(whole), `${WEIGHT.name}${WEIGHT.label}`)));
}

/**
 * A hit's score. It is an integer that depends on no other entity, so cursors stay valid as others change.
 */
export function scoreOf(query: Query): RawBuilder<number> {
  const { text, terms } = query;
  const isItsUrn = text.startsWith('urn:')
    ? sql`id = (select coalesce(main_id, id) from entities where urn = ${text})`
    : sql`false`;
  const exact = sql`case
    when ${isItsUrn} then 6000
    when octet_length(name) <> ${Buffer.byteLength(text)} then 0
    when name = ${text} then 4000
    when ${isNamedInAnyCase(text)} then 2000
    else 0 end`;
  const closer = interpretationsOf(query)
    .slice(1)
    .map((interpretation) => sql`400 * (${hasTerms(interpretation)})::int`);
  const scores = (terms.length > 1 ? [...terms, inOrder(terms)] : terms).map(termScore);
  return sql`(${sql.join([exact, ...closer, ...scores], sql` + `)})`;
}

/**
 * Compares names ignoring case. SQL's `lower` depends on the locale, so this translates the letters itself.
 */
function isNamedInAnyCase(text: string): RawBuilder<SqlBool> {
  const ifOne = (changed: string, letter: string): string => ([...changed].length === 1 ? changed : letter);
  const upper = (letter: string): string => ifOne(letter.toUpperCase(), letter);
  const forms = [...new Set(text)].flatMap((letter) => [letter, ifOne(letter.toLowerCase(), letter)]);
  const [from, to] = [forms.join(''), forms.map(upper).join('')];
  return sql`translate(name, ${from}, ${to}) = ${[...text].map(upper).join('')}`;
}

function termScore(term: Term): RawBuilder<number> {
  const inPart = (weight: Weight): RawBuilder<SqlBool> => has(phrasesOf(term), weight);
  const inFull = (weight: Weight, ...endings: string[]): RawBuilder<SqlBool> =>
    has(
      term.typed.flatMap((phrase) => ended(phrase, endings)),
      weight,
    );
  // A plural counts as a full match of a name, since tables are often named in the plural.
  return sql`case
    when ${inPart(WEIGHT.name)} then 9 + 3 * (${inFull(WEIGHT.name, '', 's')})::int
    when ${inFull(WEIGHT.label, '')} then 3
    when ${inPart(WEIGHT.label)} then 2
    else (${inPart(WEIGHT.description)})::int end`;
}

function ended({ words }: Phrase, endings: readonly string[]): Phrase[] {
  return endings.map((ending) => ({ words: words.with(-1, words.at(-1) + ending), isPrefix: false }));
}

function phrasesOf({ typed, guesses }: Term): Phrase[] {
  return [...typed, ...guesses];
}

/**
 * Whether an entity has one term, in any of these spellings, and with one of these weights if some are given. Nothing
 * else reads the vector, and terms are combined only in SQL.
 */
export function has(phrases: readonly Phrase[], weights = ''): RawBuilder<SqlBool> {
  const inVector = sql<SqlBool>`search @@ ${anyOf(phrases, weights)}::tsquery`;
  if (weights === WEIGHT.name || weights === WEIGHT.description) return inVector;
  // The words of a wide table's columns are in its slices, each of which has a vector of its own.
  const inSlice = sql`id = any(array(select distinct entity_id from column_slices where ${inVector}))`;
  // A test with weights is made for each hit and not through an index, so it skips the other tables at once.
  return sql`(${inVector} or ${weights ? sql`sliced_columns is not null and ${inSlice}` : inSlice})`;
}

function anyOf(phrases: readonly Phrase[], weights: string): string {
  const ways = phrases.flatMap(({ words, isPrefix }) => {
    const lexemes = words.map((word, at) => {
      const flags = (isPrefix && at === words.length - 1 ? '*' : '') + weights;
      return flags ? `${word}:${flags}` : word;
    });
    return words.length === 1 ? lexemes : [lexemes.join(' <-> '), [UNORDERED, ...lexemes].join(' & ')];
  });
  return `(${ways.join(' | ')})`;
}
