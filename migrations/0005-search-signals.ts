import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    -- The first two columns serve the filters by tag, and search ranks by the others.
    alter table entities
      add tag_keys text[],
      add own_tag_count integer,
      add full_names text[],
      add stage text,
      add is_deprecated boolean;

    -- A rebuild fills the new columns, and adds the names that SQL has for a table to its search vector.
    update catalog set rebuild_step = 0, rebuilt_through = 0 where exists (select from entities);
  `.execute(db);
}
