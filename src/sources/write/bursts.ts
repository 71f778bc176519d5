// Adding an event to a state costs as much as the state is large. A job that names a new partition in each event would
// make a load quadratic, so the events of such an entity are folded together first, and added once for each batch.

import { feedSlot } from '../../core/model/claim.js';
import { edgeId } from '../../core/model/edge.js';
import type { Draft } from '../../core/write/draft.js';
import { found, groupBy } from '../../plumbing/collections.js';
import { foldParts, isDropped, isEvent } from '../partial-state.js';
import type { FeedReport, PartialState } from '../report.js';
import { addPart, asReceived, type PartialStates } from './partial-states.js';
import type { Outcome } from './set-claim.js';

/** An entity with no more edges than this takes its events one by one. */
const FEW_EDGES = 100;

/** The events of one batch about an entity with many edges, for each such entity. */
export function burstsAmong<Entry extends FeedReport>(draft: Draft, entries: readonly Entry[]): Entry[][] {
  const ofEntities = groupBy(entries, ({ feed, report }) => `${feed}\0${report.urn}`);
  return [...ofEntities.values()].filter((sent) => {
    const [first, second] = sent;
    const format = first?.report.partialState?.format;
    const isAlike = ({ report: { partialState } }: FeedReport): boolean =>
      partialState?.format === format && isEvent(partialState) && !isDropped(partialState);
    if (!first || !second || !sent.every(isAlike)) return false;
    const named = new Set(sent.flatMap(({ report }) => report.edges.map(edgeId)));
    return (
      Math.max(named.size, draft.entity(first.report.urn).edges(feedSlot(first.feed)).length) > FEW_EDGES
    );
  });
}

/**
 * Gives an outcome for each event. One counts as an update if it is the first to name an edge that the entity gains. If
 * the entity changes in another way only, the last event does.
 */
export function addBurst(draft: Draft, states: PartialStates, burst: readonly FeedReport[]): Outcome[] {
  const { feed, report } = found(burst.at(-1), 'an event');
  const { urn } = report;
  const edgeIds = (): string[] => draft.entity(urn).edges(feedSlot(feed)).map(edgeId);
  const before = edgeIds();
  const parts = burst.map((sent) => asReceived(draft, found(sent.report.partialState, "an event's state")));
  const outcome = addPart(draft, states, { feed, urn, state: foldedInHalves(parts) }, report);

  const gained = new Set(edgeIds());
  for (const id of before) gained.delete(id);
  const outcomes = burst.map((sent): Outcome => {
    const firstNamed = sent.report.edges.filter((edge) => gained.delete(edgeId(edge)));
    return firstNamed.length > 0 ? 'updated' : 'unchanged';
  });
  if (outcome === 'created') return outcomes.with(0, outcome);
  return outcome === 'updated' && outcomes.includes(outcome) ? outcomes : outcomes.with(-1, outcome);
}

/** Folding from left to right would copy the growing result once for each part. */
function foldedInHalves(parts: readonly PartialState[]): PartialState {
  if (parts.length < 2) return found(parts[0], 'a part');
  const middle = Math.floor(parts.length / 2);
  return foldParts(foldedInHalves(parts.slice(0, middle)), foldedInHalves(parts.slice(middle)));
}
