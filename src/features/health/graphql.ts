import DataLoader from 'dataloader';
import type { Verdicts } from '../../core/health/verdicts.js';
import type { CheckResult } from '../../core/model/health/checks.js';
import { lastRunOf } from '../../core/model/last-run.js';
import { columnsOf } from '../../core/read/columns.js';
import { pageOf } from '../../plumbing/page.js';
import { builder } from '../../server/graphql/builder.js';
import { connectionOf, Paging } from '../../server/graphql/connection.js';
import { type Context, perRequest } from '../../server/graphql/context.js';
import {
  ColumnRef,
  EntityConnection,
  type EntityHandle,
  EntityRef,
  merged,
} from '../../server/graphql/refs.js';
import { CACHE_ID, HealthStatus } from '../../server/graphql/value-types.js';
import { checksOf, type EntityCheck, type EntityRun, failedRunIn, runsOf } from './read.js';

const BY_URN = new Paging(20, ['string']);
const NEWEST_FIRST = new Paging(20, ['number', 'string']);

const loadersOf = perRequest(({ catalog, budget }) => ({
  checks: new DataLoader((urns: readonly string[]) => checksOf(catalog, urns, budget.meter)),
  runs: new DataLoader((urns: readonly string[]) => runsOf(catalog, urns, budget.meter)),
}));

const caughtUp = perRequest(({ catalog }) => catalog.health.catchUp());

/** Gives nothing for a query with `asOf`: only recent results are kept, so health at a past time is not known. */
function verdictsOf({ catalog }: Context): Verdicts | undefined {
  return catalog.present ? undefined : catalog.health.verdicts;
}

const HealthRef = builder.objectRef<EntityHandle>('Health').implement({
  description: 'Whether an entity can be trusted now.',
  fields: (t) => ({
    own: t.field({
      type: HealthStatus,
      description:
        'The worst of its checks and its last run, which may be that of a job that writes it. A run that is still going leaves the one before it standing.',
      resolve: ({ urn }, _, context) => verdictsOf(context)?.own(urn) ?? 'UNKNOWN',
    }),
    upstream: t.field({
      type: HealthStatus,
      description: 'The worst `own` among all that is upstream; UNKNOWN only if none of them has a result.',
      resolve: ({ urn }, _, context) => verdictsOf(context)?.upstream(urn, context.budget.meter) ?? 'UNKNOWN',
    }),
    causes: t.field({
      type: EntityConnection,
      description:
        'The entities, this one too, that are FAILING with nothing FAILING upstream of them, by URN. In a cycle, all that fail are causes unless something upstream of the cycle fails.',
      args: BY_URN.args(t.arg),
      resolve({ urn }, args, context) {
        const causes = verdictsOf(context)?.causes(urn, context.budget.meter) ?? [];
        return pageOf(causes, (cause) => [cause], BY_URN.request(args));
      },
    }),
  }),
});

const CheckKind = builder.enumType('CheckKind', {
  description: 'What a check looks at.',
  values: {
    TEST: { description: 'The data itself.' },
    FRESHNESS: {
      description: 'The age of the newest data. It is judged when read, so it goes stale by itself.',
    },
  },
});

const CheckStatus = builder.enumType('CheckStatus', {
  description: 'How a check stands.',
  values: {
    PASSED: { description: 'It found nothing wrong.' },
    WARNED: { description: 'It found something that is only worth a warning.' },
    FAILED: { description: 'It found something wrong.' },
    ERRORED: { description: 'It could not run. For health this counts as FAILED.' },
    UNKNOWN: { description: 'It has no result yet.' },
  },
});

const CheckResultRef = builder.objectRef<CheckResult>('CheckResult').implement({
  description: 'What one run of a check found, or that the data has grown too old since.',
  fields: (t) => ({
    status: t.expose('status', { type: CheckStatus, description: 'How it stood then.' }),
    at: t.field({ type: 'DateTime', description: 'When it ran.', resolve: ({ at }) => new Date(at) }),
    message: t.exposeString('message', { description: 'What its tool said.', nullable: true }),
  }),
});

