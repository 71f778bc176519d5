import { type BulkEditResult, editEntities, editEntity } from '../../catalog/edit.js';
import { parseTableName, tableUrn } from '../../model/table-name.js';
import { builder } from '../builder.js';
import { EntityRef, TableRef } from '../refs.js';
import { ProblemRef } from './ingest.js';

const KEPT_OR_DROPPED =
  "A field left out is kept. Null or '' drops the edit, and what lay beneath it shows again.";
const IF_VERSION = 'Fail with CONFLICT unless this is still its `version`.';
const COLUMNS = 'The columns to change. The others are kept.';

const ColumnEdit = builder.inputType('ColumnEdit', {
  description: `An edit of one column. ${KEPT_OR_DROPPED}`,
  fields: (t) => ({
    name: t.string({
      required: true,
      description: 'Its name, dotted if nested. It need not be in the schema.',
    }),
    description: t.string({ description: 'Its description.' }),
    addTags: t.stringList({ description: 'Tags to give it.' }),
    removeTags: t.stringList({ description: 'Tags to take off, even if a feed or the file gives them.' }),
  }),
});

const UpdateTableMetadataInput = builder.inputType('UpdateTableMetadataInput', {
  description: `An edit of a pipeline table. ${KEPT_OR_DROPPED}`,
  fields: (t) => ({
    namespace: t.string({ required: true, description: 'Its namespace.' }),
    layer: t.string({ required: true, description: 'Its layer.' }),
    name: t.string({ required: true, description: 'Its name.' }),
    description: t.string({ description: 'Its description, in Markdown.' }),
    owner: t.string({
      description:
        'Its one owner: a URN, an e-mail address or a team name. Naming its first owner keeps the others.',
    }),
    columns: t.field({ type: [ColumnEdit], description: COLUMNS }),
    ifVersion: t.string({ description: IF_VERSION }),
  }),
});

const UpdateEntityInput = builder.inputType('UpdateEntityInput', {
  description: `An edit of any entity. ${KEPT_OR_DROPPED}`,
  fields: (t) => ({
    urn: t.string({ required: true, description: 'Its URN.' }),
    description: t.string({ description: 'Its description, in Markdown.' }),
    owners: t.stringList({
      description: 'All its owners: URNs, e-mail addresses or team names. An empty list drops the edit.',
    }),
    columns: t.field({ type: [ColumnEdit], description: COLUMNS }),
    addTags: t.stringList({ description: 'Tags to give it.' }),
    removeTags: t.stringList({ description: 'Tags to take off, even if a feed or the file gives them.' }),
    deprecation: t.string({ description: 'Why it should not be used, and what to use instead.' }),
    ifVersion: t.string({ description: IF_VERSION }),
  }),
});

const BulkEditResultRef = builder.objectRef<BulkEditResult>('BulkEditResult').implement({
  description: 'What became of several edits.',
  fields: (t) => ({
    changed: t.exposeInt('changed', {
      description: 'How many entities were changed, or would be in a dry run.',
    }),
    rejected: t.expose('rejected', {
      type: [ProblemRef],
      description: 'The edits that were refused. If there are any, nothing was changed.',
    }),
    warnings: t.expose('warnings', {
      type: [ProblemRef],
      description: 'What was allowed but may be a slip, such as a column that the schema lacks.',
    }),
  }),
});

builder.mutationFields((t) => ({
  updateTableMetadata: t.field({
    type: TableRef,
    description:
      'Edits a pipeline table, and creates it if it is new. The edit goes to the database, never to the file.',
    args: {
      input: t.arg({
        type: UpdateTableMetadataInput,
        required: true,
        description: 'The table and its changes.',
      }),
    },
    async resolve(_, { input }, { catalog, actor }) {
      const table = parseTableName(input);
      const edit = { ...input, urn: tableUrn(table) };
      return { ...table, entity: await editEntity(catalog, actor, edit) };
    },
  }),
  updateEntity: t.field({
    type: EntityRef,
    description: 'Edits an entity. No feed or file can undo an edit.',
    args: {
      input: t.arg({ type: UpdateEntityInput, required: true, description: 'The entity and its changes.' }),
    },
    resolve: (_, { input }, { catalog, actor }) => editEntity(catalog, actor, input),
  }),
  updateEntities: t.field({
    type: BulkEditResultRef,
    description: 'Makes all these edits, or none.',
    args: {
      inputs: t.arg({
        type: [UpdateEntityInput],
        required: true,
        description: 'The edits, in order. Each `ifVersion` is the version before any of them.',
      }),
      dryRun: t.arg.boolean({
        description: 'Say what would happen, and change nothing.',
        defaultValue: false,
      }),
    },
    resolve: (_, { inputs, dryRun }, { catalog, actor }) =>
      editEntities(catalog, actor, inputs, dryRun ?? false),
  }),
}));
