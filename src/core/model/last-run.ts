import { isObject, type Json } from '../../plumbing/json.js';
import { compareText } from '../../plumbing/text.js';
import { type Claim, propertiesOf } from './claim.js';

/** If two runs have the same time, the status that comes later in this list counts. */
export const RUN_STATUSES = ['RUNNING', 'SUCCEEDED', 'FAILED'] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

/** A run, in the shape that `properties.last_run` has. */
export interface LastRun {
  readonly status: RunStatus;
  /** In UTC, as `toISOString` writes it. */
  readonly at: string;
}

export function olderRunFirst(a: LastRun, b: LastRun): number {
  return compareText(a.at, b.at) || RUN_STATUSES.indexOf(a.status) - RUN_STATUSES.indexOf(b.status);
}

export function latestRun(runs: readonly (LastRun | undefined)[]): LastRun | undefined {
  return runs
    .filter((run) => run !== undefined)
    .sort(olderRunFirst)
    .at(-1);
}

/** The latest run that any feed reports. */
export function lastRunOf(claims: readonly Claim[]): LastRun | undefined {
  return latestRun(claims.map((claim) => parseLastRun(propertiesOf(claim).last_run)));
}

/** A `last_run` of another shape is ignored. */
export function parseLastRun(run: Json | undefined): LastRun | undefined {
  if (!isObject(run) || typeof run.at !== 'string') return undefined;
  const status = RUN_STATUSES.find((known) => known === run.status);
  const at = Date.parse(run.at);
  return status && !Number.isNaN(at) ? { status, at: new Date(at).toISOString() } : undefined;
}
