import { isDropped } from '../../ingest/openlineage/fold.js';
import { LOOSE } from '../../model/claim.js';
import type { EdgeKey } from '../../model/edge.js';
import { quote } from '../../model/errors.js';
import { dropOf, type Finding, findingsOf, tableOf } from '../../model/impact-findings.js';
import { lacksManifest } from '../../model/observation.js';
import { isBare, isStub, type Report } from '../../model/report.js';
import { entitiesOfFeed } from '../../store/feed-entities.js';
import type { Db } from '../../store/tables.js';
import { lastReports } from './last-report.js';
import type { Proposal } from './proposal.js';

/** How a proposal differs from what its feed last reported. */
export interface FeedChange {
  readonly isCompared: boolean;
  readonly findings: Finding[];
  /** The edges that the feed would take back, if the input did not have them again. */
  readonly withdrawn: EdgeKey[];
  /** For a table that the input has under a new URN, that and the old one. */
  readonly successions: [next: string, earlier: string][];
  readonly notes: string[];
}

export async function changeOfFeed(db: Db, proposal: Proposal): Promise<FeedChange> {
  const { feed, reports, full } = proposal;
  const known = await entitiesOfFeed(db, feed);
  const change: FeedChange = {
    isCompared: known.length > 0,
    findings: [],
    withdrawn: [],
    successions: [],
    notes: [],
  };
  const note = (text: string): void => void change.notes.push(`the feed ${quote(feed)} ${text}`);
  if (!change.isCompared) {
    note('has reported nothing so far; if it has another name, give that with --feed');
    return change;
  }

  const said = lastWords(reports);
  const knownUrns = new Set(known.map(({ urn }) => urn));
  const newcomers = new Map(
    [...said.values()].flatMap((report) =>
      knownUrns.has(report.urn) ? [] : [[tableOf(report.body), report]],
    ),
  );
  newcomers.delete(undefined);
  const isCovered = coverageOf(proposal);
  const compared = known.filter(({ urn }) => said.has(urn) || isCovered(urn));

  let columnsUnknown = 0;
  for await (const last of lastReports(db, feed, compared)) {
    const { urn } = last;
    const next = said.get(urn) ?? newcomers.get(tableOf(last.body));
    const isReplaced = !next || !(lacksManifest(next.observed) || isStub(next.body, last.body.properties));
    for (const edge of last.edges) if (edge.part === LOOSE ? full : isReplaced) change.withdrawn.push(edge);
    if (!next || (next.observed?.format === 'openlineage' && isDropped(next.observed))) {
      change.findings.push(dropOf(urn, last, last.isShared));
      continue;
    }
    if (next.urn !== urn) change.successions.push([next.urn, urn]);
    const { findings, areColumnsUnknown } = findingsOf(urn, last, next);
    change.findings.push(...findings);
    if (areColumnsUnknown) columnsUnknown += 1;
  }

  if (!known.some(({ urn }) => said.has(urn)))
    note('has none of the URNs in the input; are --feed and --scope right?');
  if (compared.length < known.length)
    note(
      `has entities that the input lacks (${known.length - compared.length}); only with --full do those count as dropped`,
    );
  if (columnsUnknown > 0) {
    const cure = reports.some(({ observed }) => observed?.format === 'dbt')
      ? '; both sides need a catalog.json that has them'
      : '';
    note(`has tables whose dropped columns could not be told (${columnsUnknown})${cure}`);
  }
  return change;
}

/** By URN. A stub does not take the place of its record, whichever comes first. */
function lastWords(reports: readonly Report[]): Map<string, Report> {
  const said = new Map<string, Report>();
  for (const report of reports) {
    if (!report.body.name && !report.observed) continue;
    if (!isBare(report.body) || !said.has(report.urn)) said.set(report.urn, report);
  }
  return said;
}

/** Whether the input would have a URN if the feed still did. A manifest is always the whole of its project. */
function coverageOf({ reports, full }: Proposal): (urn: string) => boolean {
  const scopes = new Set(
    reports.flatMap(({ observed }) =>
      observed?.format === 'dbt' && observed.manifest ? observed.scope : [],
    ),
  );
  return (urn) => full || [...scopes].some((scope) => urn.startsWith(`urn:dbt:${scope}:`));
}
