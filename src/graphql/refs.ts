// The types that refer to each other are named here, so that their files need not import one another.
import type { Entity } from '../catalog/read.js';
import type { GraphEdge } from '../graph/graph.js';
import type { Lineage } from '../graph/lineage.js';
import type { Column } from '../model/merge-columns.js';
import type { TableName } from '../model/table-name.js';
import { builder } from './builder.js';
import { connectionOf } from './connection.js';

export interface Table extends TableName {
  readonly entity: Entity;
}

export interface EntityColumn extends Column {
  readonly entity: Entity;
}

export const NodeRef = builder.interfaceRef<Entity | GraphEdge | Table>('Node');
export const EntityRef = builder.objectRef<Entity>('Entity');
export const EdgeRef = builder.objectRef<GraphEdge>('Edge');
export const ColumnRef = builder.objectRef<EntityColumn>('Column');
export const LineageRef = builder.objectRef<Lineage>('Lineage');
export const TableRef = builder.objectRef<Table>('TableMetadata');

export const EntityConnection = connectionOf(EntityRef, 'entities', (urn: string, { loaders }) =>
  loaders.knownEntity(urn),
);
export const EdgeConnection = connectionOf(EdgeRef, 'edges', (edge: GraphEdge) => edge);

export function tableOf(entity: Entity | null): Table | null {
  return entity?.table ? { ...entity.table, entity } : null;
}
