import { originOf } from '../../model/claim.js';
import { uniqueBy } from '../../model/collections.js';
import { builder } from '../builder.js';
import { EntityRef, NodeRef } from '../refs.js';
import { OriginRef, SourcedTextRef } from './origin.js';

export const EntityStatus = builder.enumType('EntityStatus', {
  description: 'Whether anyone still vouches for an entity.',
  values: {
    ACTIVE: { description: 'A feed reports it, or it was never reported and a person has described it.' },
    PLACEHOLDER: { description: 'An edge names it, and nobody has described it.' },
    REMOVED: {
      description:
        'It is no longer reported or named. Its URN still finds it, with its edits and last known values.',
    },
  },
});

EntityRef.implement({
  description:
    'A table, dashboard, job, topic, person or anything else, with what all its sources say merged.',
  interfaces: [NodeRef],
  fields: (t) => ({
    urn: t.exposeString('urn', { description: 'Its unique, case-sensitive name, which starts with `urn:`.' }),
    type: t.exposeString('type', { description: 'Such as `table` or `dashboard`. Any type is allowed.' }),
    name: t.exposeString('name', { description: 'Its name for people.' }),
    description: t.string({
      description: 'The description that wins: an edit, then `.meta.yaml`, then the feeds.',
      nullable: true,
      resolve: (entity) => entity.descriptions[0]?.text,
    }),
    descriptions: t.expose('descriptions', {
      type: [SourcedTextRef],
      description: "Each source's description, the winner first.",
    }),
    source: t.exposeString('source', {
      description: 'The system that it lives in, such as `bigquery`.',
      nullable: true,
    }),
    properties: t.expose('properties', {
      type: 'JSON',
      description: 'All else that feeds report of it, merged by top-level key.',
    }),
    origins: t.field({
      type: [OriginRef],
      description: 'The feeds that report it, in the order in which they win its name, type and properties.',
      resolve: ({ claims }) =>
        uniqueBy(claims.filter(({ kind }) => kind === 'FEED').map(originOf), ({ name }) => name),
    }),
    status: t.expose('status', { type: EntityStatus, description: 'Whether it is still reported.' }),
    location: t.exposeStringList('location', {
      description:
        "Its folder in `browse`: a pipeline table's namespace and layer, or else its source, scope, database and schema, as far as known.",
    }),
    url: t.exposeString('url', {
      description: 'Its web page in the system that it lives in.',
      nullable: true,
    }),
    owners: t.field({
      type: [EntityRef],
      description: "Those that an edit names, or else the file's, or else all the feeds' together.",
      resolve: ({ owners }, _, { loaders }) => owners.urns.map((urn) => loaders.knownEntity(urn)),
    }),
    ownerOrigin: t.field({
      type: OriginRef,
      description: 'Where the first owner came from.',
      nullable: true,
      resolve: ({ owners }) => owners.origin,
    }),
    tags: t.stringList({
      description: "All its sources' tags, less those that an edit removed, sorted.",
      resolve: ({ tags }) => tags.map((tag) => tag.text),
    }),
    sourcedTags: t.expose('tags', {
      type: [SourcedTextRef],
      description: 'The same tags, each with where it came from.',
    }),
    deprecation: t.string({
      description: 'Why it should not be used, and what to use instead; null unless it is deprecated.',
      nullable: true,
      resolve: ({ deprecation }) => deprecation?.text,
    }),
    deprecationOrigin: t.field({
      type: OriginRef,
      description: 'Where the deprecation came from.',
      nullable: true,
      resolve: ({ deprecation }) => deprecation?.origin,
    }),
    version: t.exposeString('version', {
      description: 'Changes with each edit, and never with a feed or a file. Send it as `ifVersion`.',
    }),
    createdAt: t.expose('createdAt', {
      type: 'DateTime',
      description: 'When the catalog first heard of it.',
    }),
    updatedAt: t.expose('updatedAt', {
      type: 'DateTime',
      description: 'When a source last changed its word on it, or on an edge that leaves it.',
    }),
  }),
});

builder.queryField('entity', (t) =>
  t.field({
    type: EntityRef,
    nullable: true,
    description: 'The entity with this URN, whatever its status; null if there is none.',
    args: { urn: t.arg.string({ required: true, description: 'Its URN, exactly.' }) },
    resolve: (_, { urn }, { loaders }) => loaders.entity.load(urn),
  }),
);
