import DataLoader from 'dataloader';
import { tagKey } from '../../core/model/merge-fields.js';
import { COST } from '../../server/graphql/budget.js';
import { builder } from '../../server/graphql/builder.js';
import { Paging } from '../../server/graphql/connection.js';
import { perRequest } from '../../server/graphql/context.js';
import { ColumnConnection, ColumnRef, EntityConnection, EntityRef } from '../../server/graphql/refs.js';
import { SourcedTextRef } from '../../server/graphql/value-types.js';
import {
  BY_COUNT_AND_URN,
  BY_URN,
  ColumnFlowKind,
  pageOfOwners,
  pageOfUrns,
} from '../column-lineage/graphql.js';
import { OwnerCountConnection } from '../lineage/graphql.js';
import { columnAt, type Inheritance, inheritedBy, type Place, type UnknownTag, unknownIn } from './flow.js';
import { flowFinder } from './flows.js';
import { type Overview, overviewOf, pageOfColumns, wholeFlowOf } from './list.js';
import { removalOf } from './marks.js';

export const BY_PLACE = new Paging(50, ['string', 'number', 'string']);

/** All the entities of one level of a query share one walk. */
const flowsOf = perRequest(({ catalog, budget }) => {
  budget.spend(COST.listQuery);
  const flowsInto = flowFinder(catalog, budget.meter);
  return new DataLoader(async (urns: readonly string[]) => {
    const flows = await flowsInto(urns);
    return urns.map(() => flows);
  });
});

const InheritedTagRef = builder.objectRef<Inheritance>('InheritedTag').implement({
  description: 'A tag that flows to a column from one upstream.',
  fields: (t) => ({
    tag: t.exposeString('tag', { description: 'The tag, as `from` spells it.' }),
    from: t.field({
      type: ColumnRef,
      description: 'The nearest column upstream that has the tag itself.',
      resolve: async ({ from }, _, { loaders }) => columnAt(await loaders.knownEntity(from.urn), from),
    }),
    kind: t.expose('kind', {
      type: ColumnFlowKind,
      description: 'COPY if every step is one, and otherwise COMPUTED.',
    }),
  }),
});

builder.objectFields(ColumnRef, (t) => ({
  inheritedTags: t.field({
    type: [InheritedTagRef],
    description:
      'Tags that flow here from upstream columns, once for each source. `tags` keeps its meaning, and does not have them.',
    resolve: async (column, _, context) =>
      inheritedBy(column, await flowsOf(context).load(column.entity.urn), context.budget.meter),
  }),
  stoppedTags: t.field({
    type: [SourcedTextRef],
    description:
      'The flowing tags that an edit has removed, with its author. It neither inherits them nor passes them on.',
    resolve: (column, _, { catalog }) => catalog.flowingTags.flatMap((tag) => removalOf(column, tag) ?? []),
  }),
}));

const UnknownTagRef = builder.objectRef<UnknownTag>('UnknownTag').implement({
  description: 'A flowing tag that may reach columns of an entity which cannot be named.',
  fields: (t) => ({
    tag: t.exposeString('tag', { description: 'The tag, in lower case.' }),
    reason: t.exposeString('reason', { description: 'Why that is not known.' }),
  }),
});

builder.objectField(EntityRef, 'unknownTags', (t) =>
  t.field({
    type: [UnknownTagRef],
    description: "The flowing tags that it may hold besides those in its columns' `inheritedTags`.",
    resolve: async ({ urn }, _, context) =>
      unknownIn(context.catalog.graph.mainUrn(urn), await flowsOf(context).load(urn)),
  }),
);

builder.objectField(ColumnConnection, 'unknown', (t) =>
  t.field({
    type: EntityConnection,
    description:
      'With `inherited`, the entities that the tags may reach but where column lineage is unknown, by URN. Only `filter.entity` narrows them.',
    args: BY_URN.args(t.arg),
    resolve: ({ unknown = [] }, args, context) => pageOfUrns(unknown, args, context),
  }),
);

/** The flow is worked out only for a field that needs it, so a client can cheaply ask whether a tag flows. */
const TagFlowRef = builder.objectRef<{ tag: string; overview(): Promise<Overview> }>('TagFlow');
TagFlowRef.implement({
  description: 'Where a tag goes, among the active entities and the placeholders.',
  fields(t) {
    const columns = (description: string, pick: (overview: Overview) => readonly Place[]) =>
      t.field({
        type: ColumnConnection,
        description,
        args: BY_PLACE.args(t.arg),
        async resolve({ overview }, args, { loaders, budget }) {
          const all = await overview();
          const page = await pageOfColumns(loaders.entity, pick(all), BY_PLACE.request(args), budget.meter);
          return { ...page, unknown: [...all.gaps.keys()] };
        },
      });
    return {
      tag: t.exposeString('tag', { description: 'The tag, in lower case.' }),
      sources: columns('The columns that have it themselves.', ({ sources }) => sources),
      heirs: columns('The columns that only inherit it.', ({ heirs }) => heirs),
      stops: columns('The columns that it would reach if an edit had not removed it.', ({ stops }) => stops),
      unknown: t.field({
        type: EntityConnection,
        description: 'The entities that it may reach but where column lineage is unknown, by URN.',
        args: BY_URN.args(t.arg),
        resolve: async ({ overview }, args, context) =>
          pageOfUrns([...(await overview()).gaps.keys()], args, context),
      }),
      owners: t.field({
        type: OwnerCountConnection,
        description:
          'The owners of the entities of `sources`, `heirs` and `unknown`, those who own most first.',
        args: BY_COUNT_AND_URN.args(t.arg),
        async resolve({ overview }, args, context) {
          const { sources, heirs, gaps } = await overview();
          const holding = [...sources, ...heirs].map(({ urn }) => urn);
          context.budget.meter(holding.length);
          return pageOfOwners([...holding, ...gaps.keys()], args, context);
        },
      }),
    };
  },
});

builder.queryField('tagFlow', (t) =>
  t.field({
    type: TagFlowRef,
    nullable: true,
    description: 'Where a tag goes. Null unless it flows: `pii` does, and those that `--flowing-tag` names.',
    args: { tag: t.arg.string({ required: true, description: 'The tag, in any case.' }) },
    resolve(_, args, { catalog, budget }) {
      const tag = tagKey(args.tag.trim());
      if (!catalog.flowingTags.includes(tag)) return null;
      budget.spend(COST.search);
      let overview: Promise<Overview> | undefined;
      return {
        tag,
        overview: () => (overview ??= wholeFlowOf(catalog, tag).then((flow) => overviewOf(catalog, flow))),
      };
    },
  }),
);
