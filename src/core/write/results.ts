// Stores checks, their results and runs. They are outside the claims, so none of them makes a version or a revision.

import { groupBy, uniqueBy } from '../../plumbing/collections.js';
import { sameJson } from '../../plumbing/json.js';
import { type CheckDefinition, type CheckResult, keptResults } from '../model/health/checks.js';
import { joinStandings, type ReportedRun, recentRuns, standingOf } from '../model/health/runs.js';
import {
  type CheckKey,
  checkKeyOf,
  endChecksOf,
  NO_URN,
  type Reporter,
  readChecks,
  type StoredCheck,
  saveChecks,
  trimChecks,
} from '../store/checks.js';
import { endRunsOf, readRuns, type StoredRuns, saveRuns } from '../store/runs.js';
import type { Draft } from './draft.js';
import type { Difference } from './entity-draft.js';

export interface CheckReport {
  /** Tells it from its feed's other checks on the entity. */
  readonly id: string;
  /** Without one, a result counts only for a check that is defined. It waits for that if need be. */
  readonly definition?: CheckDefinition;
  readonly results?: readonly CheckResult[];
  /** Its result gave no time, and so counts as newer than one that came in the same moment. */
  readonly isLatest?: boolean;
  /** When it was removed. That is ignored if it has a result from later on. */
  readonly removedAt?: string;
}

/** What one record says about how an entity is doing. */
export interface Results {
  readonly checks?: readonly CheckReport[];
  /** These are all the checks that the feed has on the entity, so any other is gone. */
  readonly hasAllChecks?: boolean;
  /** The feed besides its own that results may be waiting in, because they came before their feed was known. */
  readonly waitingFeed?: string;
  readonly runs?: readonly ReportedRun[];
}

export interface SignedResults extends Reporter, Results {}

/** Stores these in order, and gives those that changed anything. */
export async function recordResults<Signed extends SignedResults>(
  draft: Draft,
  all: readonly Signed[],
): Promise<Set<Signed>> {
  const withChecks = all.filter(({ checks, hasAllChecks }) => checks?.length || hasAllChecks);
  const withRuns = all.filter(({ runs }) => runs?.length);
  return new Set([
    ...(withChecks.length > 0 ? await recordChecks(draft, withChecks) : []),
    ...(withRuns.length > 0 ? await recordRuns(draft, withRuns) : []),
  ]);
}

/** When a feed no longer reports an entity, what it has said of its checks and runs ends too. */
export async function endResultsOfRemoved(
  { trx, moment }: Draft,
  differences: readonly Difference[],
): Promise<void> {
  const reporters = differences.flatMap(({ urn, endedClaims, claimsAfter }) =>
    endedClaims
      .filter(({ kind, feed }) => kind === 'FEED' && !claimsAfter.some((claim) => claim.feed === feed))
      .map(({ feed }) => ({ urn, feed })),
  );
  if (reporters.length === 0) return;
  await endChecksOf(trx, moment.at, reporters);
  await endRunsOf(trx, moment.at, reporters);
}

async function recordRuns<Signed extends SignedResults>(
  draft: Draft,
  all: readonly Signed[],
): Promise<Signed[]> {
  const { trx, moment } = draft;
  const stored = new Map((await readRuns(trx, reportersOf(all))).map((runs) => [reporterId(runs), runs]));
  const histories: StoredRuns[] = [];
  const changing: Signed[] = [];
  for (const [id, reports] of groupBy(all, reporterId)) {
    const before = stored.get(id);
    const recent = recentRuns([...reports.flatMap(({ runs = [] }) => runs), ...(before?.recent ?? [])]);
    // The time of the last success is carried on, since that run may no longer be among the recent ones.
    const standing = joinStandings([standingOf(recent), { succeededAt: before?.standing.succeededAt }]);
    const isSame = before && sameJson(recent, before.recent);
    for (const reporter of reportersOf(reports))
      histories.push({ ...reporter, recent, standing, changedAt: isSame ? before.changedAt : moment.at });
    if (!isSame) changing.push(...reports);
  }
  await saveRuns(trx, moment.at, histories);
  draft.otherRows += histories.length;
  return changing;
}

