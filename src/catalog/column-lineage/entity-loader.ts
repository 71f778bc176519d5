import DataLoader from 'dataloader';
import type { Catalog } from '../catalog.js';
import { type Entity, readEntities } from '../read.js';

export type EntityLoader = DataLoader<string, Entity | null>;

export function entityLoader(catalog: Catalog): EntityLoader {
  return new DataLoader(async (urns) => {
    const entities = await readEntities(catalog, urns);
    return urns.map((urn) => entities.get(urn) ?? null);
  });
}
