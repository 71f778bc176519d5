// After a plan is written, relinking finds out which URNs are now one entity. It has to read back what is stored, since
// a match key can lead to any entity in the catalog.

import type { Transaction } from '../../db/tables.js';
import { chunks, found, groupBy } from '../../plumbing/collections.js';
import type { IndexUpdate } from '../graph/update.js';
import { withScopeHosts } from '../model/identity/hosts.js';
import type { MatchKey } from '../model/identity/match-keys.js';
import { isSchemaless, keysToFollow } from '../model/identity/schemaless.js';
import { KEY_KINDS } from '../model/identity/table-keys.js';
import { sourcesOfEdgesTo, urnsOwnedBy } from '../store/edges.js';
import { readNodes } from '../store/entities.js';
import { membersOf, readEntityClaims, type StoredEntityClaims } from '../store/entity-claims.js';
import { readScopeHosts } from '../store/hosts.js';
import { edgesInScope } from '../store/index-edges.js';
import {
  deleteMatchKeys,
  holdersOf,
  insertMatchKeys,
  type KeyHolder,
  storeLabels,
  versionGroupings,
} from '../store/match-keys.js';
import { storedOwners, writeEntities } from '../store/projection.js';
import type { Draft } from './draft.js';
import type { LinkChanges } from './plan.js';
import { ownersNamedIn, type Projected, project, withProjectedOwners } from './project.js';
import { endUnrightfulEdges, groupsWithRights } from './warrants.js';

const ENTITIES_AT_ONCE = 1000;

interface Relinked {
  /** The planned update of the index, corrected for the links that changed. */
  readonly update: IndexUpdate;
  /** The URNs whose entity has gained or lost a URN, and the ends of the edges that ended for lack of rights. */
  readonly regroupedIds: readonly number[];
}

/** A URN whose entity has gained or lost a URN. `mainId` is what its row had before. */
interface Regrouped extends KeyHolder {
  /** The `main_id` that the rows of its group share until projecting picks the main URN. Null if it is now alone. */
  readonly label: number | null;
}

/** If no link and no owner's name changes, as in most commits, this only stores the match keys. */
export async function relink(draft: Draft, links: LinkChanges, planned: IndexUpdate): Promise<Relinked> {
  const { trx, moment } = draft;
  const regrouped = await regroup(draft, links.fresh, links.rekeyed);
  const ended = await endUnrightfulEdges(draft, [...links.judgedIds, ...regrouped.map(({ id }) => id)]);
  const regroupedIds = [
    ...regrouped.map(({ id }) => id),
    ...ended.flatMap((edge) => [edge.sourceId, edge.targetId]),
  ];
  await reproject(
    draft,
    ended.flatMap((edge) => [edge.sourceUrn, edge.targetUrn]),
    regrouped,
  );
  await reprojectOwnedBy(draft, [...links.movedIds, ...links.renamedIds]);

  const movedIds = [...new Set([...links.movedIds, ...regroupedIds])];
  await versionGroupings(trx, moment, [...movedIds, ...(links.joinedIds ?? [])]);
  if (movedIds.length === 0) return { update: planned, regroupedIds };
  // The index keeps an edge between the main URNs of its ends, so the edges that lead to a moved URN change too.
  const nodes = await readNodes(trx, [...movedIds, ...(await sourcesOfEdgesTo(trx, movedIds))]);
  const nodeIds = nodes.map(({ id }) => id);
  const stored = await edgesInScope(trx, nodeIds, { ends: [], wholeIds: movedIds });
  return { update: corrected(planned, { nodes, ...stored }), regroupedIds };
}

/** Both updates show the edges as they are after the commit, so a claim that is in both does no harm. */
function corrected(planned: IndexUpdate, stored: IndexUpdate): IndexUpdate {
  const read = new Set(stored.nodes.map(({ id }) => id));
  return {
    nodes: [...planned.nodes.filter(({ id }) => !read.has(id)), ...stored.nodes],
    scope: { ends: planned.scope.ends, wholeIds: [...planned.scope.wholeIds, ...stored.scope.wholeIds] },
    edges: [...planned.edges, ...stored.edges],
  };
}

/** Makes the rows of these entities again from their stored claims, and then the rows that depend on them. */
export async function reproject(
  draft: Draft,
  urns: readonly string[],
  regrouped: readonly Regrouped[] = [],
): Promise<void> {
  const relabelled = regrouped.filter(({ mainId, label }) => mainId !== label);
  const changedOwnerIds = new Set(relabelled.map(({ id }) => id));
  const stale = new Set([...urns, ...relabelled.map(({ urn }) => urn)]);
  // A group that has only lost a URN has none relabelled, so the URN that labels each group is read too.
  const labelling = regrouped.filter(({ id, label }) => id === label).map(({ urn }) => urn);
  const done = new Set<string>();
  for (const some of chunks([...stale, ...labelling], ENTITIES_AT_ONCE)) {
    const entities = await readEntityClaims(
      draft.trx,
      some.filter((urn) => !done.has(urn)),
    );
    for (const { urn } of entities.flatMap(membersOf)) done.add(urn);
    const { movedIds, renamedIds } = await replaceRows(draft, entities, (urn) => stale.has(urn));
    for (const id of [...movedIds, ...renamedIds]) changedOwnerIds.add(id);
  }
  await reprojectOwnedBy(draft, [...changedOwnerIds]);
}

