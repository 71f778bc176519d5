// The first step of a commit: everything that the plan needs is read before its plan is written.

import { urnsLinkedBy } from '../model/identity/match-keys.js';
import { OWNED_BY, ownerUrn } from '../model/owner.js';
import { type EdgeEnds, idsNamedByEdges } from '../store/edges.js';
import { readNodes, urnsWithStatus } from '../store/entities.js';
import { membersOf, readEntityClaims, type StoredEntityClaims } from '../store/entity-claims.js';
import { edgesInScope } from '../store/index-edges.js';
import { storedOwners } from '../store/projection.js';
import type { Draft } from './draft.js';
import type { EdgeDifference } from './edge-draft.js';
import type { Difference } from './entity-draft.js';
import { type Changes, edgeDifferences, type Loaded, makesRevision, updatedUrns } from './plan.js';
import { ownersNamedIn } from './project.js';

export async function load(draft: Draft): Promise<Loaded> {
  const { trx, moment, ids, rebuilt } = draft;
  const differences = [...draft.entities.values()].map((entity) => entity.difference());
  const changes = { differences, loose: draft.looseEdges.differences(), rebuilt };
  const ofEdges = edgeDifferences(changes);
  await ids.allocate(urnsNamedBy(changes));
  const isStored = (urn: string): boolean => !ids.fresh.has(urn);

  const affected = await affectedUrns(draft, changes);
  const opened = new Map(differences.map(({ urn, claimsBefore }) => [urn, claimsBefore]));
  const stored = await readEntityClaims(trx, [...affected].filter(isStored), opened);
  const members = stored.flatMap(membersOf);
  const read = new Set(members.map(({ urn }) => urn));
  const touchedUrns = [...updatedUrns(changes)].filter((urn) => isStored(urn) && !read.has(urn));
  // The source of an ended edge may be neither opened nor named by a new edge.
  await ids.lookUp(touchedUrns);
  const touched = await readNodes(
    trx,
    touchedUrns.map((urn) => ids.get(urn)),
  );

  const indexed = makesRevision(changes) ? [...members, ...touched] : [];
  const outgoing = await edgesInScope(trx, idsOf(indexed), {
    ends: storedEnds(draft, ofEdges),
    wholeIds: [],
  });
  const endedEdges = ofEdges.flatMap((difference) => difference.endedEdges);
  const stillNamed = await idsNamedByEdges(trx, idsOf(members.filter(mayBePlaceholder)), endedEdges);
  const ownerUrns = new Set([...ownersNamedIn(members), ...ownersAddedBy(changes)]);
  const owners = await storedOwners(trx, [...ownerUrns].filter(isStored));

  return { ...changes, moment, ids, affected, stored, touched, outgoing, stillNamed, owners };
}

/** The URNs that need an id. */
function urnsNamedBy({ differences, loose }: Changes): Set<string> {
  const urns = new Set<string>();
  const addEnds = ({ addedEdges }: EdgeDifference): void => {
    for (const edge of addedEdges) urns.add(edge.sourceUrn).add(edge.targetUrn);
  };
  for (const difference of differences) {
    for (const claim of [...difference.addedClaims, ...difference.lateClaims]) {
      urns.add(difference.urn);
      for (const other of urnsLinkedBy(claim)) urns.add(other);
    }
    addEnds(difference);
  }
  loose.forEach(addEnds);
  return urns;
}

/** The URNs whose row in `entities` may change in more than its time. Of an entity's edges, a row has only the owners. */
async function affectedUrns({ trx, ids, wideTables }: Draft, changes: Changes): Promise<Set<string>> {
  const added = edgeDifferences(changes).flatMap(({ addedEdges }) => addedEdges);
  const ended = edgeDifferences(changes).flatMap(({ endedEdges }) => endedEdges);
  const gainingUrns = new Set(added.flatMap(({ sourceUrn, targetUrn }) => [sourceUrn, targetUrn]));
  const gainingIds = [...gainingUrns].filter((urn) => !ids.fresh.has(urn)).map((urn) => ids.get(urn));
  const losingIds = new Set(ended.flatMap(({ sourceId, targetId }) => [sourceId, targetId]));
  return new Set([
    // The row of a wide table that is opened in part is left to `saveColumns`.
    ...changes.differences
      .filter((each) => changesClaims(each) && !wideTables.has(each.urn))
      .map(({ urn }) => urn),
    ...[...added, ...ended].filter(({ type }) => type === OWNED_BY).map(({ sourceUrn }) => sourceUrn),
    ...changes.rebuilt,
    // An entity without claims is a placeholder while an edge names it, and counts as removed when none does.
    ...(await urnsWithStatus(trx, gainingIds, 'REMOVED')),
    ...(await urnsWithStatus(trx, [...losingIds], 'PLACEHOLDER')),
  ]);
}

function changesClaims({ addedClaims, endedClaims, lateClaims, hasNewLatest }: Difference): boolean {
  return hasNewLatest || addedClaims.length + endedClaims.length + lateClaims.length > 0;
}

/** The ends of the changed edges, where both exist already. Only those can have other claims on the same edge. */
function storedEnds({ ids }: Draft, differences: readonly EdgeDifference[]): EdgeEnds[] {
  const added = differences
    .flatMap(({ addedEdges }) => addedEdges)
    .filter(({ sourceUrn, targetUrn }) => !ids.fresh.has(sourceUrn) && !ids.fresh.has(targetUrn))
    .map(({ sourceUrn, targetUrn }) => ({ sourceId: ids.get(sourceUrn), targetId: ids.get(targetUrn) }));
  return [...added, ...differences.flatMap(({ endedEdges }) => endedEdges)];
}

/** An entity that a feed has ever reported is active or removed, whatever edges name it. */
function mayBePlaceholder({ claims, endedClaims }: StoredEntityClaims): boolean {
  return endedClaims.length === 0 && !claims.some(({ kind }) => kind === 'FEED');
}

function ownersAddedBy(changes: Changes): string[] {
  const added = edgeDifferences(changes).flatMap(({ addedEdges }) => addedEdges);
  const late = changes.differences.flatMap(({ lateClaims }) => lateClaims);
  return [
    ...added.filter(({ type }) => type === OWNED_BY).map(({ targetUrn }) => targetUrn),
    ...late.flatMap(({ body }) => body.owners ?? []).map(ownerUrn),
  ];
}

function idsOf(members: readonly { readonly id: number }[]): number[] {
  return members.map(({ id }) => id);
}
