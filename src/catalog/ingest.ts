import { badInput } from '../model/errors.js';
import { guardReason, parseFeedName } from '../model/report.js';
import { countReported, unseenUrns } from '../store/sightings.js';
import type { Catalog } from './catalog.js';
import { endUnseen } from './reports/end-unseen.js';
import { aloneOnFeed } from './reports/lease.js';
import { type Readings, storeReadings } from './reports/store-readings.js';
import type { IngestResult } from './reports/tally.js';

export interface IngestOptions {
  /** Each record's source, when left out. */
  readonly feed?: string;
  /** The input is all that the feed has, so what it lacks is ended. */
  readonly full?: boolean;
  readonly force?: boolean;
  readonly dryRun?: boolean;
}

export async function ingest(
  catalog: Catalog,
  readings: Readings,
  options: IngestOptions,
): Promise<IngestResult> {
  const feed = options.feed === undefined ? undefined : parseFeedName(options.feed);
  const { full, force, dryRun } = options;
  if (!full) return (await storeReadings(catalog, readings, { feed, dryRun })).result();
  if (feed === undefined) throw badInput('a full report needs the name of its feed');
  const report = (): Promise<IngestResult> => fullReport(catalog, readings, { feed, force, dryRun });
  return dryRun ? report() : aloneOnFeed(catalog.db, feed, report);
}

async function fullReport(
  catalog: Catalog,
  readings: Readings,
  { feed, force, dryRun }: IngestOptions & { readonly feed: string },
): Promise<IngestResult> {
  const since = await catalog.writer.writeAhead(async (draft) => draft.moment.at);
  const before = await countReported(catalog.db, feed);
  // A dry run marks nothing as seen, so it has to remember.
  const rehearsed = new Set<string>();
  const onReported = dryRun ? (urn: string) => rehearsed.add(urn) : undefined;
  const tally = await storeReadings(catalog, readings, { feed, dryRun, onReported });
  const result = tally.result();
  if (tally.refused > 0) return { ...result, notRemoved: 'part of the input was refused or cut short' };

  const ending = (await unseenUrns(catalog.db, feed, since)).filter((urn) => !rehearsed.has(urn));
  const reported = result.created + result.updated + result.unchanged;
  const guard = force ? undefined : guardReason({ reported, ending: ending.length, before });
  const wouldRemove = dryRun ? ending : undefined;
  if (guard) return { ...result, notRemoved: `${guard}; use force if that is meant`, wouldRemove };
  return {
    ...result,
    removed: dryRun ? ending.length : await endUnseen(catalog, feed, since, ending),
    wouldRemove,
  };
}
