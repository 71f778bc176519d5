import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Catalog } from '../../core/catalog.js';
import type { Graph } from '../../core/graph/graph.js';
import { uniqueBy } from '../../plumbing/collections.js';
import { compareText, someOf } from '../../plumbing/text.js';
import { Derivations } from '../column-lineage/derivations.js';
import { LineageView } from '../column-lineage/view.js';
import { describeHits, nameOf, whomToTell } from './affected.js';
import { Breaks } from './breaks.js';
import { changesOfFeeds, type Move } from './feed-change.js';
import { isDrop } from './findings.js';
import { foresee } from './foresee.js';
import type { Future } from './future.js';
import { comparisonsOf, impactMeter } from './limits.js';
import type { Proposals } from './proposal.js';
import { type Change, type Comparison, isBreaking, type RefusedInput } from './result.js';
import { compareQueries } from './rewrites.js';
import { tagNotes } from './tags.js';

/**
 * How many affected entities a reply lists. The changes share `inAll` equally, but each lists `atLeast` this many.
 * Stated in docs/limits.md.
 */
const LISTED = { inAll: 100_000, atLeast: 10 } as const;

/**
 * What an input would break if it were ingested, apart from the readers in `ignored`. It only reads, so anyone may ask.
 * `gather` reads the input once its turn has come.
 */
export function compareInput(
  catalog: Catalog,
  gather: () => Promise<Proposals | RefusedInput>,
  ignored: readonly string[],
): Promise<Comparison | RefusedInput> {
  return comparisonsOf(catalog).take(async () => {
    const gathered = await gather();
    return 'rejected' in gathered ? gathered : compare(catalog, gathered, ignored);
  });
}

async function compare(
  catalog: Catalog,
  { proposals, warnings }: Proposals,
  ignored: readonly string[],
): Promise<Comparison> {
  const { graph } = catalog;
  const byFeed = await changesOfFeeds(catalog.db, proposals);
  const ofFeeds = [...byFeed.values()];

  const present = new Derivations(new LineageView(catalog, impactMeter()));
  const foresight = await foresee(catalog, present, proposals, ofFeeds);
  const { future, others } = foresight;
  const foreseen = new Derivations(future);
  // Two feeds that report one URN may both make the same change to it.
  const ofReports = uniqueBy(
    ofFeeds.flatMap((change) => change.findings),
    (finding) => JSON.stringify(finding),
  );
  const rewrites = ofFeeds.flatMap((change) => change.rewrites);
  const ofQueries = await compareQueries(present, foreseen, rewrites, ofReports);
  const findings = [...ofReports, ...ofQueries.findings];
  const breaks = new Breaks(foresight, foreseen, new Set(ignored.map((urn) => future.mainUrn(urn))));

  const most = Math.max(LISTED.atLeast, Math.floor(LISTED.inAll / findings.length));
  const reached = new Set<string>();
  const changes: Change[] = [];
  for (const finding of findings) {
    const { urn, bearsOn: _, ...difference } = finding;
    const { affected, unknown } = await breaks.of(finding);
    for (const hit of [...affected, ...unknown]) reached.add(hit.urn);
    changes.push({
      urn,
      ...nameOf(graph, urn),
      ...difference,
      stillReportedBy: isDrop(finding) ? others.get(urn)?.names : undefined,
      affectedCount: affected.length,
      unknownCount: unknown.length,
      affected: describeHits(graph, affected, most),
      unknown: describeHits(graph, unknown, most),
    });
    await yieldToEventLoop();
  }
  return {
    feeds: [...byFeed].flatMap(([feed, { isCompared }]) => (isCompared ? feed : [])),
    breaking: changes.some(isBreaking),
    changes: changes.sort((a, b) => severity(b) - severity(a) || compareText(a.urn, b.urn)),
    owners: whomToTell(graph, reached),
    notes: [
      ...(await tagNotes(
        present,
        foreseen,
        proposals.flatMap(({ reports }) => reports),
      )),
      ...ofFeeds.flatMap(({ notes, moves }) => [
        ...notes,
        ...moves.flatMap((move) => moveNote(graph, future, move)),
      ]),
      ...ofQueries.notes,
      ...ignoredNotes(graph, ignored),
      ...warnings,
    ],
  };
}

function severity({ affectedCount, unknownCount }: Change): number {
  return affectedCount > 0 ? 2 : Math.sign(unknownCount);
}

/** A move to another schema is only noted, since a pull request is often built in a schema of its own. */
function moveNote(graph: Graph, future: Future, { urn, from, to }: Move): string | [] {
  const start = future.mainUrn(urn);
  const outside = future.next(start, 'DOWNSTREAM').filter((reader) => !future.states(start, reader));
  if (outside.length === 0) return [];
  const names = outside.map((reader) => nameOf(graph, reader).name).sort();
  return `${from} is now built as ${to}; if it is deployed so, these still read the old name: ${someOf(names)}`;
}

/** Whoever reads the answer must see that some readers were left out of it. */
function ignoredNotes(graph: Graph, ignored: readonly string[]): string[] {
  const absent = ignored.filter((urn) => graph.idOf(urn) === undefined);
  const names = ignored.filter((urn) => !absent.includes(urn)).map((urn) => nameOf(graph, urn).name);
  return [
    ...(names.length > 0 ? [`these readers are ignored: ${someOf(names)}`] : []),
    ...absent.map((urn) => `${urn} is to be ignored, but the catalog has no such entity`),
  ];
}
