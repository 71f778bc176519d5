import { setTimeout as sleep } from 'node:timers/promises';
import { type FeedState, readFeedStates } from '../store/feeds.js';
import type { Db } from '../store/tables.js';
import { OneAtATime } from './one-at-a-time.js';

/** Both are stated in docs/deploying.md. */
const MOST_FEEDS = 500;
const WAIT_MS = 1000;

/** How the feeds are doing, for a monitor, which needs an answer most when the database gives none. */
export class FeedStates {
  latest: readonly FeedState[] = [];
  readonly #read = new OneAtATime(async () => {
    this.latest = await readFeedStates(this.db, MOST_FEEDS);
  });

  constructor(private readonly db: Db) {}

  /** Keeps what it has if the database is slow or down. */
  async refresh(): Promise<void> {
    await Promise.race([this.#read.run().catch(() => {}), sleep(WAIT_MS, undefined, { ref: false })]);
  }
}
