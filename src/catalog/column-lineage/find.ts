import type { Graph } from '../../graph/graph.js';
import type { EntityColumn } from '../columns.js';
import type { Entity } from '../read.js';
import { columnsOf } from './column-set.js';
import { type Derivations, hasDerivation } from './derivations.js';
import { neighbours } from './neighbours.js';

/** A column that its entity does not list: one that it is made with or, if it has no schema, one that is read. */
export async function unlistedColumn(
  graph: Graph,
  derivations: Derivations,
  entity: Entity,
  name: string,
): Promise<EntityColumn | undefined> {
  const made = hasDerivation(entity) && (await derivations.of(entity.urn))?.column(name);
  if (made) return made;
  if (columnsOf(entity).schema.complete) return undefined;
  const readers = neighbours(graph, entity.urn, 'DOWNSTREAM', derivations.meter);
  if (readers.length === 0) return undefined;
  const derived = await Promise.all(readers.map((reader) => derivations.of(reader)));
  const column = columnsOf((await derivations.entity(entity.urn)) ?? entity).named(name);
  return derived.some((derivation) => derivation?.uses(column)) ? column : undefined;
}
