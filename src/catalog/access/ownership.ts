import { type Actor, permit, whyNotEdit } from '../../model/access.js';
import { chunks } from '../../model/collections.js';
import { Refusal } from '../../model/errors.js';
import { merge } from '../../model/merge.js';
import { isOwnerType, ownerUrn } from '../../model/owner.js';
import { firstOfMany } from '../../model/report.js';
import { type TableName, tableOfUrn, tableUrn } from '../../model/table-name.js';
import { urnHints } from '../../model/urn.js';
import { readDossiers } from '../../store/dossiers.js';
import { includesOwner, withTheirTeams } from '../../store/memberships.js';
import { folderCopies } from '../../store/pipeline-folders.js';
import type { Db } from '../../store/tables.js';
import type { Catalog } from '../catalog.js';
import { readEntities, tablesAmong } from '../read.js';

/** The URNs of an editor and of their teams. Nobody else's matter. */
export async function selvesOf(db: Db, { role, address, groups = [] }: Actor): Promise<Set<string>> {
  if (role !== 'EDITOR') return new Set();
  const identity = { addresses: address ? [address] : [], names: groups, urns: groups.map(ownerUrn) };
  return new Set(await withTheirTeams(db, identity));
}

/** Takes in what the files and `table_metadata` now say of these entities. Call it before the write that checks. */
export async function refreshOwners(catalog: Catalog, actor: Actor, urns: readonly string[]): Promise<void> {
  for (const tables of chunks(tablesAmong(catalog, urns), 1000)) {
    // Or an editor could take a table in the seconds before its new file is seen.
    if (actor.role === 'EDITOR') await catalog.watcher.revalidate(tables, 0);
    await readEntities(catalog, tables.map(tableUrn));
  }
}

/** Refuses unless the actor may edit all of these. Given the write's transaction, no change of owner can come between. */
export async function permitEdits(db: Db, actor: Actor, urns: readonly string[]): Promise<void> {
  if (actor.role === 'ADMIN') return;
  const selves = await selvesOf(db, actor);
  const reasons: string[] = [];
  for (const some of chunks(urns, 1000)) {
    const dossiers = await readDossiers(db, some);
    const copies = await folderCopies(db, dossiers.map(({ urn }) => urn).filter(tableOfUrn));
    for (const dossier of dossiers) {
      const reason = whyNotEdit(actor, selves, {
        ...merge(dossier),
        hasFile: !!copies.get(dossier.urn)?.metaEtag,
      });
      if (reason) reasons.push(reason);
    }
  }
  const reason = firstOfMany(reasons[0], reasons.length);
  if (reason) throw new Refusal('FORBIDDEN', reason);
  permit(actor, 'edit');
}

/** Linking an owner would give one's entities to the other, so that is for admins. */
export async function permitLink(db: Db, actor: Actor, urns: readonly string[]): Promise<void> {
  await permitEdits(db, actor, urns);
  if (actor.role === 'ADMIN') return;
  if (urns.some((urn) => isOwnerType(urnHints(urn).kind)) || (await includesOwner(db, urns)))
    permit(actor, 'link or unlink teams, users and other owners');
}

/** For a write to a table's file, which no transaction covers. `sameAs` are the URNs that the file names. */
export async function permitFileEdit(
  catalog: Catalog,
  actor: Actor,
  table: TableName,
  sameAs: readonly string[] = [],
): Promise<void> {
  const urns = [tableUrn(table), ...sameAs];
  await refreshOwners(catalog, actor, urns);
  await (sameAs.length > 0 ? permitLink : permitEdits)(catalog.db, actor, urns);
}
