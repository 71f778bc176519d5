import pLimit from 'p-limit';
import { type Database, isOutage } from '../../db/database.js';
import type { Outbox } from '../../db/overlapped.js';
import type { Transaction } from '../../db/tables.js';
import type { Follower } from '../follower.js';
import { Graph } from '../graph/graph.js';
import { ClaimVersions } from '../store/claim-versions.js';
import type { SearchIndexer } from '../store/projection.js';
import { lockCatalog, type Position } from '../store/revisions.js';
import { commit } from './commit.js';
import { Draft } from './draft.js';
import { EntityIds } from './entity-ids.js';

export type Change<Result> = (draft: Draft) => Promise<Result>;

const OUTAGE_WAIT_MS = 5000;

/** The one write path. Writes run one at a time: they queue within a server, and servers take the catalog's lock. */
export class Writer {
  /** How many writes have ended, well or not. */
  writes = 0;
  /** When the last request of any kind arrived, by `performance.now()`. A load gives way while others are arriving. */
  lastRequestAt = 0;
  // Writes wait in this queue and not on the lock, so that they leave the pool's connections to the readers.
  readonly #queue = pLimit(1);
  readonly #claimVersions = new ClaimVersions();
  #written?: Position;
  /** Why the last write failed, if that was the database's fault. */
  #outage?: unknown;

  constructor(
    private readonly database: Database,
    private readonly follower: Follower,
    private readonly searchIndexer: SearchIndexer,
  ) {}

  get waiting(): number {
    return this.#queue.pendingCount;
  }

  /** Returns once the change is durable and this server's index shows it. */
  async write<Result>(change: Change<Result>): Promise<Result> {
    const result = await this.commit(change);
    await this.awaitIndexed();
    return result;
  }

  /** Returns once the change is durable. A load commits each batch with this, and calls `awaitIndexed` at its end. */
  commit<Result>(change: Change<Result>): Promise<Result> {
    return this.#enqueue(async () => {
      // Postpone upkeep while writing: it starts after a quiet spell, and a slow batch looks like one.
      this.database.upkeep.pause();
      let changedIds: readonly number[] = [];
      const { result, moment, update, rows } = await this.database
        .write(async (trx, outbox) => {
          const draft = await this.#begin(trx, outbox);
          const written = { moment: draft.moment, result: await change(draft), ...(await commit(draft)) };
          changedIds = written.changedIds;
          return written;
        })
        // The cache forgets even after an error, because a commit whose reply was lost may still have been made.
        .finally(() => {
          this.follower.cache.forget(changedIds);
          this.writes += 1;
        });
      this.#written = {
        generation: moment.generation,
        revision: update ? moment.revision : moment.revision - 1,
      };
      if (update) this.follower.apply(this.#written, update);
      this.database.upkeep.wrote(rows);
      return result;
    });
  }

  /** The time by the catalog's clock. Every finished write has an earlier time, and every later write a later one. */
  now(): Promise<Date> {
    return this.commit(async (draft) => draft.moment.at);
  }

  async awaitIndexed(): Promise<void> {
    if (this.#written) await this.follower.reach(this.#written.revision, this.#written.generation);
  }

  /** Runs a change to see what it would do, and keeps none of it. */
  dryRun<Result>(change: Change<Result>): Promise<Result> {
    return this.#enqueue(async () => {
      const undo = new Error('the dry run is rolled back');
      let result: [Result] | undefined;
      try {
        return await this.database.write(async (trx, outbox) => {
          result = [await change(await this.#begin(trx, outbox))];
          throw undo;
        });
      } catch (error) {
        if (error === undo && result) return result[0];
        throw error;
      }
    });
  }

  drain(): Promise<void> {
    return this.#queue(() => {});
  }

  /**
   * During an outage, a write that has queued for long fails with the last write's error. Otherwise each queued write
   * would wait for its own timeout, one after the other.
   */
  #enqueue<Result>(write: () => Promise<Result>): Promise<Result> {
    const deadline = performance.now() + OUTAGE_WAIT_MS;
    return this.#queue(() => {
      if (this.#outage && performance.now() > deadline) throw this.#outage;
      this.#outage = undefined;
      return write().catch((error) => {
        if (isOutage(error)) this.#outage = error;
        throw error;
      });
    });
  }

  async #begin(trx: Transaction, outbox: Outbox): Promise<Draft> {
    const moment = await lockCatalog(trx);
    const { graph, position } = this.follower;
    const before = { ...moment, revision: moment.revision - 1 };
    // After a restore or a purge, the ids in an index that has not caught up may belong to other entities.
    const ids = this.follower.leadsTo(before)
      ? new EntityIds(trx, graph, position.revision === before.revision)
      : new EntityIds(trx, new Graph(), false);
    this.#claimVersions.keepOnly(moment.generation);
    return new Draft(trx, outbox, moment, ids, this.searchIndexer, this.#claimVersions);
  }
}

/**
 * The size of one commit in a load: small enough that an edit does not wait long, large enough that round trips cost
 * little.
 */
export const BATCH = { records: 1000, bytes: 4 * 1024 * 1024 } as const;
