import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { fullNamesIn } from '../full-names.js';
import { type Phrase, phrasesOf, type Query, type Reading, type Term } from '../query.js';
import { UNORDERED, WEIGHT } from './vector.js';

type Condition = RawBuilder<SqlBool>;

/** A way to test a row for one term: `has` or `inIndex`. */
type Test = typeof has;

/** The weights of a name, a tag and a column's name. */
export const LABELS: string = WEIGHT.name + WEIGHT.label;

/** The SQL condition for a hit. A text with no words in it, such as `???`, matches an entity of that name. */
export function isHit(query: Query): Condition {
  const { text, terms, readings, allowsPartial } = query;
  if (terms.length === 0) return text === '' ? sql`true` : sql`name = ${text}`;
  return inAnyRow((test) =>
    any([hasReading(readings, test), ...(allowsPartial ? [hasEnough(query, test)] : [])]),
  );
}

/** Whether a hit has only some of the terms. */
export function isPartialHit({ readings, allowsPartial }: Query): Condition {
  return allowsPartial ? sql`not ${inAnyRow((test) => hasReading(readings, test))}` : sql`false`;
}

/**
 * Most entities are found by their own vector, in one scan of its index. That vector lacks the words of a wide table's
 * columns and of a partitioned entity's partitions, so those few entities are searched apart.
 */
function inAnyRow(matches: (test: Test) => Condition): Condition {
  const inOwn = matches(inIndex);
  const partitioned = sql`select id from entities where is_partitioned`;
  // `exists` spares most catalogs the search of the partitions.
  return sql`(${inOwn} or id = any(array(
    select id from entities where sliced_columns is not null and ${matches(has)}
    union all
    select distinct main_id from entities
    where exists (${partitioned}) and main_id = any(array(${partitioned})) and ${inOwn}
  )))`;
}

/** The same as `has`, in a form that can use the index. */
export function hasTerm(term: Term): Condition {
  const matches = inIndex(phrasesOf(term));
  return sql`(${matches} or ${inSlice(matches)})`;
}

function hasReading(readings: readonly Reading[], test: Test): Condition {
  return any(readings.map((reading) => hasAll(reading, test)));
}

export function hasAll(reading: Reading, test: Test = has): Condition {
  return all(reading.map((term) => test(phrasesOf(term))));
}

/**
 * A partial hit has the rarest term, or half of all the terms' rarity. Less will do if its name has a term, or if the
 * text has its full name.
 */
function hasEnough({ text, terms }: Query, test: Test): Condition {
  const rarities = terms.map(({ rarity = 0 }) => rarity);
  const half = Math.ceil(rarities.reduce((sum, rarity) => sum + rarity, 0) / 2);
  const needed = Math.min(half, Math.max(...rarities));
  const shares = terms.map((term) => sql`${sql.lit(term.rarity ?? 0)} * (${test(phrasesOf(term))})::int`);
  // The first condition follows from the second, but only it can use the index.
  return all([
    any(terms.map((term) => test(phrasesOf(term)))),
    any([
      sql`${sql.join(shares, sql` + `)} >= ${sql.lit(needed)}`,
      ...terms.map((term) => test(phrasesOf(term), WEIGHT.name)),
      hasFullName(text),
    ]),
  ]);
}

/** A hit is strong if every term is in a name, a tag or a column's name, and not just as the prefix of a word. */
export function isStrongHit(terms: readonly Term[]): Condition {
  const whole = (phrase: Phrase): Phrase[] => (phrase.words.length > 1 ? [phrase] : orPlural(phrase));
  return all(terms.map((term) => has(phrasesOf(term).flatMap(whole), LABELS)));
}

export function hasUrn(text: string): Condition {
  if (!text.startsWith('urn:')) return sql`false`;
  return sql`id = (select coalesce(main_id, id) from entities where urn = ${text})`;
}

export function hasFullName(text: string, fewestParts = 2): Condition {
  const names = fullNamesIn(text).filter((name) => name.split('.').length >= fewestParts);
  return names.length > 0 ? sql`full_names && ${names}` : sql`false`;
}

/** The phrase as whole words, and with an `s` after the last, since tables are often named in the plural. */
export function orPlural({ words }: Phrase): Phrase[] {
  return ['', 's'].map((ending) => ({ words: words.with(-1, words.at(-1) + ending), isPrefix: false }));
}

function all(conditions: readonly Condition[]): Condition {
  return sql`(${sql.join(conditions, sql` and `)})`;
}

export function any(conditions: readonly Condition[]): Condition {
  return sql`(${sql.join(conditions, sql` or `)})`;
}

/**
 * Whether an entity has one term, in any of these spellings, and with one of these weights if some are given. It suits
 * rows that have been found already, since it cannot use the index.
 */
export function has(phrases: readonly Phrase[], weights = ''): Condition {
  const matches = inVector(phrases, weights);
  if (weights === WEIGHT.name || weights === WEIGHT.description) return matches;
  return sql`(${matches} or sliced_columns is not null and ${inSlice(inIndex(phrases, weights))})`;
}

/** The words of a wide table's columns are in its slices, each of which has a vector of its own. */
function inSlice(matches: Condition): Condition {
  return sql`id = any(array(select distinct entity_id from column_slices where ${matches}))`;
}

function inVector(phrases: readonly Phrase[], weights = ''): Condition {
  return inAnyWay(phrases, weights, (lexemes) =>
    lexemes.length === 1 ? lexemes : [lexemes.join(' <-> '), [UNORDERED, ...lexemes].join(' & ')],
  );
}

/**
 * The same as `inVector`, for finding rows. The index does not know the order of words, and is slower if it is asked
 * about it. So it is asked only for the words, and `is true` keeps the test of their order away from it.
 */
function inIndex(phrases: readonly Phrase[], weights = ''): Condition {
  const exactly = inVector(phrases, weights);
  if (phrases.every(({ words }) => words.length === 1)) return exactly;
  return all([sql`(${exactly}) is true`, inAnyWay(phrases, weights, (lexemes) => [lexemes.join(' & ')])]);
}

/** Whether the vector has any of the phrases. `waysOf` writes one phrase's lexemes as alternatives of a `tsquery`. */
function inAnyWay(
  phrases: readonly Phrase[],
  weights: string,
  waysOf: (lexemes: string[]) => string[],
): Condition {
  const ways = phrases.flatMap(({ words, isPrefix, isLabel }) => {
    const lexemes = words.map((word, at) => {
      const flags = (isPrefix && at === words.length - 1 ? '*' : '') + (weights || (isLabel ? LABELS : ''));
      return flags ? `${word}:${flags}` : word;
    });
    return waysOf(lexemes);
  });
  return sql`search @@ ${[...new Set(ways)].join(' | ')}::tsquery`;
}
