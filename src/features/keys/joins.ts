// Turns the names in a table's keys into the columns that they stand for.
import { findEdge, type Meter } from '../../core/graph/edge-lists.js';
import type { Graph } from '../../core/graph/graph.js';
import { mergeKeys, REFERENCES } from '../../core/model/keys.js';
import { columnsOf, type EntityColumn } from '../../core/read/columns.js';
import { type Entity, oncePerEntity } from '../../core/read/entities.js';
import { groupBy, uniqueBy } from '../../plumbing/collections.js';

/** A foreign key. Each of `columns` holds the values of the referenced column at the same position. */
export interface Join {
  readonly columns: readonly EntityColumn[];
  readonly referencedColumns: readonly EntityColumn[];
}

const keysOf = oncePerEntity((entity) => {
  const { primary, foreign } = mergeKeys(entity.claims);
  const named = (name: string): EntityColumn => columnsOf(entity).named(name);
  const joins = foreign.map((key) => ({ ...key, columns: key.columns.map(named) }));
  const uses = joins.flatMap(({ columns, targetUrn }) => columns.map((column) => ({ column, targetUrn })));
  return {
    primary: primary && new Set(primary.map(named)),
    joins,
    uses: groupBy(uses, ({ column }) => column),
  };
});

/** Undefined if no source tells whether the entity has one. */
export function primaryKeyOf(entity: Entity): ReadonlySet<EntityColumn> | undefined {
  return keysOf(entity).primary;
}

/** The foreign keys from one entity to another. A key that several sources report is listed once. */
export function joinsBetween(graph: Graph, source: Entity, target: Entity, meter: Meter): Join[] {
  const stated = keysOf(source).joins;
  meter(stated.length);
  const joins = stated
    .filter(({ targetUrn }) => graph.mainUrn(targetUrn) === target.urn)
    .map(({ columns, targetColumns }) => ({
      columns,
      referencedColumns:
        targetColumns.length > 0
          ? targetColumns.map((name) => columnsOf(target).named(name))
          : [...(primaryKeyOf(target) ?? [])],
    }))
    .filter(({ columns, referencedColumns }) => columns.length === referencedColumns.length);
  return uniqueBy(joins, ({ columns, referencedColumns }) =>
    JSON.stringify(columns.map(({ name }, at) => [name, referencedColumns[at]?.name]).sort()),
  );
}

/** The entities that a column's foreign keys point at. A key counts only with its `references` edge. */
export function targetsOf(graph: Graph, column: EntityColumn): string[] {
  const { entity } = column;
  const uses = keysOf(entity).uses.get(column) ?? [];
  return [...new Set(uses.map(({ targetUrn }) => graph.mainUrn(targetUrn)))].filter((targetUrn) =>
    findEdge(graph, { sourceUrn: entity.urn, type: REFERENCES, targetUrn }),
  );
}
