import { endClaims, insertClaims } from '../../store/claims.js';
import { type EdgeRow, endEdges, insertEdges, outgoingEdges, seeEdges } from '../../store/edges.js';
import { overlapped } from '../../store/overlapped.js';
import { entityInserts } from '../../store/projection.js';
import { recordRevision } from '../../store/revisions.js';
import { deleteSightings, saveSightings } from '../../store/sightings.js';
import type { IndexUpdate } from '../follower.js';
import type { Draft } from './draft.js';
import { ownerNamesOf, projectFresh, projectStored } from './project.js';
import type { Difference } from './subject.js';

export interface Committed {
  /** Undefined when nothing changed, which makes no revision. */
  readonly update?: IndexUpdate;
  /** Roughly how many rows were written. */
  readonly rows: number;
}

/** Stores what a draft changed, in a few statements whatever its size. */
export async function commit(draft: Draft): Promise<Committed> {
  const { trx, moment, ids } = draft;
  const differences = [...draft.subjects.values()].map((subject) => subject.difference());
  await ids.allocate(urnsNamed(differences));

  const edges = edgeRows(draft, differences);
  const fresh = projectFresh(draft, edges);
  const ownerNames = await ownerNamesOf(trx, fresh);
  // The edges go first, as they are quick to make and slow to store.
  await overlapped([
    () => storeEdges(draft, differences, edges),
    ...entityInserts(trx, fresh, ownerNames),
    () => storeClaims(draft, differences),
    () => storeSightings(draft, differences),
  ]);
  const stored = await projectStored(draft, differences, edges);
  const nodes = [...fresh, ...stored].map(({ id, merged: { urn, type, name } }) => ({ id, urn, type, name }));
  const rows = 1 + draft.otherRows + 3 * differences.length + edges.length;
  if (nodes.length === 0) return { rows };

  await recordRevision(
    trx,
    moment,
    nodes.map((node) => node.id),
    draft.author,
  );
  const outgoing = [
    ...edges.filter((edge) => ids.fresh.has(edge.sourceUrn)),
    ...(await outgoingEdges(
      trx,
      stored.map((entity) => entity.id),
    )),
  ];
  return { rows, update: { nodes, edges: outgoing } };
}

function urnsNamed(differences: readonly Difference[]): Set<string> {
  const urns = new Set<string>();
  for (const { urn, addedClaims, addedEdges } of differences) {
    if (addedClaims.length > 0) urns.add(urn);
    for (const edge of addedEdges) urns.add(edge.sourceUrn).add(edge.targetUrn);
  }
  return urns;
}

async function storeClaims({ trx, moment, ids }: Draft, differences: readonly Difference[]): Promise<void> {
  const added = differences.flatMap(({ urn, addedClaims }) =>
    addedClaims.map((claim) => ({ entityId: ids.get(urn), claim })),
  );
  await endClaims(
    trx,
    moment,
    differences.flatMap((difference) => difference.endedClaims),
  );
  await insertClaims(trx, moment, added);
}

async function storeSightings(
  { trx, moment, ids }: Draft,
  differences: readonly Difference[],
): Promise<void> {
  const seen = differences.flatMap(({ urn, seenClaims }) =>
    seenClaims.map(({ claim: { feed, part, latest }, fingerprint }) => {
      return { entityId: ids.get(urn), feed, part, fingerprint, latest };
    }),
  );
  await deleteSightings(
    trx,
    differences.flatMap(({ endedClaims }) => endedClaims.filter((claim) => claim.seenAt)),
  );
  await saveSightings(trx, moment.at, seen);
}

function edgeRows({ ids }: Draft, differences: readonly Difference[]): EdgeRow[] {
  const rows: EdgeRow[] = [];
  for (const { urn, addedEdges } of differences) {
    for (const {
      sourceUrn,
      type,
      targetUrn,
      source,
      properties,
      kind,
      feed,
      part,
      author,
      at,
    } of addedEdges) {
      const [subjectId, sourceId, targetId] = [ids.get(urn), ids.get(sourceUrn), ids.get(targetUrn)];
      // Spelt out, since spreading takes several times as long.
      rows.push({
        subjectId,
        sourceId,
        targetId,
        sourceUrn,
        type,
        targetUrn,
        source,
        properties,
        kind,
        feed,
        part,
        author,
        at,
      });
    }
  }
  return rows;
}

async function storeEdges(
  { trx, moment }: Draft,
  differences: readonly Difference[],
  added: readonly EdgeRow[],
): Promise<void> {
  await endEdges(
    trx,
    moment,
    differences.flatMap((difference) => difference.endedEdges),
  );
  await seeEdges(
    trx,
    moment,
    differences.flatMap((difference) => difference.seenEdges),
  );
  await insertEdges(trx, moment, added);
}
