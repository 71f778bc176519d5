import type { Meter } from '../../graph/edge-lists.js';
import type { Graph } from '../../graph/graph.js';
import type { OwnerCount } from '../../graph/lineage.js';
import { OWNED_BY } from '../../model/owner.js';
import type { ColumnWalk } from './walk.js';

/** Whom to tell: the owners of the entities that a walk reached, and of those that it may have. */
export function ownersOf(graph: Graph, { steps, unknown }: ColumnWalk, meter: Meter): OwnerCount[] {
  meter(steps.length + unknown.length);
  const urns = new Set([...steps.map(({ entity }) => entity.urn), ...unknown]);
  const counts = new Map<number, number>();
  for (const id of [...urns].flatMap((urn) => graph.idOf(urn) ?? [])) {
    graph.outgoing.forEach(id, (owner, label) => {
      if (graph.label(label).type === OWNED_BY) counts.set(owner, (counts.get(owner) ?? 0) + 1);
    });
  }
  return [...counts].map(([owner, count]) => ({ urn: graph.urnOf(owner), count }));
}
