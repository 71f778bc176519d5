import { endClaims, insertClaims } from '../../store/claims.js';
import { endEdges, insertEdges, seeEdges } from '../../store/edges.js';
import { recordRevision } from '../../store/revisions.js';
import { deleteSightings, saveSightings } from '../../store/sightings.js';
import type { Draft } from './draft.js';
import { project } from './project.js';
import type { Difference } from './subject.js';

export type Differences = readonly (Difference & { readonly urn: string })[];

/** Stores what a draft changed, a few statements whatever its size. Gives the catalog's revision after it. */
export async function commit(draft: Draft): Promise<{ revision: number; rows: number }> {
  const { trx, moment, ids } = draft;
  const differences: Differences = [...draft.subjects].map(([urn, subject]) => ({
    urn,
    ...subject.difference(),
  }));
  await ids.allocate(urnsNamed(differences));

  const endedClaims = differences.flatMap((difference) => difference.endedClaims);
  const addedClaims = differences.flatMap(({ urn, addedClaims }) =>
    addedClaims.map((claim) => ({ entityId: ids.get(urn), claim })),
  );
  await endClaims(trx, moment, endedClaims);
  await insertClaims(trx, moment, addedClaims);

  const seenClaims = differences.flatMap(({ urn, seenClaims }) =>
    seenClaims.map(({ claim: { feed, part, latest }, fingerprint }) => {
      return { entityId: ids.get(urn), feed, part, fingerprint, latest };
    }),
  );
  await deleteSightings(
    trx,
    endedClaims.filter((claim) => claim.seenAt),
  );
  await saveSightings(trx, moment.at, seenClaims);

  const endedEdges = differences.flatMap((difference) => difference.endedEdges);
  const seenEdges = differences.flatMap((difference) => difference.seenEdges);
  const addedEdges = differences.flatMap(({ urn, addedEdges }) =>
    addedEdges.map((edge) => {
      return {
        subjectId: ids.get(urn),
        sourceId: ids.get(edge.sourceUrn),
        targetId: ids.get(edge.targetUrn),
        edge,
      };
    }),
  );
  await endEdges(trx, moment, endedEdges);
  await seeEdges(trx, moment, seenEdges);
  await insertEdges(trx, moment, addedEdges);

  const changedIds = await project(draft, differences);
  if (changedIds.length > 0) await recordRevision(trx, moment, changedIds);
  const written = [endedClaims, addedClaims, seenClaims, endedEdges, seenEdges, addedEdges, changedIds];
  return {
    revision: changedIds.length > 0 ? moment.revision : moment.revision - 1,
    rows: written.reduce((sum, rows) => sum + rows.length, 1 + draft.otherRows),
  };
}

function urnsNamed(differences: Differences): Set<string> {
  const urns = new Set<string>();
  for (const { urn, addedClaims, addedEdges } of differences) {
    if (addedClaims.length > 0) urns.add(urn);
    for (const edge of addedEdges) urns.add(edge.sourceUrn).add(edge.targetUrn);
  }
  return urns;
}
