import { listFeeds } from '../../catalog/feeds.js';
import type { Feed } from '../../store/feeds.js';
import { COST } from '../budget.js';
import { builder } from '../builder.js';

const FeedRef = builder.objectRef<Feed>('Feed').implement({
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
    description: 'The feeds that have reported, by name.',
    resolve(_, __, { catalog, budget }) {
      budget.spend(COST.listQuery);
      return listFeeds(catalog);
    },
  }),
);
