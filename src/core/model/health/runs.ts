// An entity's recent runs. They are stored as JSON, so reshaping a key needs a migration.

import { uniqueBy } from '../../../plumbing/collections.js';
import { LIMITS } from '../../../plumbing/limits.js';
import { type LastRun, latestRun, olderRunFirst } from '../last-run.js';

export interface ReportedRun extends LastRun {
  /** Tells which start and end belong together. */
  readonly id?: string;
  /** It is not meant to end, so that it is running is good news. */
  readonly isStreaming?: true;
  /** It never began, though its tool reports it as aborted. It is not shown, and the run before it stands. */
  readonly isSkipped?: true;
}

/** All that health needs to know of a history of runs. */
export interface RunStanding {
  /** The last run that has a result. A failure thus stands while the job is being tried again. */
  readonly verdict?: LastRun;
  readonly succeededAt?: string;
}

/** The latest of these runs, the newest first, and each in its latest state. */
export function recentRuns<Run extends ReportedRun>(runs: readonly Run[]): Run[] {
  const hasEnded = ({ status }: Run): number => Number(status !== 'RUNNING');
  const moment = ({ at, status }: Run): string => `${at} ${status}`;
  // An end counts over a sign of life that came after it.
  const identified = uniqueBy(
    runs.filter(({ id }) => id).sort((a, b) => hasEnded(b) - hasEnded(a) || olderRunFirst(b, a)),
    ({ id = '' }) => id,
  );
  const moments = new Set(identified.map(moment));
  const nameless = uniqueBy(runs, moment).filter((run) => !run.id && !moments.has(moment(run)));
  return [...identified, ...nameless]
    .sort((a, b) => olderRunFirst(b, a))
    .filter((run, position) => run.id || hasEnded(run) || position === 0)
    .slice(0, LIMITS.keptRuns);
}

export function standingOf(runs: readonly ReportedRun[]): RunStanding {
  return joinStandings(
    runs.map(({ status, at, isStreaming, isSkipped }): RunStanding => {
      if (isSkipped) return {};
      if (status === 'FAILED') return { verdict: { status, at } };
      return status === 'SUCCEEDED' || isStreaming ? { verdict: { status, at }, succeededAt: at } : {};
    }),
  );
}

export function joinStandings(standings: readonly RunStanding[]): RunStanding {
  return {
    verdict: latestRun(standings.map(({ verdict }) => verdict)),
    succeededAt: latestTime(standings.map(({ succeededAt }) => succeededAt)),
  };
}

export function latestTime(times: readonly (string | undefined)[]): string | undefined {
  return times
    .filter((time) => time !== undefined)
    .sort()
    .at(-1);
}
