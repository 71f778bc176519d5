// Turns stored nodes and the claims on their edges into what the graph index shows.

import { groupBy } from '../../plumbing/collections.js';
import { visibleEdges } from '../model/merge-edges.js';
import { OWNED_BY } from '../model/owner.js';
import type { StoredNode } from '../store/entities.js';
import type { EdgeScope, OutgoingEdge } from '../store/index-edges.js';
import type { Graph } from './graph.js';

export interface IndexUpdate {
  readonly nodes: readonly StoredNode[];
  /** Which edges of those nodes may have changed. An edge of a new node need not be in it. */
  readonly scope: EdgeScope;
  /** Every live claim on an edge that is in the scope, or that has a new node at either end. */
  readonly edges: readonly OutgoingEdge[];
}

export type Member = Pick<StoredNode, 'id' | 'owners'>;

export function applyUpdate(graph: Graph, { nodes, scope, edges }: IndexUpdate): void {
  for (const node of nodes) graph.setNode(node);
  setEdges(graph, nodes, edges, inScope(graph, scope));
}

/** Gives, for a node, a test of whether one of its edges in the index is among those that are being set. */
export type Replaced = (sourceId: number) => (targetId: number, labelId: number) => boolean;

/**
 * Puts each edge between the main nodes of its ends. An edge between two URNs of one entity is left out. Without
 * `replacedAt`, `edges` are all that leave these members.
 */
export function setEdges(
  graph: Graph,
  members: readonly Member[],
  edges: readonly OutgoingEdge[],
  replacedAt: Replaced = () => () => true,
): void {
  const claims = groupBy(edges, (edge) => graph.mainOf(edge.sourceId));
  for (const { id, owners } of members) {
    const shown: OutgoingEdge[] = [];
    for (const edge of claims.get(id) ?? []) {
      const targetId = graph.mainOf(edge.targetId);
      if (targetId === id && edge.sourceId !== edge.targetId) continue;
      if (owners && edge.type === OWNED_BY && !owners.includes(graph.urnOf(targetId))) continue;
      shown.push(targetId === edge.targetId ? edge : { ...edge, targetId });
    }
    graph.setEdges(id, visibleEdges(shown), replacedAt(id));
  }
}

function inScope(graph: Graph, { ends, wholeIds }: EdgeScope): Replaced {
  const whole = new Set(wholeIds.map((id) => graph.mainOf(id)));
  const endsFrom = groupBy(ends, ({ sourceId }) => graph.mainOf(sourceId));
  return (sourceId) => {
    if (whole.has(graph.mainOf(sourceId))) return () => true;
    const targets = new Set(endsFrom.get(sourceId)?.map(({ targetId }) => graph.mainOf(targetId)));
    return (targetId, labelId) =>
      targets.has(targetId) ||
      graph.label(labelId).type === OWNED_BY ||
      (whole.size > 0 && whole.has(graph.mainOf(targetId)));
  };
}
