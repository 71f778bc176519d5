// The `entities` rows are a projection of the claims, rewritten in the same transaction.
import { groupBy } from '../../model/collections.js';
import { merge } from '../../model/merge.js';
import { OWNED_BY } from '../../model/owner.js';
import { readDossiers } from '../../store/dossiers.js';
import type { EdgeRow } from '../../store/edges.js';
import { type Projection, urnsWithStatus } from '../../store/entities.js';
import type { Draft } from './draft.js';
import type { Difference } from './subject.js';

/** All that is known of a new entity is in this write, so nothing is read back. */
export function projectFresh({ ids, moment, subjects }: Draft, added: readonly EdgeRow[]): Projection[] {
  const owners = groupBy(
    added.filter(({ kind, type }) => kind === 'FEED' && type === OWNED_BY),
    (edge) => edge.sourceId,
  );
  return [...ids.fresh].map(([urn, id]) => {
    const claims = subjects.get(urn)?.claims ?? [];
    return {
      id,
      merged: merge({ urn, claims, lastWords: [], reportedOwners: owners.get(id) ?? [], named: true }),
      editRevision: claims.some((claim) => claim.kind === 'EDIT') ? moment.revision : 0,
      updatedAt: moment.at,
    };
  });
}

/** The older entities that a write bears on. Its claims and edges must have been stored. */
export async function projectStored(
  { trx, moment, ids, rebuilt }: Draft,
  differences: readonly Difference[],
  added: readonly EdgeRow[],
): Promise<Projection[]> {
  const ended = differences.flatMap((difference) => difference.endedEdges);
  const updated = new Set([...added, ...ended].map((edge) => edge.sourceUrn));
  const edited = new Set<string>();
  for (const { urn, addedClaims, endedClaims } of differences) {
    for (const claim of [...addedClaims, ...endedClaims]) {
      updated.add(urn);
      if (claim.kind === 'EDIT') edited.add(urn);
    }
  }

  const targets = (edges: readonly EdgeRow[]): number[] => [...new Set(edges.map((edge) => edge.targetId))];
  const affected = new Set([
    ...updated,
    ...rebuilt,
    ...differences.filter((difference) => difference.hasNewLatest).map(({ urn }) => urn),
    // A placeholder lasts only while an edge names it.
    ...(await urnsWithStatus(trx, targets(added), 'REMOVED')),
    ...(await urnsWithStatus(trx, targets(ended), 'PLACEHOLDER')),
  ]);
  const dossiers = await readDossiers(
    trx,
    [...affected].filter((urn) => !ids.fresh.has(urn)),
  );
  return dossiers.map((dossier) => ({
    id: dossier.id,
    merged: merge(dossier),
    editRevision: edited.has(dossier.urn) ? moment.revision : dossier.editRevision,
    updatedAt: updated.has(dossier.urn) ? moment.at : dossier.updatedAt,
  }));
}
