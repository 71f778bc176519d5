import { groupBy, uniqueBy } from '../../plumbing/collections.js';
import type { JsonObject } from '../../plumbing/json.js';
import { compareText } from '../../plumbing/text.js';
import { withUrlSecretsMasked } from '../../plumbing/url-secrets.js';
import { BENEATH, type EdgeClaim, type Origin, originOf, type Slot } from './claim.js';
import { OWNED_BY } from './owner.js';
import { byPrecedence, kindRank } from './precedence.js';

interface EdgeSlot extends Slot {
  readonly type: string;
  readonly source?: string;
}

function inOrder(a: EdgeSlot, b: EdgeSlot): number {
  return byPrecedence(a, a.source, b, b.source) || compareText(a.source ?? '', b.source ?? '');
}

/**
 * Of the claims on edges that leave one entity, those that clients see.
 * Owners are replaced as a whole, so the `owned_by` edges of an edit hide those of the file, which hide the feeds'.
 */
function visibleClaims<Claimed extends EdgeSlot>(claims: readonly Claimed[]): Claimed[] {
  const rankOf = ({ kind, part }: Slot): number => 2 * kindRank(kind) + Number(part === BENEATH);
  const ownerRank = claims.reduce(
    (best, claim) => (claim.type === OWNED_BY ? Math.min(best, rankOf(claim)) : best),
    Number.POSITIVE_INFINITY,
  );
  return claims.filter((claim) => claim.type !== OWNED_BY || rankOf(claim) === ownerRank);
}

/** One edge for each type and target among the claims on edges that leave one entity. */
export function visibleEdges<Claimed extends EdgeSlot & { readonly targetId: number }>(
  claims: readonly Claimed[],
): { type: string; targetId: number; source?: string }[] {
  const visible = visibleClaims(claims);
  // Most edges have one claim, and so need no sorting.
  if (new Set(visible.map(({ targetId }) => targetId)).size === visible.length) return visible;
  const groups = groupBy(visible.sort(inOrder), ({ type, targetId }) => `${targetId} ${type}`);
  return [...groups.values()].flatMap((said) => said.find((claim) => claim.source) ?? said[0] ?? []);
}

export interface EdgeDetails {
  readonly properties: JsonObject;
  readonly origins: readonly Origin[];
}

/** Merges the claims on one edge. */
export function mergeEdge(claims: readonly EdgeClaim[]): EdgeDetails {
  const visible = visibleClaims(claims).sort(inOrder);
  return {
    properties: withUrlSecretsMasked(
      Object.fromEntries(visible.toReversed().flatMap((claim) => Object.entries(claim.properties ?? {}))),
    ),
    origins: uniqueBy(visible.map(originOf), ({ kind, name }) => `${kind} ${name}`),
  };
}
