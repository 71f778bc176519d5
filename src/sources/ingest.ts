import { randomUUID } from 'node:crypto';
import { type Catalog, perCatalog } from '../core/catalog.js';
import { aloneOnFeed, HeldLease } from '../core/lease.js';
import { type Actor, permit } from '../core/model/actor.js';
import { edgeId } from '../core/model/edge.js';
import { parseFeedName } from '../core/model/feed.js';
import { notDefinedYet } from '../core/model/made.js';
import { listUndefined } from '../core/store/glossary.js';
import { LOADING } from '../core/store/leases.js';
import { countReported } from '../core/store/report-states.js';
import { badInput, firstOfMany, type Problem, quote } from '../plumbing/errors.js';
import { LIMITS } from '../plumbing/limits.js';
import { AmbiguityWatch } from './ambiguity.js';
import { droppingProperties, stillStored } from './drop-properties.js';
import { noteErrors } from './feeds.js';
import { parseHost, settingHost } from './host.js';
import { isSupplement, placeSupplements, reconcileParts } from './partial-state.js';
import { feedOf, type ParseResult, type ParseResults, type Report } from './report.js';
import type { FeedOptions } from './source.js';
import { storeParseResults } from './write/batches.js';
import { endUnseen } from './write/end-unseen.js';
import type { IngestResult } from './write/tally.js';

const PARTLY_REFUSED = 'part of the input was refused or cut short';
const GAPS_LISTED = 3;

export interface IngestOptions extends FeedOptions {
  readonly force?: boolean;
  readonly dryRun?: boolean;
  /** The request is one of the many that a sink makes in one run. */
  readonly fromSink?: boolean;
  /** The server that the input's tables are on. */
  readonly host?: string;
  /** No person reads the reply, so ambiguous links are not looked for. */
  readonly isQuiet?: boolean;
  /** Whether the sender is keeping the server waiting for the rest of the input. */
  readonly hasStalled?: () => boolean;
  /** The caller has already taken the feed's lease, which a full report needs. */
  readonly holdsLease?: boolean;
  /** Properties to leave out, besides those that the server always drops. */
  readonly dropProperties?: readonly string[];
}

/** Sinks do not show a reply's warnings, so the server logs each warning about samples, once. */
const loggedWarnings = perCatalog(() => new Set<string>());

export async function ingest(
  catalog: Catalog,
  actor: Actor,
  input: ParseResults,
  options: IngestOptions,
): Promise<IngestResult> {
  permit(actor, 'report to the catalog');
  const feed = options.feed === undefined ? undefined : parseFeedName(options.feed);
  const host = options.host === undefined ? undefined : parseHost(options.host);
  const aboutHost = new Set<string>();
  const warn = (reason: string): void => void aboutHost.add(reason);
  const aboutSamples = new Map<string, string>();
  const dropped = [...catalog.droppedProperties, ...(options.dropProperties ?? [])];
  const kept = droppingProperties(input, dropped, (at, reason) => {
    if (!aboutSamples.has(reason)) aboutSamples.set(reason, at);
    if (!options.fromSink || loggedWarnings(catalog).has(reason)) return;
    loggedWarnings(catalog).add(reason);
    catalog.log.warn(reason);
  });
  const hosted = host ? settingHost(catalog, kept, { host, feed, dryRun: options.dryRun, warn }) : kept;
  const ambiguity = new AmbiguityWatch();
  const loading = new HeldLease(catalog.db, LOADING + randomUUID(), options.hasStalled);
  const result = await store(catalog, ambiguity.watch(hosted), { ...options, feed }, loading).finally(() =>
    loading.release(),
  );
  // A sink sends each record alone and ignores the reply, so a look for ambiguous links would only slow it down.
  const isUnread =
    options.isQuiet || (options.fromSink && result.created + result.updated + result.unchanged < 2);
  const undropped = isUnread || options.dryRun ? [] : await stillStored(catalog.db, dropped, ambiguity.urns);
  const warnings = [
    ...result.warnings,
    ...[...aboutSamples].map(([reason, at]) => ({ at, reason })),
    ...undropped.map((reason) => ({ at: 'dropped properties', reason })),
    ...[...aboutHost].map((reason) => ({ at: 'linking', reason })),
    ...(isUnread ? [] : await ambiguity.warnings(catalog)),
    ...(isUnread || options.dryRun ? [] : await undefinedNames(catalog, ambiguity.urns)),
  ];
  return { ...result, warnings };
}

