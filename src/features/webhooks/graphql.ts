import { COST } from '../../server/graphql/budget.js';
import { builder } from '../../server/graphql/builder.js';
import { EntityFilter, listFilterOf } from '../entities/graphql/lists.js';
import type { Webhook } from './store/webhooks.js';
import { createWebhook, deleteWebhook, listWebhooks, testWebhook } from './webhooks.js';

const WebhookFormat = builder.enumType('WebhookFormat', {
  description: "The form of a webhook's messages.",
  values: {
    STANDARD: { description: 'JSON for a program, signed as the Standard Webhooks specification has it.' },
    SLACK: { description: "A message for one of Slack's incoming webhooks." },
  },
});

const WebhookEvent = builder.enumType('WebhookEvent', {
  description: 'What a webhook hears of.',
  values: {
    BREAKING_CHANGE: { description: 'A table removed or deprecated, or a column dropped or retyped.' },
    HEALTH: { description: 'An entity began or ceased to fail.' },
    ANY_CHANGE: { description: 'Both of those, and all else that `changes` lists.' },
  },
});

const WebhookInput = builder.inputType('WebhookInput', {
  description: 'A webhook to create.',
  fields: (t) => ({
    url: t.string({
      required: true,
      description: 'Where to post its messages. Only its host is shown again.',
    }),
    format: t.field({
      type: WebhookFormat,
      defaultValue: 'STANDARD',
      description: 'The form of its messages.',
    }),
    filter: t.field({
      type: EntityFilter,
      description:
        'Which entities it is about; all, if left out. Without `statuses`, those of any status count.',
    }),
    upstream: t.boolean({ defaultValue: false, description: 'Also about all that is upstream of those.' }),
    events: t.field({ type: [WebhookEvent], description: 'BREAKING_CHANGE and HEALTH, if left out.' }),
  }),
});

const WebhookRef = builder.objectRef<Webhook>('Webhook').implement({
  description: 'An endpoint that is told of failures and changes.',
  fields: (t) => ({
    id: t.exposeID('id', { description: 'What `deleteWebhook` and `testWebhook` take.' }),
    host: t.string({
      description: 'The rest of its URL is a secret.',
      resolve: ({ url }) => new URL(url).host,
    }),
    format: t.field({
      type: WebhookFormat,
      description: 'The form of its messages.',
      resolve: ({ settings }) => settings.format,
    }),
    filter: t.field({
      type: 'JSON',
      nullable: true,
      description: 'Which entities it is about; null for all.',
      resolve: ({ settings }) => settings.filter,
    }),
    upstream: t.boolean({
      description: 'Whether it is also about all that is upstream of those.',
      resolve: ({ settings }) => settings.upstream,
    }),
    events: t.field({
      type: [WebhookEvent],
      description: 'What it hears of.',
      resolve: ({ settings }) => settings.events,
    }),
    lastDeliveredAt: t.expose('lastDeliveredAt', {
      type: 'DateTime',
      nullable: true,
      description: 'When its endpoint last took a message.',
    }),
    lastError: t.exposeString('lastError', {
      nullable: true,
      description: 'Why the last attempt failed; null if it did not.',
    }),
    waiting: t.exposeInt('waiting', { description: 'How many messages have yet to be delivered.' }),
    nextAttemptAt: t.field({
      type: 'DateTime',
      nullable: true,
      description:
        'When the first of those is sent next. Null if none is waiting, or if the endpoint is gone.',
      resolve: ({ waiting, nextAttemptAt }) => (waiting > 0 ? nextAttemptAt : null),
    }),
  }),
});

const NewWebhookRef = builder.objectRef<Webhook>('NewWebhook').implement({
  description: 'A webhook that has just been created.',
  fields: (t) => ({
    webhook: t.field({ type: WebhookRef, description: 'The webhook.', resolve: (webhook) => webhook }),
    secret: t.exposeString('secret', {
      description: 'What its messages are signed with. Shown only this once.',
    }),
  }),
});

builder.queryField('webhooks', (t) =>
  t.field({
    type: [WebhookRef],
    description: 'All the webhooks, the oldest first. Only for admins.',
    resolve(_, __, { catalog, actor, budget }) {
      budget.spend(COST.listQuery);
      return listWebhooks(catalog, actor);
    },
  }),
);

builder.mutationFields((t) => ({
  createWebhook: t.field({
    type: NewWebhookRef,
    description: 'Creates a webhook, which hears of what happens from now on. Only for admins.',
    args: {
      input: t.arg({ type: WebhookInput, required: true, description: 'Where it posts, and about what.' }),
    },
    resolve: (_, { input: { url, format, filter, upstream, events } }, { catalog, actor }) =>
      createWebhook(catalog, actor, url, {
        format: format ?? 'STANDARD',
        filter: filter ? listFilterOf(filter) : undefined,
        upstream: upstream ?? false,
        events: [...new Set(events ?? (['BREAKING_CHANGE', 'HEALTH'] as const))],
      }),
  }),
  deleteWebhook: t.boolean({
    description: 'Deletes a webhook and its waiting messages. False if there was none. Only for admins.',
    args: { id: t.arg.id({ required: true, description: "The webhook's id." }) },
    resolve: (_, { id }, { catalog, actor }) => deleteWebhook(catalog, actor, id),
  }),
  testWebhook: t.field({
    type: WebhookRef,
    description:
      'Sends a test message now. `lastError` is null afterwards if it got through. Only for admins.',
    args: { id: t.arg.id({ required: true, description: "The webhook's id." }) },
    resolve: (_, { id }, { catalog, actor }) => testWebhook(catalog, actor, id),
  }),
}));
