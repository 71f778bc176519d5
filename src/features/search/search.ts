import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import { type ListFilter, parseFilter } from '../../core/read/lists.js';
import type { EntityFilter } from '../../core/store/entity-lists.js';
import type { Db } from '../../db/tables.js';
import { type Count, type Key, type Page, type PageRequest, toPage } from '../../plumbing/page.js';
import { stepsToFilter } from '../entities/filter-work.js';
import { type Basis, basisIn, placeIn, writtenBasis } from './cursor.js';
import { withGlossary } from './glossary.js';
import { parseQuery, type Query } from './query.js';
import { BY_RANK, countFacets, type Facet, listHits, type RankedHit } from './store/hits.js';
import type { Bonuses } from './store/score.js';
import { understand } from './understand.js';
import { bonusesOf, earnersAmong, LEADERS } from './uses.js';

export interface Hit {
  readonly urn: string;
  readonly isPartial: boolean;
  /** The query that found the hit, including any guessed spellings. */
  readonly query: Query;
}

export interface SearchResult extends Page<Hit> {
  facet(name: Facet): Promise<Count[]>;
}

/** A search for partial hits may test every entity for every term, at this price. Stated in docs/limits.md. */
const STEPS_TO_TEST = 2;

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
  const settled = basisIn(page.after ?? page.before);
  const parsed = await withGlossary(catalog, parseQuery(text), meter);
  const [query, understanding] = await understand(catalog, parsed, filter, settled);
  if (query.allowsPartial) meter(STEPS_TO_TEST * query.terms.length * graph.urnCount);

  const { hits, earners } =
    settled || query.terms.length === 0
      ? await laterPage(db, query, filter, page, settled?.earners ?? [])
      : await firstPage(catalog, query, filter, page);
  const basis = writtenBasis({ ...understanding, earners });
  const items = hits.items.map(({ item: { urn, isPartial }, key }) => ({
    item: { urn, isPartial, query },
    key: [...key, basis],
  }));
  return { ...hits, items, facet: facetsOf(db, query, filter) };
}

interface Ranked extends Pick<Basis, 'earners'> {
  readonly hits: Page<RankedHit>;
}

async function laterPage(
  db: Db,
  query: Query,
  filter: EntityFilter,
  page: PageRequest,
  earners: Ranked['earners'],
): Promise<Ranked> {
  const places = { ...page, after: placeIn(page.after), before: placeIn(page.before) };
  return { hits: await listHits(db, query, filter, places, bonusesOf(earners)), earners };
}

/** Ranks the hits by their rows, and gives the leaders their bonuses. Those only reorder the leaders among themselves. */
async function firstPage(
  { db, graph }: Catalog,
  query: Query,
  filter: EntityFilter,
  page: PageRequest,
): Promise<Ranked> {
  const best = await listHits(db, query, filter, { size: Math.max(LEADERS, page.size + 1) });
  const earners = earnersAmong(
    graph,
    best.items.slice(0, LEADERS).map(({ item }) => item.id),
  );
  const bonuses = bonusesOf(earners);
  if (!page.backward && !page.after && !page.before) {
    const items = reranked(best, bonuses).map((item) => ({ item, key: BY_RANK.keyOf(item) }));
    return { hits: toPage({ items, hasBehind: false }, page, best.total), earners };
  }
  // A cursor without a basis has a score on another scale, so the list goes on from wherever its hit is now.
  const present = async (key: Key | undefined): Promise<Key | undefined> =>
    key &&
    (await listHits(db, query, { ...filter, urns: [String(key[2])] }, { size: 1 }, bonuses)).items[0]?.key;
  return laterPage(
    db,
    query,
    filter,
    { ...page, after: await present(page.after), before: await present(page.before) },
    earners,
  );
}

/** Sorts as the database does on later pages, where URNs are compared by their bytes. */
function reranked({ items }: Page<RankedHit>, bonuses: Bonuses): RankedHit[] {
  return items
    .map(({ item }) => ({ ...item, rank: item.rank - (bonuses.get(item.id) ?? 0) }))
    .sort((a, b) => a.rank - b.rank || a.length - b.length || Buffer.from(a.urn).compare(Buffer.from(b.urn)));
}

/** Counts the facets on demand. One query counts them all when the first is asked for. */
function facetsOf(db: Db, query: Query, filter: EntityFilter): SearchResult['facet'] {
  let counted: ReturnType<typeof countFacets> | undefined;
  return async (name) => {
    counted ??= countFacets(db, query, filter);
    return (await counted).filter(({ facet }) => facet === name);
  };
}
