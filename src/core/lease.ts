import { randomUUID } from 'node:crypto';
import type { Db } from '../db/tables.js';
import { quote, Refusal } from '../plumbing/errors.js';
import { ON_FEED, releaseLease, takeLease } from './store/leases.js';

export const LEASE = { seconds: 15 } as const;

/** A lease that is renewed from when it is taken until it is released. */
export class HeldLease {
  readonly holder = randomUUID();
  #timer?: NodeJS.Timeout;
  #renewal: Promise<unknown> = Promise.resolve();

  /** The lease is not renewed while `hasStalled`, so that work which hangs does not keep it for ever. */
  constructor(
    private readonly db: Db,
    readonly name: string,
    private readonly hasStalled: () => boolean = () => false,
  ) {}

  /** Returns false if another holder has it. Call it again, in a transaction, to be sure of holding it until the commit. */
  async take(db: Db = this.db): Promise<boolean> {
    if (!(await takeLease(db, this, LEASE.seconds))) return false;
    this.#timer ??= setInterval(
      () => {
        if (!this.hasStalled()) this.#renewal = takeLease(this.db, this, LEASE.seconds).catch(() => {});
      },
      (LEASE.seconds * 1000) / 3,
    );
    return true;
  }

  get isTaken(): boolean {
    return this.#timer !== undefined;
  }

  /** It never fails, since a lease that cannot be released lapses. */
  async release(): Promise<void> {
    if (!this.isTaken) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
    await this.#renewal;
    await releaseLease(this.db, this).catch(() => {});
  }
}

/**
 * Runs a feed's full report, and refuses if another full report of that feed is running on any server. Losing the lease
 * on the way is safe, since each report ends only what nobody has sent since that report began.
 */
export async function aloneOnFeed<Result>(
  db: Db,
  feed: string,
  work: () => Promise<Result>,
  hasStalled?: () => boolean,
): Promise<Result> {
  const lease = new HeldLease(db, ON_FEED + feed, hasStalled);
  if (!(await lease.take())) {
    throw new Refusal(
      'CONFLICT',
      `a full report of the feed ${quote(feed)} is running; try again when it is done, or ${LEASE.seconds} s after its server has died`,
    );
  }
  try {
    return await work();
  } finally {
    await lease.release();
  }
}
