import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { parseFeedName } from '../../core/model/feed.js';
import { entitiesOfFeed } from '../../core/store/report-states.js';
import { BATCH } from '../../core/write/writer.js';
import type { Db } from '../../db/tables.js';
import { chunks, found, groupBy } from '../../plumbing/collections.js';
import { badInput } from '../../plumbing/errors.js';
import { sourceNamed } from '../../sources/index.js';
import {
  foldParts,
  isEvent,
  isSupplement,
  partsOf,
  placeSupplements,
  reconcileParts,
} from '../../sources/partial-state.js';
import { feedOf, type ParseResults, type PartialState, type Report } from '../../sources/report.js';
import type { FeedOptions } from '../../sources/source.js';
import { readPartialStates } from '../../sources/store.js';
import { Tally } from '../../sources/write/tally.js';
import { inputMeter } from './limits.js';
import type { RefusedInput } from './result.js';

/** What one feed would report. */
export interface Proposal {
  readonly feed: string;
  readonly reports: readonly Report[];
  readonly full: boolean;
  /** The entities that the feed reports now, under the URNs that it wrote. */
  readonly known: readonly { readonly id: number; readonly urn: string }[];
  /** The input lists every entity whose URN has one of these prefixes, besides those that its source says it covers. */
  readonly covers?: readonly string[];
  /** The entities that have new code, where their reports cannot show it. */
  readonly rewritten?: ReadonlySet<string>;
}

export interface Proposals {
  readonly proposals: readonly Proposal[];
  readonly warnings: readonly string[];
}

export async function gatherProposals(
  db: Db,
  results: ParseResults,
  { feed: written, full = false }: FeedOptions,
): Promise<Proposals | RefusedInput> {
  const named = written === undefined ? undefined : parseFeedName(written);
  const byFeed = new Map<string, Report[]>();
  const tally = new Tally();
  const meter = inputMeter();
  let count = 0;
  // Force the comparison, since a pull request's files are often older than the last ones that were ingested.
  const options = { feed: named, full, force: true };
  for await (const result of reconcileParts(db, placeSupplements(db, results, options), options)) {
    if ('reason' in result) {
      tally.reject(result.at, result.reason);
      continue;
    }
    meter(result.size);
    for (const warning of result.warnings) tally.warn(result.at, warning);
    const feed = feedOf(result, named);
    if (!byFeed.has(feed)) byFeed.set(feed, []);
    byFeed.get(feed)?.push(result.report);
    if (++count % 25 === 0) await yieldToEventLoop();
  }

  const { rejected, warnings } = tally.result();
  if (rejected.length > 0) return { rejected };
  if (count === 0) throw badInput('the input is empty, so there is nothing to compare');
  const proposals: Proposal[] = [];
  for (const [feed, reports] of byFeed) {
    const known = await entitiesOfFeed(db, feed);
    proposals.push({ feed, full, known, reports: await withStoredParts(db, feed, reports) });
  }
  return {
    proposals,
    warnings: warnings.map(({ at, reason }) => `${at}: ${reason}`),
  };
}

/** Gives each entity that comes in parts one report: that of the input's parts added to the stored ones. */
async function withStoredParts(db: Db, feed: string, reports: readonly Report[]): Promise<Report[]> {
  const isPart = ({ partialState }: Report): boolean => !!partialState && !isSupplement(partialState);
  const whole = reports.filter((report) => !isPart(report));
  for (const some of chunks([...groupBy(reports.filter(isPart), ({ urn }) => urn)], BATCH.records)) {
    const urns = some.map(([urn]) => urn);
    const rows = (await readPartialStates(db, urns)).filter((row) => row.feed === feed);
    const stored = new Map(rows.map(({ urn, state }) => [urn, state]));
    for (const [urn, parts] of some) {
      const own = parts.flatMap(({ partialState }) => partialState ?? []);
      const all = foldedInto(stored.get(urn), own);
      const report = partsOf(all).report(all, found(parts.at(-1), 'a part'));
      // An event makes sense only together with the stored ones. For files, keep only the input's own state, so that
      // the comparison can tell when the input lacks a file such as dbt's catalog.json.
      whole.push({ ...report, partialState: isEvent(all) ? all : own.reduce(foldParts) });
    }
  }
  return whole;
}

function foldedInto(stored: PartialState | undefined, parts: readonly PartialState[]): PartialState {
  const all = [stored ?? [], parts].flat().reduce(foldParts);
  if (stored?.format !== all.format) return all;
  return sourceNamed(all.format)?.impact?.deployed?.(stored, all) ?? all;
}
