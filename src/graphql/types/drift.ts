import { promoteEdits } from '../../catalog/drift.js';
import { type Comparison, driftOf } from '../../model/drift.js';
import { parseTableName } from '../../model/table-name.js';
import { builder } from '../builder.js';
import { TableRef } from '../refs.js';
import { tableArgs } from './table-metadata.js';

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
    resolve: ({ entity }) => driftOf(entity.claims),
  }),
);

builder.mutationField('promoteEdits', (t) =>
  t.field({
    type: TableRef,
    description:
      "Writes a table's `drift` into its file, keeping the comments, then drops the edits that the file holds. A broken file is refused with CONFLICT.",
    args: tableArgs(t.arg),
    async resolve(_, args, { catalog, actor }) {
      const table = parseTableName(args);
      return { ...table, entity: await promoteEdits(catalog, actor, table) };
    },
  }),
);