/** A warning for each term or domain that these entities name and nobody has defined, at the first that names it. */
async function undefinedNames(
  { db, graph }: Catalog,
  urns: readonly string[] | undefined,
): Promise<Problem[]> {
  const ids = urns?.flatMap((urn) => graph.idOf(urn) ?? []);
  return (await listUndefined(db, ids))
    .slice(0, LIMITS.problemsListed)
    .map(({ carrier, type, urn }) => ({ at: carrier, reason: notDefinedYet(type, urn) }));
}

async function store(
  catalog: Catalog,
  input: ParseResults,
  options: IngestOptions,
  loading: HeldLease,
): Promise<IngestResult> {
  const { feed, full, force, dryRun, fromSink } = options;
  const placed = placeSupplements(catalog.db, input, { feed, full });
  const results = reconcileParts(catalog.db, placed, { feed, force });
  if (!full) {
    const tally = await storeParseResults(catalog, results, {
      feed,
      dryRun,
      loading,
      fromSink: fromSink && !dryRun,
    });
    if (!dryRun) await noteErrors(catalog, tally.feedErrors());
    return tally.result();
  }
  const whole = feed === undefined ? await ofOwnFeed(results) : { feed, results };
  if (whole.feed === undefined) {
    const refused = await storeParseResults(catalog, whole.results, { dryRun });
    return { ...refused.result(), notRemoved: PARTLY_REFUSED };
  }
  const name = whole.feed;
  const report = (): Promise<IngestResult> =>
    fullReport(catalog, whole.results, { feed: name, force, dryRun }, loading);
  return dryRun || options.holdsLease ? report() : aloneOnFeed(catalog.db, name, report, options.hasStalled);
}

/**
 * Takes the feed of a full report that names none from its first report, since some formats give their own feed.
 * There is no feed if the whole input is refused.
 */
async function ofOwnFeed(
  results: AsyncGenerator<ParseResult>,
): Promise<{ feed?: string; results: ParseResults }> {
  const head: ParseResult[] = [];
  let first: Report | undefined;
  while (!first && head.length < LIMITS.problemsListed) {
    const { done, value } = await results.next();
    if (done) break;
    head.push(value);
    if ('report' in value) first = value.report;
  }
  const feed = first?.feed;
  if (feed === undefined) {
    await results.return(undefined);
    if (!first && head.length > 0) return { results: head };
    throw badInput('a full report needs the name of its feed');
  }
  async function* all(): AsyncGenerator<ParseResult> {
    yield* head;
    for await (const result of results) {
      yield 'report' in result && feedOf(result) !== feed
        ? {
            at: result.at,
            reason: `is of the feed ${quote(feedOf(result))}, but a full report is of one feed`,
          }
        : result;
    }
  }
  return { feed, results: all() };
}

async function fullReport(
  catalog: Catalog,
  results: ParseResults,
  { feed, force, dryRun }: IngestOptions & { readonly feed: string },
  loading: HeldLease,
): Promise<IngestResult> {
  const since = await catalog.writer.now();
  const before = await countReported(catalog.db, feed);
  // A dry run marks nothing as seen in the database, so it keeps its own list of what the input has.
  const seenInDryRun = dryRun ? new Set<string>() : undefined;
  let hasSupplements = false;
  const onStored = ({ urn, body, edges, partialState }: Report): void => {
    hasSupplements ||= isSupplement(partialState);
    if (body.name) seenInDryRun?.add(urn);
    for (const edge of edges) seenInDryRun?.add(edgeId(edge));
  };
  const gaps: string[] = [];
  let gapCount = 0;
  async function* withoutGaps(): AsyncGenerator<ParseResult> {
    for await (const result of results) {
      if ('reason' in result && result.isGap) {
        gapCount += 1;
        if (gapCount <= GAPS_LISTED) gaps.push(result.reason || 'the report says that it is incomplete');
      } else yield result;
    }
  }
  const tally = await storeParseResults(catalog, withoutGaps(), { feed, dryRun, loading, onStored });
  const stored = tally.result();
  // A full report only has supplements if it is older than what is stored, and then cannot say what is gone.
  if (hasSupplements && tally.refused === 0) return stored;

  const silence =
    stored.created + stored.updated + stored.unchanged === 0 ? 'the report is empty' : undefined;
  const doubt = tally.refused > 0 ? PARTLY_REFUSED : firstOfMany(gaps.join('; '), gapCount - gaps.length + 1);
  const removal = doubt
    ? { notRemoved: doubt }
    : await endUnseen(catalog, { feed, since, before, silence, force, seenInDryRun });
  if (removal.notRemoved && !dryRun) {
    const cause = tally.feedErrors().get(feed) ?? removal.notRemoved;
    await noteErrors(catalog, new Map([[feed, `a full report removed nothing: ${cause}`]]));
  }
  return { ...stored, ...removal };
}
