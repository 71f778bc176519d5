// An entity's checks and runs with their recent results. These are read from the database, not from memory.

import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import { runnersOf } from '../../core/health/verdicts.js';
import {
  type CheckDefinition,
  type CheckResult,
  type CheckStatus,
  mergeChecks,
} from '../../core/model/health/checks.js';
import { HEALTH_OF_CHECK, HEALTH_STATUSES, judgeCheck } from '../../core/model/health/judge.js';
import { type ReportedRun, recentRuns, standingOf } from '../../core/model/health/runs.js';
import { checksOfUrns } from '../../core/store/checks.js';
import { runsOfUrns } from '../../core/store/runs.js';
import { groupBy, uniqueBy } from '../../plumbing/collections.js';
import { LIMITS, STEPS_IN_UNIT } from '../../plumbing/limits.js';
import { compareKeys, encodeKey, type Key } from '../../plumbing/page.js';
import { durationText } from '../../plumbing/time.js';

export interface EntityCheck extends CheckDefinition {
  readonly id: string;
  /** The main URN of the entity that it is on. */
  readonly urn: string;
  /** The feed whose definition counts. It is empty for a file's. */
  readonly feed: string;
  readonly status: CheckStatus;
  readonly at?: string;
  readonly message?: string;
  readonly results: readonly CheckResult[];
}

export interface EntityRun extends ReportedRun {
  /** The job that ran, if that is not the entity itself. */
  readonly jobUrn?: string;
  readonly feed?: string;
}

/** The checks of each of these entities, the worst first. A catalog that shows a past time has none. */
export async function checksOf(
  catalog: Catalog,
  urns: readonly string[],
  meter: Meter,
): Promise<EntityCheck[][]> {
  if (catalog.present) return urns.map(() => []);
  const { db, graph, health } = catalog;
  const members = urns.map((urn) => graph.urnsOf(urn));
  await health.catchUp();
  // A statement cannot be stopped half-way, so its rows are paid for first.
  meter(members.flat().reduce((sum, urn) => sum + 1 + health.countChecks(urn) * STEPS_TO_READ_CHECK, 0));
  const stored = groupBy(await checksOfUrns(db, members.flat()), ({ urn }) => urn);
  const now = Date.now();
  return urns.map((urn, position) => {
    const runs = health.verdicts.runsOf(urn);
    const reports = (members[position] ?? []).flatMap((member) => stored.get(member) ?? []);
    const checks = mergeChecks(reports).map((check): EntityCheck => {
      const { main, definition, results } = check;
      const { status, loadedAt, since } = judgeCheck(check, runs, now);
      const id = encodeKey(['Check', main.urn, main.feed, main.key]);
      // Data that has grown too old since the last result is shown as one more result.
      const stale =
        since && since > (results[0]?.at ?? '') && status !== 'UNKNOWN'
          ? [{ status, at: since, message: 'The data grew too old.' }]
          : [];
      const message = loadedAt ? ageOf(definition, loadedAt) : results[0]?.message;
      return {
        ...definition,
        id,
        urn,
        feed: main.feed,
        status,
        results: [...stale, ...results].slice(0, LIMITS.keptResults),
        message,
        at: results[0]?.at ?? loadedAt,
      };
    });
    return checks.sort((a, b) => compareKeys(worstFirst(a), worstFirst(b)));
  });
}

/** What reading one stored check costs a request's budget. */
const STEPS_TO_READ_CHECK = 10 * STEPS_IN_UNIT;

function worstFirst({ status, column = '', name, id }: EntityCheck): Key {
  return [-HEALTH_STATUSES.indexOf(HEALTH_OF_CHECK[status]), column, name, id];
}

function ageOf({ freshness }: CheckDefinition, loadedAt: string): string {
  const limits = [
    freshness?.warnAfterMs !== undefined && `warns after ${durationText(freshness.warnAfterMs)}`,
    freshness?.errorAfterMs !== undefined && `fails after ${durationText(freshness.errorAfterMs)}`,
  ];
  return `The newest data is from ${loadedAt}; it ${limits.filter(Boolean).join(' and ')}`;
}

/** The recent runs of each of these entities and of the jobs that write it, the newest first. */
export async function runsOf(
  catalog: Catalog,
  urns: readonly string[],
  meter: Meter,
): Promise<EntityRun[][]> {
  if (catalog.present) return urns.map(() => []);
  const { db, graph, health } = catalog;
  await health.catchUp();
  const runners = urns.map((urn) => {
    const id = graph.idOf(urn);
    meter(id === undefined ? 0 : graph.flows.UPSTREAM.length(id));
    return (id === undefined ? [] : runnersOf(graph, id)).flatMap((runner) => {
      const jobUrn = runner === id ? undefined : graph.urnOf(runner);
      const members = graph.urnsOf(graph.urnOf(runner));
      meter(members.length);
      return members.filter((member) => health.hasRuns(member)).map((member) => ({ member, jobUrn }));
    });
  });
  const wanted = runners.flat().map(({ member }) => member);
  meter(wanted.length * STEPS_TO_READ_RUNS);
  const stored = groupBy(await runsOfUrns(db, wanted), ({ urn }) => urn);
  return runners.map((ofEntity) => {
    const runs = ofEntity.flatMap(({ member, jobUrn }) =>
      (stored.get(member) ?? []).flatMap(({ recent, feed }) =>
        recent.filter(({ isSkipped }) => !isSkipped).map((run) => ({ ...run, jobUrn, feed })),
      ),
    );
    // Two jobs may have the same id for their runs, such as the date. Two tools give one run the same time.
    const ofJobs = runs.map((run) => ({ ...run, id: run.id && `${run.jobUrn ?? ''} ${run.id}` }));
    return uniqueBy(recentRuns(ofJobs), ({ at, status }) => `${at} ${status}`);
  });
}

/** What reading the stored runs of one URN costs a request's budget. */
const STEPS_TO_READ_RUNS = 50 * STEPS_IN_UNIT;

/** Takes what `runsOf` gives for an entity, and finds the run that makes it fail, if there is one. */
export function failedRunIn(runs: readonly EntityRun[] = []): EntityRun | undefined {
  return standingOf(runs).verdict?.status === 'FAILED'
    ? runs.find(({ status }) => status === 'FAILED')
    : undefined;
}
