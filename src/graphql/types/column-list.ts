import { type EntityColumn, listColumns } from '../../catalog/columns.js';
import { COST } from '../budget.js';
import { builder, withoutNulls } from '../builder.js';
import { connectionOf, Paging } from '../connection.js';
import { ColumnRef } from '../refs.js';
import { EntityFilter, listFilterOf } from './entity-filter.js';

const BY_URN_AND_POSITION = new Paging(50, ['string', 'number']);

const ColumnFilter = builder.inputType('ColumnFilter', {
  description: 'Within a list any one value may match, and every field given must.',
  fields: (t) => ({
    names: t.stringList({
      description: 'Its whole name, dotted if it is nested, is one of these in any case.',
    }),
    tags: t.stringList({ description: 'It has one of these tags.' }),
    entity: t.field({ type: EntityFilter, description: 'Its entity matches this.' }),
  }),
});

const ColumnConnection = connectionOf(ColumnRef, 'columns', (column: EntityColumn) => column);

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
      const filter = { ...withoutNulls(args.filter), entity: listFilterOf(args.filter.entity) };
      return listColumns(catalog, filter, BY_URN_AND_POSITION.request(args));
    },
  }),
);
