import { setImmediate as nextTurn } from 'node:timers/promises';
import { badInput, Refusal } from '../../model/errors.js';
import type { RefusedInput } from '../../model/impact.js';
import { megabytes } from '../../model/limits.js';
import { feedOf, parseFeedName, type Readings, type Report } from '../../model/report.js';
import type { Db } from '../../store/tables.js';
import { placeDbt } from '../reports/place-dbt.js';
import { Tally } from '../reports/tally.js';
import { IMPACT_LIMITS } from './limits.js';
import { withStoredEvents } from './with-events.js';

/** About what the shortest record takes in memory. */
const LEAST_RECORD_BYTES = 512;

export interface ProposalOptions {
  readonly feed?: string;
  readonly full?: boolean;
}

/** What one feed would report. */
export interface Proposal {
  readonly feed: string;
  readonly reports: readonly Report[];
  readonly full: boolean;
}

export async function gatherProposals(
  db: Db,
  readings: Readings,
  { feed: written, full = false }: ProposalOptions,
): Promise<{ proposals: Proposal[]; warnings: string[] } | RefusedInput> {
  const named = written === undefined ? undefined : parseFeedName(written);
  const byFeed = new Map<string, Report[]>();
  const tally = new Tally();
  let [count, bytes] = [0, 0];
  for await (const reading of placeDbt(db, readings, { feed: named, full })) {
    if ('reason' in reading) {
      tally.reject(reading.at, reading.reason);
      continue;
    }
    bytes += Math.max(reading.size, LEAST_RECORD_BYTES);
    if (bytes > IMPACT_LIMITS.inputBytes)
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `an input to compare may hold ${megabytes(IMPACT_LIMITS.inputBytes)} of records`,
      );
    for (const warning of reading.warnings) tally.warn(reading.at, warning);
    const feed = feedOf(reading, named);
    if (!byFeed.has(feed)) byFeed.set(feed, []);
    byFeed.get(feed)?.push(reading.report);
    if (++count % 25 === 0) await nextTurn();
  }

  const { rejected, warnings } = tally.result();
  if (rejected.length > 0) return { rejected };
  if (count === 0) throw badInput('the input is empty, so there is nothing to compare');
  const proposals: Proposal[] = [];
  for (const [feed, reports] of byFeed)
    proposals.push({ feed, full, reports: await withStoredEvents(db, feed, reports) });
  return {
    proposals,
    warnings: warnings.map(({ at, reason }) => `${at}: ${reason}`),
  };
}
