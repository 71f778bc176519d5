import { randomUUID } from 'node:crypto';
import { type Catalog, perCatalog } from '../core/catalog.js';
import { HeldLease } from '../core/lease.js';
import { type Actor, permit } from '../core/model/actor.js';
import { parseFeedName } from '../core/model/feed.js';
import { LOADING } from '../core/store/leases.js';
import { AmbiguityWatch } from './ambiguity.js';
import { droppingProperties, stillStored } from './drop-properties.js';
import { noteErrors } from './feeds.js';
import { type FullReportOptions, storeFullReport } from './full-report.js';
import { parseHost, settingHost } from './host.js';
import { noticingPassedOver, undefinedNames } from './meaning-warnings.js';
import { placeSupplements, reconcileParts } from './partial-state.js';
import type { ParseResults } from './report.js';
import type { FeedOptions } from './source.js';
import { storeParseResults } from './write/batches.js';
import type { IngestResult } from './write/tally.js';

export interface IngestOptions extends FeedOptions, FullReportOptions {
  /** The request is one of the many that a sink makes in one run. */
  readonly fromSink?: boolean;
  /** The server that the input's tables are on. */
  readonly host?: string;
  /** No person reads the reply, so ambiguous links are not looked for. */
  readonly isQuiet?: boolean;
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
  // Each of these warnings is given once, at the first record that earns it.
  const aboutRecords = new Map<string, string>();
  const note = (at: string, reason: string): void =>
    void aboutRecords.set(reason, aboutRecords.get(reason) ?? at);
  const dropped = [...catalog.droppedProperties, ...(options.dropProperties ?? [])];
  const kept = droppingProperties(input, dropped, (at, reason) => {
    note(at, reason);
    if (!options.fromSink || loggedWarnings(catalog).has(reason)) return;
    loggedWarnings(catalog).add(reason);
    catalog.log.warn(reason);
  });
  const noticed = noticingPassedOver(kept, note);
  const hosted = host ? settingHost(catalog, noticed, { host, feed, dryRun: options.dryRun, warn }) : noticed;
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
    ...[...aboutRecords].map(([reason, at]) => ({ at, reason })),
    ...undropped.map((reason) => ({ at: 'dropped properties', reason })),
    ...[...aboutHost].map((reason) => ({ at: 'linking', reason })),
    ...(isUnread ? [] : await ambiguity.warnings(catalog)),
    ...(isUnread || options.dryRun ? [] : await undefinedNames(catalog, ambiguity.urns)),
  ];
  return { ...result, warnings };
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
  if (full) return storeFullReport(catalog, results, options, loading);
  const tally = await storeParseResults(catalog, results, {
    feed,
    dryRun,
    loading,
    fromSink: fromSink && !dryRun,
  });
  if (!dryRun) await noteErrors(catalog, tally.feedErrors());
  return tally.result();
}
