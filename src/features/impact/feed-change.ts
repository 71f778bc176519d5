// Compares an input with what one feed last reported, and notes whatever could not be compared.

import { type ClaimBody, LOOSE } from '../../core/model/claim.js';
import type { EdgeKey } from '../../core/model/edge.js';
import { queryIn } from '../../core/model/merge.js';
import type { Db } from '../../db/tables.js';
import { badInput, quote } from '../../plumbing/errors.js';
import { someOf } from '../../plumbing/text.js';
import { sourceNamed } from '../../sources/index.js';
import { isDropped, isEvent, isSupplement } from '../../sources/partial-state.js';
import { isBare, isStub, type Report } from '../../sources/report.js';
import { changeOfEntity, type Described, dropOf, type Finding, findingsOf } from './findings.js';
import { lastReports } from './last-report.js';
import type { Proposal } from './proposal.js';
import type { Rewrite } from './rewrites.js';

/** How a proposal differs from what its feed last reported. */
export interface FeedChange {
  /** False if the feed has reported nothing so far. */
  readonly isCompared: boolean;
  readonly findings: Finding[];
  /** The entities whose queries must be compared, which can only be done once the whole change is known. */
  readonly rewrites: Rewrite[];
  /** The edges that the feed would take back, unless the input has them again. */
  readonly withdrawn: EdgeKey[];
  /** The new and the old URN of each table that the input has under a new URN. */
  readonly successions: [next: string, earlier: string][];
  /** The tables that go to another schema or database, while others stay where they are. */
  readonly moves: Move[];
  readonly notes: string[];
}

export interface Move {
  readonly urn: string;
  readonly from: string;
  readonly to: string;
}

/** A proposal, with what is needed to look up a URN in it. */
interface IndexedProposal extends Proposal {
  readonly proposed: ReadonlyMap<string, Report>;
  readonly isCovered: (urn: string) => boolean;
}

/** The change of each feed that an input reports to. */
export async function changesOfFeeds(
  db: Db,
  proposals: readonly Proposal[],
): Promise<Map<string, FeedChange>> {
  const all = new Map(proposals.map((proposal) => [proposal.feed, indexed(proposal)]));
  const byFeed = new Map<string, FeedChange>();
  for (const [feed, proposal] of all) byFeed.set(feed, await changeOfFeed(db, proposal, all));
  return byFeed;
}

function indexed(proposal: Proposal): IndexedProposal {
  return { ...proposal, proposed: latestReports(proposal.reports), isCovered: coverageOf(proposal) };
}

/** Whether a feed would stop reporting a URN. A feed that is not in the input has no proposal, and so drops nothing. */
function drops(proposal: IndexedProposal | undefined, urn: string): boolean {
  if (!proposal) return false;
  const report = proposal.proposed.get(urn);
  return report ? isDropped(report.partialState) : proposal.isCovered(urn);
}

