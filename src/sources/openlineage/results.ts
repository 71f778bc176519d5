// What an event says about how things are doing: its job's run, and the quality assertions on its datasets.

import { type CheckResult, RESULT_STATUSES } from '../../core/model/health/checks.js';
import type { CheckReport, Results } from '../../core/write/results.js';
import { groupBy } from '../../plumbing/collections.js';
import { badInput, Refusal } from '../../plumbing/errors.js';
import { isList, type Json, type JsonObject } from '../../plumbing/json.js';
import { textOrUndefined } from '../../plumbing/text.js';
import { checkText, isoTime, kindOf, objectIn } from '../parsing/values.js';
import type { Occasion } from './facets.js';
import { lineageUrn, parseIdentifier } from './names.js';
import type { OpenLineageState } from './state.js';

export const ASSERTION_FACETS = ['dataQualityAssertions', 'greatExpectations_assertions'] as const;

/** `job` is the job's part of the event. */
export function runIn(event: JsonObject, { runs: [run] }: OpenLineageState): Results | undefined {
  if (!run?.state) return undefined;
  const { processingType } = objectIn(objectIn(objectIn(event.job).facets).jobType);
  const isStreaming = textOrUndefined(processingType)?.toUpperCase() === 'STREAMING' || undefined;
  return {
    runs: [{ id: checkText(run.id), status: run.state.status, at: isoTime(run.state.at), isStreaming }],
  };
}

/** The results of an event's assertions, by the URN of their dataset. A malformed one is left out, with a warning. */
export function assertionsIn(event: JsonObject, { at, warn }: Occasion): Map<string, Results> {
  const run = objectIn(event.run);
  // dbt's own files give the same id to these results, so that each shows once.
  const id = checkText(objectIn(objectIn(run.facets).dbt_run).invocation_id ?? run.runId);
  const checks = datasetsIn(event).flatMap(({ place, dataset }) =>
    listedAssertions(dataset).flatMap((assertion, position) => {
      try {
        const urn = lineageUrn('dataset', parseIdentifier(dataset, place));
        return { urn, check: checkOf(objectIn(assertion), { id, at: isoTime(at) }) };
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
      // Assertions without names may look alike, and then the last counts. A pass must not hide a failure.
      { checks: all.map(({ check }) => check).sort((a, b) => severityOf(a) - severityOf(b)) },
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
    id: `${name}\0${column ?? ''}`,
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

function severityOf({ results }: CheckReport): number {
  return RESULT_STATUSES.indexOf(results?.[0]?.status ?? 'PASSED');
}
