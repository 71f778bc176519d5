// What a comparison says beside its changes.
import type { Graph } from '../../graph/graph.js';
import type { Move } from '../../model/impact-findings.js';
import { nameOf } from './affected.js';
import type { Future } from './future.js';

const NAMED = 5;

export function someOf(names: readonly string[]): string {
  const more = names.length > NAMED ? ` and ${names.length - NAMED} more` : '';
  return names.slice(0, NAMED).join(', ') + more;
}

/** Only a note, since the pull request may just have been built in a schema of its own. */
export function moveNote(graph: Graph, future: Future, { urn, from, to }: Move): string | [] {
  const start = future.mainUrn(urn);
  const outside = future.readersOf(start).filter((reader) => !future.states(start, reader));
  if (outside.length === 0) return [];
  const names = outside.map((reader) => nameOf(graph, reader).name).sort();
  return `${from} is now built as ${to}; if it is deployed so, these still read the old name: ${someOf(names)}`;
}
