import DataLoader from 'dataloader';
import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import { type EdgeKey, edgeId } from '../../core/model/edge.js';
import type { EdgeDetails } from '../../core/model/merge-edges.js';
import { readEdgeDetails } from '../../core/read/edges.js';
import { type Entity, toEntity } from '../../core/read/entities.js';
import { type EntityLoader, entityLoader, ORDINARY_SIZE } from '../../core/read/in-parts.js';
import type { PackedEntity } from '../../core/read/packed-entity.js';
import { Refusal } from '../../plumbing/errors.js';

/**
 * The dataloaders of one request, with which a level of a query costs the same few statements however wide it is. Each
 * is created on first use, since most requests need none.
 */
export class Loaders {
  /** The entities that this request has looked for in the cache, with null for a miss. */
  readonly #cached = new Map<string, PackedEntity | null>();
  readonly #merged = new Map<PackedEntity, Entity>();
  #entity?: EntityLoader;
  #edgeDetails?: DataLoader<EdgeKey, EdgeDetails, string>;
  /** The loaders that `perRequest` has created. */
  readonly ofFeatures = new Map<symbol, object>();

  constructor(
    private readonly catalog: Catalog,
    private readonly meter: Meter,
  ) {}

  get entity(): EntityLoader {
    this.#entity ??= entityLoader(this.catalog, this.meter);
    return this.#entity;
  }

  get edgeDetails(): DataLoader<EdgeKey, EdgeDetails, string> {
    this.#edgeDetails ??= new DataLoader((keys) => readEdgeDetails(this.catalog, keys), {
      cacheKeyFn: edgeId,
    });
    return this.#edgeDetails;
  }

  /** Returns an entity as the cache has it, or null. Every field of a request gets the same version of it. */
  cached(urn: string): PackedEntity | null {
    let cached = this.#cached.get(urn);
    if (cached === undefined) {
      // A large entity is left to the loader, which charges for it and lets other requests run.
      const isLarge = (this.catalog.view.cachedSize(urn) ?? 0) > ORDINARY_SIZE;
      cached = isLarge ? null : (this.catalog.view.cached(urn) ?? null);
      this.#cached.set(urn, cached);
    }
    return cached;
  }

  /** Merges a cached entity synchronously, or returns null. */
  entityAtHand(urn: string): Entity | null {
    const cached = this.cached(urn);
    if (!cached) return null;
    const entity = this.#merged.get(cached) ?? toEntity(this.catalog, cached.unpack(), undefined);
    this.#merged.set(cached, entity);
    return entity;
  }

  /** Loads an entity whose URN came from the catalog itself, and so must exist. */
  async knownEntity(urn: string): Promise<Entity> {
    // The second load covers an entity that was created after another field of this request had looked for it.
    const entity =
      this.entityAtHand(urn) ?? (await this.entity.load(urn)) ?? (await this.entity.clear(urn).load(urn));
    if (!entity) throw new Refusal('NOT_FOUND', 'an entity was purged while this was being read; ask again');
    return entity;
  }

  clear(): void {
    this.#cached.clear();
    this.#merged.clear();
    this.#entity?.clearAll();
    this.#edgeDetails?.clearAll();
    this.ofFeatures.clear();
  }
}
