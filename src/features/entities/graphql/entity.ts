import type { FieldMap } from '@pothos/core';
import { originOf } from '../../../core/model/claim.js';
import type { Field } from '../../../core/model/fields.js';
import { placesOf } from '../../../core/model/merge.js';
import { mergeList, mergeTexts } from '../../../core/model/merge-fields.js';
import { tableOfUrn } from '../../../core/model/table-name.js';
import type { Entity } from '../../../core/read/entities.js';
import type { PackedEntity } from '../../../core/read/packed-entity.js';
import { uniqueBy } from '../../../plumbing/collections.js';
import { builder } from '../../../server/graphql/builder.js';
import type { Context } from '../../../server/graphql/context.js';
import { type EntityHandle, EntityRef, merged, NodeRef } from '../../../server/graphql/refs.js';
import { OriginRef, SourcedTextRef } from '../../../server/graphql/value-types.js';
import { fromClaims, ifDefined, readCertification, termsAmong } from '../../meaning/graphql/loaders.js';
import { goBack } from '../../past/graphql.js';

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

/** Resolves from the index, so that drawing a graph needs no SQL. An entity that the index lacks so far is loaded. */
function indexed(
  field: 'type' | 'name',
): (handle: EntityHandle, args: object, context: Context) => string | Promise<string> {
  const read = merged((entity) => entity[field]);
  return (handle, args, context) => {
    const { graph } = context.catalog;
    const id = graph.idOf(handle.urn);
    if (id === undefined) return read(handle, args, context);
    return field === 'type' ? graph.typeOf(id) : graph.nameOf(id);
  };
}

function referredTo(
  field: 'domain' | 'parent',
): (handle: EntityHandle, args: object, context: Context) => Promise<EntityHandle | undefined> {
  return fromClaims(({ statements, type }, context) => {
    const [winner] = mergeTexts(field, statements);
    return winner && ifDefined(context, field === 'parent' ? type : field, winner.text);
  });
}

/** Resolves a field that the cache keeps merged, so that the claims need not be unpacked. */
function premerged<Value>(
  fromCache: (cached: PackedEntity) => Value | undefined,
  pick: (entity: Entity) => Value,
): (handle: EntityHandle, args: object, context: Context) => Value | Promise<Value> {
  const read = merged(pick);
  return (handle, args, context) => {
    const cached = context.loaders.cached(handle.urn);
    const value = cached ? fromCache(cached) : undefined;
    return value === undefined ? read(handle, args, context) : value;
  };
}

