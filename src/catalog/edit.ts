import { found } from '../model/collections.js';
import { type Edit, PARTS, partChanges } from '../model/edit.js';
import { quote, Refusal, StaleWrite } from '../model/errors.js';
import { tableOfUrn } from '../model/table-name.js';
import { parseUrn } from '../model/urn.js';
import { editRevisions } from '../store/entities.js';
import type { Actor, Catalog } from './catalog.js';
import { type Entity, readEntities } from './read.js';
import { adoptRows, saveRows, setEdits } from './table-rows.js';
import type { Draft } from './write/draft.js';

export interface EntityEdit extends Edit {
  readonly urn: string;
  readonly ifVersion?: string | null;
}

/** Edits any entity. A pipeline table is created if it is new; any other must be known. */
export async function editEntity(catalog: Catalog, actor: Actor, edit: EntityEdit): Promise<Entity> {
  const urn = parseUrn(edit.urn, 'the URN');
  const table = tableOfUrn(urn);
  // Read first: a row that another program changed then has its own version, which `ifVersion` can meet.
  if (table) await readEntities(catalog, [urn]);

  await catalog.writer.write(async (draft) => {
    await (table ? adoptRows(draft, [table]) : draft.open([urn]));
    await checkVersion(draft, edit, table !== undefined);
    const changes = partChanges(edit, draft.subject(urn).claims);
    if (table) changes.set(PARTS.table, {});
    if (setEdits(draft, urn, changes, actor.name) && table) await saveRows(draft, [table]);
  });
  return found((await readEntities(catalog, [urn])).get(urn), 'the edited entity');
}

async function checkVersion(draft: Draft, { urn, ifVersion }: EntityEdit, mayBeNew: boolean): Promise<void> {
  const revision = (await editRevisions(draft.trx, [urn])).get(urn);
  if (revision === undefined && !mayBeNew)
    throw new Refusal('NOT_FOUND', `no entity has the URN ${quote(urn)}`);
  const version = String(revision ?? 0);
  if (typeof ifVersion === 'string' && ifVersion !== version) {
    throw new StaleWrite(
      `${urn} has been edited since version ${quote(ifVersion)}, and is now at "${version}"; read it again, and redo your change`,
    );
  }
}
