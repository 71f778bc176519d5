import type { InputFieldBuilder, InputFieldMap } from '@pothos/core';
import { COLUMN_FIELDS, FIELDS, type Field, SET_FIELDS } from '../../core/model/fields.js';
import { parseTableName, tableUrn } from '../../core/model/table-name.js';
import { oncePerEntity } from '../../core/read/entities.js';
import { builder, type SchemaTypes } from '../../server/graphql/builder.js';
import { ColumnRef, EdgeRef, EntityRef, merged, TableRef } from '../../server/graphql/refs.js';
import { EdgeInput, OriginRef, ProblemRef } from '../../server/graphql/value-types.js';
import { parseEdge } from '../../sources/record-fields.js';
import { addEdge, removeEdge } from './edges.js';
import { type BulkEdit, editEntities, editEntity, saveEdit } from './edit.js';
import { hiddenColumnWords, hiddenWords } from './hidden-words.js';
import { linkEntities, unlinkEntities } from './links.js';
import { type SetAsideEdit, setAsideEdits } from './set-aside.js';

const KEPT_OR_DROPPED =
  "A field left out is kept. Null or '' drops the edit, and what lay beneath it shows again.";
const IF_VERSION = 'Fail with CONFLICT unless this is still its `version`.';
const COLUMNS = 'The columns to change. The others are kept.';

type InputBuilder = InputFieldBuilder<SchemaTypes, 'InputObject'>;

function inputsOf(t: InputBuilder, fields: readonly Field[]): InputFieldMap {
  return Object.fromEntries(fields.flatMap((field) => Object.entries(inputsOfField(t, field))));
}

function inputsOfField(t: InputBuilder, field: Field): InputFieldMap {
  switch (field.kind) {
    case 'text':
      return { [field.name]: t.string({ description: field.about }) };
    case 'map':
      return { [field.name]: t.field({ type: 'JSON', description: field.about }) };
    case 'list':
    case 'owners':
      return { [field.name]: t.stringList({ description: field.about }) };
    case 'set': {
      const words = `${field.item.charAt(0).toUpperCase()}${field.item.slice(1)}s`;
      const how = 'refersTo' in field ? ', each by URN or by name' : '';
      return {
        [field.add]: t.stringList({ description: `${words} to give it${how}.` }),
        [field.remove]: t.stringList({
          description: `${words} to take off, even if a feed or the file gives them.`,
        }),
      };
    }
  }
}

const ColumnEdit = builder.inputType('ColumnEdit', {
  description: `An edit of one column. ${KEPT_OR_DROPPED}`,
  fields: (t) => ({
    name: t.string({
      required: true,
      description: 'Its name, dotted if nested. It need not be in the schema.',
    }),
    ...inputsOf(t, COLUMN_FIELDS),
    restoreTags: t.stringList({
      description:
        'Undoes `removeTags`: these show again if a feed or the file gives them, or if they flow here.',
    }),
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
    ...inputsOf(t, FIELDS),
    columns: t.field({ type: [ColumnEdit], description: COLUMNS }),
    ifVersion: t.string({ description: IF_VERSION }),
  }),
});

