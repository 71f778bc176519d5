import { STEPS_TO_SORT } from '../../core/graph/edge-lists.js';
import { queriesOf } from '../../core/model/merge.js';
import type { ColumnLink } from '../../core/read/columns.js';
import { encodeKey, type Key, type Page, pageOf } from '../../plumbing/page.js';
import { builder } from '../../server/graphql/builder.js';
import { connectionOf, Paging } from '../../server/graphql/connection.js';
import { type Context, perRequest } from '../../server/graphql/context.js';
import { ColumnRef, columnNodeId, EntityConnection, EntityRef, merged } from '../../server/graphql/refs.js';
import { CACHE_ID } from '../../server/graphql/value-types.js';
import { Flow, OwnerCountConnection } from '../lineage/graphql.js';
import { type OwnerCount, ownerCountKey } from '../lineage/lineage.js';
import { Derivations } from './derivations.js';
import { countOwners } from './owners.js';
import { LineageView } from './view.js';
import { type ColumnStep, type ColumnWalk, columnKey, walkColumns } from './walk.js';

export const derivationsOf = perRequest(
  ({ catalog, budget, loaders }) => new Derivations(new LineageView(catalog, budget.meter, loaders.entity)),
);

const BY_DISTANCE_AND_COLUMN = new Paging(100, ['number', 'string', 'string', 'number']);
export const BY_COUNT_AND_URN = new Paging(100, ['number', 'string']);
export const BY_URN = new Paging(100, ['string']);

/** For a field with the arguments of `BY_URN`. */
export function pageOfUrns(urns: readonly string[], args: object, { budget }: Context): Page<string> {
  budget.meter(urns.length * STEPS_TO_SORT);
  return pageOf(urns, (urn) => [urn], BY_URN.request(args));
}

/** The owners of these entities, for a field with the arguments of `BY_COUNT_AND_URN`. */
export function pageOfOwners(
  urns: readonly string[],
  args: object,
  { catalog, budget }: Context,
): Page<OwnerCount> {
  const distinct = new Set(urns);
  budget.meter(distinct.size);
  return pageOf(countOwners(catalog.graph, distinct), ownerCountKey, BY_COUNT_AND_URN.request(args));
}

export const ColumnFlowKind = builder.enumType('ColumnFlowKind', {
  description: 'How one column bears on another.',
  values: {
    COPY: { description: 'Its values are passed on unchanged, under the same name or another.' },
    COMPUTED: { description: 'Its values go into an expression, such as a cast, a `CASE` or a sum.' },
    INDIRECT: {
      description: 'It decides which rows there are, in a join, a filter, a grouping or an order.',
    },
  },
});

const LinkRef = builder.objectRef<ColumnLink>('ColumnLink').implement({
  description: 'A link by which a walk came to a column.',
  fields: (t) => ({
    column: t.expose('column', { type: ColumnRef, description: 'The column that the walk came from.' }),
    kind: t.expose('kind', {
      type: ColumnFlowKind,
      description: 'How the upstream one of the two bears on the other.',
    }),
  }),
});

const StepRef = builder.objectRef<ColumnStep>('ColumnStep');
StepRef.implement({
  description: 'One column that a walk reached.',
  fields: (t) => ({
    column: t.expose('column', { type: ColumnRef, description: 'What was reached.' }),
    distance: t.exposeInt('distance', { description: 'How many links away it is, by the shortest way.' }),
    via: t.expose('via', {
      type: [LinkRef],
      description: 'A link for each column of this walk that leads to it, the start included.',
    }),
  }),
});

const StepConnection = connectionOf(StepRef, 'steps', (step: ColumnStep) => step);

const ColumnLineageRef = builder.objectRef<ColumnWalk & { readonly key: Key }>('ColumnLineage').implement({
  description: 'All that a walk reaches from one column, which is itself left out.',
  fields: (t) => ({
    id: t.id({ description: CACHE_ID, resolve: ({ key }) => encodeKey(['ColumnLineage', ...key]) }),
    totalCount: t.int({
      description: 'How many columns were reached.',
      resolve: ({ steps }) => steps.length,
    }),
    truncated: t.exposeBoolean('truncated', { description: 'There is more beyond the `depth` asked for.' }),
    steps: t.field({
      type: StepConnection,
      description: 'Each column reached, once, by distance, then URN, then name.',
      args: BY_DISTANCE_AND_COLUMN.args(t.arg),
      resolve({ steps }, args, { budget }) {
        budget.meter(steps.length * STEPS_TO_SORT);
        return pageOf(
          steps,
          (step) => [step.distance, ...columnKey(step.column)],
          BY_DISTANCE_AND_COLUMN.request(args),
        );
      },
    }),
    entities: t.field({
      type: EntityConnection,
      description:
        'Every entity that the walk reaches, by URN: those in `steps`, the jobs between them, and those that only name a column. It agrees with `metagraph impact --column`.',
      args: BY_URN.args(t.arg),
      resolve: ({ entities }, args, context) => pageOfUrns(urnsOf(entities), args, context),
    }),
    unknown: t.field({
      type: EntityConnection,
      description:
        'The entities that table lineage reaches where column lineage is missing or in doubt, and all beyond them, by URN. They may be linked too.',
      args: BY_URN.args(t.arg),
      resolve: ({ unknown }, args, context) => pageOfUrns(urnsOf(unknown), args, context),
    }),
    owners: t.field({
      type: OwnerCountConnection,
      description:
        'Whom to tell: the owners of the entities in `entities` and `unknown`, those who own most first.',
      args: BY_COUNT_AND_URN.args(t.arg),
      resolve: ({ entities, unknown }, args, context) =>
        pageOfOwners(urnsOf([...entities, ...unknown]), args, context),
    }),
  }),
});

function urnsOf(reached: readonly { readonly urn: string }[]): string[] {
  return reached.map(({ urn }) => urn);
}

builder.objectField(ColumnRef, 'lineage', (t) =>
  t.field({
    type: ColumnLineageRef,
    nullable: true,
    description: 'The columns that it comes from, or those that it goes into.',
    args: {
      direction: t.arg({ type: Flow, required: true, description: 'Which way to walk.' }),
      depth: t.arg.int({ description: 'How many links to go at most; to the end when left out.' }),
      kinds: t.arg({
        type: [ColumnFlowKind],
        description: 'The kinds of link to follow; all when left out.',
      }),
    },
    async resolve(column, { direction, depth, kinds }, context) {
      const walk = await walkColumns(derivationsOf(context), {
        urn: column.entity.urn,
        column: column.name,
        flow: direction,
        depth: depth ?? undefined,
        kinds: kinds ?? undefined,
      });
      const followed = kinds ? [...new Set(kinds)].sort() : ['ALL'];
      return { ...walk, key: [columnNodeId(column), direction, depth ?? 'ALL', ...followed] };
    },
  }),
);

builder.objectField(EntityRef, 'sql', (t) =>
  t.string({
    nullable: true,
    description: "The query that builds it: a `pipeline.sql`, a dbt model's code or a view's definition.",
    resolve: merged(({ claims }) => queriesOf(claims)[0]?.text),
  }),
);
