// Turns what was typed into the query that is run. A text with enough hits is taken as it is. One with few is widened
// step by step, and if that does not help, entities that have only some of its words are let in.
import type { Catalog } from '../../core/catalog.js';
import type { EntityFilter } from '../../core/store/entity-lists.js';
import type { Db } from '../../db/tables.js';
import { sameJson } from '../../plumbing/json.js';
import { LIMITS } from '../../plumbing/limits.js';
import type { Understanding } from './cursor.js';
import { areForms, startOfForms } from './english.js';
import { loosened, type ParsedQuery, type Query, type Reading, type Term, wordsOf } from './query.js';
import {
  insidePattern,
  mayBeUnfinished,
  numberPattern,
  possibleParts,
  typoPattern,
  withSplitWords,
} from './respell.js';
import { countEach, type Sampled, sampleHits } from './store/hits.js';
import { knownAmong, wordsLike, wordsMatching } from './store/words.js';

/** Up to this many hits may be chance, such as a description with the same typo, so the search may widen. */
const FEW = 3;

/** Counting a term stops here, so all the terms that this many entities have are equally common. */
const COMMON = 250;

/** A typo such as `compnay` finds the forms of what it may have meant, such as `companies`, for this many guesses. */
const MOST_GUESSES_WITH_FORMS = 5;

/** The ways to widen a search, in order: split its words, let them match apart, and forgive typos. */
const STEPS: readonly ((db: Db, terms: Reading) => Reading | Promise<Reading>)[] = [
  async (db, terms) => withSplitWords(terms, await knownAmong(db, possibleParts(terms))),
  (_, terms) => loosened(terms),
  (db, terms) => withWordsLike(db, terms, typoPattern, mayBeUnfinished),
];

/**
 * Makes the query as an earlier page `settled` it, or else settles it now. Of the filter only the statuses count, so
 * that filtering never brings in new hits.
 */
export async function understand(
  { db, graph }: Catalog,
  parsed: ParsedQuery,
  { statuses }: EntityFilter,
  settled?: Understanding,
): Promise<[Query, Understanding]> {
  if (parsed.terms.length === 0)
    return [parsed, { steps: 0, literalSteps: 0, allowsPartial: false, rarities: [] }];
  // Only a hit for the words themselves ends the widening. Forms, owners and ignored words add hits, and never hide any.
  const strictly: EntityFilter = { statuses: statuses ?? ['ACTIVE'] };
  const important = await widened(db, parsed, parsed.terms, strictly, settled?.steps);
  const literal = parsed.literal
    ? await widened(db, parsed, parsed.literal, strictly, settled?.literalSteps)
    : [];
  const withRelated = await relatedWordFinder(db, important.flat());
  const own = important.map((reading) => reading.map(withRelated));
  // Up to the same step, the readings with the common words find nothing that those without them do not.
  const readings = [...own, ...literal.slice(own.length)];
  const widest = own.at(-1) ?? [];
  const isWidest = own.length > STEPS.length;
  const spelt = isWidest ? (own.at(-2) ?? []) : widest;
  const full: Query = { ...parsed, readings, terms: widest };

  const rarities = settled?.rarities ?? (await raritiesOf(db, spelt, strictly, graph.urnCount));
  const mayBePartial =
    isWidest && widest.length > 1 && widest.length * graph.urnCount <= LIMITS.partialSearchTests;
  const allowsPartial =
    mayBePartial &&
    (settled?.allowsPartial ?? hasTooFewGoodHits(await sampleHits(db, full, { statuses }, FEW + 1)));
  // Among partial hits, a word that some entity has is not taken for a typo as well.
  const terms = widest.map((term, at) => ({
    ...((allowsPartial && rarities[at] && spelt[at]) || term),
    rarity: rarities[at],
  }));
  const literalSteps = Math.max(literal.length - 1, 0);
  return [
    { ...full, terms, allowsPartial },
    { steps: own.length - 1, literalSteps, allowsPartial, rarities },
  ];
}

function hasTooFewGoodHits(sample: readonly Sampled[]): boolean {
  return sample.length <= FEW && !sample.some(({ isStrong, isNamed }) => isStrong || isNamed);
}

/** The terms, and then each wider reading of them: as many as `steps`, or else until there is a strong hit or a few. */
async function widened(
  db: Db,
  query: Query,
  typed: Reading,
  filter: EntityFilter,
  steps?: number,
): Promise<Reading[]> {
  let terms = await withWordsLike(db, typed, numberPattern, () => true);
  const readings = [terms];
  for (const widen of STEPS.slice(0, steps)) {
    if (steps === undefined && !sameJson(terms, readings.at(-2))) {
      const sample = await sampleHits(db, { ...query, readings, terms }, filter, FEW + 1);
      if (sample.length > FEW || sample.some(({ isStrong }) => isStrong)) break;
    }
    terms = await widen(db, terms);
    readings.push(terms);
  }
  return readings;
}

/** Adds to each term, as guesses, the known words that match the term's pattern. */
async function withWordsLike(
  db: Db,
  reading: Reading,
  patternOf: (term: Term) => string | undefined,
  isPrefix: (term: Term) => boolean,
): Promise<Reading> {
  const terms: Term[] = [];
  for (const term of reading) {
    const pattern = patternOf(term);
    const alike = pattern ? await wordsLike(db, pattern) : [];
    const guesses = alike.map((word) => ({ words: [word], isPrefix: isPrefix(term) }));
    terms.push({ ...term, guesses: [...term.guesses, ...guesses] });
  }
  return terms;
}

/** Gives a function that adds to any of these terms its known forms, and the run-together words that it is inside. */
async function relatedWordFinder(db: Db, terms: readonly Term[]): Promise<(term: Term) => Term> {
  const lastOf = (term: Term): string => wordsOf(term).at(-1) ?? '';
  const guessedIn = ({ guesses }: Term): string[] =>
    guesses.flatMap(({ words }) => (words.length === 1 ? words : [])).slice(0, MOST_GUESSES_WITH_FORMS);
  const formsPattern = (word: string): string | undefined => startOfForms(word)?.concat('%');
  const inside = (term: Term): string | undefined => insidePattern(wordsOf(term).join(''));
  const patterns = terms.flatMap((term) => [
    ...[lastOf(term), ...guessedIn(term)].map(formsPattern),
    inside(term),
  ]);
  const known = await wordsMatching(
    db,
    [...new Set(patterns)].filter((pattern) => pattern !== undefined),
  );
  const formsOf = (word: string): string[] =>
    known.get(formsPattern(word) ?? '')?.filter((other) => other !== word && areForms(other, word)) ?? [];

  return (term) => ({
    ...term,
    forms: formsOf(lastOf(term)).map((form) => ({ words: wordsOf(term).with(-1, form), isPrefix: false })),
    guesses: [
      ...term.guesses,
      ...guessedIn(term)
        .flatMap(formsOf)
        .map((form) => ({ words: [form], isPrefix: false })),
      ...(known.get(inside(term) ?? '') ?? []).map((word) => ({
        words: [word],
        isPrefix: false,
        isLabel: true as const,
      })),
    ],
  });
}

/** The inverse document frequency of each term, in tenths. One term alone has nothing to be weighed against. */
async function raritiesOf(db: Db, terms: Reading, filter: EntityFilter, urnCount: number): Promise<number[]> {
  if (terms.length < 2) return [];
  const counts = await countEach(db, terms, filter, COMMON);
  return counts.map((count) => count && Math.ceil(10 * Math.log(1 + Math.max(urnCount / count, 1))));
}
