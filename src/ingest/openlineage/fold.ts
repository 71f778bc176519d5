import type { Facet, LineageObservation } from '../../model/lineage-observation.js';
import { compareText } from '../../model/text.js';
import { mergedBy, newer } from './lists.js';
import { foldRuns } from './runs.js';

/** Adds up what two sets of events tell of one entity. Neither their order nor a repeat makes a difference. */
export function foldLineage(a: LineageObservation, b: LineageObservation): LineageObservation {
  const [renamed] = [a.renamed ?? [], b.renamed ?? []]
    .flat()
    .sort((x, y) => y.at - x.at || compareText(x.to, y.to));
  return {
    ...b,
    facets: mergedBy([...a.facets, ...b.facets], ({ name }) => name, newerFacet),
    namedAt: newer(a.namedAt, b.namedAt),
    droppedAt: newer(a.droppedAt, b.droppedAt),
    writtenAt: newer(a.writtenAt, b.writtenAt),
    takenAt: newer(a.takenAt, b.takenAt),
    renamed,
    ...foldRuns(a, b),
  };
}

function newerFacet(a: Facet, b: Facet): Facet {
  return (a.at - b.at || compareText(a.digest, b.digest)) >= 0 ? a : b;
}

export function isDropped({ droppedAt, namedAt }: LineageObservation): boolean {
  return droppedAt !== undefined && droppedAt >= (namedAt ?? droppedAt);
}
