import DataLoader from 'dataloader';
import { selvesOf } from '../catalog/access/ownership.js';
import type { Catalog } from '../catalog/catalog.js';
import { readEdgeDetails } from '../catalog/edges.js';
import { type MetaFile, readMetaFiles } from '../catalog/meta-files.js';
import { type Entity, readEntities } from '../catalog/read.js';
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

  constructor(catalog: Catalog) {
    this.selves = new DataLoader((actors) => Promise.all(actors.map((actor) => selvesOf(catalog.db, actor))));
    this.entity = new DataLoader(async (urns) => {
      const entities = await readEntities(catalog, urns);
      return urns.map((urn) => entities.get(urn) ?? null);
    });
    this.edgeDetails = new DataLoader((keys) => readEdgeDetails(catalog, keys), { cacheKeyFn: edgeId });
    this.metaFile = new DataLoader((tables) => readMetaFiles(catalog, tables), { cacheKeyFn: tableUrn });
  }

  /** For a URN that came from the catalog itself. */
  async knownEntity(urn: string): Promise<Entity> {
    const entity = await this.entity.load(urn);
    if (!entity) throw new Refusal('NOT_FOUND', 'an entity was purged while this was being read; ask again');
    return entity;
  }

  clear(): void {
    for (const loader of [this.entity, this.edgeDetails, this.metaFile, this.selves]) loader.clearAll();
  }
}
