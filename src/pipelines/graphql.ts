import type { ArgBuilder, ArgumentRef } from '@pothos/core';
import DataLoader from 'dataloader';
import { notDefinedYet, referencesIn } from '../core/model/made.js';
import { columnDescriptions } from '../core/model/merge-columns.js';
import { parseTableName, type TableName, tableOfUrn, tableUrn } from '../core/model/table-name.js';
import { columnsOf } from '../core/read/columns.js';
import { type Entity, oncePerEntity } from '../core/read/entities.js';
import { listEntities } from '../core/read/lists.js';
import { BY_URN } from '../features/entities/graphql/lists.js';
import { ifDefined } from '../features/meaning/graphql/loaders.js';
import { found } from '../plumbing/collections.js';
import { encodeKey } from '../plumbing/page.js';
import { COST } from '../server/graphql/budget.js';
import { builder, type SchemaTypes, withoutNulls } from '../server/graphql/builder.js';
import { connectionOf } from '../server/graphql/connection.js';
import { type Context, perRequest } from '../server/graphql/context.js';
import { ColumnRef, EntityRef, merged, NodeRef, TableRef, tableOf } from '../server/graphql/refs.js';
import { CACHE_ID, OriginRef, SourcedTextRef } from '../server/graphql/value-types.js';
import { type Comparison, driftOf } from './meta-file/compare.js';
import { type MetaFile, readMetaFiles, writeMetaFile } from './meta-files.js';
import { promoteEdits } from './promote.js';

const descriptionsOf = oncePerEntity((entity) => columnDescriptions(columnsOf(entity).all));
const driftOfEntity = oncePerEntity(({ claims }) => driftOf(claims));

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
      resolve: ({ entity }) => descriptionsOf(entity),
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
      description: 'When a source last changed its claim on it.',
      resolve: ({ entity }) => entity.updatedAt,
    }),
  }),
});

const metaFileLoader = perRequest(
  ({ catalog, budget }) =>
    new DataLoader((tables: readonly TableName[]) => readMetaFiles(catalog, tables, budget.meter), {
      cacheKeyFn: tableUrn,
    }),
);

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

function tableArgs(arg: ArgBuilder<SchemaTypes>): Record<keyof TableName, ArgumentRef<SchemaTypes, string>> {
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

const MetaFileRef = builder.objectRef<MetaFile>('MetaFile').implement({
  description: "A table's `.meta.yaml`, as the catalog last saw it.",
  fields: (t) => ({
    id: t.id({ description: CACHE_ID, resolve: ({ path }) => encodeKey(['MetaFile', path]) }),
    path: t.exposeString('path', { description: 'Its path in the pipeline tree.' }),
    content: t.exposeString('content', {
      description: 'Its text, even if broken; null when it could not be read.',
      nullable: true,
    }),
    etag: t.exposeString('etag', {
      description: 'Changes whenever the file does. Send it as `ifEtag`.',
      nullable: true,
    }),
    problems: t.exposeStringList('problems', {
      description: 'What in the file was ignored, or why the values shown are those of its last good copy.',
    }),
  }),
});

builder.objectField(TableRef, 'metaFile', (t) =>
  t.field({
    type: MetaFileRef,
    nullable: true,
    description: 'Its `.meta.yaml`; null when it is known to have none, and with `asOf`.',
    async resolve(table, _, context) {
      const file = context.catalog.view.asOf ? null : await metaFileLoader(context).load(table);
      return file && withUndefinedNames(context, file, table.entity);
    },
  }),
);

/** These problems are not stored with the file's others, since they end when somebody defines the term. */
async function withUndefinedNames(context: Context, file: MetaFile, { claims }: Entity): Promise<MetaFile> {
  const references = referencesIn(claims.find(({ kind }) => kind === 'FILE')?.body ?? {});
  context.budget.meter(references.length);
  const defined = await Promise.all(references.map(({ type, written }) => ifDefined(context, type, written)));
  const problems = references
    .filter((_, at) => !defined[at])
    .map(({ type, written, place }) => `${file.path}: ${place}: ${notDefinedYet(type, written)}`);
  return { ...file, problems: [...file.problems, ...problems] };
}

const WriteMetaFileInput = builder.inputType('WriteMetaFileInput', {
  description: "The whole new text of a table's `.meta.yaml`.",
  fields: (t) => ({
    namespace: t.string({ required: true, description: "The table's namespace." }),
    layer: t.string({ required: true, description: "The table's layer." }),
    name: t.string({ required: true, description: "The table's name." }),
    content: t.string({ required: true, description: 'The YAML. A broken file is refused, with its line.' }),
    ifEtag: t.string({ description: 'Fail with CONFLICT unless the file still has this ETag.' }),
  }),
});

builder.mutationField('writeMetaFile', (t) =>
  t.field({
    type: TableRef,
    description: "Writes a table's `.meta.yaml` into the pipeline tree. Edits still win over it.",
    args: {
      input: t.arg({ type: WriteMetaFileInput, required: true, description: 'The table and the text.' }),
    },
    async resolve(_, { input }, { catalog, actor, loaders }) {
      const table = parseTableName(input);
      await writeMetaFile(catalog, actor, table, Buffer.from(input.content), input.ifEtag ?? undefined);
      return { ...table, entity: await loaders.knownEntity(tableUrn(table)) };
    },
  }),
);

const DriftRef = builder.objectRef<Comparison>('Drift').implement({
  description: "An edit that a table's file does not hold.",
  fields: (t) => ({
    field: t.exposeString('field', { description: '`description`, `owner`, or `columns.` and a name.' }),
    edited: t.exposeString('edited', {
      description: 'What the edit says. Several owners are joined with commas.',
    }),
    inFile: t.exposeString('inFile', { description: 'What the file says; null if nothing.', nullable: true }),
  }),
});

builder.objectField(TableRef, 'drift', (t) =>
  t.field({
    type: [DriftRef],
    description: 'Its edits of description, owner and column descriptions that its file does not hold.',
    resolve: ({ entity }) => driftOfEntity(entity),
  }),
);

builder.mutationField('promoteEdits', (t) =>
  t.field({
    type: TableRef,
    description:
      "Writes a table's `drift` into its file, keeping the comments, then drops the edits that the file holds. A broken file is refused with CONFLICT.",
    args: tableArgs(t.arg),
    async resolve(_, args, { catalog, actor, budget }) {
      budget.spend(COST.listQuery);
      const table = parseTableName(args);
      return { ...table, entity: await promoteEdits(catalog, actor, table) };
    },
  }),
);
