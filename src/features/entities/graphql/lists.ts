import { type ListFilter, listEntities, parseFilter } from '../../../core/read/lists.js';
import { DEFAULT_ORDER, keyPartsOf } from '../../../core/store/entity-orders.js';
import { badInput } from '../../../plumbing/errors.js';
import { isObject, storableJson } from '../../../plumbing/json.js';
import { COST } from '../../../server/graphql/budget.js';
import { builder, withoutNulls } from '../../../server/graphql/builder.js';
import { Paging } from '../../../server/graphql/connection.js';
import { EntityConnection } from '../../../server/graphql/refs.js';
import { CountRef, HealthStatus } from '../../../server/graphql/value-types.js';
import { stepsToFilter } from '../filter-work.js';
import type { Coverage } from '../store/counts.js';
import { countCoverage, countFolders } from '../store/counts.js';
import { PropertyConditionInput, parseConditions } from './conditions.js';
import { EntityStatus } from './entity.js';

export const EntityFilter = builder.inputType('EntityFilter', {
  description:
    'Values match whole. Within a list any one may match, and every field given must. A linked entity has the type, source and location of each of its URNs.',
  fields: (t) => ({
    urns: t.stringList({ description: 'It has one of these URNs.' }),
    types: t.stringList({ description: 'It is of one of these types.' }),
    exceptTypes: t.stringList({ description: 'It is of none of these types.' }),
    sources: t.stringList({ description: 'It lives in one of these systems.' }),
    sourced: t.boolean({ description: 'Whether the system that it lives in is known.' }),
    feeds: t.stringList({ description: 'One of these feeds reports it.' }),
    owners: t.stringList({ description: 'One of these owns it: a URN, an e-mail address or a team name.' }),
    tags: t.stringList({
      description: "It has one of these tags itself, in any case; its columns' tags do not count.",
    }),
    tagsAnywhere: t.stringList({
      description: 'It or one of its columns has one of these tags, in any case.',
    }),
    terms: t.stringList({
      description:
        "It has one of these terms itself, each given by URN or by name; its columns' do not count.",
    }),
    domains: t.stringList({
      description: 'It belongs to one of these domains or to one below them, each given by URN or by name.',
    }),
    parents: t.stringList({ description: 'It is just below one of these terms or domains.' }),
    hasParent: t.boolean({ description: 'Whether it is below another term or domain.' }),
    certified: t.boolean({ description: 'Whether it has a certification, even one that needs review.' }),
    location: t.stringList({ description: 'It is in this folder, or below it.' }),
    directlyIn: t.stringList({ description: 'It is in this very folder, and not below it.' }),
    statuses: t.field({
      type: [EntityStatus],
      description:
        'It has one of these statuses; ACTIVE when left out, though a search for words then finds placeholder owners too.',
    }),
    health: t.field({ type: [HealthStatus], description: 'Its `Health.own` is one of these.' }),
    documented: t.boolean({ description: 'Whether it has a description.' }),
    owned: t.boolean({ description: 'Whether it has an owner.' }),
    properties: t.field({
      type: 'JSON',
      description: 'Its properties contain this object, as in `{labels: {tier: "1"}}`.',
    }),
    where: t.field({
      type: [PropertyConditionInput],
      description: 'Its properties meet all of these conditions.',
    }),
  }),
});

/** `place` names the filter in errors. */
export function listFilterOf(
  input: typeof EntityFilter.$inferInput | null | undefined,
  place = 'filter',
): ListFilter {
  const filter = withoutNulls(input);
  const properties = filter.properties === undefined ? undefined : storableJson(filter.properties);
  if (properties !== undefined && !isObject(properties))
    throw badInput(`${place}.properties must be an object`);
  return { ...filter, properties, where: filter.where && parseConditions(filter.where, `${place}.where`) };
}

const EntityOrderField = builder.enumType('EntityOrderField', {
  description: 'What entities can be sorted by.',
  values: {
    URN: { description: 'Its `urn`, by code points.' },
    NAME: { description: 'Its `name`, without regard to case or accents.' },
    CREATED_AT: { description: 'Its `createdAt`.' },
    UPDATED_AT: { description: 'Its `updatedAt`.' },
  },
});

const EntityOrder = builder.inputType('EntityOrder', {
  description: 'An order of entities. Their URNs settle a tie.',
  fields: (t) => ({
    field: t.field({ type: EntityOrderField, required: true, description: 'What to sort by.' }),
    descending: t.boolean({ description: 'Whether to reverse the whole list.', defaultValue: false }),
  }),
});

export const BY_URN = new Paging(50, ['string']);
const ENTITY_PAGES = new Paging(50, ['string'], false);

builder.queryFields((t) => ({
  entities: t.field({
    type: EntityConnection,
    description: 'The entities that match. With neither `first` nor `last`, the first 50.',
    args: {
      filter: t.arg({ type: EntityFilter, description: 'Which entities to give.' }),
      orderBy: t.arg({
        type: EntityOrder,
        description: 'By URN when left out. A cursor works only in the order that it came from.',
      }),
      ...ENTITY_PAGES.args(t.arg),
    },
    resolve(_, args, { catalog, budget }) {
      budget.spend(COST.listQuery);
      const filter = listFilterOf(args.filter);
      budget.meter(stepsToFilter(catalog.graph, filter));
      const order = { ...DEFAULT_ORDER, ...withoutNulls(args.orderBy) };
      return listEntities(catalog, filter, ENTITY_PAGES.request(args, keyPartsOf(order)), order);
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
      return countFolders(catalog.db, location ?? []);
    },
  }),
}));

const CoverageGroup = builder.enumType('CoverageGroup', {
  description: 'What to count coverage by.',
  values: {
    OWNER: { description: 'An entity counts once for each of its owners.' },
    SOURCE: { description: 'An entity counts once for each of its `sources`.' },
    FEED: { description: 'An entity counts once for each feed that reports it, under however many URNs.' },
    DOMAIN: { description: 'An entity counts for its own `domain`, and not for those above that.' },
    ALL: { description: 'One group with no key, in which each entity counts once.' },
  },
});

const CoverageRef = builder.objectRef<Coverage>('Coverage').implement({
  description: 'How much of a group of entities is documented.',
  fields: (t) => ({
    key: t.exposeString('key', {
      description:
        "The owner's or the domain's URN, the source or the feed; null for the entities that have none.",
      nullable: true,
    }),
    entities: t.exposeInt('entities', { description: 'How many entities there are.' }),
    documented: t.exposeInt('documented', { description: 'How many of them have a description.' }),
    columns: t.exposeInt('columns', {
      description: 'How many columns they have, less the documented ones that their schemas lack.',
    }),
    documentedColumns: t.exposeInt('documentedColumns', {
      description: 'How many of those have a description.',
    }),
  }),
});

builder.queryField('coverage', (t) =>
  t.field({
    type: [CoverageRef],
    description: 'How much is documented, for each owner, source, feed or domain, the largest first.',
    args: {
      by: t.arg({ type: CoverageGroup, required: true, description: 'What to group by.' }),
      filter: t.arg({ type: EntityFilter, description: 'Which entities to count.' }),
    },
    async resolve(_, args, { catalog, budget }) {
      budget.spend(COST.search);
      const filter = listFilterOf(args.filter);
      budget.meter(stepsToFilter(catalog.graph, filter));
      return countCoverage(catalog.db, args.by, await parseFilter(catalog, filter));
    },
  }),
);
