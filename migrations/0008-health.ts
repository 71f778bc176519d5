import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    -- Both tables name an entity by its URN, since a result may arrive before anything else is known of it.
    create table checks (
      urn text collate "C" not null,
      feed text collate "C" not null,
      key text collate "C" not null,
      definition jsonb,
      results jsonb not null,
      ended_at timestamptz,
      seen_at timestamptz not null,
      changed_at timestamptz not null,
      primary key (urn, feed, key)
    );
    create index checks_changed on checks (changed_at);
    create index checks_of_feed on checks (feed, key);

    create table runs (
      urn text collate "C" not null,
      feed text collate "C" not null,
      recent jsonb not null,
      standing jsonb not null,
      seen_at timestamptz not null,
      changed_at timestamptz not null,
      primary key (urn, feed)
    );
    create index runs_changed on runs (changed_at);
    create index runs_of_feed on runs (feed);

    -- A file with a key that used to be unknown is read again, since that key may be "freshness".
    update pipeline_folders set stamps = '{}' where problems::text like '%the unknown key%';

    -- A rebuild starts each history of runs with the last run that is known.
    update catalog set rebuild_step = 0, rebuilt_through = 0 where exists (select from entities);
  `.execute(db);
}
