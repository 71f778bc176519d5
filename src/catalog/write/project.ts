import { groupBy } from '../../model/collections.js';
import { merge } from '../../model/merge.js';
import { OWNED_BY } from '../../model/owner.js';
import { readDossiers, type StoredDossier } from '../../store/dossiers.js';
import { saveEntities, urnsWithStatus } from '../../store/entities.js';
import type { Differences } from './commit.js';
import type { Draft } from './draft.js';

/** Rewrites the `entities` row of each entity that a write bears on, and gives their ids. */
export async function project(draft: Draft, differences: Differences): Promise<number[]> {
  const { trx, moment, ids } = draft;
  const updated = new Set<string>();
  const edited = new Set<string>();
  const affected = new Set([...draft.rebuilt, ...(await targetsInDoubt(draft, differences))]);
  for (const { urn, addedClaims, endedClaims, addedEdges, endedEdges, hasNewLatest } of differences) {
    for (const claim of [...addedClaims, ...endedClaims]) {
      updated.add(urn);
      if (claim.kind === 'EDIT') edited.add(urn);
    }
    for (const edge of [...addedEdges, ...endedEdges]) updated.add(edge.sourceUrn);
    if (hasNewLatest) affected.add(urn);
  }

  const stored = [...new Set([...updated, ...affected])].filter((urn) => !ids.fresh.has(urn));
  const entities = [...freshDossiers(draft, differences), ...(await readDossiers(trx, stored))].map(
    (dossier) => ({
      id: dossier.id,
      merged: merge(dossier),
      editRevision: edited.has(dossier.urn) ? moment.revision : dossier.editRevision,
      createdAt: dossier.createdAt,
      updatedAt: updated.has(dossier.urn) ? moment.at : dossier.updatedAt,
    }),
  );
  if (entities.length > 0) await saveEntities(trx, entities);
  return entities.map((entity) => entity.id);
}

/** A placeholder lasts only while an edge names it. */
async function targetsInDoubt({ trx, ids }: Draft, differences: Differences): Promise<string[]> {
  const named = new Set(
    differences.flatMap(({ addedEdges }) => addedEdges.map((edge) => ids.get(edge.targetUrn))),
  );
  const dropped = new Set(differences.flatMap(({ endedEdges }) => endedEdges.map((edge) => edge.targetId)));
  return [
    ...(await urnsWithStatus(trx, [...named], 'REMOVED')),
    ...(await urnsWithStatus(trx, [...dropped], 'PLACEHOLDER')),
  ];
}

/** All that is known of a new entity is in this write, so nothing is read back. */
function freshDossiers({ ids, moment, subjects }: Draft, differences: Differences): StoredDossier[] {
  const owners = groupBy(
    differences.flatMap(({ addedEdges }) =>
      addedEdges.filter(({ kind, type }) => kind === 'FEED' && type === OWNED_BY),
    ),
    (edge) => edge.sourceUrn,
  );
  return [...ids.fresh].map((urn) => ({
    id: ids.get(urn),
    urn,
    claims: subjects.get(urn)?.claims ?? [],
    lastWords: [],
    reportedOwners: owners.get(urn) ?? [],
    named: true,
    editRevision: 0,
    createdAt: moment.at,
    updatedAt: moment.at,
  }));
}
