// An edit may name only terms and domains that are defined, and may not make one its own ancestor.

import {
  GLOSSARY_TYPES,
  type GlossaryType,
  type Reference,
  referencesIn,
  referredUrn,
  writtenReference,
} from '../../core/model/made.js';
import { urnHints } from '../../core/model/urn.js';
import { type GlossaryNode, withAncestors } from '../../core/store/glossary.js';
import type { Db } from '../../db/tables.js';
import { badInput, quote, Refusal } from '../../plumbing/errors.js';
import { LIMITS } from '../../plumbing/limits.js';
import { textOrUndefined } from '../../plumbing/text.js';
import type { Edit } from './changes.js';

type AnyEdit = Edit & { readonly urn: string };

/** The glossary as far as some edits touch it, and as it will be after them all. So their order makes no difference. */
export class References {
  constructor(
    edits: readonly AnyEdit[],
    private readonly known = new Map<string, GlossaryNode>(),
  ) {
    for (const edit of edits) this.#note(edit);
  }

  /** Sends no statement for edits that name no term, domain or parent. */
  static async after(db: Db, edits: readonly AnyEdit[]): Promise<References> {
    const moved = edits.filter(({ parent }) => parent !== undefined);
    const urns = [
      ...edits.flatMap(referencesGiven).map(({ type, written }) => referredUrn(type, written)),
      ...moved.flatMap(({ urn, parent }) => [
        urn,
        ...GLOSSARY_TYPES.map((type) => referredUrn(type, parent ?? '')),
      ]),
    ];
    return new References(edits, await withAncestors(db, [...new Set(urns)]));
  }

  #note({ urn, made, parent }: AnyEdit): void {
    const blank = made && { mainUrn: urn, type: urnHints(urn).kind ?? '', isActive: true, parent: null };
    let entity = this.known.get(urn) ?? blank;
    if (!entity) return;
    if (made) entity = { ...entity, isActive: !made.isRemoved };
    if (parent !== undefined) entity = { ...entity, parent: this.#parentUrn(entity, parent) };
    this.known.set(urn, entity).set(entity.mainUrn, entity);
  }

  #parentUrn({ type }: GlossaryNode, written: string | null): string | null {
    const glossaryType = GLOSSARY_TYPES.find((each) => each === type);
    return glossaryType && written?.trim() ? referredUrn(glossaryType, written) : null;
  }

  /** Throws if the edit cannot be made. Otherwise gives it with its parent as a URN. */
  checked<Checked extends AnyEdit>(edit: Checked): Checked {
    for (const reference of referencesGiven(edit)) this.#checkDefined(reference);
    const written = textOrUndefined(edit.parent);
    const entity = this.known.get(edit.urn);
    if (!written) return edit;
    const type = GLOSSARY_TYPES.find((each) => each === entity?.type);
    if (!entity || !type)
      throw badInput(`parent: only a term or a domain has one, and ${edit.urn} is neither`);
    this.#checkDefined({ type, written, place: 'parent' });
    this.#checkNoCycle(type, entity.mainUrn);
    return { ...edit, parent: referredUrn(type, written) };
  }

  #checkDefined({ type, written, place }: Reference): void {
    const found = this.known.get(referredUrn(type, written));
    if (found?.isActive && found.type === type) return;
    if (found?.isActive) throw badInput(`${place}: ${quote(written)} is a ${found.type}, and not a ${type}`);
    throw new Refusal('NOT_FOUND', `${place}: the ${type} ${quote(written)} is not defined; create it first`);
  }

  #checkNoCycle(type: GlossaryType, start: string): void {
    const above = this.ancestorsOf(start);
    if (above.length > LIMITS.glossaryLevels)
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `parent: a ${type} may be at most ${LIMITS.glossaryLevels} levels deep`,
      );
    if (!above.includes(start)) return;
    const names = [start, ...above].map((urn) => writtenReference(type, urn));
    throw badInput(`parent: a ${type} cannot be below itself, as in ${quote(names.join(' < '))}`);
  }

  /** Their main URNs, the nearest first. The list ends at a repeat, or just past the limit on levels. */
  ancestorsOf(urn: string): string[] {
    const parentOf = (child: string): string | undefined =>
      this.known.get(this.known.get(child)?.parent ?? '')?.mainUrn;
    const above = new Set<string>();
    for (
      let next = parentOf(urn);
      next && !above.has(next) && above.size <= LIMITS.glossaryLevels;
      next = parentOf(next)
    )
      above.add(next);
    return [...above];
  }
}

/** Linking a term or a domain with one that is above it would make it its own ancestor. Takes their main URNs. */
export async function checkLinkMakesNoCycle(db: Db, one: string, other: string): Promise<void> {
  const references = new References([], await withAncestors(db, [one, other]));
  if (references.ancestorsOf(one).includes(other) || references.ancestorsOf(other).includes(one))
    throw new Refusal('CONFLICT', `one of ${one} and ${other} is below the other; change its parent first`);
}

/** A term that is not defined can still be taken off. */
function referencesGiven({ domain, addTerms, columns }: Edit): Reference[] {
  return referencesIn({
    domain: domain ?? undefined,
    terms: addTerms ?? undefined,
    columns: columns?.map(({ name, addTerms }) => ({ name, terms: addTerms ?? undefined })),
  });
}
