// A page of ordinary entities is read at once. A page of very wide tables, read so, would not fit in memory.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import DataLoader from 'dataloader';
import { sizeOfJson } from '../../plumbing/json.js';
import type { Catalog } from '../catalog.js';
import type { Meter } from '../graph/edge-lists.js';
import { type Entity, readEntities } from './entities.js';

/** An entity's price covers claims of this many characters. Stated in docs/limits.md, as is the price of the rest. */
export const ORDINARY_SIZE = 10_000;
const STEPS_FOR_CHARACTER = 1 / 4;
const PART_SIZE = 4_000_000;
/** Up to this many entities are read without asking for their sizes first, which saves a small read a statement. */
const FEW = 25;

/** Reads entities in order, a few megabytes at a time, and charges for the large ones. Unknown URNs are left out. */
export async function* entitiesInParts(
  catalog: Catalog,
  urns: readonly string[],
  meter?: Meter,
): AsyncGenerator<Map<string, Entity>> {
  for (const [position, part] of (await partsOf(catalog, urns)).entries()) {
    if (position > 0) await yieldToEventLoop();
    const entities = await readEntities(catalog, part);
    const inOrder = new Map<string, Entity>();
    for (const urn of part) {
      const entity = entities.get(urn);
      if (!entity) continue;
      const size = catalog.view.cachedSize(urn) ?? measure(entity);
      if (size > ORDINARY_SIZE) meter?.((size - ORDINARY_SIZE) * STEPS_FOR_CHARACTER);
      inOrder.set(urn, entity);
    }
    yield inOrder;
  }
}

export type EntityLoader = DataLoader<string, Entity | null>;

export function entityLoader(catalog: Catalog, meter: Meter): EntityLoader {
  return new DataLoader(async (urns) => {
    const entities = new Map<string, Entity>();
    for await (const part of entitiesInParts(catalog, urns, meter))
      for (const [urn, entity] of part) entities.set(urn, entity);
    return urns.map((urn) => entities.get(urn) ?? null);
  });
}

function measure({ claims }: Entity): number {
  const { values, characters } = sizeOfJson(claims);
  return values + characters;
}

async function partsOf({ view }: Catalog, urns: readonly string[]): Promise<string[][]> {
  const unknown = urns.filter((urn) => view.cachedSize(urn) === undefined);
  const estimates = unknown.length > FEW ? await view.estimateSizes(unknown) : undefined;
  const parts: string[][] = [];
  let room = 0;
  for (const urn of urns) {
    if (room <= 0) {
      parts.push([]);
      room = PART_SIZE;
    }
    parts.at(-1)?.push(urn);
    room -= view.cachedSize(urn) ?? estimates?.get(urn) ?? 0;
  }
  return parts;
}
