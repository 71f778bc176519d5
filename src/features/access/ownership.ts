import type { Catalog } from '../../core/catalog.js';
import { type Actor, addressOf, has, permit } from '../../core/model/actor.js';
import { madeIn } from '../../core/model/made.js';
import { type Merged, mergeOutline } from '../../core/model/merge.js';
import { isOwnerType, ownerUrn, writtenOwner } from '../../core/model/owner.js';
import { Tenure } from '../../core/model/rights/tenure.js';
import type { Warrant } from '../../core/model/rights/warrant.js';
import { tableOfUrn, tableUrn } from '../../core/model/table-name.js';
import { urnHints } from '../../core/model/urn.js';
import { readEntities, tablesAmong } from '../../core/read/entities.js';
import { membersOf, readEntityClaims, type StoredEntityClaims } from '../../core/store/entity-claims.js';
import type { Db } from '../../db/tables.js';
import { chunks } from '../../plumbing/collections.js';
import { firstOfMany, Refusal } from '../../plumbing/errors.js';
import { includesOwner, withTheirTeams } from './store.js';

/** What decides who may edit an entity. */
export interface Guarded extends Pick<Merged, 'urn' | 'status' | 'owners' | 'claims'> {
  /** Whether the pipeline tree has a `.meta.yaml` for it, sound or not. */
  readonly hasFile: boolean;
}

export interface EditRefusal {
  /** Completes the sentence "You may not edit this, because …". */
  readonly reason: string;
  /** The URNs of the owners who can make the change. If there are none, only an admin can help. */
  readonly ask: readonly string[];
}

/** `selves` are the URNs of the actor and of their teams. */
export function whyNotEdit(
  actor: Actor,
  selves: ReadonlySet<string>,
  entity: Guarded,
): EditRefusal | undefined {
  if (actor.role === 'ADMIN') return undefined;
  // Owners are compared as they were written, because a name that merely matches a user's must not count as that user.
  const owners = entity.owners.written.map(ownerUrn);
  const ask = owners.filter((owner) => !isNamedLike(actor, owner));
  if (!has(actor, 'edit')) return { reason: `your role is ${actor.role.toLowerCase()}`, ask };
  // People may always edit their own entry and their teams', whoever has been named as its owner.
  if ([entity.urn, ...owners].some((each) => selves.has(each))) return undefined;
  if (owners.length === 0) {
    const doubt = whyOwnerIsUnknown(entity);
    return doubt ? { reason: `${doubt}, so its owner is not known`, ask } : undefined;
  }
  const reason =
    ask.length < owners.length
      ? 'nothing proves that you are the owner who has your name'
      : 'you are not one of its owners';
  return { reason: actor.caveat ? `${reason} (${actor.caveat})` : reason, ask };
}

/** Whether an owner looks like the actor, who must then not be told to ask that owner. It gives no rights. */
function isNamedLike({ name, address }: Actor, owner: string): boolean {
  return [name.toLowerCase(), address].includes(urnHints(owner).name.toLowerCase());
}

function refusalMessage(actor: Actor, urn: string, { reason, ask }: EditRefusal): string {
  const whom = ask.length > 0 ? `its owner, ${ask.slice(0, 5).map(writtenOwner).join(' or ')}` : 'an admin';
  return `as ${actor.name} you may not edit ${urn}, because ${reason}; ask ${whom}`;
}

/** Whether the actor could still edit an entity after giving it these owners, who need not be known yet. */
export function mayEditIfOwnedBy(
  actor: Actor,
  selves: ReadonlySet<string>,
  urn: string,
  owners: readonly string[],
): boolean {
  if (actor.role !== 'EDITOR') return has(actor, 'edit');
  const groups = actor.groups?.map(ownerUrn) ?? [];
  const isOwnAddress = (owner: string): boolean =>
    !!actor.address && addressOf(writtenOwner(owner)) === actor.address;
  const isSelf = (owner: string): boolean =>
    selves.has(owner) || groups.includes(owner) || isOwnAddress(owner);
  return owners.length === 0 || selves.has(urn) || owners.map(ownerUrn).some(isSelf);
}

/**
 * An editor may not take over an entity whose owner is only hidden for now, since their edit would outrank that owner.
 */
function whyOwnerIsUnknown({ status, hasFile, claims }: Guarded): string | undefined {
  if (status === 'REMOVED' && !madeIn(claims)) return 'it has been removed';
  return hasFile && !claims.some(({ kind }) => kind === 'FILE') ? 'its file is broken' : undefined;
}

