import { Graph, layout } from '@dagrejs/dagre';

export const NODE = { width: 216, height: 54 } as const;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The centre of each node, from left to right along the arrows. The first node is at the origin, so it never moves. */
export function place(
  ids: readonly string[],
  arrows: readonly (readonly [string, string])[],
): Map<string, Point> {
  const graph = new Graph().setGraph({ rankdir: 'LR', ranksep: 72, nodesep: 18 });
  for (const id of ids) graph.setNode(id, { ...NODE });
  // Dagre stacks siblings from the bottom up.
  for (const [from, to] of arrows.toReversed()) graph.setEdge(from, to, {});
  layout(graph);
  const origin: Point = graph.node(ids[0] ?? '');
  return new Map(
    ids.map((id) => {
      const { x, y }: Point = graph.node(id);
      return [id, { x: x - origin.x, y: y - origin.y }];
    }),
  );
}
