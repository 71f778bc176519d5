import { isList, type JsonObject } from '../../model/json.js';
import type { LastRun, RunStatus } from '../../model/last-run.js';
import { textOrUndefined } from '../../model/text.js';
import { isoTime, microsecondsIn, objectIn } from '../values.js';
import type { Artifact } from './artifact.js';

/** A node that was skipped has not run. */
const STATUSES: ReadonlyMap<unknown, RunStatus> = new Map([
  ['success', 'SUCCEEDED'],
  ['error', 'FAILED'],
  ['fail', 'FAILED'],
  ['runtime error', 'FAILED'],
  ['partial success', 'FAILED'],
]);

/** `dbt compile` and `dbt docs generate` write results too, in which every model is a success. */
function builtNothing({ args }: Artifact): boolean {
  return /^(compile|generate|show)$/.test(textOrUndefined(args.get('which')) ?? '');
}

export function runOf(results: Artifact, { status: written, timing }: JsonObject): LastRun | undefined {
  const status = STATUSES.get(written);
  const steps = isList(timing) ? timing : [];
  const at =
    microsecondsIn(objectIn(steps.at(-1)).completed_at) ??
    microsecondsIn(results.metadata.get('generated_at'));
  return status && at !== undefined && !builtNothing(results) ? { status, at: isoTime(at) } : undefined;
}
