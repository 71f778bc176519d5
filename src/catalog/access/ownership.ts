import { type Actor, mayEdit, permit, whyNotEdit } from '../../model/access.js';
import { chunks } from '../../model/collections.js';
import { Refusal } from '../../model/errors.js';
import { merge } from '../../model/merge.js';
import { ownerUrn } from '../../model/owner.js';
import { firstOfMany } from '../../model/report.js';
import { type TableName, tableOfUrn, tableUrn } from '../../model/table-name.js';
import { readDossiers } from '../../store/dossiers.js';
import { withTheirTeams } from '../../store/memberships.js';
import type { Db } from '../../store/tables.js';
import type { Catalog } from '../catalog.js';
import { readEntities } from '../read.js';

/** The URNs of an editor and of their teams. Nobody else's matter. */
export async function selvesOf(db: Db, { role, address, groups = [] }: Actor): Promise<Set<string>> {
  if (role !== 'EDITOR') return new Set();
  const identity = { addresses: address ? [address] : [], names: groups, urns: groups.map(ownerUrn) };
  return new Set(await withTheirTeams(db, identity));
}

/** Takes in what the files and `table_metadata` now say of these entities. Call it before the write that checks. */
export async function refreshOwners(catalog: Catalog, actor: Actor, urns: readonly string[]): Promise<void> {
  for (const some of chunks(urns.filter(tableOfUrn), 1000)) {
    // Or an editor could take a table in the seconds before its new file is seen.
    if (actor.role === 'EDITOR')
      await catalog.watcher.revalidate(
        some.flatMap((urn) => tableOfUrn(urn) ?? []),
        0,
      );
    await readEntities(catalog, some);
  }
}

/** Refuses unless the actor may edit all of these. Given the write's transaction, no change of owner can come between. */
export async function permitEdits(db: Db, actor: Actor, urns: readonly string[]): Promise<void> {
  if (actor.role === 'ADMIN') return;
  const selves = await selvesOf(db, actor);
  const reasons: string[] = [];
  for (const some of chunks(urns, 1000)) {
    const owners = new Map(
      (await readDossiers(db, some)).map((dossier) => [dossier.urn, merge(dossier).owners.urns]),
    );
    for (const urn of some) {
      const theirs = owners.get(urn) ?? [];
      if (!mayEdit(actor, selves, theirs)) reasons.push(whyNotEdit(actor, urn, theirs));
    }
  }
  const reason = firstOfMany(reasons[0], reasons.length);
  if (reason) throw new Refusal('FORBIDDEN', reason);
  permit(actor, 'edit');
}

/** For a write to a table's file, which no transaction covers. */
export async function permitFileEdit(catalog: Catalog, actor: Actor, table: TableName): Promise<void> {
  await refreshOwners(catalog, actor, [tableUrn(table)]);
  await permitEdits(catalog.db, actor, [tableUrn(table)]);
}
