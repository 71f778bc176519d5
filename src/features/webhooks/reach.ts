import type { Catalog } from '../../core/catalog.js';
import type { Graph } from '../../core/graph/graph.js';
import type { Flow } from '../../core/model/edge.js';
import { parseFilter } from '../../core/read/lists.js';
import type { EntityFilter } from '../../core/store/entity-lists.js';
import { idsOf } from '../history/changes.js';
import { idsDisownedSince, idsMatching } from './store/changed.js';
import type { Settings } from './store/webhooks.js';

/** How some entities that something has happened to bear on those that a webhook watches. All ids are of main URNs. */
export interface Reach {
  /** Whether the webhook is about this one. */
  concerns(id: number): boolean;
  /** The watched entities that are among these or downstream of them, the nearest first. */
  watchedFrom(ids: readonly number[]): number[];
}

/** The filter is only put to what is downstream of `ids`, so the work follows the size of the news. */
export async function reachOf(
  catalog: Catalog,
  { filter, upstream }: Settings,
  ids: readonly number[],
  sinceRevision: number,
): Promise<Reach> {
  const { graph } = catalog;
  const downstream = flood(graph, 'DOWNSTREAM', ids);
  const watched = filter
    ? await watchedAmong(catalog, await parseFilter(catalog, filter), downstream, sinceRevision)
    : downstream;
  const concerned = upstream ? flood(graph, 'UPSTREAM', watched, downstream) : watched;
  return {
    concerns: (id) => concerned.has(id),
    watchedFrom: (starts) => [...flood(graph, 'DOWNSTREAM', starts)].filter((id) => watched.has(id)),
  };
}

/** A table that has just been removed, or given to another team, still counts as its former owner's. */
async function watchedAmong(
  { db, graph }: Catalog,
  filter: EntityFilter,
  ids: ReadonlySet<number>,
  sinceRevision: number,
): Promise<Set<number>> {
  const anyStatus: EntityFilter = {
    ...filter,
    statuses: filter.statuses ?? ['ACTIVE', 'PLACEHOLDER', 'REMOVED'],
  };
  const disowned = await idsDisownedSince(db, idsOf(graph, filter.ownerUrns ?? []), sinceRevision);
  const former = disowned.map((id) => graph.mainOf(id)).filter((id) => ids.has(id));
  return new Set([
    ...(await idsMatching(db, anyStatus, [...ids])),
    ...(await idsMatching(db, { ...anyStatus, ownerUrns: undefined }, former)),
  ]);
}

/** These nodes and all that a flow leads to from them, the nearest first. */
function flood(
  graph: Graph,
  flow: Flow,
  starts: Iterable<number>,
  within?: ReadonlySet<number>,
): Set<number> {
  const reached = new Set(starts);
  for (const id of reached)
    graph.flows[flow].forEach(id, (next) => (within?.has(next) ?? true) && reached.add(next));
  return reached;
}
