import type { Feed } from '../core/store/feeds.js';
import { COST } from '../server/graphql/budget.js';
import { builder } from '../server/graphql/builder.js';
import { EdgeInput, ProblemRef } from '../server/graphql/value-types.js';
import { listFeeds } from './feeds.js';
import { ingest } from './ingest.js';
import { readValues } from './read.js';
import type { IngestResult } from './write/tally.js';

const EntityInput = builder.inputType('EntityInput', {
  description: 'What a feed says of an entity.',
  fields: (t) => ({
    urn: t.string({ required: true, description: 'Its unique name, which starts with `urn:`.' }),
    type: t.string({ description: 'Such as `table`. Taken from the URN when left out.' }),
    name: t.string({
      description: 'Its name for people. A record with none is a stub, which only adds its edges.',
    }),
    description: t.string({ description: 'Its description.' }),
    source: t.string({ description: 'The system that it lives in. Taken from the URN when left out.' }),
    properties: t.field({
      type: 'JSON',
      description: 'An object with anything else, its `columns` among it.',
    }),
  }),
});

const RecordInput = builder.inputType('RecordInput', {
  description: "A Meteor record. It replaces its feed's earlier word on the entity, edges included.",
  fields: (t) => ({
    entity: t.field({ type: EntityInput, required: true, description: 'The entity.' }),
    edges: t.field({ type: [EdgeInput], description: 'Its edges; none when left out.' }),
  }),
});

export const IngestResultRef = builder.objectRef<IngestResult>('IngestResult').implement({
  description: 'What became of the records.',
  fields: (t) => ({
    created: t.exposeInt('created', { description: 'How many were of an entity that no feed reported.' }),
    updated: t.exposeInt('updated', { description: 'How many changed what is known of an entity.' }),
    unchanged: t.exposeInt('unchanged', { description: 'How many said what their feed had said before.' }),
    removed: t.exposeInt('removed', {
      description: 'How many entities the feed no longer reports. Only a full report removes any.',
    }),
    notRemoved: t.exposeString('notRemoved', {
      nullable: true,
      description: 'Why a full report removed nothing, such as that its source could be read only in part.',
    }),
    rejected: t.expose('rejected', {
      type: [ProblemRef],
      description: 'The records that were refused. The others are stored.',
    }),
    warnings: t.expose('warnings', {
      type: [ProblemRef],
      description: 'What was ignored in the records that were stored, and which links are ambiguous.',
    }),
  }),
});

builder.mutationField('ingest', (t) =>
  t.field({
    type: IngestResultRef,
    description: 'Stores what a feed reports. For files and large inputs, use `POST /api/v1/ingest`.',
    args: {
      records: t.arg({
        extensions: { takesAnyLength: true },
        type: [RecordInput],
        required: true,
        description: 'The records, applied in order.',
      }),
      feed: t.arg.string({ description: "The feed's name; each record's `source` when left out." }),
    },
    // A record at a time, so that a bad one is refused alone.
    extensions: { checksOwnArgs: true },
    resolve: (_, { records, feed }, { catalog, actor }) =>
      ingest(catalog, actor, readValues(records), { feed: feed ?? undefined }),
  }),
);

export const FeedRef = builder.objectRef<Feed>('Feed').implement({
  description: 'A named stream of reports, such as a Meteor recipe or the pipeline tree.',
  fields: (t) => ({
    name: t.exposeString('name', { description: 'Its name.' }),
    entityCount: t.exposeInt('entityCount', { description: 'How many entities it reports now.' }),
    lastReportedAt: t.expose('lastReportedAt', {
      type: 'DateTime',
      description: 'When it last sent a good record, changed or not; if it never has, when it last tried.',
    }),
    lastError: t.exposeString('lastError', {
      description: 'What was refused in its last run, or why that removed nothing; null after a clean run.',
      nullable: true,
    }),
  }),
});

builder.queryField('feeds', (t) =>
  t.field({
    type: [FeedRef],
    description: 'The feeds that have reported or are scheduled, by name.',
    resolve(_, __, { catalog, budget }) {
      budget.spend(COST.listQuery);
      return listFeeds(catalog);
    },
  }),
);
