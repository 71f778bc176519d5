import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    -- A wide table's columns are left out of its row, so that an edit of one rewrites only that column's slice.
    alter table entities add sliced_columns integer;
    create index entities_sliced on entities (id) where sliced_columns is not null;

    create table column_slices (
      entity_id integer not null,
      slice integer not null,
      column_names text[] not null,
      column_tags jsonb,
      tags text[] not null,
      edited_names text[] not null,
      search tsvector not null,
      primary key (entity_id, slice)
    );
    create index column_slices_search on column_slices using gin (search);

    -- This finds the edits of one column, or the claims that edit no column, without reading an entity's other claims.
    -- Only this index has the sum, so a query that uses the sum cannot be planned on another.
    create index claims_by_column on claims (
      (entity_id + 0),
      (case when kind = 'EDIT' then left(body #>> '{columns,0,name}', 200) end) collate "C",
      valid_to
    );

    -- A rebuild cuts the slices.
    update catalog set rebuild_step = 0, rebuilt_through = 0 where exists (select from entities);
  `.execute(db);
}
