// Works out the catalog that a set of proposals would leave, and who in it can be relied on to cope.
import type { Catalog } from '../../core/catalog.js';
import { type EdgeKey, edgeId } from '../../core/model/edge.js';
import { isSupplement } from '../../sources/partial-state.js';
import { isBare, type Report } from '../../sources/report.js';
import { runsQueryOf } from '../column-lineage/builds.js';
import type { Derivations } from '../column-lineage/derivations.js';
import type { LineageView } from '../column-lineage/view.js';
import type { FeedChange } from './feed-change.js';
import { isDrop } from './findings.js';
import { Future, type ProposedChange } from './future.js';
import { isBuiltElsewhere, isDefinition, isKnownToFit, type OtherFeeds, otherFeeds } from './other-feeds.js';
import type { Proposal } from './proposal.js';

export interface Foresight {
  readonly future: Future;
  /** The feeds outside the input that report what it drops or rewires, by the input's URNs. */
  readonly others: ReadonlyMap<string, OtherFeeds>;
  /** The readers that their database has accepted with the changed tables. */
  readonly fitting: ReadonlySet<string>;
  /** The unlinked copies of the tables that the input builds. They get its queries once it is deployed. */
  readonly copies: ReadonlySet<string>;
}

export async function foresee(
  catalog: Catalog,
  present: Derivations,
  proposals: readonly Proposal[],
  changes: readonly FeedChange[],
): Promise<Foresight> {
  const feeds = new Set(proposals.map(({ feed }) => feed));
  const all = proposals.flatMap(({ feed, reports }) => reports.map((report) => ({ feed, report })));
  const stated = all.flatMap(({ report: { edges, dangling = [] } }) => [...edges, ...dangling]);
  const kept = new Set(stated.map(edgeId));
  const unstated = changes.flatMap((change) => change.withdrawn).filter((edge) => !kept.has(edgeId(edge)));
  const drops = changes.flatMap((change) => change.findings).filter(isDrop);
  const touched = new Set([...drops.map(({ urn }) => urn), ...unstated.map(({ sourceUrn }) => sourceUrn)]);
  const others = await otherFeeds(catalog, touched, feeds);
  const withdrawn = unstated.filter(({ sourceUrn }) => !others.get(sourceUrn)?.buildIt);
  const reports = all.filter(({ report }) => describesEntity(report));

  const future = new Future(present, {
    reports,
    stated,
    withdrawn,
    dropped: drops
      .filter(({ urn, bearsOn }) => bearsOn === 'ALL' && !others.get(urn)?.buildIt)
      .map(({ urn }) => urn),
    successions: new Map(changes.flatMap((change) => change.successions)),
    secondWriters: await secondWritersOf(present.view, withdrawn),
  });
  const definitions = reports.filter(({ report }) => isDefinition(report.body));
  const copies = await Promise.all(
    definitions.map(({ report }) => future.candidates(future.mainUrn(report.urn))),
  );
  return {
    future,
    others,
    fitting: await fittingAmong(present.view, reports, feeds),
    copies: new Set(copies.flat()),
  };
}

/** A stub and a supplement leave the entity's query and columns as they are stored. */
function describesEntity({ body, partialState }: Report): boolean {
  return !isSupplement(partialState) && (!isBare(body) || body.sql !== undefined);
}

async function secondWritersOf(view: LineageView, withdrawn: readonly EdgeKey[]): Promise<Set<string>> {
  const tables = new Set(withdrawn.map(({ sourceUrn }) => view.mainUrn(sourceUrn)));
  const pairs = [...tables].flatMap((table) => view.writersOf(table).map((job) => [table, job]));
  const read = await Promise.all(pairs.map((pair) => Promise.all(pair.map((urn) => view.entity(urn)))));
  return new Set(
    read.flatMap(([table, job]) => (table && job && !runsQueryOf(view, table, job) ? job.urn : [])),
  );
}

/**
 * The input's views that their database has already accepted with the changed tables. A view that a modelling tool
 * builds is left out, since that tool's query will run again and may still fail.
 */
async function fittingAmong(
  view: LineageView,
  reports: ProposedChange['reports'],
  feeds: ReadonlySet<string>,
): Promise<Set<string>> {
  const urns = reports
    .filter(({ report }) => isKnownToFit(report.body))
    .map(({ report }) => view.mainUrn(report.urn));
  const stored = await Promise.all(urns.map((urn) => view.entity(urn)));
  const builtElsewhere = new Set(
    stored.flatMap((one) => (one && isBuiltElsewhere(one, feeds) ? one.urn : [])),
  );
  return new Set(urns.filter((urn) => !builtElsewhere.has(urn)));
}
