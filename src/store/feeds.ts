import { sql } from 'kysely';
import type { Db } from './tables.js';

/** Takes or renews the right to run a feed's full report. It lapses by itself if its holder dies. */
export async function leaseFeed(db: Db, name: string, id: string, seconds: number): Promise<boolean> {
  const lease = {
    full_report_id: id,
    full_report_until: sql<Date>`now() + make_interval(secs => ${seconds})`,
  };
  const row = await db
    .insertInto('feeds')
    .values({ name, ...lease })
    .onConflict((conflict) =>
      conflict
        .column('name')
        .doUpdateSet(lease)
        .where(sql<boolean>`feeds.full_report_id = ${id} or coalesce(feeds.full_report_until < now(), true)`),
    )
    .returning('name')
    .executeTakeFirst();
  return row !== undefined;
}

/** Releases one lease, or all of them. */
export async function releaseFeeds(db: Db, id?: string): Promise<void> {
  const all = db.updateTable('feeds').set({ full_report_id: null, full_report_until: null });
  await (id ? all.where('full_report_id', '=', id) : all).execute();
}
