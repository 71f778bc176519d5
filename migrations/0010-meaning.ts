import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    -- All of these are null in most rows, which the indexes leave out.
    alter table entities
      add terms text[],
      add column_terms jsonb,
      add domain text collate "C",
      add parent text collate "C",
      add is_certified boolean,
      add term_labels text[];
    alter table column_slices add column_terms jsonb;
    create index entities_by_term on entities using gin (terms) where terms is not null;
    create index entities_by_term_label on entities using gin (term_labels) where term_labels is not null;
    create index entities_with_column_terms on entities (id) where column_terms is not null;
    create index slices_with_terms on column_slices (entity_id) where column_terms is not null;
    create index entities_by_domain on entities (domain) where domain is not null;
    create index entities_by_parent on entities (parent) where parent is not null;

    create table certifications (
      entity_id integer not null,
      note text not null,
      kind text not null,
      author text not null,
      at timestamptz not null,
      needs_review boolean not null,
      since timestamptz not null,
      until timestamptz
    );
    create index certifications_of_entity on certifications (entity_id, until);

    -- A file with a key that used to be unknown is read again, since that key may be one of the new fields.
    update pipeline_folders set stamps = '{}' where problems::text like '%the unknown key%';

    -- A rebuild fills the new columns from the "meta" that feeds have reported.
    update catalog set rebuild_step = 0, rebuilt_through = 0 where exists (select from entities);
  `.execute(db);
}