async function changeOfFeed(
  db: Db,
  proposal: IndexedProposal,
  all: ReadonlyMap<string, IndexedProposal>,
): Promise<FeedChange> {
  const { feed, known, reports, full, proposed, isCovered } = proposal;
  const change: FeedChange = {
    isCompared: known.length > 0,
    findings: [],
    rewrites: [],
    withdrawn: [],
    successions: [],
    moves: [],
    notes: [],
  };
  const note = (text: string): void => void change.notes.push(`the feed ${quote(feed)} ${text}`);
  if (!change.isCompared) {
    note('has reported nothing so far; if it has another name, give that with --feed');
    return change;
  }

  const knownUrns = new Set(known.map(({ urn }) => urn));
  const newcomers = new Map(
    [...proposed.values()]
      .filter(({ urn }) => !knownUrns.has(urn))
      .map((report) => [tableOf(report.body), report]),
  );
  newcomers.delete(undefined);
  const compared = known.filter(({ urn }) => proposed.has(urn) || isCovered(urn));

  const sharesNoUrn = !known.some(({ urn }) => proposed.has(urn));
  const databases = new Set(sharesNoUrn ? reports.flatMap((report) => databaseOf(report) ?? []) : []);
  const reportedDatabases = new Set<string>();
  const columnsUnknown: string[] = [];
  const locations: Move[] = [];
  const file = columnsFileOf(reports);
  for await (const last of lastReports(db, feed, compared)) {
    const { urn } = last;
    const database = databaseOf(last);
    if (database) reportedDatabases.add(database);
    const next = proposed.get(urn) ?? newcomers.get(tableOf(last.body));
    const isReplaced = !next || !(isSupplement(next.partialState) || isStub(next.body, last.body.properties));
    for (const edge of last.edges) if (edge.part === LOOSE ? full : isReplaced) change.withdrawn.push(edge);
    if (!next || isDropped(next.partialState)) {
      const isKeptAlive = last.sharedWith.some((other) => !drops(all.get(other), urn));
      change.findings.push(dropOf(urn, last, isKeptAlive));
      continue;
    }
    if (next.urn !== urn) change.successions.push([next.urn, urn]);
    const entityChange = changeOfEntity(urn, last, next);
    change.findings.push(...findingsOf(urn, entityChange));
    const name = last.body.name ?? urn;
    if (entityChange.areColumnsUnknown) columnsUnknown.push(name);
    if (entityChange.location) locations.push({ urn, ...entityChange.location });
    const code = proposal.rewritten?.has(urn) ? { isNew: true } : entityChange.code;
    if (code && (code.isNew || queryIn(last.body)?.text !== queryIn(next.body)?.text)) {
      const [wasBuilt, built] = [last, next].map(builtColumnsOf);
      change.rewrites.push({ urn, name, ...code, wasBuilt, built, file });
    }
  }

  checkDatabases(feed, reportedDatabases, databases);
  // If every table moved, the input was only built in another schema, as a pull request usually is.
  if (locations.some(({ from, to }) => from === to))
    for (const move of locations) if (move.from !== move.to) change.moves.push(move);
  if (sharesNoUrn) note('has none of the URNs in the input; are --feed and --scope right?');
  // Events are never all that their feed has, so --full would be bad advice for them.
  if (compared.length < known.length && !reports.every(({ partialState }) => isEvent(partialState)))
    note(
      `has entities that the input lacks (${known.length - compared.length}); only with --full do those count as dropped`,
    );
  if (columnsUnknown.length > 0) {
    const cure = file ? `; both sides need a ${file} that has them` : '';
    note(
      `has tables whose columns could not all be compared (${someOf([...new Set(columnsUnknown)].sort())})${cure}`,
    );
  }
  return change;
}

/** The last report of each URN. A stub never takes the place of a full record, whichever comes first. */
function latestReports(reports: readonly Report[]): Map<string, Report> {
  const latest = new Map<string, Report>();
  for (const report of reports) {
    if (!report.body.name && !report.partialState) continue;
    if (!isBare(report.body) || !latest.has(report.urn)) latest.set(report.urn, report);
  }
  return latest;
}

/** A key that two entities share if they are one table, as a model and its first version are. */
function tableOf({ relation }: ClaimBody): string | undefined {
  return relation && JSON.stringify([relation.platform, relation.host, relation.path]);
}

/** Tells whether the input would have a URN if its entity still existed, so that its absence means a drop. */
function coverageOf({ reports, full, covers = [] }: Proposal): (urn: string) => boolean {
  const covered = reports.flatMap(
    ({ partialState: state }) => (state && sourceNamed(state.format)?.impact?.coveredPrefix?.(state)) ?? [],
  );
  const prefixes = [...new Set([...covers, ...covered])];
  return (urn) => full || prefixes.some((prefix) => urn.startsWith(prefix));
}

function builtColumnsOf({ partialState: state }: Described): string[] | undefined {
  return state && sourceNamed(state.format)?.impact?.builtColumns?.namesIn(state);
}

/** The file that gives the real columns of an input's tables, if its format has one. */
function columnsFileOf(reports: readonly Report[]): string | undefined {
  return reports
    .map(({ partialState }) => sourceNamed(partialState?.format)?.impact?.builtColumns?.file)
    .find((file) => file !== undefined);
}

function databaseOf({ body }: Described): string | undefined {
  return sourceNamed(body.source)?.impact?.databaseOf?.(body);
}

/** Refuses a copy of a database under another name, which would seem to drop every table. */
function checkDatabases(feed: string, reported: ReadonlySet<string>, given: ReadonlySet<string>): void {
  const [[was], [is]] = [reported, given];
  if (!was || !is || [...given].some((name) => reported.has(name))) return;
  throw badInput(
    `the input is the database ${quote(is)}, but the feed ${quote(feed)} reported ${quote(was)}; that name is in every URN, so a copy to compare must have the same`,
  );
}
