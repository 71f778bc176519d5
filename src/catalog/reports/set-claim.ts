import { type Slot, WHOLE } from '../../model/claim.js';
import type { Report } from '../../model/report.js';
import { stableProperties } from '../../model/volatile.js';
import type { Draft } from '../write/draft.js';

/** The claim of one that is `dropped` has yet to be ended. */
export type Outcome = 'created' | 'updated' | 'unchanged' | 'dropped';

export function feedSlot(feed: string, part: string = WHOLE): Slot {
  return { kind: 'FEED', feed, part };
}

/** Makes a report its feed's claim, with the volatile values beside it, and marks it as seen. */
export function setClaim(
  draft: Draft,
  feed: string,
  { urn, body, edges }: Report,
  fingerprint = '',
): Outcome {
  const slot = feedSlot(feed);
  const subject = draft.subject(urn);
  const wasReported = subject.claims.some((claim) => claim.kind === 'FEED');
  const { properties } = body;
  const stable = properties && stableProperties(properties);
  const changed = subject.setClaim(draft.sign(slot), { ...body, properties: stable }, edges);
  subject.see(slot, fingerprint, stable === properties ? undefined : properties);
  if (!wasReported) return 'created';
  return changed ? 'updated' : 'unchanged';
}
