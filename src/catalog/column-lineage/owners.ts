import type { Meter } from '../../graph/edge-lists.js';
import type { Graph } from '../../graph/graph.js';
import type { OwnerCount } from '../../graph/lineage.js';
import { OWNED_BY } from '../../model/owner.js';
import type { ColumnWalk } from './walk.js';

/** Whom to tell: the owners of the entities that a walk reached, and of those that it may have. */
export function ownersOf(graph: Graph, { steps, unknown }: ColumnWalk, meter: Meter): OwnerCount[] {
  meter(steps.length + unknown.length);
  return countOwners(graph, new Set([...steps.map(({ entity }) => entity.urn), ...unknown]));
}

/** How many of these entities each owner has. */
export function countOwners(graph: Graph, urns: ReadonlySet<string>): OwnerCount[] {
  const counts = new Map<string, number>();
  for (const urn of urns)
    for (const owner of ownerUrns(graph, urn)) counts.set(owner, (counts.get(owner) ?? 0) + 1);
  return [...counts].map(([urn, count]) => ({ urn, count }));
}

export function ownerUrns(graph: Graph, urn: string): string[] {
  const id = graph.idOf(urn);
  if (id === undefined) return [];
  const owners = new Set<number>();
  graph.outgoing.forEach(id, (owner, label) => graph.label(label).type === OWNED_BY && owners.add(owner));
  return [...owners].map((owner) => graph.urnOf(owner));
}
