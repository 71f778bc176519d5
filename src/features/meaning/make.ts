// Making and removing an entity are edits, and so get their rights, history and backup from those.

import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import { type Actor, permit } from '../../core/model/actor.js';
import type { EntryField } from '../../core/model/fields.js';
import { madeIn, madeUrn, parseName } from '../../core/model/made.js';
import { mergeOutline } from '../../core/model/merge.js';
import { isAddress, isOwnerType, ownerUrn } from '../../core/model/owner.js';
import { unknownUrn } from '../../core/model/urn.js';
import { readEntity } from '../../core/read/entities.js';
import { membersOf, readEntityClaims } from '../../core/store/entity-claims.js';
import { countOf, matching } from '../../core/store/entity-lists.js';
import type { Draft } from '../../core/write/draft.js';
import type { Db } from '../../db/tables.js';
import { badInput, quote, Refusal } from '../../plumbing/errors.js';
import { parseWord } from '../../plumbing/text.js';
import type { FieldEdits } from '../edits/changes.js';
import { type EntityEdit, saveEdit } from '../edits/edit.js';
import { holderOf } from './store.js';

export interface NewEntity extends Pick<FieldEdits, EntryField['name']> {
  readonly type: string;
  readonly name: string;
}

type Saved = ReturnType<typeof saveEdit>;

export async function createEntity(catalog: Catalog, actor: Actor, input: NewEntity, meter?: Meter): Saved {
  const type = parseType(input.type);
  const edit = editThatMakes({ ...input, type });
  const refuseIfTaken = async (db: Db): Promise<void> => {
    const holder = await holderOf(db, edit.urn, type, edit.made.name);
    if (holder)
      throw new Refusal('CONFLICT', `the ${type} ${quote(edit.made.name)} exists already, as ${holder}`);
  };
  permit(actor, 'edit');
  // The write checks rights first, and would tell an editor that they may not edit the entity that has the name.
  await refuseIfTaken(catalog.db);
  return saveEdit(catalog, actor, { ...edit, guard: ({ trx }) => refuseIfTaken(trx) }, meter);
}

function parseType(written: string): string {
  const type = parseWord(written, 'the type').toLowerCase();
  if (!/^[\p{L}\p{N}_-]+$/u.test(type))
    throw badInput(`the type must be one word, such as term or data_product, but is ${quote(written)}`);
  return type;
}

/**
 * A team or a user gets the URN that its name has as an owner. It thus owns what already names it, and a sign-in matches
 * it exactly as it matched that name, so nobody gains a right.
 */
export function editThatMakes({
  type,
  name: written,
  ...fields
}: NewEntity): EntityEdit & Required<Pick<EntityEdit, 'made'>> {
  const name = parseName(written, type);
  if (type === 'user' && !isAddress(name))
    throw badInput(`a user is named by an e-mail address, which ${quote(name)} is not`);
  if (type === 'team' && isAddress(name))
    throw badInput(`a team cannot be named by an e-mail address, since ${quote(name)} stands for a user`);
  return { ...fields, urn: isOwnerType(type) ? ownerUrn(name) : madeUrn(type, name), made: { name } };
}

/** What carries a removed term or belongs to a removed domain is left as it is, so making it again brings all back. */
export async function removeEntity(catalog: Catalog, actor: Actor, urn: string, meter?: Meter): Saved {
  const { name } = await readEntity(catalog, urn);
  const guard = async ({ trx }: Draft): Promise<void> => {
    const [stored] = await readEntityClaims(trx, [urn]);
    if (!stored) throw unknownUrn(urn);
    if (!madeIn(mergeOutline(stored).claims)) {
      throw new Refusal(
        'CONFLICT',
        `${urn} cannot be removed, since it is not only a person's; it goes when its sources stop naming it`,
      );
    }
    const children = await countOf(matching(trx, { parents: membersOf(stored).map((member) => member.urn) }));
    if (children > 0)
      throw new Refusal('CONFLICT', `${urn} has ${children} below it; move or remove those first`);
  };
  return saveEdit(catalog, actor, { urn, made: { name, isRemoved: true }, guard }, meter);
}
