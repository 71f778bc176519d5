// A hit's score is the sum of the signals that `scoreOf` lists. It depends only on the hit's own row and on what the
// cursor carries (see cursor.ts), so the order of two hits stays as it is while other entities change.
import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { anyOf } from '../../../db/arrays.js';
import { groupBy } from '../../../plumbing/collections.js';
import { inOrder, neighboursIn, phrasesOf, type Query, type Term } from '../query.js';
import type { Stage } from '../stage.js';
import { has, hasAll, hasFullName, hasUrn, isPartialHit, LABELS, orPlural } from './match.js';
import { WEIGHT } from './vector.js';

type Points = RawBuilder<number>;

/** More points for some hits, by their ids. */
export type Bonuses = ReadonlyMap<number, number>;

/** What one term earns, by the best place that has it. The other signals are on the same scale. */
const TERM = {
  name: { whole: 1000, form: 900, part: 700 },
  label: { whole: 450, part: 350 },
  description: 250,
  other: 100,
} as const;

/** What two terms earn besides, if they stand together as they were typed. */
const PAIR = { name: 400, label: 400, description: 150, other: 50 } as const;

const COMMON_PHRASE = 150;
const DOCUMENTED = 80;
const CERTIFIED = 300;
const DEPRECATED = -700;
const STAGES: Readonly<Record<Stage, number>> = { staging: -200, raw: -300, temporary: -400 };
/**
 * One plain word is more often a subject than a name, so an unfinished table of that name earns only this. For `orders`
 * it puts a raw `orders` below `daily_orders`, and above `order_events`.
 */
const UNFINISHED_NAMESAKE = 200;
/** The longer a name is, the more it says that was not asked for. */
const NAME_LENGTH = { each: -3, most: 50 } as const;

/** Exactness outweighs closeness, which outweighs all the points above together. */
const EXACTNESS = 10_000_000;
const CLOSENESS = 100_000;

export function scoreOf(query: Query, bonuses: Bonuses): Points {
  const { terms } = query;
  const signals: Points[] = [
    exactness(query),
    closeness(query),
    ...weighed(terms),
    ...neighboursIn(terms).map(together),
    ...commonWordPoints(query),
    when(sql`documented`, DOCUMENTED),
    when(sql`is_certified`, CERTIFIED),
    when(sql`is_deprecated`, DEPRECATED),
    firstOf(Object.entries(STAGES).map(([stage, points]) => [sql`stage = ${sql.lit(stage)}`, points])),
    sql`${sql.lit(NAME_LENGTH.each)} * least(octet_length(name), ${sql.lit(NAME_LENGTH.most)})`,
    ...[...groupBy([...bonuses], ([, points]) => String(points))].map(([points, earners]) =>
      when(
        sql`${anyOf(
          'id',
          earners.map(([id]) => id),
        )}`,
        Number(points),
      ),
    ),
  ];
  return sql`(${sql.join(signals, sql` + `)})`;
}

function exactness({ text }: Query): Points {
  const asName = (points: number): number | Points =>
    /^\p{L}+$/u.test(text) ? firstOf([[sql`stage is null`, points]], UNFINISHED_NAMESAKE) : points;
  const isAsLong = sql`octet_length(name) = ${Buffer.byteLength(text)}`;
  return firstOf([
    [hasUrn(text), 5 * EXACTNESS],
    [sql`${isAsLong} and name = ${text}`, asName(4 * EXACTNESS)],
    [sql`${isAsLong} and ${isNamedInAnyCase(text)}`, asName(3 * EXACTNESS)],
    [hasFullName(text, 3), 2 * EXACTNESS],
    [hasFullName(text), EXACTNESS],
  ]);
}