/** Makes the rows of these entities again, and of no others. `project` explains `isStale`. */
export async function replaceRows(
  { trx, outbox, searchIndexer }: Draft,
  entities: readonly StoredEntityClaims[],
  isStale?: (urn: string) => boolean,
): Promise<Projected> {
  const stored = await storedOwners(trx, [...ownersNamedIn(entities.flatMap(membersOf))]);
  const projected = project(entities, isStale);
  const owners = withProjectedOwners(stored, projected.rows);
  await writeEntities(outbox, { inserted: [], updated: projected.rows, owners }, searchIndexer);
  return projected;
}

/** An entity's row holds the main URNs and the names of its owners, so it must change when they do. */
async function reprojectOwnedBy(draft: Draft, ownerIds: readonly number[]): Promise<void> {
  if (ownerIds.length > 0) await reproject(draft, await urnsOwnedBy(draft.trx, ownerIds));
}

/**
 * Stores the match keys of new entities, replaces those of existing ones, and groups again every URN that these keys
 * lead to. Gives the URNs whose group has changed, which the caller must `reproject`.
 */
export async function regroup(
  { trx, outbox }: Draft,
  fresh: readonly KeyHolder[],
  rekeyed: readonly KeyHolder[],
): Promise<Regrouped[]> {
  const oldKeys = await deleteMatchKeys(
    trx,
    rekeyed.map(({ id }) => id),
  );
  const changed = [...fresh, ...rekeyed];
  const holders = await withAllConnected(trx, changed, [...oldKeys, ...rekeyed.map(({ urn }) => urn)]);
  await insertMatchKeys(outbox, changed);

  const matchKeys = [...holders.values()].flatMap(({ urn, matchKeys }) =>
    matchKeys.map((matchKey) => ({ ...matchKey, urn })),
  );
  const scopeHosts = hasNamesakes(matchKeys) ? await readScopeHosts(trx) : [];
  const groups = changedGroups(holders, await groupsWithRights(trx, withScopeHosts(matchKeys, scopeHosts)));
  const regrouped = groups.flatMap(labelled);
  await storeLabels(
    trx,
    regrouped.filter(({ mainId, label }) => mainId !== label),
  );
  return regrouped;
}

/** A group keeps its main URN as its label if it can, so that one more alias changes one row. */
function labelled(group: readonly KeyHolder[]): Regrouped[] {
  const main = group.find(({ id, mainId }) => id === mainId) ?? group[0];
  const label = main && group.length > 1 ? main.id : null;
  return group.map((holder) => ({ ...holder, label }));
}

/**
 * Follows match keys from holder to holder until no new one turns up. When a load has only tables that no other tool
 * names, that takes one statement, which finds nothing.
 */
async function withAllConnected(
  trx: Transaction,
  changed: readonly KeyHolder[],
  moreKeys: readonly string[],
): Promise<Map<string, KeyHolder>> {
  const holders = new Map(changed.map((holder) => [holder.urn, holder]));
  const keysOf = ({ matchKeys }: KeyHolder): string[] => matchKeys.flatMap(keysToFollow);
  const asked = new Set<string>();
  let keys = [...changed.flatMap(keysOf), ...moreKeys];
  while (keys.length > 0) {
    for (const key of keys) asked.add(key);
    const knownIds = [...holders.values()].map(({ id }) => id);
    const others = await holdersOf(trx, [...new Set(keys)], knownIds);
    for (const other of others) holders.set(other.urn, other);
    keys = others.flatMap((other) => [other.urn, ...keysOf(other)]).filter((key) => !asked.has(key));
  }
  return holders;
}

function hasNamesakes(matchKeys: readonly MatchKey[]): boolean {
  const names = matchKeys.map(({ key }) => key).filter((key) => key.startsWith(KEY_KINDS.table));
  return new Set(names).size < names.length || matchKeys.some(isSchemaless);
}

/** The groups that differ from the stored ones. A URN that has left its group is given as a group of one. */
function changedGroups(
  holders: ReadonlyMap<string, KeyHolder>,
  urnGroups: readonly string[][],
): KeyHolder[][] {
  const all = [...holders.values()];
  const stored = groupBy(all, ({ mainId }) => mainId);
  const groups = urnGroups.map((urns) => urns.map((urn) => found(holders.get(urn), 'a linked entity')));
  const grouped = new Set(groups.flat());
  const isStored = ([first, ...rest]: KeyHolder[]): boolean =>
    !!first?.mainId &&
    stored.get(first.mainId)?.length === rest.length + 1 &&
    rest.every(({ mainId }) => mainId === first.mainId);
  return [
    ...groups.filter((group) => !isStored(group)),
    ...all.filter((holder) => holder.mainId !== null && !grouped.has(holder)).map((holder) => [holder]),
  ];
}
