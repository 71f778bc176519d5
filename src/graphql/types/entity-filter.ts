import type { ListFilter } from '../../catalog/lists.js';
import { badInput } from '../../model/errors.js';
import { isObject, storableJson } from '../../model/json.js';
import { builder, withoutNulls } from '../builder.js';
import { EntityStatus } from './entity.js';

export const EntityFilter = builder.inputType('EntityFilter', {
  description: 'Values match whole. Within a list any one may match, and every field given must.',
  fields: (t) => ({
    urns: t.stringList({ description: 'It has one of these URNs.' }),
    types: t.stringList({ description: 'It is of one of these types.' }),
    sources: t.stringList({ description: 'It lives in one of these systems.' }),
    owners: t.stringList({ description: 'One of these owns it: a URN, an e-mail address or a team name.' }),
    tags: t.stringList({ description: "It has one of these tags itself; its columns' tags do not count." }),
    location: t.stringList({ description: 'It is in this folder, or below it.' }),
    directlyIn: t.stringList({ description: 'It is in this very folder, and not below it.' }),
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

export function listFilterOf(input: typeof EntityFilter.$inferInput | null | undefined): ListFilter {
  const filter = withoutNulls(input);
  const properties = filter.properties === undefined ? undefined : storableJson(filter.properties);
  if (properties !== undefined && !isObject(properties))
    throw badInput('filter.properties must be an object');
  return { ...filter, properties };
}
