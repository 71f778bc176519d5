// The second step of a commit: from what is stored and what the draft changed, work out every row to write.
// Nothing here reads the database or the clock.

import { found, groupBy } from '../../plumbing/collections.js';
import { sameJson } from '../../plumbing/json.js';
import type { IndexUpdate } from '../graph/update.js';
import { type Claim, type Slot, slotId } from '../model/claim.js';
import { editedColumn } from '../model/column-slices.js';
import { mainFirst } from '../model/identity/main-urn.js';
import { matchKeysOf } from '../model/identity/match-keys.js';
import { OWNED_BY } from '../model/owner.js';
import { isOnlyWarrant } from '../model/rights/warrant.js';
import type { ClaimRow, StoredClaim } from '../store/claims.js';
import type { EdgeRow, StoredEdge } from '../store/edges.js';
import type { StoredNode } from '../store/entities.js';
import { membersOf, type StoredEntityClaims } from '../store/entity-claims.js';
import type { EdgesInScope } from '../store/index-edges.js';
import type { KeyHolder } from '../store/match-keys.js';
import { type EntityRows, type Owners, ownerUrnsOf, type Projection } from '../store/projection.js';
import type { ReportState } from '../store/report-states.js';
import type { Moment } from '../store/revisions.js';
import type { EdgeDifference } from './edge-draft.js';
import type { Difference } from './entity-draft.js';
import type { EntityIds } from './entity-ids.js';
import { keyHolderOf, matchKeysIn, project, withProjectedOwners } from './project.js';
import { membersToJudge } from './warrants.js';

/** What a draft changed. */
export interface Changes {
  readonly differences: readonly Difference[];
  /** The changes of loose edges, by the entity that they leave. */
  readonly loose: readonly EdgeDifference[];
  /** The URNs whose rows are to be made again although their claims may not have changed. */
  readonly rebuilt: ReadonlySet<string>;
}

/** What a draft changed, and the state of the catalog before that change. */
export interface Loaded extends Changes {
  readonly moment: Moment;
  readonly ids: Pick<EntityIds, 'get' | 'fresh'>;
  /** The URNs whose rows may change in more than their time. */
  readonly affected: ReadonlySet<string>;
  /** Those of them that exist, each with all the URNs of its entity. */
  readonly stored: readonly StoredEntityClaims[];
  /** The other entities that gain or lose an edge, each with all its URNs. Their claims are not read. */
  readonly touched: readonly StoredNode[];
  /** The live claims that decide how the index shows the changed edges. */
  readonly outgoing: EdgesInScope;
  /** Of the stored entities that may be placeholders, the ones named by a stored edge that this commit does not end. */
  readonly stillNamed: ReadonlySet<number>;
  /** Every stored owner that the old or the new claims and edges name. */
  readonly owners: Owners;
}

/** What the sources have said, as rows. */
export interface ClaimPlan {
  readonly claims: {
    readonly added: readonly ClaimRow[];
    readonly ended: readonly StoredClaim[];
    /** These are stored as ended, and are never live. */
    readonly late: readonly ClaimRow[];
  };
  readonly edges: EdgeChanges;
  readonly reportStates: { readonly saved: readonly ReportState[]; readonly deleted: readonly StoredClaim[] };
}

/** What follows from the claims. */
export interface ProjectionPlan {
  readonly entities: EntityRows;
  /** The rows in which only the time changes. */
  readonly touchedIds: readonly number[];
  /** Every existing URN of the entities that now read differently. */
  readonly changedIds: readonly number[];
  readonly links: LinkChanges;
  /** Undefined if the commit makes no revision. */
  readonly index?: IndexUpdate;
}

interface EdgeChanges {
  readonly added: readonly EdgeRow[];
  readonly ended: readonly StoredEdge[];
  /** Loose edges that were reported again, unchanged. */
  readonly seen: readonly StoredEdge[];
}

/** The changes that may bear on entities outside the plan. `relink` follows them up. */
export interface LinkChanges {
  /** The new entities, with their match keys. */
  readonly fresh: readonly KeyHolder[];
  /** The existing entities whose match keys are to be replaced. */
  readonly rekeyed: readonly KeyHolder[];
  /** The URNs whose entity now has another main URN. */
  readonly movedIds: readonly number[];
  readonly renamedIds: readonly number[];
  /** The URNs whose editors' links and edges must be judged again, since the owners may have changed. */
  readonly judgedIds: readonly number[];
  /** The new URNs that `joinTwins` has linked already. */
  readonly joinedIds?: readonly number[];
}

export function planClaims(loaded: Loaded): ClaimPlan {
  const { differences, ids } = loaded;
  const claimRows = (side: 'addedClaims' | 'lateClaims'): ClaimRow[] =>
    differences.flatMap((difference) =>
      difference[side].map((claim) => ({ entityId: ids.get(difference.urn), claim })),
    );
  const endedClaims = differences.flatMap((difference) => difference.endedClaims);
  return {
    claims: { added: claimRows('addedClaims'), ended: endedClaims, late: claimRows('lateClaims') },
    edges: {
      added: edgeRows(loaded),
      ended: edgeDifferences(loaded).flatMap(({ endedEdges }) => endedEdges),
      seen: edgeDifferences(loaded).flatMap(({ seenEdges }) => seenEdges),
    },
    reportStates: { saved: reportStates(loaded), deleted: endedClaims.filter(({ seenAt }) => seenAt) },
  };
}

