import { sameJson } from '../model/json.js';
import { type Count, mapPage, type Page, type PageRequest } from '../model/page.js';
import { loosened, parseQuery, type Query, wordsOf } from '../model/search/query.js';
import { corrected, typoPattern } from '../model/search/typos.js';
import type { EntityFilter } from '../store/entity-lists.js';
import { countFacets, countHits, type Facet, listHits } from '../store/search/hits.js';
import { wordsLike } from '../store/search/words.js';
import type { Db } from '../store/tables.js';
import type { Catalog } from './catalog.js';
import { type ListFilter, parseFilter } from './lists.js';

export interface Hit {
  readonly urn: string;
  /** As it was understood. */
  readonly query: Query;
}

export interface SearchResult extends Page<Hit> {
  facet(name: Facet): Promise<Count[]>;
}

/** Takes the first reading of the text that finds anything. */
export async function search(
  { db }: Catalog,
  text: string,
  listFilter: ListFilter,
  page: PageRequest,
): Promise<SearchResult> {
  const filter = parseFilter(listFilter);
  let query = parseQuery(text);
  let hits = await listHits(db, query, filter, page);
  for (const relax of [loosened, (loose: Query) => withTypos(db, loose)]) {
    if (hits.items.length > 0 || hits.hasNext) break;
    const relaxed = await relax(query);
    if (sameJson(relaxed, query)) continue;
    // Whatever the filter and the cursor, so that narrowing a search never brings in other hits.
    if ((await countHits(db, query, { statuses: filter.statuses })) > 0) break;
    query = relaxed;
    hits = await listHits(db, query, filter, page);
  }
  return { ...mapPage(hits, (urn) => ({ urn, query })), facet: facetsOf(db, query, filter) };
}

async function withTypos(db: Db, query: Query): Promise<Query> {
  const meant: string[][] = [];
  for (const term of query.terms) {
    const pattern = typoPattern(wordsOf(term).join(''));
    meant.push(pattern ? await wordsLike(db, pattern) : []);
  }
  return corrected(query, meant);
}

/** All four are counted when the first is asked for. */
function facetsOf(db: Db, query: Query, filter: EntityFilter): SearchResult['facet'] {
  let counted: ReturnType<typeof countFacets> | undefined;
  return async (name) => {
    counted ??= countFacets(db, query, filter);
    return (await counted).filter(({ facet }) => facet === name);
  };
}
