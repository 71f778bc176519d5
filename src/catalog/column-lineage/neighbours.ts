import type { Meter } from '../../graph/edge-lists.js';
import type { Graph } from '../../graph/graph.js';
import type { Flow } from '../../model/flow.js';

/** The URNs one step away. A job has no columns, so it is passed through, unless it leads nowhere. */
export function neighbours(graph: Graph, urn: string, flow: Flow, meter: Meter): string[] {
  const start = graph.idOf(urn);
  if (start === undefined) return [];
  const edges = graph.flows[flow];
  const urns: string[] = [];
  // A set's loop also visits what is added to it on the way.
  const seen = new Set([start]);
  for (const id of seen) {
    if (id === start || (graph.typeOf(id) === 'job' && edges.length(id) > 0)) {
      meter(edges.length(id));
      edges.forEach(id, (next) => seen.add(next));
    } else {
      urns.push(graph.urnOf(id));
    }
  }
  return urns;
}
