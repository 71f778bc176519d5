// What an event says about how things are doing: its job's run, and the quality assertions on its datasets.

import { type CheckResult, checkIdOf } from '../../core/model/health/checks.js';
import type { CheckReport, Results } from '../../core/write/results.js';
import { groupBy } from '../../plumbing/collections.js';
import { badInput, Refusal } from '../../plumbing/errors.js';
import { isList, type Json, type JsonObject } from '../../plumbing/json.js';
import { textOrUndefined } from '../../plumbing/text.js';
import { isoTime } from '../parsing/times.js';
import { checkText, kindOf, objectIn } from '../parsing/values.js';
import type { Occasion } from './facets.js';
import { lineageUrn, parseIdentifier } from './names.js';
import type { OpenLineageState } from './state.js';

export const ASSERTION_FACETS = ['dataQualityAssertions', 'greatExpectations_assertions'] as const;

/** `job` is the job's part of the event. */
export function runIn(event: JsonObject, { runs: [run] }: OpenLineageState): Results | undefined {
  if (!run?.state) return undefined;
  const { id, state } = run;
  const isStreaming = jobTypeIn(event, 'processingType') === 'STREAMING' || undefined;
  const isSkipped = wasSkipped(event) || undefined;
  return {
    runs: [{ id: checkText(id), status: state.status, at: isoTime(state.at), isStreaming, isSkipped }],
  };
}

function jobTypeIn(
  { job }: JsonObject,
  key: 'processingType' | 'integration' | 'jobType',
): string | undefined {
  return textOrUndefined(objectIn(objectIn(objectIn(job).facets).jobType)[key])?.toUpperCase();
}

/**
 * With `--consume-structured-logs`, dbt-ol sends ABORT for each model or test that dbt skipped, and says that such a
 * test had no success. Only the ABORT of the whole command, whose type is JOB, means that something was stopped.
 */
function wasSkipped(event: JsonObject): boolean {
  const isOfNode = jobTypeIn(event, 'integration') === 'DBT' && jobTypeIn(event, 'jobType') !== 'JOB';
  return isOfNode && textOrUndefined(event.eventType)?.toUpperCase() === 'ABORT';
}

/** The results of an event's assertions, by the URN of their dataset. A malformed one is left out, with a warning. */
export function assertionsIn(event: JsonObject, { at, warn }: Occasion): Map<string, Results> {
  // dbt's own files give the same id to these results, so that each shows once.
  const id = checkText(objectIn(objectIn(objectIn(event.run).facets).dbt_run).invocation_id);
  const isSkipped = wasSkipped(event);
  const checks = datasetsIn(event).flatMap(({ place, dataset }) =>
    listedAssertions(dataset).flatMap((assertion, position) => {
      try {
        const urn = lineageUrn('dataset', parseIdentifier(dataset, place));
        const check = checkOf(objectIn(assertion), { id, at: isoTime(at) });
        return { urn, check: isSkipped ? { ...check, results: [] } : check };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        warn(`assertion ${position + 1} of ${place} is ignored: ${error.message}`);
        return [];
      }
    }),
  );
  return new Map(
    [...groupBy(checks, ({ urn }) => urn)].map(([urn, all]) => [
      urn,
      { checks: all.map(({ check }) => check) },
    ]),
  );
}

function datasetsIn({ inputs, outputs, dataset }: JsonObject): { place: string; dataset: JsonObject }[] {
  const listed = Object.entries({ inputs, outputs }).flatMap(([key, list]) =>
    (isList(list) ? list : []).map((each, at) => ({ place: `${key}[${at}]`, dataset: objectIn(each) })),
  );
  return [...listed, { place: 'dataset', dataset: objectIn(dataset) }];
}

function listedAssertions({ facets, inputFacets, outputFacets }: JsonObject): readonly Json[] {
  const all = { ...objectIn(facets), ...objectIn(outputFacets), ...objectIn(inputFacets) };
  const [assertions = []] = ASSERTION_FACETS.flatMap((name) => {
    const list = objectIn(all[name]).assertions;
    return list === undefined || list === null ? [] : [list];
  });
  return isList(assertions) ? assertions : [assertions];
}

function checkOf(written: JsonObject, occasion: Pick<CheckResult, 'id' | 'at'>): CheckReport {
  const assertion = checkText(written.assertion ?? written.expectationType);
  const name = checkText(written.name) ?? assertion;
  if (!name) throw badInput('"assertion" is missing');
  const { success, severity } = written;
  if (typeof success !== 'boolean')
    throw badInput(`"success" must be true or false, but is ${kindOf(success)}`);
  const column = checkText(written.column);
  const failure = /^warn/i.test(textOrUndefined(severity) ?? '') ? 'WARNED' : 'FAILED';
  return {
    id: checkIdOf(name, column),
    definition: { name, column, assertion, description: checkText(written.description) },
    results: [
      {
        ...occasion,
        status: success ? 'PASSED' : failure,
        message: success ? undefined : messageOf(written),
      },
    ],
  };
}

/** Only counts are taken, since `actual` may hold values from the table. */
function messageOf({ actual, expected }: JsonObject): string | undefined {
  const areCounts = /^\d{1,12}$/.test(String(actual)) && String(expected) === '0';
  return areCounts ? `Got ${actual}, expected 0` : undefined;
}
