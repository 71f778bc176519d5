import { browse, listEntities } from '../../catalog/lists.js';
import { badInput } from '../../model/errors.js';
import { isObject, storableJson } from '../../model/json.js';
import { COST } from '../budget.js';
import { builder, withoutNulls } from '../builder.js';
import { Paging } from '../connection.js';
import { EntityConnection } from '../refs.js';
import { CountRef } from './count.js';
import { EntityStatus } from './entity.js';

export const BY_URN = new Paging(50, ['string']);

const EntityFilter = builder.inputType('EntityFilter', {
  description: 'Values match whole. Within a list any one may match, and every field given must.',
  fields: (t) => ({
    urns: t.stringList({ description: 'It has one of these URNs.' }),
    types: t.stringList({ description: 'It is of one of these types.' }),
    sources: t.stringList({ description: 'It lives in one of these systems.' }),
    owners: t.stringList({ description: 'One of these owns it: a URN, an e-mail address or a team name.' }),
    tags: t.stringList({ description: "It has one of these tags itself; its columns' tags do not count." }),
    location: t.stringList({ description: 'It is in this folder, or below it.' }),
    statuses: t.field({
      type: [EntityStatus],
      description: 'It has one of these statuses; ACTIVE when left out.',
    }),
    documented: t.boolean({ description: 'Whether it has a description.' }),
    owned: t.boolean({ description: 'Whether it has an owner.' }),
    properties: t.field({
      type: 'JSON',
      description: 'Its properties contain this object, as in `{labels: {tier: "1"}}`.',
    }),
  }),
});

builder.queryFields((t) => ({
  entities: t.field({
    type: EntityConnection,
    description: 'The entities that match, in the order of their URNs.',
    args: {
      filter: t.arg({ type: EntityFilter, description: 'Which entities to give.' }),
      ...BY_URN.args(t.arg),
    },
    resolve(_, args, { catalog, budget }) {
      const filter = withoutNulls(args.filter);
      const properties = filter.properties === undefined ? undefined : storableJson(filter.properties);
      if (properties !== undefined && !isObject(properties))
        throw badInput('filter.properties must be an object');
      budget.spend(COST.listQuery);
      return listEntities(catalog, { ...filter, properties }, BY_URN.request(args));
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
