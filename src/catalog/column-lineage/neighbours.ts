import type { Meter } from '../../graph/edge-lists.js';
import type { Graph } from '../../graph/graph.js';
import type { Flow } from '../../model/flow.js';

/** What is one step away. A job has no columns, so it is passed through, unless it leads nowhere. */
export function pastJobs<Node>(
  start: Node,
  next: (node: Node) => Node[],
  isJob: (node: Node) => boolean,
): Node[] {
  const found: Node[] = [];
  // A set's loop also visits what is added to it on the way.
  const seen = new Set(next(start));
  for (const node of seen) {
    if (node === start) continue;
    const beyond = isJob(node) ? next(node) : [];
    for (const far of beyond) seen.add(far);
    if (beyond.length === 0) found.push(node);
  }
  return found;
}

/** The URNs one step away in the graph, past any jobs. */
export function neighbours(graph: Graph, urn: string, flow: Flow, meter: Meter): string[] {
  const start = graph.idOf(urn);
  if (start === undefined) return [];
  const next = (id: number): number[] => {
    const ids: number[] = [];
    graph.flows[flow].forEach(id, (far) => ids.push(far));
    meter(ids.length);
    return ids;
  };
  return pastJobs(start, next, (id) => graph.typeOf(id) === 'job').map((id) => graph.urnOf(id));
}
