// What is said of one column never bears on a column of another name, unless the names differ only in case or one is
// nested in the other. So history merges only the groups of columns that a revision can have changed, a few at a time.

import { type Claim, type ClaimBody, type ColumnDoc, propertiesOf } from '../../core/model/claim.js';
import type { EntityClaims } from '../../core/model/merge.js';
import { columnListIn } from '../../core/model/reported-columns.js';
import { groupBy } from '../../plumbing/collections.js';
import { giveWay } from '../../plumbing/give-way.js';
import { isObject, type Json } from '../../plumbing/json.js';
import { textOrUndefined } from '../../plumbing/text.js';

/**
 * This column stands for those that were left out of a list, because the merge chooses among the lists that are not
 * empty. No stored name contains NUL.
 */
export const OTHER_COLUMNS = '\0';

/** A slice is full once the claims mention its columns this many times. */
const MENTIONS_AT_ONCE = 2000;

/** A claim's columns by group. */
interface ColumnIndex {
  readonly documented: ReadonlyMap<string, readonly ColumnDoc[]>;
  /** Undefined if its properties have no column list. */
  readonly reported?: ReadonlyMap<string, readonly Json[]>;
}

/** `id`, `ID` and `id.part` are all in the group `ID`. */
export function columnGroup(name: string): string {
  const dot = name.indexOf('.');
  return (dot < 0 ? name : name.slice(0, dot)).toLowerCase().toUpperCase();
}

/** The groups of columns that these changed claims can bear on, in slices that are quick to merge. */
export async function slicesOfColumns(
  changed: readonly Claim[],
  members: readonly EntityClaims[],
): Promise<Set<string>[]> {
  // After a rename a file's entry may be about a column of any other name, so the columns cannot be taken apart.
  const hasMovedDocs = members.some(({ claims }) => claims.some(({ body }) => body.movedDocs));
  if (!hasMovedDocs && changed.every(({ kind }) => kind === 'EDIT')) {
    const edited = changed.flatMap(({ body }) => body.columns ?? []);
    return inSlices(
      [...groupBy(edited, ({ name }) => columnGroup(name))].map(([group, { length }]) => [group, length]),
    );
  }
  // A report or a file may change which list is the schema, and so any column.
  const mentions = new Map<string, number>();
  for (const claim of new Set(members.flatMap(({ claims, endedClaims }) => [...claims, ...endedClaims]))) {
    await giveWay();
    const { documented, reported = [] } = indexOf(claim);
    for (const list of [documented, reported])
      for (const [group, { length }] of list) mentions.set(group, (mentions.get(group) ?? 0) + length);
  }
  return hasMovedDocs ? [new Set(mentions.keys())] : inSlices(mentions);
}

function inSlices(mentions: Iterable<readonly [string, number]>): Set<string>[] {
  const slices: Set<string>[] = [];
  let room = 0;
  for (const [group, count] of mentions) {
    if (room <= 0) {
      slices.push(new Set());
      room = MENTIONS_AT_ONCE;
    }
    slices.at(-1)?.add(group);
    room -= count;
  }
  return slices;
}

/** Leaves out the edits of columns, except for one, since any claim makes an entity active. */
export function withoutColumnEdits(member: EntityClaims): EntityClaims {
  const kept = member.claims.find(isColumnEdit);
  return { ...member, claims: member.claims.filter((claim) => claim === kept || !isColumnEdit(claim)) };
}

/** Narrows the claims to what they say of some groups of columns. */
export function withColumnsIn(groups: ReadonlySet<string>, member: EntityClaims): EntityClaims {
  const isWanted = (claim: Claim): boolean =>
    !isColumnEdit(claim) || [...indexOf(claim).documented.keys()].some((group) => groups.has(group));
  const narrowed = (claim: Claim): Claim => {
    // A file's warrant counts only while its copy equals the file, so the copy is narrowed in the same way.
    if (claim.body.warrantedFile) {
      const file = narrowed({ ...claim, kind: 'FILE', body: claim.body.warrantedFile });
      return { ...claim, body: { ...claim.body, warrantedFile: file.body } };
    }
    const { documented, reported } = indexOf(claim);
    if (claim.kind === 'EDIT' || (!reported && documented.size === 0)) return claim;
    const others = reported?.size ? OTHER_COLUMNS : null;
    const body: ClaimBody = {
      ...claim.body,
      columns: claim.body.columns && picked(documented, groups),
      properties: reported && { columns: [...picked(reported, groups), others] },
    };
    return { ...claim, body };
  };
  return {
    ...member,
    claims: member.claims.filter(isWanted).map(narrowed),
    endedClaims: member.endedClaims.map(narrowed),
  };
}

function isColumnEdit({ kind, body }: Claim): boolean {
  return kind === 'EDIT' && body.columns !== undefined;
}

function picked<Item>(byGroup: ReadonlyMap<string, readonly Item[]>, groups: ReadonlySet<string>): Item[] {
  const smaller = byGroup.size < groups.size ? byGroup : groups;
  return [...smaller.keys()].flatMap((group) => (groups.has(group) && byGroup.get(group)) || []);
}

const indexes = new WeakMap<ClaimBody, ColumnIndex>();

function indexOf(claim: Claim): ColumnIndex {
  const known = indexes.get(claim.body);
  if (known) return known;
  const named = columnListIn(propertiesOf(claim))?.list.filter((item) => nameOf(item) !== undefined);
  const index = {
    documented: groupBy(claim.body.columns ?? [], ({ name }) => columnGroup(name)),
    reported: named && groupBy(named, (item) => columnGroup(nameOf(item) ?? '')),
  };
  indexes.set(claim.body, index);
  return index;
}

/** The name of an item in a reported list, as `reportedColumns` reads it. */
function nameOf(item: Json): string | undefined {
  const name = isObject(item) ? item.name : item;
  return typeof name === 'number' ? String(name) : textOrUndefined(name);
}
