import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    -- A pipeline table now has a match key, which links it with its Iceberg table, so ask for a rebuild.
    update catalog set rebuild_step = 0, rebuilt_through = 0
    where exists (select from entities where starts_with(urn, 'urn:rat:'));
  `.execute(db);
}
