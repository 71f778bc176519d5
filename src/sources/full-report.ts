// A full report is all that its feed has. It is stored like any other input, and then whatever it lacks is ended.

import type { Catalog } from '../core/catalog.js';
import { aloneOnFeed, type HeldLease } from '../core/lease.js';
import { edgeId } from '../core/model/edge.js';
import { countReported } from '../core/store/report-states.js';
import { badInput, firstOfMany, quote } from '../plumbing/errors.js';
import { LIMITS } from '../plumbing/limits.js';
import { noteErrors } from './feeds.js';
import { isSupplement } from './partial-state.js';
import { feedOf, type ParseResult, type ParseResults, type Report } from './report.js';
import type { FeedOptions } from './source.js';
import { storeParseResults } from './write/batches.js';
import { endUnseen } from './write/end-unseen.js';
import type { IngestResult } from './write/tally.js';

const PARTLY_REFUSED = 'part of the input was refused or cut short';
const GAPS_LISTED = 3;

export interface FullReportOptions extends Pick<FeedOptions, 'feed'> {
  readonly force?: boolean;
  readonly dryRun?: boolean;
  /** Whether the sender is keeping the server waiting for the rest of the input. */
  readonly hasStalled?: () => boolean;
  /** The caller has already taken the feed's lease, which a full report needs. */
  readonly holdsLease?: boolean;
}

export async function storeFullReport(
  catalog: Catalog,
  results: AsyncGenerator<ParseResult>,
  options: FullReportOptions,
  loading: HeldLease,
): Promise<IngestResult> {
  const { feed, force, dryRun } = options;
  const whole = feed === undefined ? await ofOwnFeed(results) : { feed, results };
  if (whole.feed === undefined) {
    const refused = await storeParseResults(catalog, whole.results, { dryRun });
    return { ...refused.result(), notRemoved: PARTLY_REFUSED };
  }
  const name = whole.feed;
  const report = (): Promise<IngestResult> =>
    storeAndEndUnseen(catalog, whole.results, { feed: name, force, dryRun }, loading);
  return dryRun || options.holdsLease ? report() : aloneOnFeed(catalog.db, name, report, options.hasStalled);
}

/**
 * Takes the feed of a full report that names none from its first report, since some formats give their own feed.
 * There is no feed if the whole input is refused.
 */
async function ofOwnFeed(
  results: AsyncGenerator<ParseResult>,
): Promise<{ feed?: string; results: ParseResults }> {
  const head: ParseResult[] = [];
  let first: Report | undefined;
  while (!first && head.length < LIMITS.problemsListed) {
    const { done, value } = await results.next();
    if (done) break;
    head.push(value);
    if ('report' in value) first = value.report;
  }
  const feed = first?.feed;
  if (feed === undefined) {
    await results.return(undefined);
    if (!first && head.length > 0) return { results: head };
    throw badInput('a full report needs the name of its feed');
  }
  async function* all(): AsyncGenerator<ParseResult> {
    yield* head;
    for await (const result of results) {
      yield 'report' in result && feedOf(result) !== feed
        ? {
            at: result.at,
            reason: `is of the feed ${quote(feedOf(result))}, but a full report is of one feed`,
          }
        : result;
    }
  }
  return { feed, results: all() };
}

async function storeAndEndUnseen(
  catalog: Catalog,
  results: ParseResults,
  { feed, force, dryRun }: FullReportOptions & { readonly feed: string },
  loading: HeldLease,
): Promise<IngestResult> {
  const since = await catalog.writer.now();
  const before = await countReported(catalog.db, feed);
  // A dry run marks nothing as seen in the database, so it keeps its own list of what the input has.
  const seenInDryRun = dryRun ? new Set<string>() : undefined;
  let hasSupplements = false;
  const onStored = ({ urn, body, edges, partialState }: Report): void => {
    hasSupplements ||= isSupplement(partialState);
    if (body.name) seenInDryRun?.add(urn);
    for (const edge of edges) seenInDryRun?.add(edgeId(edge));
  };
  const gaps: string[] = [];
  let gapCount = 0;
  async function* withoutGaps(): AsyncGenerator<ParseResult> {
    for await (const result of results) {
      if ('reason' in result && result.isGap) {
        gapCount += 1;
        if (gapCount <= GAPS_LISTED) gaps.push(result.reason || 'the report says that it is incomplete');
      } else yield result;
    }
  }
  const tally = await storeParseResults(catalog, withoutGaps(), { feed, dryRun, loading, onStored });
  const stored = tally.result();
  // A full report only has supplements if it is older than what is stored, and then cannot say what is gone.
  if (hasSupplements && tally.refused === 0) return stored;

  const silence =
    stored.created + stored.updated + stored.unchanged === 0 ? 'the report is empty' : undefined;
  const doubt = tally.refused > 0 ? PARTLY_REFUSED : firstOfMany(gaps.join('; '), gapCount - gaps.length + 1);
  const removal = doubt
    ? { notRemoved: doubt }
    : await endUnseen(catalog, { feed, since, before, silence, force, seenInDryRun });
  if (removal.notRemoved && !dryRun) {
    const cause = tally.feedErrors().get(feed) ?? removal.notRemoved;
    await noteErrors(catalog, new Map([[feed, `a full report removed nothing: ${cause}`]]));
  }
  return { ...stored, ...removal };
}
