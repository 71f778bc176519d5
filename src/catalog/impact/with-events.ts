import { lineageReport } from '../../ingest/openlineage/claim.js';
import { foldLineage } from '../../ingest/openlineage/fold.js';
import { chunks, groupBy } from '../../model/collections.js';
import type { Report } from '../../model/report.js';
import { readObservations } from '../../store/observations.js';
import type { Db } from '../../store/tables.js';
import { BATCH } from '../reports/intake.js';

/** An event tells only a part. This gives one report for each entity, of its events added to the stored ones. */
export async function withStoredEvents(db: Db, feed: string, reports: readonly Report[]): Promise<Report[]> {
  const told = groupBy(
    reports.flatMap(({ urn, observed }) => (observed?.format === 'openlineage' ? { urn, observed } : [])),
    ({ urn }) => urn,
  );
  const whole = reports.filter(({ observed }) => observed?.format !== 'openlineage');
  for (const some of chunks([...told], BATCH.records)) {
    const rows = await readObservations(
      db,
      some.map(([urn]) => urn),
    );
    const stored = new Map(rows.flatMap((row) => (row.feed === feed ? [[row.urn, row.state]] : [])));
    for (const [urn, events] of some) {
      const before = stored.get(urn);
      const parts = [
        before?.format === 'openlineage' ? before : [],
        events.map(({ observed }) => observed),
      ].flat();
      const observed = parts.reduce(foldLineage);
      whole.push({ ...lineageReport(observed), observed });
    }
  }
  return whole;
}
