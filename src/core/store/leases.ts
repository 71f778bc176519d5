// A lease gives one server a task for some seconds. It lapses by itself if that server dies.

import { type RawBuilder, sql } from 'kysely';
import type { Db } from '../../db/tables.js';

export interface Lease {
  readonly name: string;
  readonly holder: string;
}

/** Takes or renews a lease, unless another holder has it. In a transaction, nobody can take it over before the end. */
export async function takeLease(db: Db, { name, holder }: Lease, seconds: number): Promise<boolean> {
  const { rows } = await sql`
    insert into leases values (${name}, ${holder}, now() + make_interval(secs => ${seconds}))
    on conflict (name) do update set holder = excluded.holder, until = excluded.until
      where leases.holder = excluded.holder or leases.until < now()
    returning name
  `.execute(db);
  return rows.length > 0;
}

/** Those that have lapsed go too, since nothing else would delete the lease of a load whose server has died. */
export async function releaseLease(db: Db, { name, holder }: Lease): Promise<void> {
  await sql`delete from leases where (name, holder) = (${name}, ${holder}) or until < now()`.execute(db);
}

export async function releaseAllLeases(db: Db): Promise<void> {
  await db.deleteFrom('leases').execute();
}

/** Starts the name of the lease that a load of several batches holds. */
export const LOADING = 'load ';
/** With a feed's name after it, names the lease that a full report, a scheduled run or a scan holds. */
export const ON_FEED = 'feed ';

/** A condition: some server holds the lease of this name. */
export function isHeld(name: RawBuilder<string>): RawBuilder<boolean> {
  return sql`exists (select from leases where leases.name = ${name} and until >= now())`;
}

/** How long ago the last write of any server was, and whether a load is under way. */
export async function readActivity(db: Db): Promise<{ quietMs: number; isLoading: boolean }> {
  return db
    .selectFrom('catalog')
    .select([
      sql<number>`(extract(epoch from now() - clock) * 1000)::float8`.as('quietMs'),
      sql<boolean>`exists (select from leases where starts_with(name, ${LOADING}) and until > now())`.as(
        'isLoading',
      ),
    ])
    .executeTakeFirstOrThrow();
}
