// The list of the columns that have a tag or inherit it, with its gaps.
import type { Catalog } from '../../core/catalog.js';
import { type Meter, STEPS_TO_SORT } from '../../core/graph/edge-lists.js';
import { type ColumnList, columnsOf, type EntityColumn } from '../../core/read/columns.js';
import { type EntityLoader, entityLoader } from '../../core/read/in-parts.js';
import { type EntityFilter, matching } from '../../core/store/entity-lists.js';
import { found, uniqueBy } from '../../plumbing/collections.js';
import { badInput, quote, type Refusal } from '../../plumbing/errors.js';
import { type Page, type PageRequest, pageOf } from '../../plumbing/page.js';
import { inBatches, STEPS } from '../column-lineage/work.js';
import { columnAt, type Holder, idOf, type Place, placeKey, placeOf, type TagFlow } from './flow.js';
import { wholeFlows } from './flows.js';
import { ownSpelling } from './marks.js';

/** One tag's flow, among the entities that lists show. */
export interface Overview extends Pick<TagFlow, 'stops' | 'gaps'> {
  readonly sources: readonly Holder[];
  /** The columns that only inherit the tag. */
  readonly heirs: readonly Holder[];
}

interface Question {
  /** The keys of the tags. Those that do not flow match only where a column has them itself. */
  readonly tags: readonly string[];
  readonly entity: EntityFilter;
  /** A further condition, for which every entity of the list must be read. */
  readonly matches?: (column: EntityColumn) => boolean;
}

/** Data is in a table whether or not a tool describes it, so placeholders are listed too unless a filter says otherwise. */
const LIVE = { statuses: ['ACTIVE', 'PLACEHOLDER'] } as const;

export async function listWithInherited(
  catalog: Catalog,
  { tags, entity, matches }: Question,
  page: PageRequest,
  meter: Meter,
): Promise<ColumnList> {
  const filter = { ...entity, statuses: entity.statuses ?? LIVE.statuses };
  const flows = (await wholeFlows(catalog)).filter(({ tag }) => tags.includes(tag));
  const loader = entityLoader(catalog, meter);
  const isListed = await listedAmong(catalog, flows, filter);
  const others = tags.filter((tag) => !catalog.flowingTags.includes(tag));
  const all: Place[] = [
    ...flows.flatMap(({ holders }) => holders.filter(({ urn }) => isListed(urn))),
    ...(await placesWithOwn(catalog, loader, others, filter, meter)),
  ];
  const places = tags.length > 1 ? uniqueBy(all, idOf) : all;
  return {
    ...(await pageOfColumns(
      loader,
      matches ? await placesMatching(matches, places, loader, meter) : places,
      page,
      meter,
    )),
    unknown: [...new Set(flows.flatMap(({ gaps }) => [...gaps.keys()]))].filter(isListed),
  };
}

/** A list with no inherited columns and no gaps would pass for proof that the tag goes nowhere. */
export function doesNotFlow({ flowingTags }: Catalog, tag: string): Refusal {
  return badInput(
    `the tag ${quote(tag)} does not flow; those that do are ${flowingTags.join(', ')}, and the server's --flowing-tag adds others`,
  );
}

/** The tag must be one that flows. */
export async function wholeFlowOf(catalog: Catalog, tag: string): Promise<TagFlow> {
  return found(
    (await wholeFlows(catalog)).find((flow) => flow.tag === tag),
    'the flow of the tag',
  );
}

export async function overviewOf(catalog: Catalog, flow: TagFlow): Promise<Overview> {
  const isListed = await listedAmong(catalog, [flow], LIVE);
  const holders = flow.holders.filter(({ urn }) => isListed(urn));
  return {
    sources: holders.filter(({ spelling }) => spelling),
    heirs: holders.filter(({ spelling }) => !spelling),
    stops: flow.stops.filter(({ urn }) => isListed(urn)),
    gaps: new Map([...flow.gaps].filter(([urn]) => isListed(urn))),
  };
}

/** Tells which of the entities in these flows match a filter. */
async function listedAmong(
  { db, graph }: Catalog,
  flows: readonly TagFlow[],
  filter: EntityFilter,
): Promise<(urn: string) => boolean> {
  const urns = flows.flatMap(({ holders, stops, gaps }) => [
    ...[...holders, ...stops].map(({ urn }) => urn),
    ...gaps.keys(),
  ]);
  const ids = [...new Set(urns)].flatMap((urn) => graph.idOf(urn) ?? []);
  if (ids.length === 0) return () => false;
  const rows = await matching(db, { ...filter, ids: filter.ids ?? ids })
    .select('urn')
    .execute();
  const listed = new Set(rows.map(({ urn }) => urn));
  return (urn) => listed.has(urn);
}

/** Reads only the entities of the page. One that has been purged meanwhile is left out. */
export async function pageOfColumns(
  loader: EntityLoader,
  places: readonly Place[],
  request: PageRequest,
  meter: Meter,
): Promise<Page<EntityColumn>> {
  meter(places.length * STEPS_TO_SORT);
  const page = pageOf(places, placeKey, request);
  const items = await Promise.all(
    page.items.map(async ({ item, key }) => {
      const entity = await loader.load(item.urn);
      return entity ? { item: columnAt(entity, item), key } : [];
    }),
  );
  return { ...page, items: items.flat() };
}

async function placesWithOwn(
  { db }: Catalog,
  loader: EntityLoader,
  tags: readonly string[],
  filter: EntityFilter,
  meter: Meter,
): Promise<Place[]> {
  if (tags.length === 0) return [];
  const tagged = await matching(db, filter)
    .where('id', 'in', matching(db, { tagsAnywhere: tags, statuses: filter.statuses }).select('id'))
    .select('urn')
    .execute();
  meter(tagged.length * STEPS.entity);
  const entities = await Promise.all(tagged.map(({ urn }) => loader.load(urn)));
  return entities
    .flatMap((entity) => (entity ? columnsOf(entity).all : []))
    .filter((column) => column.tags.length > 0 && tags.some((tag) => ownSpelling(column, tag)))
    .map(placeOf);
}

async function placesMatching(
  matches: (column: EntityColumn) => boolean,
  places: readonly Place[],
  loader: EntityLoader,
  meter: Meter,
): Promise<Place[]> {
  meter(new Set(places.map(({ urn }) => urn)).size * STEPS.entity);
  const kept: Place[] = [];
  for await (const batch of inBatches(places)) {
    const entities = await Promise.all(batch.map(({ urn }) => loader.load(urn)));
    kept.push(...batch.filter((place, at) => entities[at] && matches(columnAt(entities[at], place))));
  }
  return kept;
}
