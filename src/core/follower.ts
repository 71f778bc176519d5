import type { Logger } from 'pino';
import { type Database, inSnapshot } from '../db/database.js';
import type { Transaction } from '../db/tables.js';
import { messageOf } from '../plumbing/errors.js';
import { OneAtATime } from '../plumbing/one-at-a-time.js';
import { Graph } from './graph/graph.js';
import { ENTITIES_AT_ONCE, readUpdate, reread } from './graph/reread.js';
import { applyUpdate, type IndexUpdate } from './graph/update.js';
import { ClaimCache } from './read/cache.js';
import { allEntityIds } from './store/entities.js';
import {
  changedSince,
  currentPosition,
  isKeptSince,
  lastWrite,
  originOfRevision,
  type Position,
  wasReplaced,
} from './store/revisions.js';

const POLL_MS = 250;
/** How long a write on another server may go unnoticed. Stated in docs/operating.md. */
const STALE_MS = 1000;

/** Keeps the graph index and the cache in step with the database. */
export class Follower {
  graph = new Graph();
  /** The generation and revision that the index shows. */
  position: Position = { generation: '', revision: 0 };
  /** When the index was last known to show all that the database had, by `performance.now()`. */
  confirmedAt = 0;
  /** How often the database has gone back to before the index's revision, as when a lagging standby is promoted. */
  losses = 0;
  readonly cache: ClaimCache;
  readonly #catchUp = new OneAtATime(() => this.#readChanges());
  readonly #poll = new OneAtATime(() => this.#pollOnce());
  #timer?: NodeJS.Timeout;
  #failing = false;
  /** The generation that made the revision which the index shows. */
  #origin?: string;
  /** While changes are being read, `apply` does nothing: the read may be older, and would overwrite what it applied. */
  #isReading = false;

  constructor(
    private readonly database: Database,
    private readonly log: Logger,
  ) {
    this.cache = new ClaimCache(database, this);
  }

  get isCurrent(): boolean {
    return this.database.exclusive || performance.now() < this.confirmedAt + STALE_MS;
  }

  async start(): Promise<void> {
    await this.#catchUp.run();
    await this.#confirm();
    this.#timer = setInterval(() => this.#poll.run(), POLL_MS).unref();
  }

  /** Whether this position is in the same generation as the index, and not behind it. Then no id has changed. */
  leadsTo({ generation, revision }: Position): boolean {
    return generation === this.position.generation && revision >= this.position.revision;
  }

  /**
   * Applies one of this server's own commits from its plan. If the index lacks an earlier revision, it catches up
   * later.
   */
  apply(position: Position, update: IndexUpdate): void {
    if (this.#isReading || !this.leadsTo(position) || position.revision !== this.position.revision + 1)
      return;
    applyUpdate(this.graph, update);
    this.position = position;
    this.#origin = position.generation;
  }

  /** Returns once the index shows this revision, or, if the database does not have it, the database's last one. */
  async reach(revision: number, generation: string = this.position.generation): Promise<void> {
    if (this.position.revision < revision || this.position.generation !== generation)
      await this.#catchUp.run();
  }

  /**
   * Catches up for a client that has seen this revision on another server. The cache is swept too, since the client may
   * have seen newer run times or row counts, which make no revision.
   */
  async join(revision: number): Promise<void> {
    if (!this.database.exclusive) await Promise.all([this.reach(revision), this.cache.sweep()]);
  }

  /** Asks the database whether the index and the cache have taken account of every write so far. */
  async hasSeenAll(): Promise<boolean> {
    if (this.database.exclusive) return true;
    const { generation, revision, clock } = await lastWrite(this.database.db);
    const { position, cache } = this;
    const isIndexed = generation === position.generation && revision === position.revision;
    return isIndexed && clock.getTime() === cache.sweptThrough?.getTime();
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await this.#poll.idle();
    await this.#catchUp.idle();
  }

  async #confirm(): Promise<void> {
    const began = performance.now();
    await this.cache.sweep();
    const { revision, generation } = await currentPosition(this.database.reserved);
    if (revision !== this.position.revision || generation !== this.position.generation)
      await this.#catchUp.run();
    this.confirmedAt = began;
  }

  async #pollOnce(): Promise<void> {
    try {
      await this.#confirm();
      this.#failing = false;
    } catch (error) {
      if (!this.#failing)
        this.log.warn(`cannot follow the database, and will keep trying: ${messageOf(error)}`);
      this.#failing = true;
    }
  }

  async #readChanges(): Promise<void> {
    this.#isReading = true;
    try {
      await inSnapshot(this.database.reserved, async (trx) => {
        const position = await currentPosition(trx);
        const origin = await originOfRevision(trx, position.revision);
        const leadsThere = this.leadsTo(position);
        // A restart or a failover starts a new generation too, though it seldom loses a revision.
        const isKept = leadsThere || (await this.#isStillStored(trx));
        if (!isKept && this.position.revision > 0) this.#noteRebuild(position);
        const [graph, ids] = isKept
          ? [this.graph, await changedSince(trx, this.position.revision)]
          : [new Graph(), await allEntityIds(trx)];
        // A failover may have lost run results and row counts even if it lost no revision.
        if (leadsThere) this.cache.forget(ids);
        else this.cache.clear();
        const { revision } = this.position;
        // An ended edge that history no longer has could not be found, so then the entities are read whole.
        if (isKept && ids.length <= ENTITIES_AT_ONCE && (await isKeptSince(trx, revision))) {
          applyUpdate(graph, await readUpdate(trx, graph, revision, ids));
        } else {
          // If this fails half-way, the index has parts of later revisions, which a failover may then lose.
          this.#origin = undefined;
          await reread(trx, graph, ids);
        }
        this.graph = graph;
        this.position = position;
        this.#origin = origin;
      });
    } finally {
      this.#isReading = false;
    }
  }

  #noteRebuild(found: Position): void {
    const { generation, revision } = this.position;
    if (wasReplaced(generation, found.generation)) {
      this.log.info('building the graph index again, after a purge or a restore');
      return;
    }
    this.losses += 1;
    this.log.warn(
      `building the graph index again, since the database seems to have lost writes: this server had seen revision ${revision}, and the database is at ${found.revision} without it`,
    );
  }

  /** Whether the database has the very revision that the index shows, and so also every earlier one. */
  async #isStillStored(trx: Transaction): Promise<boolean> {
    const origin = await originOfRevision(trx, this.position.revision);
    return origin !== undefined && origin === this.#origin;
  }
}
