import { COLUMN_FIELDS, FIELDS } from '../../core/model/fields.js';
import { parseUrn } from '../../core/model/urn.js';
import { badInput, quote } from '../../plumbing/errors.js';
import { storableText } from '../../plumbing/json.js';
import { decodeKey, encodeKey, type Key } from '../../plumbing/page.js';
import { COST } from '../../server/graphql/budget.js';
import { builder, withoutNulls } from '../../server/graphql/builder.js';
import { connectionOf, Paging } from '../../server/graphql/connection.js';
import { EntityRef } from '../../server/graphql/refs.js';
import { OriginRef } from '../../server/graphql/value-types.js';
import { CHANGE_KEY, type ChangePage, listChanges } from './changes.js';
import type { Change } from './compare.js';
import { followChanges, followRevisions } from './follow.js';

const ON_ENTITY = FIELDS.map(({ name, kind }) => `\`${name}${kind === 'map' ? '.<key>' : ''}\``).join(', ');
const ON_COLUMN = COLUMN_FIELDS.map(({ name }) => `\`.${name}\``).join(', ');

const ChangeRef = builder.objectRef<Change>('Change').implement({
  description: 'A difference in what clients see of an entity.',
  fields: (t) => ({
    id: t.id({
      description: 'The same on every server. A subscription resumes after it.',
      resolve: ({ key }) => encodeKey(key),
    }),
    at: t.expose('at', { type: 'DateTime', description: 'When the catalog stored it.' }),
    entity: t.field({
      type: EntityRef,
      description: 'What changed, as it is now.',
      resolve: ({ urn }, _, { catalog }) => ({ urn: catalog.graph.mainUrn(urn) }),
    }),
    urn: t.exposeString('urn', {
      description:
        "Which of the entity's URNs it happened to. Of those that were linked by then, the oldest.",
    }),
    field: t.exposeString('field', {
      description: `\`status\`, ${ON_ENTITY}, \`aliases\`, \`sql\`, \`edges.<type>\`, \`columns.<name>\`, or that followed by one of \`.dataType\`, ${ON_COLUMN}.`,
    }),
    before: t.expose('before', {
      type: 'JSON',
      nullable: true,
      description: 'The whole value before; null if it had none.',
    }),
    after: t.expose('after', {
      type: 'JSON',
      nullable: true,
      description: 'The whole value after; null if it has none.',
    }),
    linked: t.exposeStringList('linked', {
      description:
        'For `aliases`, the URNs that became one entity with `urn`. What they bring is not listed as changed.',
    }),
    unlinked: t.exposeStringList('unlinked', {
      description: 'For `aliases`, the URNs that ceased to be one entity with `urn`.',
    }),
    isWritten: t.exposeBoolean('isWritten', {
      description:
        '`after` is a text or a list of owners that a person wrote then, and not what a dropped edit brought to light.',
    }),
    origin: t.expose('origin', { type: OriginRef, description: 'The person, file or feed that caused it.' }),
  }),
});

const ChangeFilter = builder.inputType('ChangeFilter', {
  description: 'Which changes. With neither `urn` nor `upstreamOf`, those of the whole catalog.',
  fields: (t) => ({
    urn: t.string({ description: 'Those of this entity, and of each of its URNs before they were linked.' }),
    upstreamOf: t.string({
      description:
        'Those of this entity and of all upstream of it, by any edge that held between `since` and `until`. Give this or `urn`, not both.',
    }),
    since: t.field({
      type: 'DateTime',
      description: 'From this time on. It is an error if that has expired.',
    }),
    until: t.field({
      type: 'DateTime',
      description: 'Up to this time. A date alone leaves that day out, since it means its start in UTC.',
    }),
  }),
});

const ChangeConnection = connectionOf<Change, Change, ChangePage>(ChangeRef, 'changes', (change) => change, {
  isCounted: false,
});
builder.objectField(ChangeConnection, 'completeSince', (t) =>
  t.expose('completeSince', {
    type: 'DateTime',
    nullable: true,
    description:
      "Before this time the feeds' history has expired, and the list has the edits alone. Null if it lacks nothing.",
  }),
);

const BY_AGE = new Paging(50, CHANGE_KEY);

builder.queryField('changes', (t) =>
  t.field({
    type: ChangeConnection,
    description:
      'What changed, and who or what changed it, newest first. A page may be short, or empty, and still have a next or a previous one.',
    args: { filter: t.arg({ type: ChangeFilter, description: 'Which changes.' }), ...BY_AGE.args(t.arg) },
    resolve(_, args, { catalog, budget }) {
      budget.spend(COST.listQuery);
      return listChanges(catalog, withoutNulls(args.filter), BY_AGE.request(args), budget.meter);
    },
  }),
);

builder.subscriptionField('changes', (t) =>
  t.field({
    type: ChangeRef,
    description: 'Each change from now on, oldest first, whichever server made it.',
    args: {
      urns: t.arg.stringList({ description: 'Only those of these entities, which need not be known yet.' }),
      upstreamOf: t.arg.string({
        description:
          'Only those of this entity and of all upstream of it, as its lineage changes. An input that is taken away is still followed. The entity need not be known yet. Give this or `urns`, not both.',
      }),
      after: t.arg.id({ description: 'The `id` of the last change that was heard, to go on from there.' }),
    },
    subscribe: (_, { urns, upstreamOf, after }, { catalog, listener }) =>
      followChanges(catalog, listener, {
        urns: urns?.map((urn) => parseUrn(storableText(urn), 'each of "urns"')),
        upstreamOf:
          typeof upstreamOf === 'string' ? parseUrn(storableText(upstreamOf), '"upstreamOf"') : undefined,
        after: after ? keyOf(after) : undefined,
      }),
    resolve: (change: Change) => change,
  }),
);

builder.subscriptionField('revision', (t) =>
  t.string({
    description:
      "The catalog's revision, whenever it has a new one: a cue to read again. Unlike `changes`, it also tells of a file that breaks or is mended, and of a text that changes beneath an edit.",
    subscribe: (_, __, { catalog, listener }) => followRevisions(catalog, listener),
    resolve: (revision: number) => String(revision),
  }),
);

function keyOf(id: string): Key {
  const key = decodeKey(id);
  if (key?.length === CHANGE_KEY.length && key.every((part) => typeof part === 'number')) return key;
  throw badInput(`"after" must be the id of a change, but is ${quote(id)}`);
}
