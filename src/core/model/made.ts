// The entities that people make. A URN follows from a type and a name alone, so a file can name a term before anybody
// has defined it. No tool uses these URNs, which keeps people from making an entity where a tool's will appear.

import { badInput, quote } from '../../plumbing/errors.js';
import { parseWord } from '../../plumbing/text.js';
import type { Claim, ClaimBody } from './claim.js';
import { parseUrn } from './urn.js';

/** What the edit says that makes an entity. */
export interface Made {
  readonly name: string;
  /** A removed entity keeps its edits, and has them again if it is made again. */
  readonly isRemoved?: true;
}

export const MADE_PART = 'made';

export const GLOSSARY_TYPES = ['term', 'domain'] as const;
export type GlossaryType = (typeof GLOSSARY_TYPES)[number];

const PREFIX = 'urn:metagraph:catalog:';

/** `Net Revenue`, `net-revenue` and `net_revenue` are one name. URNs are stored, so a change needs a migration. */
export function madeUrn(type: string, name: string): string {
  const key = name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_:-]+/g, '_');
  return `${PREFIX}${type}:${key}`;
}

/** The term or domain that somebody means by a name or a URN. */
export function referredUrn(type: GlossaryType, written: string): string {
  const text = written.trim();
  return text.startsWith('urn:') ? text : madeUrn(type, text);
}

/** Like `referredUrn`, for a value that is to be stored. */
export function parseReference(type: GlossaryType, written: string): string {
  const text = written.trim();
  return text.startsWith('urn:') ? parseUrn(text, `a ${type}'s URN`) : madeUrn(type, parseName(text, type));
}

export function parseName(written: string, type: string): string {
  const name = parseWord(written, `a ${type}'s name`);
  if (name.startsWith('urn:')) throw badInput(`a ${type}'s name must not be a URN, but is ${quote(name)}`);
  if (!/[\p{L}\p{N}]/u.test(name))
    throw badInput(`a ${type}'s name needs a letter or a digit, but is ${quote(name)}`);
  return name;
}

/** The shortest way to write a term or a domain. */
export function writtenReference(type: GlossaryType, urn: string): string {
  const short = urn.slice(`${PREFIX}${type}:`.length);
  return short !== '' && referredUrn(type, short) === urn ? short : urn;
}

/** Undefined if no person made the entity, or if a tool reports it too. Then it lasts for as long as the tool says. */
export function madeIn(claims: readonly Claim[]): Made | undefined {
  if (claims.some(({ kind }) => kind !== 'EDIT')) return undefined;
  return claims.find(({ body }) => body.made)?.body.made;
}

export interface Reference {
  readonly type: GlossaryType;
  /** Its name or its URN. */
  readonly written: string;
  /** The field that has it, such as `columns.id.terms`. */
  readonly place: string;
}

/** The terms and the domain that a file or an edit gives to an entity and its columns. */
export function referencesIn({ domain, terms, columns = [] }: ClaimBody): Reference[] {
  const named = (type: GlossaryType, place: string, all: readonly string[] = []): Reference[] =>
    all.map((written) => ({ type, written, place }));
  return [
    ...named('domain', 'domain', domain?.trim() ? [domain] : []),
    ...named('term', 'terms', terms),
    ...columns.flatMap((column) => named('term', `columns.${column.name}.terms`, column.terms)),
  ];
}

/** What a file or a feed is told when it names what nobody has defined. The rest of what it says counts as usual. */
export function notDefinedYet(type: GlossaryType, urn: string): string {
  return `the ${type} ${quote(writtenReference(type, urn))} is not defined, and shows once it is`;
}
