// Servers share the work through the database alone. A source's row in `feeds` says when it last ran, and the feed's lease
// keeps the other servers away. A run that is cut off records nothing, so its source simply stays due.

import { setTimeout as sleep } from 'node:timers/promises';
import type { S3ClientConfig } from '@aws-sdk/client-s3';
import { type Catalog, perCatalog } from '../../core/catalog.js';
import { aloneOnFeed } from '../../core/lease.js';
import { type Actor, permit } from '../../core/model/actor.js';
import type { Runs } from '../../core/store/feeds.js';
import { messageOf, quote, Refusal } from '../../plumbing/errors.js';
import type { IngestResult } from '../../sources/write/tally.js';
import type { ScheduledSource } from './file.js';
import { runSource } from './run.js';
import { addScheduled, type RunState, readRunStates } from './store.js';

/** These are stated in docs/schedules.md. */
const POLL_MS = 1000;
const MOST_AT_ONCE = 4;
const FIRST_RETRY_MS = 60_000;
const LONGEST_RETRY_MS = 3_600_000;

/** How long after a run the next is due. A daily source is retried within the day, and a frequent one slows down. */
export function pauseMs(everyMs: number, failedRuns: number): number {
  if (failedRuns === 0) return everyMs;
  const first = Math.min(2 * everyMs, FIRST_RETRY_MS);
  return Math.min(first * 2 ** (failedRuns - 1), Math.max(everyMs, LONGEST_RETRY_MS));
}

class Scheduler {
  #sources: ReadonlyMap<string, ScheduledSource> = new Map();
  #s3: S3ClientConfig = {};
  /** The runs on this server, by feed. These promises never reject. */
  readonly #running = new Map<string, Promise<unknown>>();

  constructor(private readonly catalog: Catalog) {}

  /** Runs each source whenever it is due, until the catalog stops. */
  async start(sources: readonly ScheduledSource[], s3: S3ClientConfig): Promise<void> {
    this.#sources = new Map(sources.map((source) => [source.name, source]));
    this.#s3 = s3;
    if (sources.length === 0) return;
    await addScheduled(this.catalog.db, [...this.#sources.keys()]);
    const polling = this.#keepPolling();
    this.catalog.onClose(async () => {
      await polling;
      await Promise.all(this.#running.values());
    });
  }

  /** Null unless this server's file names the feed. */
  nextRunAt({ name, scheduledAt, lastRunAt, failedRuns }: Runs & { readonly name: string }): Date | null {
    const source = this.#sources.get(name);
    if (!source) return null;
    return lastRunAt ? new Date(lastRunAt.getTime() + pauseMs(source.everyMs, failedRuns)) : scheduledAt;
  }

  async runNow(actor: Actor, name: string): Promise<IngestResult> {
    permit(actor, 'run a scheduled source');
    const source = this.#sources.get(name);
    if (!source)
      throw new Refusal('NOT_FOUND', `no source is named ${quote(name)} in the file of "serve --sources"`);
    if (this.#running.has(name))
      throw new Refusal('CONFLICT', `the source ${quote(name)} is being read already`);
    return this.#alone(name, () => runSource(this.catalog, { source, s3: this.#s3 }));
  }

  async #keepPolling(): Promise<void> {
    const { signal } = this.catalog.stopping;
    while (!signal.aborted) {
      await this.#startDue().catch((error) => this.#logSetback(error));
      await sleep(POLL_MS, undefined, { signal, ref: false }).catch(() => {});
    }
  }

  async #startDue(): Promise<void> {
    const { db, stopping } = this.catalog;
    const names = [...this.#sources.keys()];
    const states = await readRunStates(db, names);
    // A purge or a restore has taken a row away.
    if (states.length < names.length) await addScheduled(db, names);
    const due = states
      .filter((state) => !state.isLeased && !this.#running.has(state.name) && this.#overdueMs(state) >= 0)
      .sort((a, b) => this.#overdueMs(b) - this.#overdueMs(a));
    for (const { name } of due) {
      if (stopping.signal.aborted || this.#running.size >= MOST_AT_ONCE) return;
      this.#alone(name, () => this.#runIfDue(name)).catch((error) => this.#logSetback(error));
    }
  }

  /** Looks again while holding the lease, since another server may have run the source in the meantime. */
  async #runIfDue(name: string): Promise<void> {
    const source = this.#sources.get(name);
    const [state] = await readRunStates(this.catalog.db, [name]);
    if (source && state && this.#overdueMs(state) >= 0)
      await runSource(this.catalog, { source, s3: this.#s3 });
  }

  #overdueMs(state: RunState): number {
    return state.now.getTime() - (this.nextRunAt(state) ?? state.now).getTime();
  }

  #alone<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const run = aloneOnFeed(this.catalog.db, name, work).finally(() => this.#running.delete(name));
    this.#running.set(name, Promise.allSettled([run]));
    return run;
  }

  /** A source's failure and an outage of the database are logged elsewhere, and losing a lease to another server is normal. */
  #logSetback(error: unknown): void {
    this.catalog.log.debug(`a scheduled run did not finish: ${messageOf(error)}`);
  }
}

export const schedulerOf = perCatalog((catalog) => new Scheduler(catalog));
