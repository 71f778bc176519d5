import type { Graph } from '../../graph/graph.js';
import type { Affected, Named, OwnerToTell } from '../../model/impact.js';
import { OWNED_BY } from '../../model/owner.js';
import { compareText } from '../../model/text.js';
import { urnHints } from '../../model/urn.js';

/** A place that a walk reached. */
export interface Hit {
  readonly urn: string;
  readonly column?: string;
  readonly distance: number;
}

export interface Hits {
  readonly affected: readonly Hit[];
  readonly unknown: readonly Hit[];
}

/** The nearest first. */
export function describeHits(graph: Graph, hits: readonly Hit[], most = hits.length): Affected[] {
  return hits
    .toSorted(
      (a, b) =>
        a.distance - b.distance || compareText(a.urn, b.urn) || compareText(a.column ?? '', b.column ?? ''),
    )
    .slice(0, most)
    .map(({ urn, column, distance }) => ({
      urn,
      ...nameOf(graph, urn),
      column,
      distance,
      owners: ownersOf(graph, urn),
    }));
}

/** An entity that only the input has is named by its URN. */
export function nameOf(graph: Graph, urn: string): { name: string; type: string } {
  const id = graph.idOf(urn);
  if (id !== undefined) return { name: graph.nameOf(id), type: graph.typeOf(id) };
  const { name, kind = 'unknown' } = urnHints(urn);
  return { name, type: kind };
}

/** Those who own most first. */
export function whomToTell(graph: Graph, urns: ReadonlySet<string>): OwnerToTell[] {
  const owners = new Map<string, OwnerToTell>();
  for (const urn of urns) {
    for (const owner of ownersOf(graph, urn))
      owners.set(owner.urn, { ...owner, count: (owners.get(owner.urn)?.count ?? 0) + 1 });
  }
  return [...owners.values()].sort((a, b) => b.count - a.count || compareText(a.urn, b.urn));
}

function ownersOf(graph: Graph, urn: string): Named[] {
  const id = graph.idOf(urn);
  if (id === undefined) return [];
  const owners = new Set<number>();
  graph.outgoing.forEach(id, (owner, label) => graph.label(label).type === OWNED_BY && owners.add(owner));
  return [...owners]
    .map((owner) => ({ urn: graph.urnOf(owner), name: graph.nameOf(owner) }))
    .sort((a, b) => compareText(a.urn, b.urn));
}
