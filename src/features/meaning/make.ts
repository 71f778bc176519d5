// Making and removing an entity are edits, and so get their rights, history and backup from those.

import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { Actor } from '../../core/model/actor.js';
import { ENTRY_FIELDS, type EntryField } from '../../core/model/fields.js';
import { type GlossaryType, madeIn, madeUrn, parseName, referredUrn } from '../../core/model/made.js';
import { type Merged, mergeOutline } from '../../core/model/merge.js';
import { shownValue } from '../../core/model/merge-fields.js';
import { isAddress, isOwnerType, ownerUrn } from '../../core/model/owner.js';
import { unknownUrn } from '../../core/model/urn.js';
import { readEntities, readEntity } from '../../core/read/entities.js';
import { membersOf, readEntityClaims } from '../../core/store/entity-claims.js';
import { countOf, matching } from '../../core/store/entity-lists.js';
import type { Draft } from '../../core/write/draft.js';
import { badInput, quote, Refusal, refusalAt } from '../../plumbing/errors.js';
import { parseWord } from '../../plumbing/text.js';
import type { FieldEdits } from '../edits/changes.js';
import { type BulkEdit, type EntityEdit, editEntities, saveEdit } from '../edits/edit.js';
import { holderOf } from './store.js';

export interface NewEntity extends Pick<FieldEdits, EntryField['name']> {
  readonly type: string;
  readonly name: string;
}

type Saved = ReturnType<typeof saveEdit>;

export async function createEntity(catalog: Catalog, actor: Actor, input: NewEntity, meter?: Meter): Saved {
  const type = parseType(input.type);
  const edit = editThatMakes({ ...input, type });
  const guard = async ({ trx }: Draft): Promise<void> => {
    const holder = await holderOf(trx, edit.urn, type, edit.made.name);
    if (holder)
      throw new Refusal('CONFLICT', `the ${type} ${quote(edit.made.name)} exists already, as ${holder}`);
  };
  return saveEdit(catalog, actor, { ...edit, guard }, meter);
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
function editThatMakes({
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

export interface GlossaryEntry extends NewEntity {
  readonly type: GlossaryType;
}

/** Makes those of these terms and domains that are new and edits the others, all or none. */
export async function loadGlossary(
  catalog: Catalog,
  actor: Actor,
  entries: readonly GlossaryEntry[],
  dryRun: boolean,
  meter?: Meter,
): Promise<BulkEdit> {
  const edits = new Map<string, EntityEdit>();
  const rejected = entries.flatMap((entry, position) =>
    refusalAt(`inputs[${position}]`, () => {
      const edit = editThatMakes(entry);
      if (edits.has(edit.urn)) throw badInput(`the ${entry.type} ${quote(entry.name)} is there twice`);
      edits.set(edit.urn, edit);
    }),
  );
  if (rejected.length > 0) return { changed: 0, urns: [], rejected, warnings: [] };
  const known = await readEntities(catalog, [...edits.keys()]);
  // The versions refuse the load if somebody edits an entry after it was read here, which the warnings would miss.
  const pinned = [...edits.values()].map((edit) => ({
    ...edit,
    ifVersion: known.get(edit.urn)?.version ?? '0',
  }));
  const result = await editEntities(catalog, actor, pinned, dryRun, meter);
  if (result.rejected.length > 0) return result;
  const warnings = entries.flatMap((entry, position) => {
    const old = known.get(pinned[position]?.urn ?? '');
    return old ? undoneBy(entry, old).map((reason) => ({ at: `inputs[${position}]`, reason })) : [];
  });
  return { ...result, warnings };
}

/** A file may be older than what somebody has since done in the catalog, and must not undo that unnoticed. */
function undoneBy(entry: GlossaryEntry, old: Merged): string[] {
  const replaced = ENTRY_FIELDS.flatMap((field) => {
    const { name } = field;
    const { value, origin } = shownValue(field, old);
    if (entry[name] === undefined || origin?.kind !== 'EDIT') return [];
    const stored = (text: string): string => {
      if (name === 'parent' || name === 'domain')
        return referredUrn(name === 'parent' ? entry.type : name, text);
      return name === 'owners' ? ownerUrn(text.trim()) : text.trim();
    };
    const kept = new Set([entry[name] ?? []].flat().map(stored));
    const had = name === 'owners' ? old.owners.written : [value].flat().map(String);
    const lost = had.filter((text) => !kept.has(stored(text)));
    const label = name === 'description' ? 'definition' : name;
    return lost.length > 0 ? `this replaces the ${label} by ${origin.name}: ${quote(lost.join(', '))}` : [];
  });
  const isRemoved = madeIn(old.claims)?.isRemoved;
  return isRemoved ? [`this brings back the ${entry.type}, which was removed`, ...replaced] : replaced;
}
