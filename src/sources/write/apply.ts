import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { feedSlot, LOOSE, propertiesOf, WHOLE } from '../../core/model/claim.js';
import type { Edge } from '../../core/model/edge.js';
import { lastRunOf } from '../../core/model/last-run.js';
import { hasFieldIds } from '../../core/model/reported-columns.js';
import type { PipelineTables } from '../../core/pipeline-tables.js';
import { noteReports } from '../../core/store/feeds.js';
import { seeAgain } from '../../core/store/report-states.js';
import type { Draft } from '../../core/write/draft.js';
import { recordResults } from '../../core/write/results.js';
import { found, groupBy } from '../../plumbing/collections.js';
import { isSupplement } from '../partial-state.js';
import { isBare, isStub, type ParsedReport, type Report } from '../report.js';
import type { StoredPartialState } from '../store.js';
import { addBurst, burstsAmong } from './bursts.js';
import { endEdgesToDropped } from './end-edges.js';
import { addPart, PartialStates } from './partial-states.js';
import { followRenames } from './renamed-columns.js';
import type { Run } from './run.js';
import { type Outcome, setClaim } from './set-claim.js';
import { openSliced } from './sliced.js';

export interface Entry extends ParsedReport {
  readonly run: Run;
  readonly feed: string;
}

/** Applies records in order, and gives the outcome of each. */
export async function applyReports(
  draft: Draft,
  pipelineTables: PipelineTables,
  entries: readonly Entry[],
): Promise<Outcome[]> {
  const { at } = draft.moment;
  // Supplements do not count as the feed reporting. If they did, `prune` would take a silent feed for a live one,
  // and end all that it has.
  const reporting = entries.filter(({ report }) => !isSupplement(report.partialState) && !report.isAddition);
  await noteReports(draft.outbox, at, new Map(reporting.map(({ feed, run }) => [feed, run.since(at)])));
  const repeats = await findRepeats(draft, entries);
  const others = entries.filter((entry) => !repeats.has(entry));
  const parts = others.flatMap((entry) => partIn(entry) ?? []);
  const states = await PartialStates.open(draft.trx, parts);
  const inPart = await openSliced(draft, states, others);
  const whole = others.filter(({ report }) => !inPart.has(report.urn));
  await draft.open(whole.filter(({ report }) => !isOnlyEdges(report)).map(({ report }) => report.urn));
  await draft.looseEdges.open(others.flatMap((entry) => mayBeLoose(draft, entry)));
  const inBursts = new Map<Entry, Outcome | undefined>();
  for (const burst of parts.length > 1 ? burstsAmong(draft, whole) : []) {
    const ofBurst = addBurst(draft, states, burst);
    for (const [position, entry] of burst.entries()) inBursts.set(entry, ofBurst[position]);
  }
  const outcomes: Outcome[] = [];
  for (const entry of entries) {
    const part = partIn(entry);
    if (part) outcomes.push(inBursts.get(entry) ?? addPart(draft, states, part, entry.report));
    else if (repeats.has(entry)) outcomes.push('unchanged');
    else if (isOnlyEdges(entry.report) || !hasFieldIds(entry.report.body)) outcomes.push(apply(draft, entry));
    else {
      const report = await followRenames(draft, pipelineTables, entry.feed, entry.report);
      outcomes.push(apply(draft, { ...entry, report }));
    }
    // Folding a whole batch of parts takes long enough to hold up other requests.
    if (part && outcomes.length % 100 === 0) await yieldToEventLoop();
  }
  await endEdgesToDropped(draft, states, parts);
  draft.otherRows += await states.save(draft.trx);
  const withNews = await recordResultsOf(draft, others);
  // A record that describes its entity is counted by its claim alone, which no result changes.
  return entries.map((entry, position) =>
    withNews.has(entry) && isOnlyEdges(entry.report)
      ? 'updated'
      : found(outcomes[position], "a record's outcome"),
  );
}

/** Stores the records' checks and runs, and gives the records that changed any. */
async function recordResultsOf(draft: Draft, entries: readonly Entry[]): Promise<Set<Entry>> {
  const all = entries.flatMap((entry) => {
    const { feed, report } = entry;
    const { urn, results } = report;
    const claim = draft.entities.get(urn)?.claim(feedSlot(feed));
    // A part about an entity that its feed does not have is kept in the partial state, and its run comes with the claim.
    const reported = claim || !report.partialState ? results?.runs : undefined;
    const last = claim?.latest && lastRunOf([claim]);
    return results || last ? { ...results, entry, feed, urn, runs: [reported ?? [], last ?? []].flat() } : [];
  });
  return new Set([...(await recordResults(draft, all))].map(({ entry }) => entry));
}