const CheckRef = builder.objectRef<EntityCheck>('Check').implement({
  description: 'A test of a table, or a limit on its age. One that several tools report is given once.',
  fields: (t) => ({
    id: t.exposeID('id', { description: CACHE_ID }),
    name: t.exposeString('name', { description: 'Its name in the tool that runs it.' }),
    description: t.exposeString('description', { description: 'What it checks.', nullable: true }),
    kind: t.field({
      type: CheckKind,
      description: 'What it looks at.',
      resolve: ({ freshness }) => (freshness ? 'FRESHNESS' : 'TEST'),
    }),
    column: t.field({
      type: ColumnRef,
      nullable: true,
      description: 'The column that it is on, if it is on one.',
      async resolve({ urn, column }, _, { loaders }) {
        if (column === undefined) return undefined;
        const columns = columnsOf(await loaders.knownEntity(urn));
        // dbt lets a test name a quoted column, or any expression.
        const name = column.replace(/^(["`])(.+)\1$/, '$2');
        return columns.find(name) ?? (/^[\p{L}\d_.]+$/u.test(name) ? columns.named(name) : undefined);
      },
    }),
    status: t.expose('status', { type: CheckStatus, description: 'How it stands now.' }),
    at: t.field({
      type: 'DateTime',
      nullable: true,
      description: "When it last ran. For a file's `freshness`, when the table was last written.",
      resolve: ({ at }) => (at ? new Date(at) : undefined),
    }),
    message: t.exposeString('message', { description: 'What it found last.', nullable: true }),
    results: t.expose('results', {
      type: [CheckResultRef],
      description: 'Its last 30 results, the newest first.',
    }),
  }),
});

const RunStatus = builder.enumType('RunStatus', {
  description: 'How a run stands.',
  values: {
    RUNNING: { description: 'It has started, and no end has been reported.' },
    SUCCEEDED: { description: 'It ended well.' },
    FAILED: { description: 'It failed, or was aborted.' },
  },
});

const RunRef = builder.objectRef<EntityRun>('Run').implement({
  description: 'One run of a job, a pipeline, or a dbt model, seed or snapshot.',
  fields: (t) => ({
    status: t.expose('status', { type: RunStatus, description: 'How it stands.' }),
    at: t.field({
      type: 'DateTime',
      description: 'When it ended or, while it runs, when it was last heard of.',
      resolve: ({ at }) => new Date(at),
    }),
    job: t.field({
      type: EntityRef,
      nullable: true,
      description: "The job that ran, if this is not the entity's own run.",
      resolve: ({ jobUrn }) => (jobUrn ? { urn: jobUrn } : undefined),
    }),
  }),
});

const RunConnection = connectionOf(RunRef, 'runs', (run: EntityRun) => run);

builder.objectFields(EntityRef, (t) => ({
  health: t.field({
    type: HealthRef,
    description: 'Whether it can be trusted now. All is UNKNOWN with `asOf`.',
    resolve: ({ urn }, _, context) => caughtUp(context).then(() => ({ urn })),
  }),
  checks: t.field({
    type: [CheckRef],
    description: 'Its tests and its limits on age, the worst first. Empty with `asOf`.',
    resolve: ({ urn }, _, context) => loadersOf(context).checks.load(urn),
  }),
  runs: t.field({
    type: RunConnection,
    description:
      'Its last 100 runs, with those of the jobs that write it, the newest first. Empty with `asOf`.',
    args: NEWEST_FIRST.args(t.arg),
    async resolve({ urn }, args, context) {
      const runs = await loadersOf(context).runs.load(urn);
      return pageOf(runs, ({ at, status }) => [-Date.parse(at), status], NEWEST_FIRST.request(args));
    },
  }),
  failedRun: t.field({
    type: RunRef,
    nullable: true,
    description: 'The one of its `runs` that makes it FAILING; null if none does.',
    resolve: async ({ urn }, _, context) => failedRunIn(await loadersOf(context).runs.load(urn)),
  }),
  lastRun: t.field({
    type: RunRef,
    nullable: true,
    description:
      'Its own latest run, as dbt or OpenLineage reports it. `runs` has those of its jobs too. Null with `asOf`.',
    resolve: merged(({ claims }) => lastRunOf(claims)),
  }),
}));
