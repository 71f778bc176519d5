import DataLoader from 'dataloader';
import { selvesOf } from '../catalog/access/ownership.js';
import type { Catalog } from '../catalog/catalog.js';
import { Derivations } from '../catalog/column-lineage/derivations.js';
import { type EntityLoader, entityLoader } from '../catalog/column-lineage/entity-loader.js';
import { readEdgeDetails } from '../catalog/edges.js';
import { type MetaFile, readMetaFiles } from '../catalog/meta-files.js';
import { cachedEntity, type Entity } from '../catalog/read.js';
import type { Meter } from '../graph/edge-lists.js';
import type { Actor } from '../model/access.js';
import { type EdgeKey, edgeId } from '../model/edge.js';
import { Refusal } from '../model/errors.js';
import type { EdgeDetails } from '../model/merge-edges.js';
import { type TableName, tableUrn } from '../model/table-name.js';

/**
 * One request's batches: a level of the query costs the same few statements however wide it is. Each is made on first
 * use, since most requests need none.
 */
export class Loaders {
  /** Null for one that has to be loaded. */
  readonly #atHand = new Map<string, Entity | null>();
  #entity?: EntityLoader;
  #edgeDetails?: DataLoader<EdgeKey, EdgeDetails, string>;
  #metaFile?: DataLoader<TableName, MetaFile | null, string>;
  #selves?: DataLoader<Actor, ReadonlySet<string>>;
  #derivations?: Derivations;

  constructor(private readonly catalog: Catalog) {}

  get entity(): EntityLoader {
    this.#entity ??= entityLoader(this.catalog);
    return this.#entity;
  }

  get edgeDetails(): DataLoader<EdgeKey, EdgeDetails, string> {
    this.#edgeDetails ??= new DataLoader((keys) => readEdgeDetails(this.catalog, keys), {
      cacheKeyFn: edgeId,
    });
    return this.#edgeDetails;
  }

  get metaFile(): DataLoader<TableName, MetaFile | null, string> {
    this.#metaFile ??= new DataLoader((tables) => readMetaFiles(this.catalog, tables), {
      cacheKeyFn: tableUrn,
    });
    return this.#metaFile;
  }

  get selves(): DataLoader<Actor, ReadonlySet<string>> {
    this.#selves ??= new DataLoader((actors) =>
      Promise.all(actors.map((actor) => selvesOf(this.catalog.db, actor))),
    );
    return this.#selves;
  }

  derivations(meter: Meter): Derivations {
    this.#derivations ??= new Derivations(this.catalog, meter, this.entity);
    return this.#derivations;
  }

  /** From the cache, with no promise to wait for. All of a request's fields get the same version. */
  entityAtHand(urn: string): Entity | null {
    let entity = this.#atHand.get(urn);
    if (entity === undefined) {
      entity = cachedEntity(this.catalog, urn) ?? null;
      this.#atHand.set(urn, entity);
    }
    return entity;
  }

  /** For a URN that came from the catalog itself. */
  async knownEntity(urn: string): Promise<Entity> {
    // Another field may have looked for it before it came into being.
    const entity =
      this.entityAtHand(urn) ?? (await this.entity.load(urn)) ?? (await this.entity.clear(urn).load(urn));
    if (!entity) throw new Refusal('NOT_FOUND', 'an entity was purged while this was being read; ask again');
    return entity;
  }

  clear(): void {
    this.#atHand.clear();
    for (const loader of [this.#entity, this.#edgeDetails, this.#metaFile, this.#selves]) loader?.clearAll();
    this.#derivations = undefined;
  }
}
