import { builder } from '../../server/graphql/builder.js';
import { FeedRef, IngestResultRef } from '../../sources/graphql.js';
import { schedulerOf } from './scheduler.js';

builder.objectFields(FeedRef, (t) => ({
  nextRunAt: t.field({
    type: 'DateTime',
    nullable: true,
    description:
      'For a source that the server reads by itself, when it is due. The time is in the past until that run has ended.',
    resolve: (feed, _, { catalog }) => schedulerOf(catalog).nextRunAt(feed),
  }),
  lastSucceededAt: t.expose('lastSucceededAt', {
    type: 'DateTime',
    nullable: true,
    description: 'When the server last read this source by itself, whole and with no error.',
  }),
}));

builder.mutationField('runFeed', (t) =>
  t.field({
    type: IngestResultRef,
    description: 'Reads one of the sources of `serve --sources` now, and waits for the result. For admins.',
    args: { name: t.arg.string({ required: true, description: "The source's name, which is its feed's." }) },
    resolve: (_, { name }, { catalog, actor }) => schedulerOf(catalog).runNow(actor, name),
  }),
);
