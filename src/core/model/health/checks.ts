// Checks and their results, as feeds report them. They are stored as JSON, so reshaping a key needs a migration.

import { uniqueBy } from '../../../plumbing/collections.js';
import { LIMITS } from '../../../plumbing/limits.js';
import { compareText } from '../../../plumbing/text.js';

/** If two results have the same time, the status that comes later in this list counts. */
const RESULT_STATUSES = ['PASSED', 'WARNED', 'ERRORED', 'FAILED'] as const;
export type ResultStatus = (typeof RESULT_STATUSES)[number];
export type CheckStatus = ResultStatus | 'UNKNOWN';

/** Times are in UTC, as `toISOString` writes them, so they can be compared as text. */
export interface CheckResult {
  /** The run that gave it, where two tools may report that run. Two results with one id are one result. */
  readonly id?: string;
  readonly status: ResultStatus;
  readonly at: string;
  /** It must never hold rows of the table. */
  readonly message?: string;
  /** For a check of freshness: the time of the newest data that it found. */
  readonly loadedAt?: string;
}

/** How old a table's data may be. */
export interface Freshness {
  readonly warnAfterMs?: number;
  readonly errorAfterMs?: number;
}

export interface CheckDefinition {
  readonly name: string;
  readonly column?: string;
  readonly description?: string;
  /** The kind of test, such as `not_null`. Some tools report that in place of its name. */
  readonly assertion?: string;
  /** Its feed lists all of an entity's checks, and so can tell when this one is gone. */
  readonly isDeclared?: true;
  readonly freshness?: Freshness;
  /** Set if no tool runs it, so that it is judged by its table's runs and by the last write that is given here. */
  readonly byWrites?: { readonly last?: string };
}

/** What one feed says of one check. */
export interface ReportedCheck {
  /** Missing while only its results are known. */
  readonly definition?: CheckDefinition;
  /** The newest first. */
  readonly results: readonly CheckResult[];
  /** Set once its feed no longer has it. */
  readonly endedAt?: string;
}

/** A check as clients see it, with the results of every feed that reports it. */
export interface Check<Reported extends ReportedCheck = ReportedCheck> {
  /** The report whose definition counts. */
  readonly main: Reported;
  readonly definition: CheckDefinition;
  /** The newest first. */
  readonly results: readonly CheckResult[];
}

/**
 * The results that one feed keeps of a check, whatever order they came in. Tests without names may look alike, and so
 * give two results in one run. The worse one then counts, so that a pass hides no failure.
 */
export function keptResults(results: readonly CheckResult[]): CheckResult[] {
  return recentResults(results.toSorted((a, b) => worstFirst(a, b) || newestFirst(a, b)));
}

/** The latest of these results, each once. Of two with one id, the one that is given first is kept. */
function recentResults(results: readonly CheckResult[]): CheckResult[] {
  return uniqueBy(results, ({ id, at, status }) => id ?? `${at} ${status}`)
    .sort(newestFirst)
    .slice(0, LIMITS.keptResults);
}

function newestFirst(a: CheckResult, b: CheckResult): number {
  return compareText(b.at, a.at) || worstFirst(a, b);
}

function worstFirst(a: CheckResult, b: CheckResult): number {
  return RESULT_STATUSES.indexOf(b.status) - RESULT_STATUSES.indexOf(a.status);
}

/** A feed's report of a check, with who made it. */
interface Signed extends ReportedCheck {
  readonly urn: string;
  readonly feed: string;
  readonly key: string;
}

/**
 * Joins the reports of one entity's checks. A test that one tool declares, and that another also has results of, is
 * one check. It is gone once the first tool drops it, unless a result has come since.
 */
export function mergeChecks<Reported extends Signed>(reports: readonly Reported[]): Check<Reported>[] {
  return sameChecks(reports).flatMap((group) => {
    const live = group.filter(({ endedAt }) => !endedAt);
    const [first, main] = [group[0], live[0]];
    if (!main?.definition) return [];
    const results = live.length === 1 ? main.results : recentResults(live.flatMap((each) => each.results));
    const isDropped =
      first?.endedAt && !main.definition.isDeclared && (results[0]?.at ?? '') <= first.endedAt;
    return isDropped ? [] : { main, definition: main.definition, results };
  });
}

/** Groups the reports of the same test. A report joins a group only if just one fits it. */
function sameChecks<Reported extends Signed>(reports: readonly Reported[]): Reported[][] {
  const groups: Reported[][] = [];
  const byLabel = new Map<string, Reported[][]>();
  for (const report of reports.toSorted(mostTrustedFirst)) {
    const { definition, endedAt, urn, feed } = report;
    if (!definition || (endedAt && !definition.isDeclared)) continue;
    const [label = '', ...otherLabels] = labelsOf(definition);
    const fitting = (endedAt ? [] : (byLabel.get(label) ?? [])).filter((group) =>
      group.every((other) => other.urn !== urn || other.feed !== feed),
    );
    const live = fitting.filter(([first]) => !first?.endedAt);
    const home = live.length > 1 ? undefined : (live[0] ?? fitting[0]);
    if (home) {
      home.push(report);
      continue;
    }
    const group = [report];
    groups.push(group);
    for (const each of label ? [label, ...otherLabels] : [])
      byLabel.set(each, [...(byLabel.get(each) ?? []), group]);
  }
  return groups;
}

/** The ways in which another tool may refer to a check. Two checks of freshness are one only if their limits are the same. */
function labelsOf({ name, assertion = name, column = '', freshness, byWrites }: CheckDefinition): string[] {
  const limits = `${freshness?.warnAfterMs} ${freshness?.errorAfterMs}`;
  return byWrites
    ? []
    : [...new Set([name, assertion])].map((each) => `${checkIdOf(each, column)}\0${limits}`);
}

/** The id of a check whose tool gives it none. One run may spell a column `ID`, and the next `id`. */
export function checkIdOf(name: string, column = ''): string {
  return `${name}\0${column}`.toLowerCase();
}

/** Declared checks come first, and among those the live ones and then the last to end. */
function mostTrustedFirst(a: Signed, b: Signed): number {
  const rank = ({ definition, endedAt }: Signed): number => (definition?.isDeclared ? (endedAt ? 1 : 0) : 2);
  return (
    rank(a) - rank(b) ||
    compareText(b.endedAt ?? '', a.endedAt ?? '') ||
    compareText(a.feed, b.feed) ||
    compareText(a.urn, b.urn) ||
    compareText(a.key, b.key)
  );
}
