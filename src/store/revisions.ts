import { sql } from 'kysely';
import { PREFER_INDEXES } from './database.js';
import type { Db, Transaction } from './tables.js';

/** The revision that a write will have, and its time. */
export interface Moment {
  readonly revision: number;
  readonly at: Date;
}

/** Takes the catalog's lock until the transaction ends. Each write's time is later than the one before. */
export async function lockCatalog(trx: Transaction): Promise<Moment> {
  const { revision, at } = await trx
    .updateTable('catalog')
    .set({ clock: sql`greatest(date_trunc('milliseconds', clock_timestamp()), clock + interval '1 ms')` })
    .returning([sql<number>`revision + 1`.as('revision'), 'clock as at', PREFER_INDEXES.as('settings')])
    .executeTakeFirstOrThrow();
  return { revision, at };
}

/** Records which entities a write changed, or changed the outgoing edges of. */
export async function recordRevision(trx: Transaction, moment: Moment, entityIds: number[]): Promise<void> {
  await trx
    .with('recorded', (db) => db.insertInto('revisions').values({ ...moment, entity_ids: entityIds }))
    .updateTable('catalog')
    .set({ revision: moment.revision })
    .execute();
}

export async function currentRevision(db: Db): Promise<number> {
  return (await db.selectFrom('catalog').select('revision').executeTakeFirstOrThrow()).revision;
}

export async function changedSince(db: Db, revision: number): Promise<{ revision: number; ids: number[] }> {
  const rows = await db
    .selectFrom('revisions')
    .select(['revision', 'entity_ids'])
    .where('revision', '>', revision)
    .orderBy('revision')
    .execute();
  return {
    revision: rows.at(-1)?.revision ?? revision,
    ids: [...new Set(rows.flatMap((row) => row.entity_ids))],
  };
}
