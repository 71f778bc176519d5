// The types that refer to each other are named here, so that their files need not import one another.

import type { GraphEdge } from '../../core/graph/graph.js';
import type { EdgeKey } from '../../core/model/edge.js';
import type { TableName } from '../../core/model/table-name.js';
import type { ColumnList, EntityColumn } from '../../core/read/columns.js';
import type { Entity } from '../../core/read/entities.js';
import { encodeKey } from '../../plumbing/page.js';
import { builder } from './builder.js';
import { connectionOf } from './connection.js';
import type { Context } from './context.js';

/** An entity that is known to exist. Its claims are read only for a field that needs them. */
export interface EntityHandle {
  readonly urn: string;
  /** Set by an edit, whose caller often asks for nothing else. */
  readonly version?: string;
}

export interface Table extends TableName {
  readonly entity: Entity;
}

export const NodeRef = builder.interfaceRef<EntityHandle | GraphEdge | Table | EntityColumn>('Node');
export const EntityRef = builder.objectRef<EntityHandle>('Entity');
export const EdgeRef = builder.objectRef<GraphEdge>('Edge');
export const ColumnRef = builder.objectRef<EntityColumn>('Column');
export const TableRef = builder.objectRef<Table>('TableMetadata');

export const EntityConnection = connectionOf(EntityRef, 'entities', (urn: string) => ({ urn }));
export const ColumnConnection = connectionOf<EntityColumn, EntityColumn, ColumnList>(
  ColumnRef,
  'columns',
  (column) => column,
);
export const EdgeConnection = connectionOf(EdgeRef, 'edges', (edge: GraphEdge) => edge);

export function tableOf(entity: Entity | null): Table | null {
  return entity?.table ? { ...entity.table, entity } : null;
}

/** A resolver for a field that comes from the entity's merged claims. */
export function merged<Args, Value>(
  pick: (entity: Entity, args: Args) => Value,
): (handle: EntityHandle, args: Args, context: Context) => Value | Promise<Value> {
  return ({ urn }, args, { loaders }) => {
    const entity = loaders.entityAtHand(urn);
    return entity ? pick(entity, args) : loaders.knownEntity(urn).then((loaded) => pick(loaded, args));
  };
}

export function entityNodeId(urn: string): string {
  return encodeKey(['Entity', urn]);
}

export function columnNodeId({ entity, path }: EntityColumn): string {
  return encodeKey(['Column', entity.urn, ...path]);
}

export function edgeNodeId({ sourceUrn, type, targetUrn }: EdgeKey): string {
  return encodeKey(['Edge', sourceUrn, type, targetUrn]);
}