export const BulkEditResultRef = builder.objectRef<BulkEdit>('BulkEditResult').implement({
  description: 'What became of several edits.',
  fields: (t) => ({
    changed: t.exposeInt('changed', {
      description: 'How many entities were changed, or would be in a dry run.',
    }),
    entities: t.field({
      type: [EntityRef],
      description:
        "The entities that changed, for a client's cache: each once, in the order of the edits. A dry run has none. If what is asked of them overspends the budget, the edits stay made.",
      resolve: ({ urns }) => urns.map((urn) => ({ urn })),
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
    async resolve(_, { input }, { catalog, actor, budget }) {
      const table = parseTableName(input);
      const edit = { ...input, urn: tableUrn(table) };
      return { ...table, entity: await editEntity(catalog, actor, edit, budget.meter) };
    },
  }),
  updateEntity: t.field({
    type: EntityRef,
    description: 'Edits an entity. No feed or file can undo an edit.',
    args: {
      input: t.arg({ type: UpdateEntityInput, required: true, description: 'The entity and its changes.' }),
    },
    resolve: (_, { input }, { catalog, actor, budget }) => saveEdit(catalog, actor, input, budget.meter),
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
    resolve: (_, { inputs, dryRun }, { catalog, actor, budget }) =>
      editEntities(catalog, actor, inputs, dryRun ?? false, budget.meter),
  }),
}));

builder.objectField(EntityRef, 'aliases', (t) =>
  t.stringList({
    description: 'The other URNs that tools know it by, sorted. Each of them finds it.',
    resolve: merged(({ aliases }) => aliases),
  }),
);

builder.mutationFields((t) => ({
  linkEntities: t.field({
    type: EntityRef,
    description: 'Makes two entities one, with all that is said of either. It needs the right to edit both.',
    args: {
      urn: t.arg.string({ required: true, description: 'A URN of one.' }),
      sameAs: t.arg.string({ required: true, description: 'A URN of the other.' }),
    },
    resolve: (_, { urn, sameAs }, { catalog, actor, budget }) =>
      linkEntities(catalog, actor, urn, sameAs, budget.meter),
  }),
  unlinkEntities: t.field({
    type: EntityRef,
    description:
      'Parts two URNs, each with what was said under it, and gives the entity of `urn`. Only `linkEntities` joins them again.',
    args: {
      urn: t.arg.string({ required: true, description: 'The URN that stays.' }),
      sameAs: t.arg.string({ required: true, description: 'The URN that leaves.' }),
    },
    resolve: (_, { urn, sameAs }, { catalog, actor, budget }) =>
      unlinkEntities(catalog, actor, urn, sameAs, budget.meter),
  }),
}));

for (const field of SET_FIELDS) {
  const description = `The ${field.item}s that a file or a feed gives and an edit hides, sorted. \`${field.add}\` shows one again.`;
  const ofEntity = oncePerEntity((entity) => hiddenWords(field, entity));
  builder.objectField(EntityRef, field.hidden, (t) =>
    t.stringList({ description, resolve: merged(ofEntity) }),
  );
  if (!field.onColumns) continue;

  const ofColumns = oncePerEntity((entity) => hiddenColumnWords(field, entity));
  builder.objectField(ColumnRef, field.hidden, (t) =>
    t.stringList({ description, resolve: ({ entity, name }) => ofColumns(entity).get(name) ?? [] }),
  );
}

builder.mutationFields((t) => ({
  addEdge: t.field({
    type: EdgeRef,
    description: 'Draws an edge, which no feed can end. For `owned_by`, set the owners with `updateEntity`.',
    args: { input: t.arg({ type: EdgeInput, required: true, description: 'The edge to draw.' }) },
    resolve: (_, { input }, { catalog, actor, budget }) =>
      addEdge(
        catalog,
        actor,
        parseEdge(input, 'input', () => {}),
        budget.meter,
      ),
  }),
  removeEdge: t.field({
    type: EdgeRef,
    description: 'Takes back `addEdge`. It fails with CONFLICT for an edge that only feeds report.',
    args: {
      sourceUrn: t.arg.string({ required: true, description: 'The URN of the entity that it leaves.' }),
      type: t.arg.string({ required: true, description: 'Its type.' }),
      targetUrn: t.arg.string({ required: true, description: 'The URN of the entity that it points to.' }),
    },
    resolve: (_, key, { catalog, actor, budget }) => removeEdge(catalog, actor, key, budget.meter),
  }),
}));

const SetAsideEditRef = builder.objectRef<SetAsideEdit>('SetAsideEdit').implement({
  description: 'A value that an editor wrote before the entity turned out to belong to someone else.',
  fields: (t) => ({
    field: t.exposeString('field', { description: 'Such as `description`, `owners` or `columns.id.tags`.' }),
    text: t.exposeString('text', { description: 'What was written. A list is joined with commas.' }),
    origin: t.expose('origin', { type: OriginRef, description: 'Who wrote it, and when.' }),
  }),
});

builder.objectField(EntityRef, 'setAsideEdits', (t) =>
  t.field({
    type: [SetAsideEditRef],
    description:
      'The edits that are kept but do not count, for lack of rights. An owner adopts one by repeating it.',
    resolve: merged(oncePerEntity(setAsideEdits)),
  }),
);
