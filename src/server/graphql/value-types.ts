import type { Origin, SourcedText } from '../../core/model/claim.js';
import type { Problem } from '../../plumbing/errors.js';
import type { Count } from '../../plumbing/page.js';
import { builder } from './builder.js';

/** Describes the id of a type that is no `Node`. Without one, a cache lets two selections of it evict each other. */
export const CACHE_ID = "For a client's cache. It is unique among all types, but `node` does not take it.";

export const EdgeDirection = builder.enumType('EdgeDirection', {
  description:
    "Which of an entity's edges, by how they are written. For the way that data moves, see `Flow`.",
  values: {
    OUT: { description: 'Those that leave it.' },
    IN: { description: 'Those that point to it.' },
    BOTH: { description: 'All of them.' },
  },
});

export const CountRef = builder.objectRef<Count>('Count').implement({
  description: 'How many entities have a value.',
  fields: (t) => ({
    value: t.exposeString('value', { description: 'The value, such as a type or a folder.' }),
    count: t.exposeInt('count', { description: 'How many entities have it.' }),
  }),
});

const OriginKind = builder.enumType('OriginKind', {
  description: 'The kinds of source, in the order in which they win.',
  values: {
    EDIT: { description: 'A person, through the API.' },
    FILE: { description: "The table's `.meta.yaml`." },
    FEED: { description: 'A tool that reports to the catalog.' },
    INHERITED: { description: 'An upstream column, of which this one is a copy.' },
  },
});

export const OriginRef = builder.objectRef<Origin>('Origin').implement({
  description: 'Where a value came from.',
  fields: (t) => ({
    kind: t.expose('kind', { type: OriginKind, description: 'The kind of source.' }),
    name: t.exposeString('name', {
      description:
        "The author of an edit, a file's path, a feed's name, or the upstream column as `urn#name`.",
    }),
    at: t.expose('at', {
      type: 'DateTime',
      description: "When the catalog stored this source's present word.",
    }),
  }),
});

export const SourcedTextRef = builder.objectRef<SourcedText>('SourcedText').implement({
  description: 'A text, and who says so.',
  fields: (t) => ({
    text: t.exposeString('text', { description: 'The text itself.' }),
    origin: t.expose('origin', { type: OriginRef, description: 'Where it came from.' }),
  }),
});

export const ProblemRef = builder.objectRef<Problem>('Problem').implement({
  description: 'Something wrong in an input.',
  fields: (t) => ({
    at: t.exposeString('at', { description: 'Where: a line, or a position in a list, counted from 0.' }),
    reason: t.exposeString('reason', { description: 'What is wrong there.' }),
  }),
});

export const EdgeInput = builder.inputType('EdgeInput', {
  description: 'An edge to store. An end that is not known becomes a placeholder.',
  fields: (t) => ({
    sourceUrn: t.string({ required: true, description: 'The URN of the entity that it leaves.' }),
    targetUrn: t.string({ required: true, description: 'The URN of the entity that it points to.' }),
    type: t.string({ required: true, description: 'Such as `derived_from`. Any type is allowed.' }),
    source: t.string({ description: "The system that reports it. In a record, the entity's when left out." }),
    properties: t.field({ type: 'JSON', description: 'An object with anything else about it.' }),
  }),
});

export const HealthStatus = builder.enumType('HealthStatus', {
  description: 'How far an entity can be trusted now.',
  values: {
    FAILING: { description: 'Its last run failed, or a check failed or could not run.' },
    WARNING: { description: 'A check gave a warning, and nothing failed.' },
    HEALTHY: { description: 'It has results, and all of them are good.' },
    UNKNOWN: { description: 'It has no result.' },
  },
});
