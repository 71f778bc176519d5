// A huge state is stored in slices. A part that bears only on a few of them is added without reading the other slices,
// or the edges that they give.

import { feedSlot } from '../../core/model/claim.js';
import type { Edge } from '../../core/model/edge.js';
import type { Draft } from '../../core/write/draft.js';
import { groupBy } from '../../plumbing/collections.js';
import { foldParts, isIncomplete, partsOf } from '../partial-state.js';
import type { FeedReport, PartialState, Report } from '../report.js';
import { asReceived, type PartialStates } from './partial-states.js';
import { isStoredAs } from './set-claim.js';

/** More parts about one entity than this are quicker to add as a burst, to the whole state. */
const MOST_PARTS = 20;

/**
 * Reads what these records need of the states that are stored in slices. Where a few slices will do, it also opens the
 * entity with only their edges. It gives those entities' URNs, and the caller must not open them whole.
 */
export async function openSliced(
  draft: Draft,
  states: PartialStates,
  entries: readonly FeedReport[],
): Promise<Set<string>> {
  const sliced = entries.filter(({ feed, report: { urn } }) => isIncomplete(states.get({ feed, urn })));
  const inPart = new Set<string>();
  if (sliced.length === 0) return inPart;

  const byUrn = groupBy(entries, ({ report }) => report.urn);
  const whole: string[] = [];
  for (const urn of new Set(sliced.map(({ report }) => report.urn))) {
    if (await openInPart(draft, states, byUrn.get(urn) ?? [])) inPart.add(urn);
    else whole.push(urn);
  }
  await states.load(draft.trx, whole);
  return inPart;
}

/** Takes all the records about one entity, and tells whether the slices that they name are enough to add them. */
async function openInPart(
  draft: Draft,
  states: PartialStates,
  sent: readonly FeedReport[],
): Promise<boolean> {
  const [first] = sent;
  if (!first || sent.length > MOST_PARTS || draft.entities.has(first.report.urn)) return false;
  const key = { feed: first.feed, urn: first.report.urn };
  const head = states.get(key);
  const slices = head && partsOf(head).slices;
  const parts = sent.flatMap(({ feed, report: { partialState } }) =>
    feed === key.feed && partialState && partialState.format === head?.format ? partialState : [],
  );
  if (!slices || parts.length < sent.length) return false;

  let state = await states.loadSlices(draft.trx, key, parts.flatMap(slices.keysIn));
  const reportOf = (some: PartialState): Report => partsOf(some).report(some, first.report);
  const before = reportOf(state);
  let edges: readonly Edge[] = before.edges;
  for (const part of parts) {
    const next = foldParts(state, asReceived(draft, part));
    if (!slices.suffices(state, next)) return false;
    edges = edges.concat(reportOf(next).edges);
    state = next;
  }

  const slot = feedSlot(key.feed);
  await draft.openWithEdges(key.urn, slot, edges);
  // A plain record in the same feed may have replaced the claim and its edges since the last part.
  return isStoredAs(before, draft.entity(key.urn).claim(slot));
}
