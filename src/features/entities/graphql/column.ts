import type { FieldMap } from '@pothos/core';
import type { SourcedText } from '../../../core/model/claim.js';
import type { ColumnField } from '../../../core/model/fields.js';
import { metaOf } from '../../../core/read/column-meta.js';
import { columnsOf, type EntityColumn } from '../../../core/read/columns.js';
import { COST } from '../../../server/graphql/budget.js';
import { builder, withoutNulls } from '../../../server/graphql/builder.js';
import { Paging } from '../../../server/graphql/connection.js';
import type { Context } from '../../../server/graphql/context.js';
import { ColumnConnection, ColumnRef, EntityRef, merged, NodeRef } from '../../../server/graphql/refs.js';
import { SourcedTextRef } from '../../../server/graphql/value-types.js';
import { derivationsOf } from '../../column-lineage/graphql.js';
import { inheritedText, unlistedColumn } from '../../column-lineage/inherit.js';
import { termsAmong } from '../../meaning/graphql/loaders.js';
import { BY_PLACE } from '../../tag-flow/graphql.js';
import { asksForInherited, listColumns } from '../columns.js';
import { EntityFilter, listFilterOf } from './lists.js';

/** A resolver over a column's own descriptions or, if it has none, the one that it inherits through lineage. */
function described<Value>(
  pick: (descriptions: readonly SourcedText[]) => Value,
): (column: EntityColumn, args: object, context: Context) => Value | Promise<Value> {
  return (column, _, context) =>
    column.descriptions.length > 0 || !derivationsOf(context).mayHaveLinks(column.entity)
      ? pick(column.descriptions)
      : inheritedText(derivationsOf(context), column).then((text) => pick(text ? [text] : []));
}

ColumnRef.implement({
  description:
    'A column that a feed reports, the SQL of a pipeline gives, a person documents or column lineage names.',
  interfaces: [NodeRef],
  // The return type makes the compiler report an editable field that cannot be read.
  fields: (t): FieldMap & Record<ColumnField['name'], unknown> => ({
    entity: t.expose('entity', { type: EntityRef, description: 'What it is a column of.' }),
    name: t.exposeString('name', {
      description: 'Its name; for a nested column, its path joined with dots.',
    }),
    path: t.exposeStringList('path', { description: "Its parents' names, then its own." }),
    dataType: t.exposeString('dataType', {
      description: 'Its type, as its system writes it.',
      nullable: true,
    }),
    nullable: t.exposeBoolean('nullable', {
      description: 'Whether it may hold null, if that is known.',
      nullable: true,
    }),
    description: t.string({
      description:
        'The description that wins: an edit, then `.meta.yaml`, then the feeds, then that of the upstream column that it copies.',
      nullable: true,
      resolve: described((descriptions) => descriptions[0]?.text),
    }),
    descriptions: t.field({
      type: [SourcedTextRef],
      description:
        "Each source's description, the winner first. An inherited one is listed only where there is no other.",
      resolve: described((descriptions) => descriptions),
    }),
    tags: t.stringList({
      description: "All its sources' tags, less those that an edit removed, sorted.",
      resolve: ({ tags }) => tags.map((tag) => tag.text),
    }),
    terms: t.field({
      type: [EntityRef],
      description: 'Its terms from all sources, by URN. One that is not defined is only in `sourcedTerms`.',
      resolve: (column, _, context) => termsAmong(context, column),
    }),
    meta: t.field({
      type: 'JSON',
      description: "The `meta` that its sources give it, such as dbt's, merged by top-level key.",
      resolve: metaOf,
    }),
    sourcedTags: t.expose('tags', {
      type: [SourcedTextRef],
      description: 'The same tags, each with where it came from.',
    }),
    inferred: t.boolean({
      description: "No source lists it; it is worked out from the table's SQL.",
      resolve: ({ isInferred = false }) => isInferred,
    }),
    inSchema: t.exposeBoolean('inSchema', {
      description:
        'False when it is documented but the reported schema lacks it; null when no schema is reported.',
      nullable: true,
    }),
  }),
});

builder.objectFields(EntityRef, (t) => ({
  columns: t.field({
    type: [ColumnRef],
    description:
      'The reported or else the inferred columns in their order, nested ones after their parent; then those that are only documented.',
    resolve: merged((entity) => columnsOf(entity).all),
  }),
  column: t.field({
    type: ColumnRef,
    nullable: true,
    description:
      'One of its `columns`, or one that only column lineage names; null if there is none of that name.',
    args: {
      name: t.arg.string({
        required: true,
        description: 'Its exact name, its dotted path, or either in another case if only one fits.',
      }),
    },
    async resolve({ urn }, { name }, context) {
      const entity = await context.loaders.knownEntity(urn);
      return columnsOf(entity).find(name) ?? unlistedColumn(derivationsOf(context), entity, name);
    },
  }),
}));

const BY_URN_AND_POSITION = new Paging(50, ['string', 'number']);

const ColumnFilter = builder.inputType('ColumnFilter', {
  description: 'Within a list any one value may match, and every field given must.',
  fields: (t) => ({
    names: t.stringList({
      description: 'Its whole name, dotted if it is nested, is one of these in any case.',
    }),
    nameContains: t.string({ description: 'Its name has this text in it, in any case.' }),
    tags: t.stringList({ description: 'It has one of these tags, in any case.' }),
    inherited: t.boolean({
      description:
        'Whether `tags` also matches inherited ones, for which one of them must flow. Placeholders are then listed too, unless `entity` gives `statuses`.',
      defaultValue: false,
    }),
    terms: t.stringList({ description: 'It has one of these terms, each given by URN or by name.' }),
    documented: t.boolean({
      description:
        'Whether it has a description of its own. It gives the columns that `coverage` counts, and can be combined only with `entity`.',
    }),
    entity: t.field({ type: EntityFilter, description: 'Its entity matches this.' }),
  }),
});

builder.queryField('columns', (t) =>
  t.field({
    type: ColumnConnection,
    description: "The columns that match, by their entity's URN and then in its own order.",
    args: {
      filter: t.arg({ type: ColumnFilter, required: true, description: 'Which columns to give.' }),
      ...BY_URN_AND_POSITION.args(t.arg),
    },
    resolve(_, args, { catalog, budget }) {
      budget.spend(COST.search);
      const filter = {
        ...withoutNulls(args.filter),
        entity: listFilterOf(args.filter.entity, 'filter.entity'),
      };
      const paging = asksForInherited(catalog, filter) ? BY_PLACE : BY_URN_AND_POSITION;
      return listColumns(catalog, filter, paging.request(args), budget.meter);
    },
  }),
);
