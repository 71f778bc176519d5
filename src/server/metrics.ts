import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Catalog } from '../core/catalog.js';
import { type FeedState, readFeedStates } from '../core/store/feeds.js';
import type { Db } from '../db/tables.js';
import { OneAtATime } from '../plumbing/one-at-a-time.js';
import type { Capacity, Kind } from './capacity.js';

const SAMPLE_MS = 20;

/** What `/metrics` gives. Dashboards are built on these names, so none may change. See docs/operating.md. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #loopDelay = monitorEventLoopDelay({ resolution: SAMPLE_MS });
  readonly #feeds: FeedStates;
  readonly #requests = new Counter({
    name: 'metagraph_requests_total',
    help: 'Requests that have ended.',
    labelNames: ['route', 'kind', 'status'],
    registers: [this.#registry],
  });
  readonly #durations = new Histogram({
    name: 'metagraph_request_duration_seconds',
    help: 'How long reads and writes took.',
    labelNames: ['route', 'kind'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.25, 1, 5, 30],
    registers: [this.#registry],
  });
  readonly #errors = new Counter({
    name: 'metagraph_errors_total',
    help: 'Answers that had an error with this code.',
    labelNames: ['code'],
    registers: [this.#registry],
  });

  constructor(catalog: Catalog, capacity: Capacity) {
    const { follower, writer, cache } = catalog;
    this.#feeds = new FeedStates(catalog.db);
    this.#loopDelay.enable();
    // These counters start at 0, so that Prometheus sees the first such error as an increase.
    for (const code of ['INTERNAL_SERVER_ERROR', 'UNAVAILABLE']) this.#errors.inc({ code }, 0);

    this.#gauges('metagraph_requests_in_flight', 'Requests under way.', 'kind', () =>
      Object.entries(capacity.inFlight),
    );
    this.#gauge('metagraph_writes_waiting', 'Transactions that wait for their turn.', () => writer.waiting);
    this.#gauge('metagraph_revision', 'The revision that the index shows.', () => follower.position.revision);
    this.#gauge(
      'metagraph_index_age_seconds',
      'The time since the index was last known to be current.',
      () => (performance.now() - follower.confirmedAt) / 1000,
    );
    this.#gauge(
      'metagraph_entities',
      'URNs in the index, with aliases, placeholders and removed ones.',
      () => catalog.graph.urnCount,
    );
    this.#gauge('metagraph_cache_bytes', 'The size of the entities in the cache.', () => cache.bytes);
    new Counter({
      name: 'metagraph_cache_reads_total',
      help: 'Entities that were asked of the cache.',
      labelNames: ['result'],
      registers: [this.#registry],
      collect() {
        this.reset();
        this.inc({ result: 'hit' }, cache.hits);
        this.inc({ result: 'miss' }, cache.misses);
      },
    });
    this.#gauges(
      'metagraph_feed_last_report_timestamp_seconds',
      'When it last reported; 0 if never.',
      'feed',
      () => this.#feeds.latest.map(({ name, lastStoredAt }) => [name, (lastStoredAt?.getTime() ?? 0) / 1000]),
    );
    this.#gauges('metagraph_feed_failing', '1 if the feed has an error, else 0.', 'feed', () =>
      this.#feeds.latest.map(({ name, lastError }) => [name, lastError === null ? 0 : 1]),
    );
    this.#gauge('process_resident_memory_bytes', 'Resident memory.', () => process.memoryUsage.rss());
    this.#gauge('metagraph_event_loop_delay_seconds', 'The longest stall since the last scrape.', () => {
      const longestMs = this.#loopDelay.max / 1e6;
      this.#loopDelay.reset();
      return Math.max(0, longestMs - SAMPLE_MS) / 1000;
    });
  }

  countRequest(route: string, kind: Kind, status: number, ms: number): void {
    this.#requests.inc({ route, kind, status });
    if (kind === 'read' || kind === 'write') this.#durations.observe({ route, kind }, ms / 1000);
  }

  countError(code: string): void {
    this.#errors.inc({ code });
  }

  async scrape(): Promise<{ readonly type: string; readonly text: string }> {
    await this.#feeds.refresh();
    return { type: this.#registry.contentType, text: await this.#registry.metrics() };
  }

  close(): void {
    this.#loopDelay.disable();
  }

  #gauge(name: string, help: string, read: () => number): void {
    new Gauge({
      name,
      help,
      registers: [this.#registry],
      collect() {
        this.set(read());
      },
    });
  }

  #gauges(name: string, help: string, label: string, read: () => [string, number][]): void {
    new Gauge({
      name,
      help,
      labelNames: [label],
      registers: [this.#registry],
      collect() {
        this.reset();
        for (const [key, value] of read()) this.set({ [label]: key }, value);
      },
    });
  }
}

/** Both are stated in docs/operating.md. */
const MOST_FEEDS = 500;
const WAIT_MS = 1000;

/** The feeds' states for `/metrics`, which must answer even when the database does not. */
class FeedStates {
  latest: readonly FeedState[] = [];
  readonly #read = new OneAtATime(async () => {
    this.latest = await readFeedStates(this.db, MOST_FEEDS);
  });

  constructor(private readonly db: Db) {}

  /** Keeps the previous states if the database is slow or down. */
  async refresh(): Promise<void> {
    await Promise.race([this.#read.run().catch(() => {}), sleep(WAIT_MS, undefined, { ref: false })]);
  }
}