EntityRef.implement({
  description:
    'A table, dashboard, job, topic, person or anything else, with what all its sources say merged.',
  interfaces: [NodeRef],
  // The return type makes the compiler report an editable field that cannot be read.
  fields: (t): FieldMap & Record<Field['name'], unknown> => ({
    urn: t.exposeString('urn', { description: 'Its unique, case-sensitive name, which starts with `urn:`.' }),
    type: t.string({
      description: 'Such as `table` or `dashboard`. Any type is allowed.',
      resolve: indexed('type'),
    }),
    name: t.string({ description: 'Its name for people.', resolve: indexed('name') }),
    description: t.string({
      description: 'The description that wins: an edit, then `.meta.yaml`, then the feeds.',
      nullable: true,
      resolve: premerged(
        ({ description }) => description ?? null,
        ({ descriptions }) => descriptions[0]?.text,
      ),
    }),
    descriptions: t.field({
      type: [SourcedTextRef],
      description: "Each source's description, the winner first.",
      resolve: merged(({ descriptions }) => descriptions),
    }),
    source: t.string({
      description: 'The system that it lives in, such as `bigquery`.',
      nullable: true,
      resolve: merged(({ source }) => source),
    }),
    properties: t.field({
      type: 'JSON',
      description: 'All else that feeds report or people write of it, merged by top-level key.',
      resolve: premerged<unknown>(
        ({ properties }) => properties,
        ({ shownProperties }) => shownProperties,
      ),
    }),
    origins: t.field({
      type: [OriginRef],
      description: 'The feeds that report it, in the order in which they win its name, type and properties.',
      resolve: merged(({ claims }) =>
        uniqueBy(claims.filter(({ kind }) => kind === 'FEED').map(originOf), ({ name }) => name),
      ),
    }),
    status: t.field({
      type: EntityStatus,
      description: 'Whether it is still reported.',
      resolve: merged(({ status }) => status),
    }),
    location: t.stringList({
      description:
        "Its folder in `browse`: a pipeline table's namespace and layer, or else its source, scope, database and schema, as far as known.",
      resolve: merged(({ location }) => location),
    }),
    locations: t.field({
      type: t.listRef(t.listRef('String')),
      description: 'Every folder that has it: `location`, and then those of its `aliases`.',
      resolve: merged((entity) => placesOf(entity).locations),
    }),
    sources: t.stringList({
      description: 'Every system that has it: `source`, and then those of its `aliases`.',
      resolve: merged((entity) => placesOf(entity).sources),
    }),
    url: t.string({
      description: 'Its web page in the system that it lives in.',
      nullable: true,
      resolve: merged(({ url }) => url),
    }),
    owners: t.field({
      type: [EntityRef],
      description: "Those that an edit names, or else the file's, or else all the feeds' together.",
      resolve: merged(({ owners }) => owners.urns.map((urn) => ({ urn }))),
    }),
    ownerOrigin: t.field({
      type: OriginRef,
      description: 'Where the first owner came from.',
      nullable: true,
      resolve: merged(({ owners }) => owners.origin),
    }),
    overriddenOwners: t.field({
      type: [SourcedTextRef],
      description:
        'The owners that its file or an older edit names, and that `owners` override. Each text is one list.',
      resolve: merged(({ statements }) =>
        statements
          .flatMap(({ origin, values }) =>
            values.owners?.length ? { text: values.owners.join(', '), origin } : [],
          )
          .slice(1),
      ),
    }),
    tags: t.stringList({
      description: "All its sources' tags, less those that an edit removed, sorted.",
      resolve: merged(({ tags }) => tags.map((tag) => tag.text)),
    }),
    sourcedTags: t.field({
      type: [SourcedTextRef],
      description: 'The same tags, each with where it came from.',
      resolve: merged(({ tags }) => tags),
    }),
    deprecation: t.string({
      description: 'Why it should not be used, and what to use instead; null unless it is deprecated.',
      nullable: true,
      resolve: merged(({ deprecation }) => deprecation?.text),
    }),
    deprecations: t.field({
      type: [SourcedTextRef],
      description: "Each source's deprecation, the winner first.",
      resolve: merged(({ statements }) => mergeTexts('deprecation', statements)),
    }),
    deprecationOrigin: t.field({
      type: OriginRef,
      description: 'Where the deprecation came from.',
      nullable: true,
      resolve: merged(({ deprecation }) => deprecation?.origin),
    }),
    terms: t.field({
      type: [EntityRef],
      description:
        'Its own terms from all sources, by URN. One that is not defined is only in `sourcedTerms`.',
      resolve: async ({ urn }, _, context) => termsAmong(context, await context.loaders.knownEntity(urn)),
    }),
    domain: t.field({
      type: EntityRef,
      description: 'The domain that it belongs to. One that is not defined is only in `sourcedDomain`.',
      nullable: true,
      resolve: referredTo('domain'),
    }),
    parent: t.field({
      type: EntityRef,
      description: 'The term or domain that it is below. The filter `parents` lists those below one.',
      nullable: true,
      resolve: referredTo('parent'),
    }),
    synonyms: t.stringList({
      description: "Its other names: an edit's, or else the file's, or else a feed's.",
      resolve: fromClaims(({ statements }) => mergeList('synonyms', statements).value ?? []),
    }),
    certification: t.field({
      type: SourcedTextRef,
      description: 'Why it can be trusted, with who first said so and when; null unless it is certified.',
      nullable: true,
      resolve: ({ urn }, _, context) => readCertification(context, urn),
    }),
    version: t.string({
      description: 'Changes with each edit, and never with a feed or a file. Send it as `ifVersion`.',
      resolve: (handle, args, context) =>
        handle.version ?? merged(({ version }) => version)(handle, args, context),
    }),
    createdAt: t.field({
      type: 'DateTime',
      description: 'When the catalog first heard of it.',
      resolve: merged(({ createdAt }) => createdAt),
    }),
    updatedAt: t.field({
      type: 'DateTime',
      description: 'When a source last changed its claim on it, or on an edge that leaves it.',
      resolve: merged(({ updatedAt }) => updatedAt),
    }),
  }),
});

builder.queryField('entity', (t) =>
  t.field({
    type: EntityRef,
    nullable: true,
    description: 'The entity with this URN, whatever its status; null if there is none.',
    args: {
      urn: t.arg.string({ required: true, description: 'Any of its URNs, exactly.' }),
      asOf: t.arg({
        type: 'DateTime',
        description:
          'Gives the entity, and all that is reached from it, as they were then and with ids of their own. A date alone means the start of that day in UTC, before any of its changes. It is an error if that time has expired. What has no history is null or left out: `lastRun`, `metaFile`, and properties that change on every run.',
      }),
    },
    resolve(_, { urn, asOf }, context, info) {
      if (!asOf) return findEntity(urn, context);
      return goBack(context, info, asOf).then((past) => past && findEntity(urn, past));
    },
  }),
);

/** A pipeline table is always read, so that its file is checked before its edges are given. */
function findEntity(
  urn: string,
  { catalog: { graph }, loaders }: Context,
): EntityHandle | Promise<EntityHandle | null> {
  const main = graph.mainUrn(urn);
  return graph.idOf(urn) !== undefined && !tableOfUrn(main) ? { urn: main } : loaders.entity.load(urn);
}
