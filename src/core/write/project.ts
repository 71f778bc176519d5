// A projection is what is stored only so that it can be looked up: an entity's row, and its match keys. These pure
// functions make both from the claims.

import { type MatchKey, matchKeysOf } from '../model/identity/match-keys.js';
import { partitionsOf } from '../model/identity/partitions.js';
import { type EntityClaims, type Merged, merge } from '../model/merge.js';
import { ownerUrn } from '../model/owner.js';
import { membersOf, type StoredEntityClaims } from '../store/entity-claims.js';
import type { KeyHolder } from '../store/match-keys.js';
import type { Owners, Projection } from '../store/projection.js';

export interface Projected {
  readonly rows: readonly Projection[];
  /** The rows whose `main_id` changes. */
  readonly movedIds: readonly number[];
  /** The rows of the entities whose name changes. */
  readonly renamedIds: readonly number[];
}

/**
 * Makes the rows of these entities. The main row has the merge of the whole entity, and an alias's row only its own
 * claims. So an alias needs no new row unless it `isStale`, or its entity has another main URN.
 */
export function project(
  entities: readonly StoredEntityClaims[],
  isStale: (urn: string) => boolean = () => true,
): Projected {
  const rows: Projection[] = [];
  const movedIds: number[] = [];
  const renamedIds: number[] = [];
  for (const main of entities) {
    const mainId = main.linked && main.id;
    const whole = merge(main);
    const members = membersOf(main);
    for (const member of members) {
      const { id, editRevision, updatedAt } = member;
      const hasMoved = member.mainId !== (mainId ?? null);
      if (member === main)
        rows.push({
          id,
          mainId,
          merged: whole,
          members,
          searched: withoutPartitions(whole, main),
          editRevision,
          updatedAt,
          otherTimes: spanOf(main.linked ?? []),
        });
      else if (hasMoved || isStale(member.urn))
        rows.push({ id, mainId, merged: merge(member), editRevision, updatedAt });
      if (hasMoved) movedIds.push(id);
      if (whole.name !== main.rowName) renamedIds.push(id);
    }
  }
  return { rows, movedIds, renamedIds };
}

/** Takes out the URNs and the claims of an entity's partitions, and gives undefined if it is not partitioned. */
function withoutPartitions(whole: Merged, main: EntityClaims): Merged | undefined {
  const partitions = partitionsOf(main);
  if (partitions.length === 0) return undefined;
  const urns = new Set(partitions.map(({ urn }) => urn));
  const claims = new Set(partitions.flatMap((partition) => [...partition.claims, ...partition.endedClaims]));
  return {
    ...whole,
    aliases: whole.aliases.filter((urn) => !urns.has(urn)),
    claims: whole.claims.filter((claim) => !claims.has(claim)),
  };
}

/** When the first of these URNs was created, and when the last was updated. */
function spanOf(members: readonly StoredEntityClaims[]): Projection['otherTimes'] {
  if (!members[0]) return undefined;
  let { createdAt, updatedAt } = members[0];
  for (const member of members) {
    if (member.createdAt < createdAt) createdAt = member.createdAt;
    if (member.updatedAt > updatedAt) updatedAt = member.updatedAt;
  }
  return { createdAt, updatedAt };
}

/** The URN of every owner that these claims name, whether or not that claim wins the merge. */
export function ownersNamedIn(members: readonly EntityClaims[]): Set<string> {
  const urns = new Set<string>();
  for (const { claims, endedClaims, reportedOwners } of members) {
    for (const { body } of [...claims, ...endedClaims])
      for (const written of body.owners ?? []) urns.add(ownerUrn(written));
    for (const { targetUrn } of reportedOwners) urns.add(targetUrn);
  }
  return urns;
}

/** An owner may itself be among the rows that are about to be written, and then its new name and main URN count. */
export function withProjectedOwners(stored: Owners, rows: readonly Projection[]): Owners {
  const wanted = new Set(rows.flatMap(({ merged }) => merged.owners.urns));
  const owners = new Map(stored);
  for (const { id, mainId = id, merged } of rows) {
    if (mainId !== id) continue;
    for (const urn of [merged.urn, ...merged.aliases]) if (wanted.has(urn)) owners.set(urn, merged);
  }
  return owners;
}

/** Takes the claims of one URN alone, without those that are linked to it. */
export function keyHolderOf(own: StoredEntityClaims): KeyHolder {
  return { id: own.id, urn: own.urn, mainId: own.mainId, matchKeys: matchKeysIn(own) };
}

export function matchKeysIn(own: EntityClaims): MatchKey[] {
  // The merge leaves out the claims that only link or unlink, and those give match keys too.
  return matchKeysOf({ ...merge(own), claims: [...own.claims, ...own.endedClaims] });
}
