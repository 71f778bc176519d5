import type { EntityColumn } from '../../catalog/columns.js';
import type { Entity } from '../../catalog/read.js';
import { columnFinder, mergeColumns } from '../../model/merge-columns.js';
import { builder } from '../builder.js';
import { encodeKey } from '../opaque.js';
import { ColumnRef, EntityRef, merged } from '../refs.js';
import { SourcedTextRef } from './origin.js';

interface Columns {
  readonly all: readonly EntityColumn[];
  find?: (name: string) => EntityColumn | undefined;
}

const cache = new WeakMap<Entity, Columns>();

/** Merged once for each entity of a request, however many fields ask. */
export function columnsOf(entity: Entity): Columns {
  const columns = cache.get(entity) ?? {
    all: mergeColumns(entity.claims).map((column) => Object.assign(column, { entity })),
  };
  cache.set(entity, columns);
  return columns;
}

ColumnRef.implement({
  description: 'A column that a feed reports or a person documents.',
  fields: (t) => ({
    id: t.id({
      description: "Opaque and lasting, for a client's cache.",
      resolve: ({ entity, path }) => encodeKey(['Column', entity.urn, ...path]),
    }),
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
      description: 'The description that wins: an edit, then `.meta.yaml`, then the feeds.',
      nullable: true,
      resolve: (column) => column.descriptions[0]?.text,
    }),
    descriptions: t.expose('descriptions', {
      type: [SourcedTextRef],
      description: "Each source's description, the winner first.",
    }),
    tags: t.stringList({
      description: "All its sources' tags, less those that an edit removed, sorted.",
      resolve: ({ tags }) => tags.map((tag) => tag.text),
    }),
    sourcedTags: t.expose('tags', {
      type: [SourcedTextRef],
      description: 'The same tags, each with where it came from.',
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
      'The reported columns in their order, nested ones after their parent; then those that are only documented.',
    resolve: merged((entity) => columnsOf(entity).all),
  }),
  column: t.field({
    type: ColumnRef,
    nullable: true,
    description: 'One column; null if there is none of that name.',
    args: {
      name: t.arg.string({
        required: true,
        description: 'Its exact name, its dotted path, or either in another case if only one fits.',
      }),
    },
    resolve: merged((entity, { name }) => {
      const columns = columnsOf(entity);
      columns.find ??= columnFinder(columns.all);
      return columns.find(name);
    }),
  }),
}));