/** The URNs of an editor and of their teams. Other roles do not depend on ownership, so theirs is an empty set. */
export async function selvesOf(db: Db, { role, address, groups = [] }: Actor): Promise<Set<string>> {
  if (role !== 'EDITOR') return new Set();
  const identity = { addresses: address ? [address] : [], names: groups, urns: groups.map(ownerUrn) };
  return new Set(await withTheirTeams(db, identity));
}

/**
 * Brings these entities up to date with their files and `table_metadata`. Call it before a write that checks owners.
 */
export async function refreshOwners(catalog: Catalog, actor: Actor, urns: readonly string[]): Promise<void> {
  const { db, pipelineTables } = catalog;
  for (const tables of chunks(tablesAmong(catalog, urns), 1000)) {
    // The usual cache time is skipped, or an editor could take a table just after a new file gave it an owner.
    if (actor.role === 'EDITOR') await pipelineTables.refreshFiles(tables, 0);
    // Reading a table checks its file and its row. A wide one is slow to read, and may need only the check of its file.
    const inStep = await pipelineTables.wideUrnsInStep(db, tables);
    await pipelineTables.refreshFiles(tables.filter((table) => inStep.has(tableUrn(table))));
    await readEntities(
      catalog,
      tables.map(tableUrn).filter((urn) => !inStep.has(urn)),
    );
  }
}

/** Gives the warrant to store with a change to one of the URNs that were checked. An admin needs none. */
export type Warrants = (urn: string) => Warrant | undefined;

/**
 * Refuses unless the actor may edit all of these. Pass the write's transaction as `db`, so that no owner changes in
 * between. `opened` has the entities that the write has read already, by URN.
 */
export async function permitEdits(
  catalog: Catalog,
  db: Db,
  actor: Actor,
  urns: readonly string[],
  opened: ReadonlyMap<string, { readonly stored: StoredEntityClaims }> = new Map(),
): Promise<Warrants> {
  if (actor.role === 'ADMIN') return () => undefined;
  const selves = await selvesOf(db, actor);
  // The editor may be about to name themselves as an owner, so the catalog need not know their address yet.
  if (actor.address) selves.add(ownerUrn(actor.address));
  const warrants = new Map<string, Warrant>();
  const reasons: string[] = [];
  for (const some of chunks(urns, 1000)) {
    const unread = some.filter((urn) => !opened.has(urn));
    const claimSets = [
      ...new Set(some.flatMap((urn) => opened.get(urn)?.stored ?? [])),
      ...(await readEntityClaims(db, unread)),
    ];
    const withFile = await catalog.pipelineTables.urnsWithFile(
      db,
      claimSets.map(({ urn }) => urn).filter(tableOfUrn),
    );
    for (const entityClaims of claimSets) {
      const refusal = whyNotEdit(actor, selves, {
        ...mergeOutline(entityClaims),
        hasFile: withFile.has(entityClaims.urn),
      });
      if (refusal) reasons.push(refusalMessage(actor, entityClaims.urn, refusal));
      const members = membersOf(entityClaims);
      const warrant = new Tenure(members).warrantFor(selves);
      for (const { urn } of members) warrants.set(urn, warrant);
    }
  }
  const reason = firstOfMany(reasons[0], reasons.length);
  if (reason) throw new Refusal('FORBIDDEN', reason);
  permit(actor, 'edit');
  const ofUnknown = new Tenure([]).warrantFor(selves);
  return (urn) => warrants.get(urn) ?? { ...ofUnknown, urns: [urn] };
}

/**
 * Only admins may link teams and users, because that gives each of them the entities of the other. The warrant is that
 * for the first URN, widened to the URNs of them all.
 */
export async function permitLink(
  catalog: Catalog,
  db: Db,
  actor: Actor,
  urns: readonly string[],
): Promise<Warrant | undefined> {
  const warrantOf = await permitEdits(catalog, db, actor, urns);
  const warrants = urns.flatMap((urn) => warrantOf(urn) ?? []);
  if (!warrants[0]) return undefined;
  if (urns.some((urn) => isOwnerType(urnHints(urn).kind)) || (await includesOwner(db, urns)))
    permit(actor, 'link or unlink teams, users and other owners');
  const all = (key: 'urns' | 'reportedUrns'): string[] => [...new Set(warrants.flatMap((each) => each[key]))];
  return { ...warrants[0], urns: all('urns'), reportedUrns: all('reportedUrns') };
}
