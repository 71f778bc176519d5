import { type Origin, originOf, type Signed } from '../claim.js';
import { isObject, type Json, sameJson } from '../json.js';
import { compareText } from '../text.js';
import { type FieldValue, fieldsOf } from './fields.js';
import type { PastDossier, Revision } from './past.js';

export interface Difference {
  readonly field: string;
  /** Null where there was no value, as is `after` where there is none. */
  readonly before: Json;
  readonly after: Json;
  /** Undefined if nothing that was said of the entity itself changed. */
  readonly origin?: Origin;
}

/** What one revision changed of one entity, given its URNs' dossiers on either side. The order is always the same. */
export function differencesAt(
  revision: Revision,
  before: readonly PastDossier[],
  after: readonly PastDossier[],
): Difference[] {
  const [old, now] = [fieldsOf(before), fieldsOf(after)];
  const causes = causesAt(revision, before, after);
  const keys = [...new Set([...old.keys(), ...now.keys()])].sort(compareText);
  return keys.flatMap((key) => {
    const [from, to] = [old.get(key), now.get(key)];
    const either = from ?? to;
    if (!either || isToldElsewhere(from, to) || sameJson(from?.value, to?.value)) return [];
    const cause =
      causes.find(({ origin }) =>
        [to?.origin, from?.origin].some((said) => said?.kind === origin.kind && said.name === origin.name),
      ) ??
      causes.find(({ field }) => field === either.field) ??
      causes[0];
    return {
      field: either.field,
      before: from?.value ?? null,
      after: to?.value ?? null,
      origin: cause?.origin,
    };
  });
}

/** A column that stays is retyped by its `dataType` field, and one that comes or goes takes its type along. */
function isToldElsewhere(from: FieldValue | undefined, to: FieldValue | undefined): boolean {
  return from && to ? isObject(from.value) : !!(from ?? to)?.isType;
}

/** The claims and edges that began or ended. */
function causesAt(
  revision: Revision,
  before: readonly PastDossier[],
  after: readonly PastDossier[],
): { origin: Origin; field?: string }[] {
  const said = (
    members: readonly PastDossier[],
  ): (PastDossier['claims'][number] | PastDossier['edges'][number])[] =>
    members.flatMap(({ claims, edges }) => [...claims, ...edges]);
  const begun = said(after).filter(({ validFrom }) => validFrom === revision.revision);
  const ended = said(before).filter(({ validTo }) => validTo === revision.revision);
  return [...begun, ...ended].map((version, at) => ({
    origin: at < begun.length ? originOf(version) : originAt(revision, version),
    field: 'type' in version ? `edges.${version.type}` : undefined,
  }));
}

/** An edit is ended by whoever made the revision, and not by its author. */
export function originAt({ at, author }: Revision, said: Omit<Signed, 'at'>): Origin {
  return originOf({ ...said, at, author: said.kind === 'EDIT' ? (author ?? said.author) : said.author });
}
