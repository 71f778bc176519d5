import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Catalog } from '../../core/catalog.js';
import type { HeldLease } from '../../core/lease.js';
import { TREE_FEED } from '../../core/model/feed.js';
import { BATCH } from '../../core/write/writer.js';
import { found } from '../../plumbing/collections.js';
import { quote } from '../../plumbing/errors.js';
import { LIMITS } from '../../plumbing/limits.js';
import { feedOf, type ParsedReport, type ParseResults, type Report } from '../report.js';
import { applyReports, type Entry } from './apply.js';
import { endDropped } from './end-dropped.js';
import { groupCommitOf } from './group-commit.js';
import { Run } from './run.js';
import type { Outcome } from './set-claim.js';
import { Tally } from './tally.js';

export interface StoreOptions {
  readonly feed?: string;
  readonly dryRun?: boolean;
  /** The request is one of the many that a sink makes in one run. */
  readonly fromSink?: boolean;
  readonly onStored?: (report: Report) => void;
  /** Taken before the first of several batches is stored, so that the load is told of as one. */
  readonly loading?: HeldLease;
}

interface Batch {
  readonly entries: Entry[];
  /** The URNs that it has a part about. */
  readonly withParts: Set<string>;
  /** The number of entries, not counting further parts about one of those URNs, which are folded together. */
  distinct: number;
  bytes: number;
}

/**
 * An edit waits for the batch that is being written, and a read for the step of it that is running. So batches are this
 * short until the server has had no other request for `QUIET_MS`. That makes the load itself somewhat slower.
 */
const SHORT_BATCH = { distinct: 100, bytes: BATCH.bytes / 4 } as const;
const QUIET_MS = 5000;

/** Stores the good records in batches, reading the next while the last is being written. */
export async function storeParseResults(
  catalog: Catalog,
  results: ParseResults,
  options: StoreOptions,
): Promise<Tally> {
  const tally = new Tally();
  const isKnown = (urn: string): boolean => catalog.graph.idOf(urn) !== undefined;
  /** The place of a result, by its URN, while no entity has that URN. The rest of the input may yet create one. */
  const unplaced = new Map<string, string>();
  const store = async ({ entries, bytes }: Batch): Promise<void> => {
    const outcomes: Outcome[] = options.dryRun
      ? await catalog.writer.dryRun((draft) => applyReports(draft, catalog.pipelineTables, entries))
      : await groupCommitOf(catalog).submit(entries, bytes);
    const dropped: Entry[] = [];
    for (const [position, entry] of entries.entries()) {
      const { at, report } = entry;
      const outcome = found(outcomes[position], "a record's outcome");
      if (outcome === 'dropped') dropped.push(entry);
      tally.effects[outcome === 'dropped' ? 'updated' : outcome] += 1;
      options.onStored?.(report);
      if (losesSomething(report)) tally.warn(at, NAMELESS);
      if (isOnlyResults(report) && unplaced.size < LIMITS.problemsListed && !isKnown(report.urn))
        unplaced.set(report.urn, at);
      // A feed that is read from a URL repeats its removals each time.
      if (
        outcome === 'unchanged' &&
        !options.feed &&
        report.results?.checks?.some(({ removedAt }) => removedAt)
      )
        tally.warn(
          at,
          `the feed ${quote(entry.feed)} has no such check to remove, or a later result of it; give the "source" that reported it`,
        );
    }
    if (!options.dryRun) await endDropped(catalog.writer, dropped);
  };

  const run = options.fromSink ? groupCommitOf(catalog).sinkRun : new Run();
  const began = performance.now();
  const givesWay = (): boolean =>
    !options.dryRun && catalog.writer.lastRequestAt > Math.max(began, performance.now() - QUIET_MS);
  let writing: Promise<void> = Promise.resolve();
  for await (const batch of batches(results, options.feed, run, tally, givesWay)) {
    await writing;
    if (isFull(batch) && !options.dryRun && !options.loading?.isTaken) await options.loading?.take();
    writing = store(batch);
    // A failure is thrown at the next await. Until then it must not count as an unhandled rejection.
    writing.catch(() => {});
  }
  await writing;
  await catalog.writer.awaitIndexed();
  for (const [urn, at] of options.dryRun ? [] : unplaced)
    if (!isKnown(urn))
      tally.warn(at, `no entity has the URN ${urn}; its results are kept, and show once one does`);
  return tally;
}

const NAMELESS =
  'a record with no name is a stub, which only adds its edges; give the entity a name to describe it';

function isOnlyResults({ body, partialState, results, isAddition }: Report): boolean {
  return !!results && !partialState && !isAddition && !body.name;
}

/** Whether a record has no name, and so is a stub, though it looks meant to describe its entity. */
function losesSomething({ body, edges, partialState, results }: Report): boolean {
  return (
    !partialState && !results && !body.name && (edges.length === 0 || !!body.description || !!body.properties)
  );
}

/**
 * A part counts for more than its size, since its state is folded and stored as well as its claim. Batches must stay
 * short, because readers of the embedded database wait while one is written. A further part about the same entity
 * adds no rows to the batch, and so counts for less.
 */
function weightOf({ size, report }: ParsedReport, { withParts }: Batch): number {
  if (!report.partialState) return size;
  return Math.max(4 * size, withParts.has(report.urn) ? 0 : BATCH.bytes / 250);
}

function isFull({ entries, bytes }: Batch): boolean {
  return entries.length >= BATCH.records || bytes >= BATCH.bytes;
}

function fillsShortBatch({ distinct, bytes }: Batch): boolean {
  return distinct >= SHORT_BATCH.distinct || bytes >= SHORT_BATCH.bytes;
}

function emptyBatch(): Batch {
  return { entries: [], withParts: new Set(), distinct: 0, bytes: 0 };
}

async function* batches(
  results: ParseResults,
  named: string | undefined,
  run: Run,
  tally: Tally,
  givesWay: () => boolean,
): AsyncGenerator<Batch> {
  let batch = emptyBatch();
  // The first batch is never short, so that a small input is one revision however busy the server is.
  let isFirst = true;
  for await (const result of results) {
    if ('reason' in result) {
      tally.reject(result.at, result.reason, named ?? result.source);
      continue;
    }
    const { at, report, size, warnings, fingerprint } = result;
    const feed = feedOf(result, named);
    if (feed === TREE_FEED) {
      tally.reject(at, `the source "${TREE_FEED}" is the pipeline tree's own feed; name another feed`);
      continue;
    }
    tally.lastFeed = feed;
    for (const warning of warnings) tally.warn(at, warning);
    batch.entries.push({ at, report, size, warnings, fingerprint, run, feed });
    batch.bytes += weightOf(result, batch);
    if (!batch.withParts.has(report.urn)) batch.distinct += 1;
    if (report.partialState) batch.withParts.add(report.urn);
    // Yield often, so that other requests are served and parsing happens while the writer waits for the database.
    if (batch.entries.length % 25 === 0) await yieldToEventLoop();
    const isCutShort = !isFirst && fillsShortBatch(batch) && givesWay();
    if (!isFull(batch) && !isCutShort) continue;
    yield batch;
    batch = emptyBatch();
    isFirst = false;
  }
  if (batch.entries.length > 0) yield batch;
}
