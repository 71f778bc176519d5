import type { ArgBuilder, ArgumentRef } from '@pothos/core';
import { columnsOf } from '../../catalog/column-lineage/column-set.js';
import { listEntities } from '../../catalog/lists.js';
import { found } from '../../model/collections.js';
import { columnDescriptions } from '../../model/merge-columns.js';
import { parseTableName, type TableName, tableOfUrn, tableUrn } from '../../model/table-name.js';
import { COST } from '../budget.js';
import { builder, type SchemaTypes, withoutNulls } from '../builder.js';
import { connectionOf } from '../connection.js';
import { ColumnRef, EntityRef, merged, NodeRef, TableRef, tableOf } from '../refs.js';
import { BY_URN } from './entity-list.js';
import { OriginRef, SourcedTextRef } from './origin.js';

TableRef.implement({
  description:
    "A pipeline table's documentation: its `table_metadata` row, its `.meta.yaml` and the feeds, merged in that order.",
  interfaces: [NodeRef],
  fields: (t) => ({
    namespace: t.exposeString('namespace', { description: 'The first part of its name.' }),
    layer: t.exposeString('layer', {
      description: 'The second part of its name, such as `bronze`, `silver` or `gold`.',
    }),
    name: t.exposeString('name', { description: 'The last part of its name.' }),
    description: t.string({
      description: 'The description that wins; empty when there is none.',
      resolve: ({ entity }) => entity.descriptions[0]?.text ?? '',
    }),
    descriptions: t.field({
      type: [SourcedTextRef],
      description: "Each source's description, the winner first.",
      resolve: ({ entity }) => entity.descriptions,
    }),
    owner: t.string({
      description: 'The first owner, as it was written.',
      nullable: true,
      resolve: ({ entity }) => entity.owners.written[0],
    }),
    ownerOrigin: t.field({
      type: OriginRef,
      description: 'Where the owner came from.',
      nullable: true,
      resolve: ({ entity }) => entity.owners.origin,
    }),
    columns: t.field({
      type: [ColumnRef],
      description: "Its entity's columns.",
      resolve: ({ entity }) => columnsOf(entity).all,
    }),
    columnDescriptions: t.field({
      type: 'JSON',
      description:
        "An object from each described column's name to its description, as the REST API gives it.",
      resolve: ({ entity }) => columnDescriptions(columnsOf(entity).all),
    }),
    entity: t.expose('entity', {
      type: EntityRef,
      description: 'The same table in the graph, with its edges, tags and lineage.',
    }),
    version: t.string({
      description: "Its entity's version. Send it as `ifVersion`.",
      resolve: ({ entity }) => entity.version,
    }),
    createdAt: t.field({
      type: 'DateTime',
      description: 'When it was first heard of.',
      resolve: ({ entity }) => entity.createdAt,
    }),
    updatedAt: t.field({
      type: 'DateTime',
      description: 'When a source last changed its word on it.',
      resolve: ({ entity }) => entity.updatedAt,
    }),
  }),
});

const TableConnection = connectionOf(TableRef, 'tables', async (urn: string, { loaders }) => ({
  ...found(tableOfUrn(urn), "a listed table's name"),
  entity: await loaders.knownEntity(urn),
}));

builder.objectField(EntityRef, 'tableMetadata', (t) =>
  t.field({
    type: TableRef,
    nullable: true,
    description: 'Its documentation as a pipeline table; null for any other entity.',
    resolve: merged(tableOf),
  }),
);

export function tableArgs(
  arg: ArgBuilder<SchemaTypes>,
): Record<keyof TableName, ArgumentRef<SchemaTypes, string>> {
  return {
    namespace: arg.string({ required: true, description: "The table's namespace." }),
    layer: arg.string({ required: true, description: "The table's layer." }),
    name: arg.string({ required: true, description: "The table's name." }),
  };
}

builder.queryFields((t) => ({
  tableMetadata: t.field({
    type: TableRef,
    nullable: true,
    description: 'One pipeline table; null if no folder, edit or report has brought it into being.',
    args: tableArgs(t.arg),
    resolve: async (_, name, { loaders }) =>
      tableOf(await loaders.entity.load(tableUrn(parseTableName(name)))),
  }),
  tables: t.field({
    type: TableConnection,
    description: 'The active pipeline tables, in the order of their URNs.',
    args: {
      namespace: t.arg.string({ description: 'Only those in this namespace.' }),
      layer: t.arg.string({ description: 'Only those in this layer.' }),
      ...BY_URN.args(t.arg),
    },
    resolve(_, args, { catalog, budget }) {
      budget.spend(COST.listQuery);
      return listEntities(catalog, { table: withoutNulls(args) }, BY_URN.request(args));
    },
  }),
}));
