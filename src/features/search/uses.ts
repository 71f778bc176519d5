// A table that others use is more likely to be the one that is meant. Edges are in the graph index and not in an
// entity's row, so these signals are added to the leading hits after the database has ranked all of them.
import type { Graph } from '../../core/graph/graph.js';
import type { Bonuses } from './store/score.js';

/** How many of the best hits may earn a bonus. Stated in docs/limits.md. */
export const LEADERS = 50;

/** Only this many of a hub's readers are looked at. */
const MOST_READERS = 1000;

/** What a hit earns for the types of the entities that read it, on the scale of store/score.ts. */
const USES: readonly { readonly points: number; holds(readers: readonly string[]): boolean }[] = [
  { points: 40, holds: (readers) => readers.length > 0 },
  { points: 100, holds: (readers) => readers.includes('dashboard') },
];

/** For each signal, those of the ids that earn its points. */
export function earnersAmong(graph: Graph, ids: readonly number[]): number[][] {
  const { DOWNSTREAM: lists } = graph.flows;
  const readers = ids.map((id) => {
    const some = lists.neighboursOf(id).subarray(lists.start(id), lists.end(id)).subarray(0, MOST_READERS);
    return Array.from(some, (reader) => graph.typeOf(reader));
  });
  return USES.map(({ holds }) => ids.filter((_, at) => holds(readers[at] ?? [])));
}

export function bonusesOf(earners: readonly (readonly number[])[]): Bonuses {
  const bonuses = new Map<number, number>();
  for (const [at, { points }] of USES.entries())
    for (const id of earners[at] ?? []) bonuses.set(id, (bonuses.get(id) ?? 0) + points);
  return bonuses;
}
