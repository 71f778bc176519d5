import { browse, listEntities } from '../../catalog/lists.js';
import { COST } from '../budget.js';
import { builder } from '../builder.js';
import { Paging } from '../connection.js';
import { EntityConnection } from '../refs.js';
import { CountRef } from './count.js';
import { EntityFilter, listFilterOf } from './entity-filter.js';

export const BY_URN = new Paging(50, ['string']);

builder.queryFields((t) => ({
  entities: t.field({
    type: EntityConnection,
    description: 'The entities that match, in the order of their URNs.',
    args: {
      filter: t.arg({ type: EntityFilter, description: 'Which entities to give.' }),
      ...BY_URN.args(t.arg),
    },
    resolve(_, args, { catalog, budget }) {
      budget.spend(COST.listQuery);
      return listEntities(catalog, listFilterOf(args.filter), BY_URN.request(args));
    },
  }),
  browse: t.field({
    type: [CountRef],
    description: 'The folders just below a location, by name, each with the active entities in and below it.',
    args: {
      location: t.arg.stringList({
        description: 'The folder to look in; the top when empty.',
        defaultValue: [],
      }),
    },
    resolve(_, { location }, { catalog, budget }) {
      budget.spend(COST.listQuery);
      return browse(catalog, location ?? []);
    },
  }),
}));
