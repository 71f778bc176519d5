import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import { type Column, mergeColumns } from '../../core/model/merge-columns.js';
import { tagKey, termsOf } from '../../core/model/merge-fields.js';
import type { ColumnList, EntityColumn } from '../../core/read/columns.js';
import { entitiesInParts } from '../../core/read/in-parts.js';
import { type ListFilter, parseFilter, urnsMeant } from '../../core/read/lists.js';
import { badInput } from '../../plumbing/errors.js';
import {
  compareKeys,
  courseOf,
  isBehind,
  type Keyed,
  type PageRequest,
  toPage,
} from '../../plumbing/page.js';
import { doesNotFlow, listWithInherited } from '../tag-flow/list.js';
import { stepsToFilter } from './filter-work.js';
import { countColumns, hasColumnBehind, urnsWithColumn } from './store/columns.js';

export interface ColumnListFilter {
  readonly names?: readonly string[];
  readonly nameContains?: string;
  readonly tags?: readonly string[];
  readonly terms?: readonly string[];
  /** Whether `tags` also matches inherited ones. */
  readonly inherited?: boolean;
  readonly documented?: boolean;
  readonly entity: ListFilter;
}

export function asksForInherited({ flowingTags }: Catalog, { inherited, tags }: ColumnListFilter): boolean {
  return !!inherited && !!tags?.some((tag) => flowingTags.includes(tagKey(tag)));
}

/** Lists the columns that match, ordered by URN and then as their entity orders them. */
export async function listColumns(
  catalog: Catalog,
  asked: ColumnListFilter,
  page: PageRequest,
  meter: Meter,
): Promise<ColumnList> {
  const { names, nameContains, tags, terms, documented, entity } = asked;
  if (documented !== undefined && (names || nameContains || tags || terms))
    throw badInput('filter.documented can be combined with filter.entity, but not with names or tags');
  if (asked.inherited && tags?.[0] && !asksForInherited(catalog, asked)) throw doesNotFlow(catalog, tags[0]);
  meter(stepsToFilter(catalog.graph, entity, names, tags, terms));
  const filter = {
    names: names?.map((name) => name.toLowerCase()),
    nameContains: nameContains?.toLowerCase(),
    tags: tags?.map(tagKey),
    terms: terms && urnsMeant(catalog, 'term', terms),
    documented,
    entity: await parseFilter(catalog, entity),
  };
  const [wantedNames, wantedTags] = [filter.names && new Set(filter.names), tags && new Set(filter.tags)];
  const wantedTerms = terms && new Set(filter.terms);
  const matchesApartFromTags = (column: Column): boolean =>
    (wantedNames?.has(column.name.toLowerCase()) ?? true) &&
    column.name.toLowerCase().includes(filter.nameContains ?? '') &&
    (documented === undefined ||
      (column.inSchema !== false && documented === column.descriptions.length > 0)) &&
    (!wantedTerms || termsOf(column).some((urn) => wantedTerms.has(urn)));
  if (wantedTags && asksForInherited(catalog, asked)) {
    const isNarrowed = Object.keys(asked).some((key) => !['tags', 'inherited', 'entity'].includes(key));
    const question = {
      tags: [...wantedTags],
      entity: filter.entity,
      matches: isNarrowed ? matchesApartFromTags : undefined,
    };
    return listWithInherited(catalog, question, page, meter);
  }
  const matches = (column: Column): boolean =>
    matchesApartFromTags(column) &&
    (!wantedTags || column.tags.some(({ text }) => wantedTags.has(tagKey(text))));

  const course = courseOf(page);
  const { from, to, sign } = course;
  const urns: string[] = [];
  let room = page.size;
  for (const { urn, count } of await urnsWithColumn(catalog.db, filter, page)) {
    if (room < 0) break;
    urns.push(urn);
    if (urn !== from?.[0]) room -= count;
  }

  // The database has put the entities in order, so a column is compared with a cursor only in the cursor's own entity.
  const items: Keyed<EntityColumn>[] = [];
  let hasBehind = false;
  for await (const part of entitiesInParts(catalog, urns, meter)) {
    for (const entity of part.values()) {
      const columns = [...mergeColumns(entity.claims).entries()].filter(([, column]) => matches(column));
      for (const [position, column] of sign > 0 ? columns : columns.reverse()) {
        const key = [entity.urn, position];
        if (entity.urn === to?.[0] && sign * compareKeys(key, to) >= 0) break;
        if (entity.urn === from?.[0] && isBehind(key, course)) hasBehind = true;
        else items.push({ item: { ...column, entity }, key });
      }
    }
  }
  hasBehind ||= await hasColumnBehind(catalog.db, filter, course);
  return toPage({ items, hasBehind }, page, () => countColumns(catalog.db, filter));
}