export function planProjections(loaded: Loaded, { edges }: ClaimPlan): ProjectionPlan {
  const { differences, ids } = loaded;
  const updatedNow = updatedUrns(loaded);
  const after = stateAfter(loaded, edges, updatedNow);
  const stored = loaded.stored.map((entity) => asOneEntity(membersOf(entity).map(after)));
  const { rows: inserted } = project([...ids.fresh].map(([urn, id]) => after(blank(id, urn, loaded.moment))));
  const isStale = (urn: string): boolean => loaded.affected.has(urn) || updatedNow.has(urn);
  const { rows: updated, movedIds, renamedIds } = project(stored, isStale);
  const entities = {
    inserted,
    updated,
    owners: withProjectedOwners(loaded.owners, [...inserted, ...updated]),
  };

  const judged = membersToJudge(stored, differences, [...edges.added, ...edges.ended]);
  return {
    entities,
    touchedIds: loaded.touched.filter(({ urn }) => updatedNow.has(urn)).map(({ id }) => id),
    changedIds: [...stored.flatMap(membersOf), ...loaded.touched].map(({ id }) => id),
    links: {
      fresh: inserted.map(freshKeyHolder),
      rekeyed: rekeyed(loaded, stored, judged),
      movedIds,
      renamedIds,
      judgedIds: judged.map(({ id }) => id),
    },
    index: makesRevision(loaded) ? indexUpdate(loaded, entities, edges) : undefined,
  };
}

/** Whether any claim or edge changed, or a rebuild was asked for. Run times and row counts alone make no revision. */
export function makesRevision(changes: Changes): boolean {
  const hasLateClaims = changes.differences.some(({ lateClaims }) => lateClaims.length > 0);
  return changes.rebuilt.size > 0 || hasLateClaims || updatedUrns(changes).size > 0;
}

export function edgeDifferences({ differences, loose }: Changes): EdgeDifference[] {
  return [...differences, ...loose];
}

/** The URNs whose live claims or outgoing edges changed. Their `updatedAt` becomes the time of the commit. */
export function updatedUrns(changes: Changes): Set<string> {
  const urns = new Set<string>();
  for (const { urn, addedClaims, endedClaims } of changes.differences)
    if (addedClaims.length + endedClaims.length > 0) urns.add(urn);
  for (const { addedEdges, endedEdges } of edgeDifferences(changes))
    for (const edge of [...addedEdges, ...endedEdges]) urns.add(edge.sourceUrn);
  return urns;
}

/** Gives a function from what is stored under a URN to what `readEntityClaims` would find after the commit. */
function stateAfter(
  { moment, differences, ids, stillNamed }: Loaded,
  { added, ended }: EdgeChanges,
  updated: ReadonlySet<string>,
): (before: StoredEntityClaims) => StoredEntityClaims {
  const differenceOf = new Map(differences.map((difference) => [difference.urn, difference]));
  const [addedOwners, endedOwners] = [reportedOwnersBySource(added), reportedOwnersBySource(ended)];
  const named = new Set(stillNamed);
  for (const { sourceId, targetId } of added) named.add(sourceId).add(targetId);

  return (before) => {
    const { id, urn } = before;
    const difference = differenceOf.get(urn);
    const keptOwners = without(before.reportedOwners, endedOwners.get(id) ?? [], ownerEdgeKey);
    return {
      id,
      urn,
      claims: difference?.claimsAfter ?? before.claims,
      endedClaims: difference ? endedClaimsAfter(before, difference) : before.endedClaims,
      reportedOwners: [...keptOwners, ...(addedOwners.get(id) ?? [])],
      named: named.has(id) || ids.fresh.has(urn),
      editRevision: difference && isEdited(difference) ? moment.revision : before.editRevision,
      createdAt: before.createdAt,
      updatedAt: updated.has(urn) ? moment.at : before.updatedAt,
      rowName: before.rowName,
      mainId: before.mainId,
    };
  };
}

/** The state of a URN of which nothing is stored. */
function blank(id: number, urn: string, { at }: Moment): StoredEntityClaims {
  return {
    id,
    urn,
    claims: [],
    endedClaims: [],
    reportedOwners: [],
    named: false,
    editRevision: 0,
    createdAt: at,
    updatedAt: at,
    rowName: '',
    mainId: null,
  };
}

/** When no feed reports an entity any more, it keeps the feeds' claims that ended last. */
function endedClaimsAfter(before: StoredEntityClaims, difference: Difference): readonly Claim[] {
  const isReported = ({ kind }: Claim): boolean => kind === 'FEED';
  if (difference.claimsAfter.some(isReported)) return [];
  const endedNow = [...difference.endedClaims, ...difference.lateClaims].filter(isReported);
  // The latest values are kept in the report state, which is deleted when its claim ends.
  return endedNow.length > 0
    ? endedNow.map((claim) => ({ ...claim, latest: undefined }))
    : before.endedClaims;
}

