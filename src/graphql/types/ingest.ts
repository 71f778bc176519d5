import { ingest } from '../../catalog/ingest.js';
import type { IngestResult } from '../../catalog/reports/tally.js';
import { readValues } from '../../ingest/read.js';
import type { Problem } from '../../model/errors.js';
import { builder } from '../builder.js';
import { EdgeInput } from './edge.js';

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

export const ProblemRef = builder.objectRef<Problem>('Problem').implement({
  description: 'Something wrong in an input.',
  fields: (t) => ({
    at: t.exposeString('at', { description: 'Where: a line, or a position in a list, counted from 0.' }),
    reason: t.exposeString('reason', { description: 'What is wrong there.' }),
  }),
});

const IngestResultRef = builder.objectRef<IngestResult>('IngestResult').implement({
  description: 'What became of the records.',
  fields: (t) => ({
    created: t.exposeInt('created', { description: 'How many were of an entity that no feed reported.' }),
    updated: t.exposeInt('updated', { description: 'How many changed what is known of an entity.' }),
    unchanged: t.exposeInt('unchanged', { description: 'How many said what their feed had said before.' }),
    removed: t.exposeInt('removed', {
      description: 'How many entities the feed no longer reports. Only a full report removes any.',
    }),
    rejected: t.expose('rejected', {
      type: [ProblemRef],
      description: 'The records that were refused. The others are stored.',
    }),
    warnings: t.expose('warnings', {
      type: [ProblemRef],
      description: 'What was ignored in the records that were stored.',
    }),
  }),
});

builder.mutationField('ingest', (t) =>
  t.field({
    type: IngestResultRef,
    description: 'Stores what a feed reports. For files and large inputs, use `POST /api/v1/ingest`.',
    args: {
      records: t.arg({ type: [RecordInput], required: true, description: 'The records, applied in order.' }),
      feed: t.arg.string({ description: "The feed's name; each record's `source` when left out." }),
    },
    // A record at a time, so that a bad one is refused alone.
    extensions: { checksOwnArgs: true },
    resolve: (_, { records, feed }, { catalog, actor }) =>
      ingest(catalog, actor, readValues(records), { feed: feed ?? undefined }),
  }),
);
