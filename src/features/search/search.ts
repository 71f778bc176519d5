import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import { type ListFilter, parseFilter } from '../../core/read/lists.js';
import type { EntityFilter } from '../../core/store/entity-lists.js';
import type { Db } from '../../db/tables.js';
import { sameJson } from '../../plumbing/json.js';
import { type Count, mapPage, type Page, type PageRequest } from '../../plumbing/page.js';
import { stepsToFilter } from '../entities/filter-work.js';
import { loosened, parseQuery, type Query, type Term } from './query.js';
import { mayBeUnfinished, numberPattern, possibleParts, typoPattern, withSplitWords } from './respell.js';
import { countFacets, type Facet, listHits, sampleHits } from './store/hits.js';
import { knownAmong, wordsLike } from './store/words.js';

export interface Hit {
  readonly urn: string;
  /** The query that found the hit, including any guessed spellings. */
  readonly query: Query;
}

export interface SearchResult extends Page<Hit> {
  facet(name: Facet): Promise<Count[]>;
}

/** Up to this many hits may be chance, such as a description with the same typo, so the search may widen. */
const FEW = 3;

/** The ways to widen a search, in order: split its words, let them match apart, and forgive typos. */
const RELAXATIONS: readonly ((db: Db, query: Query) => Query | Promise<Query>)[] = [
  async (db, query) => withSplitWords(query, await knownAmong(db, possibleParts(query))),
  (_, query) => loosened(query),
  (db, query) => withWordsLike(db, query, typoPattern, mayBeUnfinished),
];

export async function search(
  catalog: Catalog,
  text: string,
  listFilter: ListFilter,
  page: PageRequest,
  meter: Meter,
): Promise<SearchResult> {
  const { db, graph } = catalog;
  meter(stepsToFilter(graph, listFilter));
  const filter = await parseFilter(catalog, listFilter);
  const typed = await withWordsLike(db, parseQuery(text), numberPattern, () => true);
  const found = await listHits(db, typed, filter, page);
  const isEnough = typed.terms.length === 0 || (await found.total()) > FEW;
  // Widen without regard to the cursor or any filter but status, so that filtering never brings in new hits.
  const query = isEnough ? typed : await relaxed(db, typed, { statuses: filter.statuses });
  const hits = query === typed ? found : await listHits(db, query, filter, page);
  return { ...mapPage(hits, (urn) => ({ urn, query })), facet: facetsOf(db, query, filter) };
}

/** Widens a query step by step, until it has a strong hit or more than a few hits. */
async function relaxed(db: Db, typed: Query, filter: EntityFilter): Promise<Query> {
  let query = typed;
  let sample: boolean[] | undefined;
  for (const relax of RELAXATIONS) {
    sample ??= await sampleHits(db, query, filter, FEW + 1);
    if (sample.length > FEW || sample.includes(true)) break;
    const freer = await relax(db, query);
    if (sameJson(freer.terms, query.terms)) continue;
    query = sample.length > 0 ? { ...freer, closer: query } : freer;
    sample = undefined;
  }
  return query;
}

/** Adds to each term, as guesses, the known words that match the term's pattern. */
async function withWordsLike(
  db: Db,
  query: Query,
  patternOf: (term: Term) => string | undefined,
  isPrefix: (term: Term) => boolean,
): Promise<Query> {
  const terms: Term[] = [];
  for (const term of query.terms) {
    const pattern = patternOf(term);
    const alike = pattern ? await wordsLike(db, pattern) : [];
    const guesses = alike.map((word) => ({ words: [word], isPrefix: isPrefix(term) }));
    terms.push({ ...term, guesses: [...term.guesses, ...guesses] });
  }
  return { ...query, terms };
}

/** Counts the facets on demand. One query counts all four when the first is asked for. */
function facetsOf(db: Db, query: Query, filter: EntityFilter): SearchResult['facet'] {
  let counted: ReturnType<typeof countFacets> | undefined;
  return async (name) => {
    counted ??= countFacets(db, query, filter);
    return (await counted).filter(({ facet }) => facet === name);
  };
}
