import type { Claim, ClaimKind, Slot } from './claim.js';
import { compareText } from './text.js';

const KINDS: readonly ClaimKind[] = ['EDIT', 'FILE', 'FEED'];

/** Sources whose text people wrote on purpose, but whose column lists are only what they chose to document. */
const WRITTEN_DOCS = new Set(['dbt', 'rat']);

export function kindRank(kind: ClaimKind): number {
  return KINDS.indexOf(kind);
}

/** Edits, then the file, then feeds with written docs, then the other feeds; by name among equals. */
export function bySay(a: Slot, aSource: string | undefined, b: Slot, bSource: string | undefined): number {
  return (
    kindRank(a.kind) - kindRank(b.kind) ||
    Number(writesDocs(b, bSource)) - Number(writesDocs(a, aSource)) ||
    compareText(a.feed, b.feed) ||
    compareText(a.part, b.part)
  );
}

export function inOrderOfSay(claims: readonly Claim[]): Claim[] {
  return claims.toSorted((a, b) => bySay(a, a.body.source, b, b.body.source));
}

/** For column lists and types, where the warehouse knows best. Takes claims in order of say. */
export function inOrderOfSchema(claims: readonly Claim[]): Claim[] {
  return claims.toSorted(
    (a, b) => Number(writesDocs(a, a.body.source)) - Number(writesDocs(b, b.body.source)),
  );
}

function writesDocs(slot: Slot, source: string | undefined): boolean {
  return WRITTEN_DOCS.has(source ?? slot.feed);
}
