import DataLoader from 'dataloader';
import { selvesOf } from '../catalog/access/ownership.js';
import type { Catalog } from '../catalog/catalog.js';
import { Derivations } from '../catalog/column-lineage/derivations.js';
import { entityLoader } from '../catalog/column-lineage/entity-loader.js';
import { readEdgeDetails } from '../catalog/edges.js';
import { type MetaFile, readMetaFiles } from '../catalog/meta-files.js';
import type { Entity } from '../catalog/read.js';
import type { Meter } from '../graph/edge-lists.js';
import type { Actor } from '../model/access.js';
import { type EdgeKey, edgeId } from '../model/edge.js';
import { Refusal } from '../model/errors.js';
import type { EdgeDetails } from '../model/merge-edges.js';
import { type TableName, tableUrn } from '../model/table-name.js';

/** One request's batches: a level of the query costs the same few statements however wide it is. */
export class Loaders {
  readonly entity: DataLoader<string, Entity | null>;
  readonly edgeDetails: DataLoader<EdgeKey, EdgeDetails, string>;
  readonly metaFile: DataLoader<TableName, MetaFile | null, string>;
  readonly selves: DataLoader<Actor, ReadonlySet<string>>;
  #derivations?: Derivations;

  constructor(private readonly catalog: Catalog) {
    this.selves = new DataLoader((actors) => Promise.all(actors.map((actor) => selvesOf(catalog.db, actor))));
    this.entity = entityLoader(catalog);
    this.edgeDetails = new DataLoader((keys) => readEdgeDetails(catalog, keys), { cacheKeyFn: edgeId });
    this.metaFile = new DataLoader((tables) => readMetaFiles(catalog, tables), { cacheKeyFn: tableUrn });
  }

  /** Made on first use, as most requests follow no column. */
  derivations(meter: Meter): Derivations {
    this.#derivations ??= new Derivations(this.catalog, meter, this.entity);
    return this.#derivations;
  }

  /** For a URN that came from the catalog itself. */
  async knownEntity(urn: string): Promise<Entity> {
    const entity = await this.entity.load(urn);
    if (!entity) throw new Refusal('NOT_FOUND', 'an entity was purged while this was being read; ask again');
    return entity;
  }

  clear(): void {
    for (const loader of [this.entity, this.edgeDetails, this.metaFile, this.selves]) loader.clearAll();
    this.#derivations = undefined;
  }
}