function isEdited({ addedClaims, endedClaims }: Difference): boolean {
  return [...addedClaims, ...endedClaims].some((claim) => claim.kind === 'EDIT' && !isOnlyWarrant(claim));
}

function reportedOwnersBySource(edges: readonly EdgeRow[]): Map<number, EdgeRow[]> {
  const owning = edges.filter(({ kind, type }) => kind === 'FEED' && type === OWNED_BY);
  return groupBy(owning, ({ sourceId }) => sourceId);
}

/** Which of several linked URNs is the main one depends on their claims, so it is chosen again. */
function asOneEntity(members: readonly StoredEntityClaims[]): StoredEntityClaims {
  const [main, ...linked] = members.length > 1 ? mainFirst(members) : members;
  const entity = found(main, "an entity's main URN");
  return linked.length > 0 ? { ...entity, linked } : entity;
}

function edgeRows(loaded: Loaded): EdgeRow[] {
  const { ids } = loaded;
  return edgeDifferences(loaded).flatMap(({ urn, addedEdges }) =>
    // The fields are listed, because spreading each edge takes several times as long.
    addedEdges.map((edge) => ({
      carrierId: ids.get(urn),
      sourceId: ids.get(edge.sourceUrn),
      targetId: ids.get(edge.targetUrn),
      sourceUrn: edge.sourceUrn,
      type: edge.type,
      targetUrn: edge.targetUrn,
      source: edge.source,
      properties: edge.properties,
      kind: edge.kind,
      feed: edge.feed,
      part: edge.part,
      author: edge.author,
      at: edge.at,
    })),
  );
}

function reportStates({ differences, ids }: Loaded): ReportState[] {
  return differences.flatMap(({ urn, seenClaims }) =>
    seenClaims.map(({ claim: { feed, part, latest }, fingerprint }) => {
      return { entityId: ids.get(urn), feed, part, fingerprint, latest };
    }),
  );
}

function freshKeyHolder({ id, merged }: Projection): KeyHolder {
  return { id, urn: merged.urn, mainId: null, matchKeys: matchKeysOf(merged) };
}

function rekeyed(
  { differences, rebuilt, ids }: Loaded,
  stored: readonly StoredEntityClaims[],
  judged: readonly StoredEntityClaims[],
): KeyHolder[] {
  const changed = differences.filter(
    (difference) => !ids.fresh.has(difference.urn) && changesKeys(difference),
  );
  const urns = new Set([...[...changed, ...judged].map(({ urn }) => urn), ...rebuilt]);
  return stored.flatMap((entity) =>
    membersOf(entity)
      .filter(({ urn }) => urns.has(urn))
      .map((member) =>
        keyHolderOf({ ...member, linked: undefined, mainId: entity.linked ? entity.id : null }),
      ),
  );
}

function changesKeys(difference: Difference): boolean {
  const { urn, addedClaims, endedClaims, lateClaims, claimsBefore, claimsAfter } = difference;
  if (lateClaims.length > 0) return true;
  if ([...addedClaims, ...endedClaims].every((claim) => editedColumn(claim) !== undefined)) return false;
  const keysOf = (claims: readonly Claim[]) =>
    matchKeysIn({ urn, claims, endedClaims: [], reportedOwners: [], named: true });
  return !sameJson(keysOf(claimsBefore), keysOf(claimsAfter));
}

function indexUpdate(
  { outgoing, touched }: Loaded,
  { inserted, updated, owners }: EntityRows,
  { added, ended }: EdgeChanges,
): IndexUpdate {
  const nodes = [...inserted, ...updated].map(({ id, mainId = null, merged }): StoredNode => {
    const { urn, type, name } = merged;
    const hidesOwners = mainId === id || merged.setAside.length > 0;
    return { id, urn, type, name, mainId, owners: hidesOwners ? ownerUrnsOf(merged, owners) : null };
  });
  const endedIds = new Set(ended.map(({ id }) => id));
  return {
    nodes: [...nodes, ...touched],
    scope: outgoing.scope,
    edges: [...outgoing.edges.filter(({ id }) => !endedIds.has(id)), ...added],
  };
}

function ownerEdgeKey(edge: Slot & { readonly targetUrn: string; readonly source?: string }): string {
  return `${edge.targetUrn}\0${slotId(edge)}\0${edge.source ?? ''}`;
}

/** Takes out one edge for each that ended. The records of two entities may carry equal edges, and only one may end. */
function without<Edge>(
  edges: readonly Edge[],
  ended: readonly Edge[],
  keyOf: (edge: Edge) => string,
): readonly Edge[] {
  if (ended.length === 0) return edges;
  const left = groupBy(ended, keyOf);
  return edges.filter((edge) => left.get(keyOf(edge))?.pop() === undefined);
}
