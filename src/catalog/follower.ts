import type { Logger } from 'pino';
import type { Graph, GraphNode } from '../graph/graph.js';
import { chunks, groupBy } from '../model/collections.js';
import { messageOf } from '../model/errors.js';
import { visibleEdges } from '../model/merge-edges.js';
import { inSnapshot } from '../store/database.js';
import { type OutgoingEdge, outgoingEdges } from '../store/edges.js';
import { lastEntityId, readNodes } from '../store/entities.js';
import { changedSince, currentRevision } from '../store/revisions.js';
import type { Db, Transaction } from '../store/tables.js';
import { OneAtATime } from './one-at-a-time.js';

const POLL_MS = 250;
const ENTITIES_AT_ONCE = 5000;

export interface IndexUpdate {
  readonly revision: number;
  readonly nodes: readonly GraphNode[];
  /** All that leave those nodes. */
  readonly edges: readonly OutgoingEdge[];
}

/** Keeps the graph index in step with the database. */
export class Follower {
  /** The revision that the index shows. */
  revision = 0;
  readonly #catchUp = new OneAtATime(() => this.#readChanges());
  readonly #poll = new OneAtATime(() => this.#pollOnce());
  #timer?: NodeJS.Timeout;
  #failing = false;
  /** What is being read may be older than a write that ends meanwhile. */
  #isReading = false;

  constructor(
    private readonly db: Db,
    private readonly graph: Graph,
    private readonly log: Logger,
  ) {}

  async start(): Promise<void> {
    await inSnapshot(this.db, async (trx) => {
      this.revision = await currentRevision(trx);
      await this.#reread(
        trx,
        Array.from({ length: await lastEntityId(trx) }, (_, at) => at + 1),
      );
    });
    this.#timer = setInterval(() => this.#poll.run(), POLL_MS).unref();
  }

  /** Takes a write of this server's own without reading it back, if the index shows all that came before. */
  apply({ revision, nodes, edges }: IndexUpdate): void {
    if (this.#isReading || revision !== this.revision + 1) return;
    for (const node of nodes) this.graph.setNode(node);
    this.#setEdges(
      nodes.map((node) => node.id),
      edges,
    );
    this.revision = revision;
  }

  /** Returns once the index shows this revision, or all that the database has. */
  async reach(revision: number): Promise<void> {
    if (this.revision < revision) await this.#catchUp.run();
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await this.#poll.idle();
    await this.#catchUp.idle();
  }

  async #pollOnce(): Promise<void> {
    try {
      await this.reach(await currentRevision(this.db));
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
      await inSnapshot(this.db, async (trx) => {
        const { revision, ids } = await changedSince(trx, this.revision);
        await this.#reread(trx, ids);
        this.revision = revision;
      });
    } finally {
      this.#isReading = false;
    }
  }

  /** Reading an entity again does no harm, so a failure half-way needs no undoing. */
  async #reread(trx: Transaction, ids: readonly number[]): Promise<void> {
    // All the nodes first, since an edge may lead to one in a later chunk.
    for (const some of chunks(ids, ENTITIES_AT_ONCE)) {
      for (const node of await readNodes(trx, some)) this.graph.setNode(node);
    }
    for (const some of chunks(ids, ENTITIES_AT_ONCE)) this.#setEdges(some, await outgoingEdges(trx, some));
  }

  #setEdges(ids: readonly number[], edges: readonly OutgoingEdge[]): void {
    const claims = groupBy(edges, (edge) => edge.sourceId);
    for (const id of ids) this.graph.setEdges(id, visibleEdges(claims.get(id) ?? []));
  }
}
