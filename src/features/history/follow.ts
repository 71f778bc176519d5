import pLimit from 'p-limit';
import { type Catalog, perCatalog } from '../../core/catalog.js';
import { badInput, Refusal } from '../../plumbing/errors.js';
import { nextSlice } from '../../plumbing/give-way.js';
import type { Key } from '../../plumbing/page.js';
import { expired, idsOf } from './changes.js';
import type { Change } from './compare.js';
import { scanChanges } from './scan.js';
import { CHECK_MS, sharedReaderOf } from './shared-reader.js';
import { upstreamsOf } from './upstream.js';

interface Subscriber {
  hasLeft(): boolean;
  /** Throws if the subscriber's token is no longer valid. */
  check(): Promise<void>;
}

interface Following {
  readonly urns?: readonly string[];
  readonly upstreamOf?: string;
  /** The key of the last change that the subscriber received. */
  readonly after?: Key;
}

/** How many changed entities a subscriber to the whole catalog may fall behind. docs/api.md states this. */
const MOST_BEHIND = 20_000;

/** Stated in docs/limits.md. */
export const SUBSCRIBER_LIMITS = {
  /** Each of a subscriber's URNs is looked up again at every revision. */
  urns: 100_000,
  /** A subscriber that takes no change for this long lets go of those that were read ahead for it. */
  idleMs: 5000,
} as const;

/** Subscribers wake together, and checking all their tokens at once would take every database connection. */
const tokenChecks = perCatalog(() => pLimit(4));

/**
 * The changes from now on, oldest first. Nothing is queued for a subscriber: it takes each change from the shared
 * reader when it is ready for it. No write that commits after this function has returned can be missed.
 */
export async function followChanges(
  catalog: Catalog,
  subscriber: Subscriber,
  following: Following,
): Promise<AsyncGenerator<Change>> {
  if (following.urns && following.upstreamOf) throw badInput('give "urns" or "upstreamOf", not both');
  const most = SUBSCRIBER_LIMITS.urns;
  if (following.urns && following.urns.length > most)
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `"urns" has more than ${most.toLocaleString('en')}; leave it out to hear all`,
    );
  const { revision, horizon } = await sharedReaderOf(catalog).start();
  const from = following.after ? Number(following.after[0]) : revision + 1;
  if (following.after && from > revision) throw badInput('"after" is not the id of a change in this catalog');
  if (from <= horizon.revision) throw expired(horizon);
  // Wait for the index, so that the revision in the reply is not older than the one at which the subscription starts.
  await catalog.follower.reach(revision);
  const { losses } = catalog.follower;
  const checkAsUsual = checkOf(catalog, subscriber, following, revision);
  const check: Check = (reached) => {
    // Lost revisions' numbers are used again, and the subscriber would skip the new changes that get them.
    if (catalog.follower.losses !== losses) throw WRITES_LOST;
    return checkAsUsual(reached);
  };
  const lineage = following.upstreamOf ? new Set([following.upstreamOf]) : undefined;
  return releasedWhenIdle((last) => {
    const rest = { urns: following.urns, lineage, after: last?.key ?? following.after };
    return follow(catalog, subscriber, check, rest, last?.key[0] ?? from);
  });
}

/** The latest revision, whenever there is a new one. A slow subscriber skips some, and so cannot fall behind. */
export async function followRevisions(
  catalog: Catalog,
  subscriber: Subscriber,
): Promise<AsyncGenerator<number>> {
  const { follower, stopping } = catalog;
  const reader = sharedReaderOf(catalog);
  const { revision: first } = await reader.start();
  await follower.reach(first);
  const check = checkOf(catalog, subscriber, { urns: [] }, first);
  async function* revisions(): AsyncGenerator<number> {
    for (let told = first; !subscriber.hasLeft(); await reader.nextLook()) {
      if (stopping.signal.aborted)
        throw new Refusal('UNAVAILABLE', 'the server is stopping; subscribe again');
      await check(told);
      if (follower.position.revision === told) continue;
      told = follower.position.revision;
      yield told;
    }
  }
  return revisions();
}

/**
 * A scan holds a batch of changes, which may be megabytes. A thousand subscribers that have stopped reading must not
 * each keep one, so the scan is dropped, and is opened again after the last change if the subscriber comes back.
 */
async function* releasedWhenIdle(open: (last?: Change) => AsyncGenerator<Change>): AsyncGenerator<Change> {
  let scan: AsyncGenerator<Change> | undefined;
  const release = (): void => {
    scan = undefined;
  };
  for (let last: Change | undefined; ; ) {
    scan ??= open(last);
    const next = await scan.next();
    if (next.done) return;
    last = next.value;
    const timer = setTimeout(release, SUBSCRIBER_LIMITS.idleMs).unref();
    yield last;
    clearTimeout(timer);
  }
}

/** Throws if the subscription must end, as when the server is stopping or the subscriber is too far behind. */
type Check = (revision: number) => Promise<void>;

function checkOf(
  catalog: Catalog,
  subscriber: Subscriber,
  { urns, upstreamOf }: Following,
  begunAt: number,
): Check {
  const { follower, stopping } = catalog;
  const reader = sharedReaderOf(catalog);
  let checkedAt = performance.now();
  return async (revision) => {
    if (stopping.signal.aborted) throw new Refusal('UNAVAILABLE', `the server is stopping; ${RESUME}`);
    if (performance.now() < checkedAt + CHECK_MS) return;
    checkedAt = performance.now();
    await tokenChecks(catalog)(() => subscriber.check());
    // Changes from before the subscription began do not count as lag, or a subscriber that resumes could never catch up.
    const unread = { from: Math.max(revision, begunAt) + 1, to: follower.position.revision };
    if (!urns && !upstreamOf && unread.from <= unread.to && (await reader.countChanged(unread)) > MOST_BEHIND)
      throw TOO_SLOW;
  };
}

async function* follow(
  catalog: Catalog,
  subscriber: Subscriber,
  check: Check,
  { urns, lineage, after }: Following & { readonly lineage?: Set<string> },
  first: number,
): AsyncGenerator<Change> {
  const { follower } = catalog;
  const reader = sharedReaderOf(catalog);
  for (let from = first; !subscriber.hasLeft(); ) {
    await check(from);
    const to = follower.position.revision;
    if (to < from) {
      await reader.nextLook();
      await nextSlice();
      continue;
    }
    const scanned = lineage
      ? await upstreamsOf(catalog).since(lineage, from)
      : { ids: urns && idsOf(catalog.graph, urns) };
    for await (const stretch of scanChanges(reader, { from, to, ...scanned, after, order: 'asc' })) {
      // Check after every stretch too, because a scan may run for a long time without finding a change.
      if (subscriber.hasLeft()) return;
      await check(stretch.from);
      for (const change of stretch.changes) {
        await check(change.key[0]);
        yield change;
      }
    }
    from = to + 1;
  }
}

const RESUME = 'subscribe again with "after" set to the id of the last change that you got';
const TOO_SLOW = new Refusal(
  'LIMIT_EXCEEDED',
  `this reader is more than ${MOST_BEHIND.toLocaleString('en')} changed entities behind; ${RESUME}`,
);
const WRITES_LOST = new Refusal(
  'CONFLICT',
  'the database has lost its last writes, as after a failover; read again what you need, and subscribe without "after"',
);
