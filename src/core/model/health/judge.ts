// What an entity's checks and runs come to at a given time.

import type { Check, CheckStatus, Freshness, ResultStatus } from './checks.js';
import { latestTime, type RunStanding } from './runs.js';

/** From the least to the most alarming. The worst of several is therefore UNKNOWN only if all of them are. */
export const HEALTH_STATUSES = ['UNKNOWN', 'HEALTHY', 'WARNING', 'FAILING'] as const;
export type HealthStatus = (typeof HEALTH_STATUSES)[number];

export interface Judgement<Status> {
  readonly status: Status;
  /** When the passing of time alone will change it, in milliseconds. */
  readonly until?: number;
  /** When the passing of time gave it this status, if it did. */
  readonly since?: string;
}

export interface CheckJudgement extends Judgement<CheckStatus> {
  /** For a check of freshness: the time of the newest data that is known. */
  readonly loadedAt?: string;
}

export const HEALTH_OF_CHECK: Readonly<Record<CheckStatus, HealthStatus>> = {
  PASSED: 'HEALTHY',
  WARNED: 'WARNING',
  FAILED: 'FAILING',
  ERRORED: 'FAILING',
  UNKNOWN: 'UNKNOWN',
};

/** Freshness is judged by the age of the data now, so that a table goes stale without a new report. */
export function judgeCheck({ definition, results }: Check, runs: RunStanding, now: number): CheckJudgement {
  const { freshness, byWrites } = definition;
  const loadedAt = byWrites ? latestTime([byWrites.last, runs.succeededAt]) : results[0]?.loadedAt;
  if (!freshness || !loadedAt) return { status: results[0]?.status ?? 'UNKNOWN' };
  return { ...judgeAge(freshness, Date.parse(loadedAt), now), loadedAt };
}

export function judgeAge(freshness: Freshness, loadedAt: number, now: number): Judgement<ResultStatus> {
  const { warnAfterMs = Infinity, errorAfterMs = Infinity } = freshness;
  const [warnAt, failAt] = [loadedAt + warnAfterMs, loadedAt + errorAfterMs];
  if (now > failAt) return { status: 'FAILED', since: new Date(failAt).toISOString() };
  return now > warnAt
    ? { status: 'WARNED', until: failAt, since: new Date(warnAt).toISOString() }
    : { status: 'PASSED', until: Math.min(warnAt, failAt) };
}

/** The worst of an entity's last run and its checks. */
export function judgeEntity(
  checks: readonly Check[],
  runs: RunStanding,
  now: number,
): Judgement<HealthStatus> {
  let status: HealthStatus = 'UNKNOWN';
  if (runs.verdict) status = runs.verdict.status === 'FAILED' ? 'FAILING' : 'HEALTHY';
  let until = Infinity;
  for (const check of checks) {
    const judged = judgeCheck(check, runs, now);
    const health = HEALTH_OF_CHECK[judged.status];
    if (HEALTH_STATUSES.indexOf(health) > HEALTH_STATUSES.indexOf(status)) status = health;
    until = Math.min(until, judged.until ?? Infinity);
  }
  return { status, until };
}
