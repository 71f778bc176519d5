// dbt's tests and limits on freshness, as checks, and the results that its files give for them.

import type {
  CheckDefinition,
  CheckResult,
  Freshness,
  ResultStatus,
} from '../../core/model/health/checks.js';
import type { CheckReport, Results } from '../../core/write/results.js';
import { groupBy } from '../../plumbing/collections.js';
import { badInput, Refusal } from '../../plumbing/errors.js';
import { isList, type Json, type JsonObject } from '../../plumbing/json.js';
import { textOrUndefined } from '../../plumbing/text.js';
import { isoTime, microsecondsIn, parseOccurrence } from '../parsing/times.js';
import { checkText, kindOf, objectIn } from '../parsing/values.js';
import type { ParseFailure } from '../report.js';
import type { Artifact } from './artifact.js';
import { DBT, kindOfId } from './names.js';
import { type Project, parentsOf } from './project.js';

/** The results in some of dbt's files, by the id of their test or, for freshness, of their source. */
export class CheckResults {
  readonly byId = new Map<string, CheckResult[]>();
  /** A malformed result is refused alone. */
  readonly problems: ParseFailure[] = [];

  constructor(artifacts: readonly Artifact[]) {
    for (const artifact of artifacts) {
      const { kind } = artifact.version();
      if (kind === 'sources')
        for (const id of artifact.nodes.keys()) this.#add(artifact, id, artifact.node(id));
      if (kind === 'run-results' && !artifact.ranNothing)
        for (const [id, result] of artifact.tests) this.#add(artifact, id, result);
    }
  }

  #add(artifact: Artifact, id: string, written: JsonObject = {}): void {
    try {
      const result = resultOf(artifact, id, written);
      if (result) this.byId.set(id, [...(this.byId.get(id) ?? []), result]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.problems.push({ at: artifact.place + id, reason: error.message });
    }
  }
}

/** Null stands for a test that did not run, and so keeps its last result. */
const STATUSES: ReadonlyMap<unknown, ResultStatus | null> = new Map([
  ['pass', 'PASSED'],
  ['warn', 'WARNED'],
  ['fail', 'FAILED'],
  ['error', 'ERRORED'],
  ['runtime error', 'ERRORED'],
  ['skipped', null],
  ['no-op', null],
  ['reused', null],
  // A test that was only compiled.
  ['success', null],
]);

function resultOf(artifact: Artifact, id: string, written: JsonObject): CheckResult | undefined {
  const word = textOrUndefined(written.status)?.toLowerCase();
  const isFreshness = kindOfId(id) === 'source';
  const status = isFreshness && word === 'error' ? 'FAILED' : STATUSES.get(word);
  if (status === null) return undefined;
  if (!status)
    throw badInput(`status must be pass, warn, fail, error or skipped, but is ${kindOf(written.status)}`);
  const { timing, snapshotted_at, max_loaded_at } = written;
  const time = snapshotted_at ?? objectIn(isList(timing) ? timing.at(-1) : null).completed_at;
  const loadedAt = microsecondsIn(max_loaded_at);
  if (isFreshness && status !== 'ERRORED' && loadedAt === undefined)
    throw badInput(`max_loaded_at must be like 2026-01-31T12:00:00Z, but is ${kindOf(max_loaded_at)}`);
  return {
    id: checkText(artifact.metadata.get('invocation_id')),
    status,
    at: isoTime(parseOccurrence(time ?? artifact.metadata.get('generated_at'), 'its time')),
    message: status === 'PASSED' ? undefined : checkText(written.message),
    loadedAt: loadedAt === undefined ? undefined : isoTime(loadedAt),
  };
}

/** Gives a function from a node to all its checks. */
export function checkFinder(
  project: Project,
  results: CheckResults,
): (id: string, node: JsonObject) => Results {
  const { tests, problems } = project.manifest;
  const placed = [...tests].flatMap(([id, test]) =>
    testedBy(project, test).map((table) => ({ table, id, test })),
  );
  const byTable = groupBy(placed, ({ table }) => table);
  const check = (id: string, definition: CheckDefinition): CheckReport => ({
    id,
    definition: { ...definition, isDeclared: true },
    results: results.byId.get(id),
  });
  return (table, node) => {
    const freshness = kindOfId(table) === 'source' ? freshnessOf(node) : undefined;
    return {
      checks: [
        ...(byTable.get(table) ?? []).map(({ id, test }) => check(id, definitionOf(id, test))),
        ...(freshness ? [check(table, { name: 'freshness', freshness })] : []),
      ],
      // A node that could not be read may be a test, which is then not gone.
      hasAllChecks: problems.length === 0,
      waitingFeed: DBT,
    };
  };
}

/**
 * The ids of the nodes that a test is about. A `relationships` test reads two tables, and is about the one whose
 * properties list it. A test that is written as a query is about all that it reads.
 */
export function testedBy(project: Project, test: JsonObject): string[] {
  const attached = textOrUndefined(test.attached_node);
  const parents = parentsOf(test);
  if (attached || parents.length < 2) return attached ? [attached] : parents;
  const model = textOrUndefined(objectIn(objectIn(test.test_metadata).kwargs).model);
  if (!model) return parents;
  const [, call, name] = /\b(ref|source)\((?:\s*['"][^'"]*['"]\s*,)?\s*['"]([^'"]*)['"]/.exec(model) ?? [];
  const isNamed = (id: string): boolean =>
    project.outline(id).name === name && (kindOfId(id) === 'source') === (call === 'source');
  const named = parents.filter(isNamed);
  return (named.length > 0 ? named : parents).slice(-1);
}

function definitionOf(id: string, test: JsonObject): CheckDefinition {
  const { name: assertion, kwargs } = objectIn(test.test_metadata);
  return {
    name: checkText(test.name) ?? id,
    column: checkText(test.column_name ?? objectIn(kwargs).column_name),
    description: checkText(test.description),
    assertion: checkText(assertion),
  };
}

const PERIOD_MS: ReadonlyMap<unknown, number> = new Map([
  ['minute', 60_000],
  ['hour', 3_600_000],
  ['day', 86_400_000],
]);

function freshnessOf(source: JsonObject): Freshness | undefined {
  const { warn_after, error_after } = objectIn(source.freshness ?? objectIn(source.config).freshness);
  const [warnAfterMs, errorAfterMs] = [warn_after, error_after].map(millisecondsIn);
  return warnAfterMs === undefined && errorAfterMs === undefined ? undefined : { warnAfterMs, errorAfterMs };
}

function millisecondsIn(limit: Json | undefined): number | undefined {
  const { count, period } = objectIn(limit);
  const unit = PERIOD_MS.get(period);
  return typeof count === 'number' && count >= 0 && unit ? count * unit : undefined;
}
