import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    -- The default is set afterwards, so that the revisions that exist get no value.
    alter table revisions add postgres_started_at timestamptz;
    alter table revisions alter postgres_started_at set default pg_postmaster_start_time();
  `.execute(db);
}
