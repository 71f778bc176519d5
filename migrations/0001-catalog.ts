import { type Kysely, sql } from 'kysely';

// There are no foreign keys: one writer at a time keeps the ids true, and checking them would
// cost a look-up for each end of each edge loaded.
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    -- One row, whose lock is the catalog's lock.
    create table catalog (
      only_row boolean primary key default true check (only_row),
      generation uuid not null default gen_random_uuid(),
      revision bigint not null default 0,
      clock timestamptz not null default 'epoch',
      tree_location text,
      -- Feeds' versions that ended by this revision may be gone.
      expired_through bigint not null default 0
    );
    insert into catalog default values;

    create table revisions (
      revision bigint primary key,
      at timestamptz not null,
      author text,
      entity_ids integer[] not null
    );
    create index revisions_at on revisions (at);
    create index revisions_entities on revisions using gin (entity_ids);

    -- The id and URN last until a purge. The rest is a projection of the claims, for lists and search.
    create table entities (
      id integer primary key,
      urn text collate "C" not null unique,
      -- Where several URNs are one entity, each has the id of the row that stands for them all.
      main_id integer,
      type text not null,
      name text not null,
      source text,
      status text not null,
      is_table boolean not null,
      location text[] not null,
      owners text[] not null,
      tags text[] not null,
      documented boolean not null,
      column_count integer not null,
      documented_columns integer not null,
      edit_revision bigint not null,
      created_at timestamptz not null,
      updated_at timestamptz not null,
      -- A user's addresses, or a team's name.
      known_as text[],
      search tsvector not null,
      -- In lower case; and the tags of each, in the same order, if any has one.
      column_names text[] not null,
      column_tags jsonb,
      properties jsonb
    );
    create index entities_inactive on entities (id) where status <> 'ACTIVE';
    create index entities_linked on entities (main_id) where main_id is not null;
    create index entities_tables on entities (urn) where is_table;
    create index entities_search on entities using gin (search);
    create index entities_known_as on entities using gin (known_as) where known_as is not null;

    -- Another projection: what may link each URN with others.
    create table clues (
      entity_id integer not null,
      key text collate "C" not null,
      role text not null,
      host text,
      is_live boolean not null
    );
    create index clues_entity on clues (entity_id);
    create index clues_key on clues (key);

    -- The versions of main_id.
    create table groupings (
      entity_id integer not null,
      main_id integer not null,
      valid_from bigint not null,
      valid_to bigint,
      primary key (entity_id, valid_from)
    );
    create index groupings_main on groupings (main_id);

    create table words (word text collate "C" primary key);

    -- Compressing bodies of a few kilobytes would take longer than all the rest of a load.
    create table claims (
      entity_id integer not null,
      kind text collate "C" not null,
      feed text collate "C" not null,
      part text collate "C" not null,
      author text,
      at timestamptz not null,
      body jsonb not null,
      valid_from bigint not null,
      valid_to bigint,
      id bigint generated always as identity,
      primary key (entity_id, id)
    ) with (toast_tuple_target = 8160);
    create index claims_ended on claims (valid_to) where valid_to is not null;

    -- What changes on every run, apart from the claims so that it makes no versions.
    create table sightings (
      entity_id integer not null,
      feed text collate "C" not null,
      part text collate "C" not null,
      fingerprint text not null,
      seen_at timestamptz not null,
      latest jsonb,
      -- When latest last changed, which servers with a cache need to know.
      refreshed_at timestamptz,
      primary key (entity_id, feed, part)
    ) with (fillfactor = 70);
    create index sightings_refreshed on sightings (refreshed_at) where refreshed_at is not null;

    -- What a stream of events has said of an entity so far. Its claim is made from this.
    create table observations (
      feed text collate "C" not null,
      urn text collate "C" not null,
      state jsonb not null,
      primary key (urn, feed)
    ) with (fillfactor = 70);

    -- The subject is the entity whose claim carries the edge; it need not be either end.
    create table edges (
      source_id integer not null,
      target_id integer not null,
      subject_id integer not null,
      type text collate "C" not null,
      kind text collate "C" not null,
      feed text collate "C" not null,
      part text collate "C" not null,
      author text,
      at timestamptz not null,
      source text,
      properties jsonb,
      seen_at timestamptz,
      valid_from bigint not null,
      valid_to bigint,
      id bigint generated always as identity,
      primary key (source_id, id)
    );
    create index edges_target on edges (target_id);
    create index edges_other_subject on edges (subject_id) where subject_id <> source_id;
    create index edges_ended on edges (valid_to) where valid_to is not null;
    create index edges_loose on edges (feed) where part = 'loose' and valid_to is null;

    create table feeds (
      name text collate "C" primary key,
      last_reported_at timestamptz,
      last_error text,
      last_error_at timestamptz,
      full_report_id uuid,
      full_report_until timestamptz
    );

    -- The copy of each pipeline folder that the claims were made from.
    create table pipeline_folders (
      urn text collate "C" primary key,
      stamps jsonb not null,
      meta_name text,
      meta_etag text,
      meta_content text,
      problems jsonb not null,
      stored_at timestamptz not null,
      -- From a backup, and not seen in the tree since.
      restored boolean not null
    );

    create table tokens (
      id text primary key,
      hash text not null unique,
      name text not null,
      role text not null,
      created_by text not null,
      created_at timestamptz not null default now(),
      expires_at timestamptz,
      revoked_at timestamptz
    );

    -- As RAT defines it. It is there already if RAT's rows were restored first.
    create table if not exists table_metadata (
      id uuid primary key default gen_random_uuid(),
      namespace text not null,
      layer text not null,
      name text not null,
      description text not null default '',
      owner text,
      column_descriptions jsonb not null default '{}',
      created_at timestamptz not null default now(),
      updated_at timestamptz not null default now(),
      unique (namespace, layer, name)
    );
  `.execute(db);
}
