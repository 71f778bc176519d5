import { getHeapStatistics } from 'node:v8';
import DataLoader from 'dataloader';
import { LRUCache } from 'lru-cache';
import type { Database } from '../../db/database.js';
import { OneAtATime } from '../../plumbing/one-at-a-time.js';
import type { Graph } from '../graph/graph.js';
import { byEachUrn, membersOf, readEntityClaims, type StoredEntityClaims } from '../store/entity-claims.js';
import { refreshedSince } from '../store/report-states.js';
import { PackedEntity, packEntity } from './packed-entity.js';

/** The cache may use this share of the heap, which Node sizes by the machine or container. See docs/limits.md. */
const SHARE_OF_HEAP = 0.4;
const ENTRY_BYTES = 100;
/** The most requests that share one statement. */
const REQUESTS_TOGETHER = 12;

/** The claims of recently read entities, by main id. */
export class ClaimCache {
  hits = 0;
  misses = 0;
  readonly #packed = new LRUCache<number, string>({
    maxSize: Math.floor(getHeapStatistics().heap_size_limit * SHARE_OF_HEAP),
    sizeCalculation: (text) => ENTRY_BYTES + text.length * (/[\u0100-\uffff]/.test(text) ? 2 : 1),
  });
  /** For each fetch under way, the ids that changed since it began. It may have read those too early to cache them. */
  readonly #fetches = new Set<Set<number>>();
  /** Requests that miss at the same moment share a statement, since planning it takes longer than running it. */
  readonly #together = new DataLoader<readonly string[], ReadonlyMap<string, StoredEntityClaims>>(
    async (lists) => {
      const claimSets = byEachUrn(await this.#read(lists.flat()));
      return lists.map(() => claimSets);
    },
    { cache: false, batchScheduleFn: whenFullOrIdle(), maxBatchSize: REQUESTS_TOGETHER },
  );
  #sweptThrough: Date | null = null;
  readonly #sweep = new OneAtATime(async () => {
    const { clock, ids } = await refreshedSince(this.database.reserved, this.#sweptThrough);
    this.forget(ids);
    this.#sweptThrough = clock;
  });

  constructor(
    private readonly database: Database,
    private readonly index: { readonly graph: Graph; readonly isCurrent: boolean },
  ) {}

  get bytes(): number {
    return this.#packed.calculatedSize;
  }

  /** The time of the last write, by any server, that the cache has taken account of. */
  get sweptThrough(): Date | null {
    return this.#sweptThrough;
  }

  /** Returns undefined if the entity is not cached, or if this server may have missed a change to it. */
  find(urn: string): PackedEntity | undefined {
    const id = this.index.graph.idOf(urn);
    const packed = id !== undefined && this.index.isCurrent ? this.#packed.get(id) : undefined;
    if (packed === undefined) return undefined;
    const entity = new PackedEntity(packed);
    // Just after an unlink or a restore, the index may still give another entity's id for this URN.
    if (!entity.urns.includes(urn)) return undefined;
    this.hits += 1;
    return entity;
  }

  /** The length of an entity's text, if it is cached. */
  sizeOf(urn: string): number | undefined {
    const id = this.index.graph.idOf(urn);
    return id === undefined ? undefined : this.#packed.peek(id)?.length;
  }

  /** Reads from the database. The result has each of these URNs that is known, and may have others. */
  fetch(urns: readonly string[]): Promise<ReadonlyMap<string, StoredEntityClaims>> {
    return this.#together.load(urns);
  }

  async #read(urns: readonly string[]): Promise<StoredEntityClaims[]> {
    const overtaken = new Set<number>();
    this.#fetches.add(overtaken);
    this.misses += urns.length;
    try {
      const claimSets = await readEntityClaims(this.database.db, urns);
      for (const entityClaims of this.#fetches.has(overtaken) ? claimSets : []) {
        if (!membersOf(entityClaims).some(({ id }) => overtaken.has(id)))
          this.#packed.set(entityClaims.id, packEntity(entityClaims));
      }
      return claimSets;
    } finally {
      this.#fetches.delete(overtaken);
    }
  }

  forget(ids: readonly number[]): void {
    for (const id of ids) {
      this.#packed.delete(id);
      this.#packed.delete(this.index.graph.mainOf(id));
      for (const overtaken of this.#fetches) overtaken.add(id);
    }
  }

  clear(): void {
    this.#fetches.clear();
    this.#packed.clear();
  }

  /** Forgets the entities whose run results or row counts have changed. No revision announces such a change. */
  sweep(): Promise<void> {
    return this.#sweep.run();
  }
}

/**
 * Sends a batch as soon as the next one is begun, or else at the end of the event loop's turn. If all the waiting
 * requests were sent together, the server and the database would take turns instead of working at the same time.
 */
function whenFullOrIdle(): (send: () => void) => void {
  const unsent: (() => void)[] = [];
  const sendUnsent = (): void => unsent.pop()?.();
  return (send) => {
    sendUnsent();
    unsent.push(send);
    setImmediate(sendUnsent);
  };
}