async function recordChecks<Signed extends SignedResults>(
  draft: Draft,
  all: readonly Signed[],
): Promise<Signed[]> {
  const { trx, moment } = draft;
  const keys = all.flatMap((report) =>
    (report.checks ?? []).flatMap(({ id }) => [ownKey(report, id), ...waitingKeys(report, id)]),
  );
  const whole = reportersOf(all.filter(({ hasAllChecks }) => hasAllChecks));
  const checks = new CheckDraft(await readChecks(trx, keys, whole), moment.at);
  const changing = all.filter((report) => checks.apply(report));
  await saveChecks(trx, moment.at, [...checks.written.values()]);
  await trimChecks(trx, moment.at, reportersOf(checks.added));
  draft.otherRows += checks.written.size;
  return changing;
}

/** The checks that one commit changes. */
class CheckDraft {
  readonly written = new Map<string, StoredCheck>();
  readonly added: StoredCheck[] = [];
  /** By reporter, and then by key. */
  readonly #checks = new Map<string, Map<string, StoredCheck>>();
  #changes = 0;

  constructor(
    stored: readonly StoredCheck[],
    private readonly at: Date,
  ) {
    for (const check of stored) this.#of(check).set(check.key, check);
  }

  /** Returns whether that is a change. */
  apply(report: SignedResults): boolean {
    const changes = this.#changes;
    const { checks = [], hasAllChecks } = report;
    for (const check of checks) this.#applyOne(report, check);
    if (hasAllChecks) {
      const listed = new Set(checks.map(({ id }) => checkKeyOf(id)));
      for (const [key, check] of this.#of(report)) if (!listed.has(key)) this.#end(check);
    }
    return this.#changes > changes;
  }

  #applyOne(report: SignedResults, { id, definition, results = [], isLatest, removedAt }: CheckReport): void {
    const own = ownKey(report, id);
    if (removedAt) {
      const check = this.#live(own);
      if (isLatest || (check?.results[0]?.at ?? '') <= removedAt) this.#end(check);
      return;
    }
    const key = definition || this.#live(own) ? own : { ...own, urn: NO_URN };
    const before = this.#live(key);
    const waiting = definition ? waitingKeys(report, id).flatMap((each) => this.#live(each) ?? []) : [];
    for (const check of waiting) this.#end(check);
    const earlier = [before ?? [], waiting].flat().flatMap((check) => check.results);
    const after = {
      definition: definition ?? before?.definition,
      results: keptResults([
        ...results.map((result) => (isLatest ? laterThan(earlier[0], result) : result)),
        ...earlier,
      ]),
    };
    const isSame = before && sameJson([after.definition, after.results], [before.definition, before.results]);
    const check = isSame ? before : { ...key, ...after, changedAt: this.at };
    this.#write(check, !isSame);
    if (!before) this.added.push(check);
  }

  #end(check: StoredCheck | undefined): void {
    if (check && !check.endedAt)
      this.#write({ ...check, results: [], endedAt: this.at.toISOString(), changedAt: this.at }, true);
  }

  /** A check that has not changed is written too, which marks it as seen. */
  #write(check: StoredCheck, isChange: boolean): void {
    this.#of(check).set(check.key, check);
    this.written.set(`${reporterId(check)}\0${check.key}`, check);
    if (isChange) this.#changes += 1;
  }

  #live(key: CheckKey): StoredCheck | undefined {
    const check = this.#of(key).get(key.key);
    return check?.endedAt ? undefined : check;
  }

  #of(reporter: Reporter): Map<string, StoredCheck> {
    const checks = this.#checks.get(reporterId(reporter)) ?? new Map<string, StoredCheck>();
    this.#checks.set(reporterId(reporter), checks);
    return checks;
  }
}

function laterThan(last: CheckResult | undefined, result: CheckResult): CheckResult {
  return last && last.at >= result.at
    ? { ...result, at: new Date(Date.parse(last.at) + 1).toISOString() }
    : result;
}

function ownKey({ urn, feed }: Reporter, id: string): CheckKey {
  return { urn, feed, key: checkKeyOf(id) };
}

function waitingKeys({ feed, waitingFeed }: SignedResults, id: string): CheckKey[] {
  return waitingFeed ? [feed, waitingFeed].map((each) => ownKey({ urn: NO_URN, feed: each }, id)) : [];
}

function reportersOf(all: readonly Reporter[]): Reporter[] {
  return uniqueBy(all, reporterId).map(({ urn, feed }) => ({ urn, feed }));
}

function reporterId({ urn, feed }: Reporter): string {
  return `${feed}\0${urn}`;
}
