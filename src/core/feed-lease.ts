import { randomUUID } from 'node:crypto';
import type { Db } from '../db/tables.js';
import { quote, Refusal } from '../plumbing/errors.js';
import { LEASE } from './lease.js';
import { leaseFeed, releaseFeeds } from './store/feeds.js';

/**
 * Runs a feed's full report, and refuses if another full report of that feed is running on any server. The lease is not
 * renewed while the report's sender has stalled, so that a job that hangs does not keep out its own next run.
 */
export async function aloneOnFeed<Result>(
  db: Db,
  feed: string,
  work: () => Promise<Result>,
  hasStalled: () => boolean = () => false,
): Promise<Result> {
  const id = randomUUID();
  if (!(await leaseFeed(db, feed, id, LEASE.seconds))) {
    throw new Refusal(
      'CONFLICT',
      `a full report of the feed ${quote(feed)} is running; try again when it is done, or ${LEASE.seconds} s after its server has died`,
    );
  }
  // Losing the lease is safe: each report ends only what nobody has sent since that report began.
  let renewal: Promise<unknown> = Promise.resolve();
  const timer = setInterval(
    () => {
      if (!hasStalled()) renewal = leaseFeed(db, feed, id, LEASE.seconds).catch(() => {});
    },
    (LEASE.seconds * 1000) / 3,
  );
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await renewal;
    await releaseFeeds(db, id).catch(() => {});
  }
}
