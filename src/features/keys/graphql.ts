import { REFERENCES } from '../../core/model/keys.js';
import { builder } from '../../server/graphql/builder.js';
import { ColumnRef, EdgeRef, EntityRef, merged } from '../../server/graphql/refs.js';
import { type Join, joinsBetween, primaryKeyOf, targetsOf } from './joins.js';

const ForeignKeyRef = builder.objectRef<Join>('ForeignKey').implement({
  description: 'The columns on which one table joins to another. A composite key has several on each side.',
  fields: (t) => ({
    columns: t.expose('columns', { type: [ColumnRef], description: "Those of the edge's source." }),
    referencedColumns: t.expose('referencedColumns', {
      type: [ColumnRef],
      description: "Those of the edge's target, in the same order.",
    }),
  }),
});

builder.objectField(EntityRef, 'primaryKey', (t) =>
  t.field({
    type: [ColumnRef],
    nullable: true,
    description:
      "The columns of its primary key, in the key's order; null if no source tells whether it has one.",
    resolve: merged((entity) => {
      const key = primaryKeyOf(entity);
      return key && [...key];
    }),
  }),
);

builder.objectField(EdgeRef, 'foreignKeys', (t) =>
  t.field({
    type: [ForeignKeyRef],
    description:
      'For a `references` edge, the foreign keys that it stands for, as far as their columns are known.',
    async resolve({ sourceUrn, type, targetUrn }, _, { catalog, loaders, budget }) {
      if (type !== REFERENCES) return [];
      const [source, target] = await Promise.all([
        loaders.knownEntity(sourceUrn),
        loaders.knownEntity(targetUrn),
      ]);
      return joinsBetween(catalog.graph, source, target, budget.meter);
    },
  }),
);

builder.objectFields(ColumnRef, (t) => ({
  isPrimaryKey: t.boolean({
    nullable: true,
    description: "Whether it is in its entity's `primaryKey`, if that is known.",
    resolve: (column) => primaryKeyOf(column.entity)?.has(column),
  }),
  references: t.field({
    type: [ColumnRef],
    description: 'What it is a foreign key to. For a part of a composite key, see also `Edge.foreignKeys`.',
    resolve(column, _, { catalog: { graph }, loaders, budget }) {
      const urns = targetsOf(graph, column);
      // Most columns are no foreign key, and need no promise.
      if (urns.length === 0) return [];
      return Promise.all(urns.map((urn) => loaders.knownEntity(urn))).then((targets) => {
        const joins = targets.flatMap((target) => joinsBetween(graph, column.entity, target, budget.meter));
        const referenced = joins.flatMap(({ columns, referencedColumns }) =>
          referencedColumns.filter((_, at) => columns[at] === column),
        );
        return [...new Set(referenced)];
      });
    },
  }),
}));
