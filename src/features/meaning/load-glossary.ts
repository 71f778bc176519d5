import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import { type Actor, permit } from '../../core/model/actor.js';
import { ENTRY_FIELDS, type EntryField } from '../../core/model/fields.js';
import { type GlossaryType, madeIn, parseName, referredUrn } from '../../core/model/made.js';
import type { Merged } from '../../core/model/merge.js';
import { shownValue } from '../../core/model/merge-fields.js';
import { ownerUrn, writtenOwner } from '../../core/model/owner.js';
import { readEntities } from '../../core/read/entities.js';
import { badInput, quote, refusalAt } from '../../plumbing/errors.js';
import { type BulkEdit, type EntityEdit, editEntities } from '../edits/edit.js';
import { editThatMakes, type NewEntity } from './make.js';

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
  permit(actor, 'edit');
  const inputs = new Map<string, { at: string; entry: GlossaryEntry; edit: EntityEdit }>();
  const rejected = entries.flatMap((entry, position) => {
    const at = `inputs[${position}]`;
    return refusalAt(at, () => {
      const edit = editThatMakes(entry);
      if (inputs.has(edit.urn)) throw badInput(`the ${entry.type} ${quote(entry.name)} is there twice`);
      inputs.set(edit.urn, { at, entry, edit });
    });
  });
  if (rejected.length > 0) return { changed: 0, urns: [], rejected, warnings: [] };

  const known = await readEntities(catalog, [...inputs.keys()]);
  // Teams may share one file, so an entry that changes nothing must not need its owner's rights.
  const changing = [...inputs.values()]
    .map((input) => ({ ...input, old: known.get(input.edit.urn) }))
    .filter(({ entry, old }) => !old || isChange(entry, old));
  // The versions refuse the load if somebody edits an entry after it was read here, which the warnings would miss.
  const edits = changing.map(({ at, edit, old }) => ({ ...edit, at, ifVersion: old?.version ?? '0' }));
  const result = await editEntities(catalog, actor, edits, dryRun, meter);
  if (result.rejected.length > 0) return result;
  const warnings = changing.flatMap(({ at, entry, old }) =>
    old ? undoneBy(entry, old).map((reason) => ({ at, reason })) : [],
  );
  return { ...result, warnings };
}

function isChange(entry: GlossaryEntry, old: Merged): boolean {
  const made = madeIn(old.claims);
  if (made?.name !== parseName(entry.name, entry.type) || made.isRemoved) return true;
  return compared(entry, old).some(({ given, had }) => JSON.stringify(given) !== JSON.stringify(had));
}

/** A file may be older than what somebody has since done in the catalog, and must not undo that unnoticed. */
function undoneBy(entry: GlossaryEntry, old: Merged): string[] {
  const replaced = compared(entry, old).flatMap(({ name, given, had, author }) => {
    const kept = new Set(given);
    const lost = had.filter((text) => !kept.has(text));
    const label = name === 'description' ? 'definition' : name;
    const shown = name === 'owners' ? lost.map(writtenOwner) : lost;
    return lost.length > 0 ? `this replaces the ${label} by ${author}: ${quote(shown.join(', '))}` : [];
  });
  const isRemoved = madeIn(old.claims)?.isRemoved;
  return isRemoved ? [`this brings back the ${entry.type}, which was removed`, ...replaced] : replaced;
}

/** One field of an entry beside the edit that it would replace. Owners, parents and domains are URNs. */
interface Comparison {
  readonly name: EntryField['name'];
  readonly given: readonly string[];
  /** Empty if the field has no edit. */
  readonly had: readonly string[];
  readonly author?: string;
}

/** The fields that an entry leaves out are not compared, since it keeps them. */
function compared(entry: GlossaryEntry, old: Merged): Comparison[] {
  return ENTRY_FIELDS.filter(({ name }) => entry[name] !== undefined).map((field) => {
    const { name } = field;
    const stored = (text: string): string => {
      if (name === 'parent' || name === 'domain')
        return referredUrn(name === 'parent' ? entry.type : name, text);
      return name === 'owners' ? ownerUrn(text.trim()) : text.trim();
    };
    const given = [entry[name] ?? []].flat().map(stored);
    const { value, origin } = shownValue(field, old);
    if (origin?.kind !== 'EDIT') return { name, given, had: [] };
    const had = name === 'owners' ? old.owners.written : [value].flat().map(String);
    return { name, given, had: had.map(stored), author: origin.name };
  });
}