/** Compares names ignoring case. SQL's `lower` depends on the locale, so this translates the letters itself. */
function isNamedInAnyCase(text: string): RawBuilder<SqlBool> {
  const ifOne = (changed: string, letter: string): string => ([...changed].length === 1 ? changed : letter);
  const upper = (letter: string): string => ifOne(letter.toUpperCase(), letter);
  const forms = [...new Set(text)].flatMap((letter) => [letter, ifOne(letter.toLowerCase(), letter)]);
  const [from, to] = [forms.join(''), forms.map(upper).join('')];
  return sql`translate(name, ${from}, ${to}) = ${[...text].map(upper).join('')}`;
}

/** A hit for the text as it was typed beats one for a guess, which beats a partial hit. */
function closeness(query: Query): Points {
  const { readings, allowsPartial } = query;
  if (readings.length === 1 && !allowsPartial) return sql`0`;
  return firstOf([
    ...readings.map((reading, at) => [hasAll(reading), (1 + readings.length - at) * CLOSENESS] as const),
    // The words may all be in the row of one of its partitions.
    [sql`is_partitioned and not ${isPartialHit(query)}`, CLOSENESS],
  ]);
}

/** Each term counts by its rarity. Together they count for more than one term, but not for as many as they are. */
function weighed(terms: readonly Term[]): Points[] {
  const known = terms.flatMap(({ rarity }) => rarity || []);
  // A term that no entity has may still match as a typo.
  const rarities = terms.map(({ rarity }) => rarity || Math.min(...known, 1000));
  const sum = rarities.reduce((a, b) => a + b);
  return terms.map((term, at) => termPoints(term, (((rarities[at] ?? 0) / sum) * (terms.length + 1)) / 2));
}

function termPoints(term: Term, weight: number): Points {
  const { typed, forms = [] } = term;
  const [anyhow, whole] = [phrasesOf(term), typed.flatMap(orPlural)];
  const inText = anyhow.filter(({ isLabel }) => !isLabel);
  const share = (points: number): number => Math.round(points * weight);
  const inName = firstOf(
    [
      [has(whole, WEIGHT.name), share(TERM.name.whole)],
      [forms.length > 0 ? has(forms, WEIGHT.name) : sql`false`, share(TERM.name.form)],
    ],
    share(TERM.name.part),
  );
  return firstOf([
    [has(anyhow, WEIGHT.name), inName],
    [has([...whole, ...forms], WEIGHT.label), share(TERM.label.whole)],
    [has(anyhow, WEIGHT.label), share(TERM.label.part)],
    [has(inText, WEIGHT.description), share(TERM.description)],
    [has(anyhow), share(TERM.other)],
  ]);
}

function together(pair: readonly Term[]): Points {
  const phrases = phrasesOf(inOrder(pair));
  const byPlace = firstOf(
    [
      [has(phrases, WEIGHT.name), PAIR.name],
      [has(phrases, WEIGHT.label), PAIR.label],
      [has(phrases, WEIGHT.description), PAIR.description],
    ],
    PAIR.other,
  );
  return when(has(phrases), byPlace);
}

/** A common word counts where it is a real name: in the entity's, as a column's, or joined to its neighbour in one. */
function commonWordPoints({ commonPhrases }: Query): Points[] {
  return commonPhrases.map((phrase) => {
    if (phrase.words.length > 1) return when(has([phrase], LABELS), COMMON_PHRASE);
    const isColumn = sql`column_names && ${phrase.words}`;
    const inSlice = sql`sliced_columns is not null and id in (select entity_id from column_slices where ${isColumn})`;
    return when(sql`${has([phrase], WEIGHT.name)} or ${isColumn} or ${inSlice}`, COMMON_PHRASE);
  });
}

function when(condition: RawBuilder<unknown>, points: number | Points): Points {
  return firstOf([[condition, points]]);
}

/** The points of the first condition that holds. */
function firstOf(cases: readonly (readonly [RawBuilder<unknown>, number | Points])[], otherwise = 0): Points {
  const branches = cases.map(
    ([condition, points]) =>
      sql`when ${condition} then ${typeof points === 'number' ? sql.lit(points) : points}`,
  );
  return sql`case ${sql.join(branches, sql` `)} else ${sql.lit(otherwise)} end`;
}