function partIn({ feed, report: { urn, partialState } }: Entry): StoredPartialState | undefined {
  return partialState && { feed, urn, state: partialState };
}

/**
 * Finds the records that are exactly as their feed last sent them. Most records are, so their claims are not even
 * loaded.
 */
async function findRepeats(draft: Draft, entries: readonly Entry[]): Promise<Set<Entry>> {
  const byUrn = groupBy(entries, ({ report }) => report.urn);
  await draft.ids.lookUp(byUrn.keys());
  const candidates = [...byUrn].flatMap(([urn, [entry, another]]) => {
    const entityId = draft.ids.find(urn);
    return entry && mayBeRepeat(entry) && !another && entityId !== undefined ? { entry, entityId } : [];
  });
  const seen = await seeAgain(
    draft.trx,
    draft.moment.at,
    candidates.map(({ entry: { feed, fingerprint }, entityId }) => ({
      entityId,
      feed,
      part: WHOLE,
      fingerprint,
    })),
  );
  draft.otherRows += seen.size;
  return new Set(candidates.filter(({ entityId }) => seen.has(entityId)).map(({ entry }) => entry));
}

/** Only a record that is stored as a claim of its own leaves a fingerprint. */
function mayBeRepeat({ fingerprint, report }: Entry): boolean {
  return !!fingerprint && !report.partialState && !isOnlyEdges(report);
}

/** A record without a name says nothing of its entity, so the entity's claims are not even read. */
function isOnlyEdges({ body, partialState }: Report): boolean {
  return !body.name && !partialState;
}

/** The edges that a record may store as loose ones: its own if it may be a stub, or those of the stubs before it. */
function mayBeLoose(draft: Draft, { run, feed, report }: Entry): readonly Edge[] {
  if (isOnlyEdges(report) || isBare(report.body)) return report.edges;
  if (report.partialState || !report.body.properties) return [];
  const entity = draft.entity(report.urn);
  const earlier = entity.claim(feedSlot(feed));
  const displaced = run.displaced(keyOf(feed, report), draft.moment.at);
  return earlier && isBare(earlier.body) ? [...displaced, ...entity.edges(earlier)] : displaced;
}

function apply(draft: Draft, entry: Entry): Outcome {
  const { feed, report, fingerprint } = entry;
  if (isOnlyEdges(report)) return addLoose(draft, feed, report.edges) ? 'updated' : 'unchanged';
  const slot = feedSlot(feed);
  const entity = draft.entity(report.urn);
  const earlier = entity.claim(slot);
  if (isStub(report.body, earlier && propertiesOf(earlier))) {
    // A stub that names its entity shows that the feed still has it.
    entity.see(slot, '', earlier?.latest);
    return addLoose(draft, feed, report.edges) ? 'updated' : 'unchanged';
  }

  if (earlier && isBare(earlier.body)) rescueStubs(draft, entry);
  return setClaim(draft, feed, report, fingerprint);
}

/**
 * A named stub that arrives before its full record is stored as a record, since nothing tells them apart yet. When the
 * full record replaces it in the same run, this keeps the stub's edges as loose ones.
 */
function rescueStubs(draft: Draft, { run, feed, report }: Entry): void {
  const entity = draft.entity(report.urn);
  const { at } = draft.moment;
  if (!entity.wasSeenSince(feedSlot(feed), run.since(at))) return;
  const key = keyOf(feed, report);
  const edges = entity.edges(feedSlot(feed));
  if (isBare(report.body)) {
    run.displace(key, at, edges);
    return;
  }
  if (report.body.properties) addLoose(draft, feed, [...run.displaced(key, at), ...edges]);
  run.forget(key);
}

function addLoose(draft: Draft, feed: string, edges: readonly Edge[]): boolean {
  const by = draft.sign(feedSlot(feed, LOOSE));
  return edges.map((edge) => draft.looseEdges.add(by, edge)).includes(true);
}

function keyOf(feed: string, { urn }: Report): string {
  return `${feed}\0${urn}`;
}
