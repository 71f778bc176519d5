import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    -- The runs of a source that the server reads by itself. Its address and its interval are only in the file.
    alter table feeds
      add scheduled_at timestamptz,
      add last_run_at timestamptz,
      add last_succeeded_at timestamptz,
      add failed_runs integer not null default 0;

    -- Pipeline tables, topics, and tables that are named without their schema, have new match keys, so ask for a rebuild.
    update catalog set rebuild_step = 0, rebuilt_through = 0 where exists (select from entities);
  `.execute(db);
}
