// Every stored table is declared here, once: its columns, how it is backed up and restored, and what a purge does with
// it. A migration creates the table, and test/db/tables.api.test.ts checks that the two agree.

import { type Kysely, type Transaction as KyselyTransaction, type RawBuilder, sql } from 'kysely';
import type { Role } from '../core/model/actor.js';
import type { ClaimBody, ClaimKind, Origin } from '../core/model/claim.js';
import { TREE_FEED } from '../core/model/feed.js';
import type { CheckDefinition, CheckResult } from '../core/model/health/checks.js';
import type { ReportedRun, RunStanding } from '../core/model/health/runs.js';
import type { MatchRole } from '../core/model/identity/match-keys.js';
import type { Status } from '../core/model/merge.js';
import type { Warrant } from '../core/model/rights/warrant.js';
import { tableOfUrn } from '../core/model/table-name.js';
import type { Json, JsonObject } from '../plumbing/json.js';
import { column, generated, jsonb, nullable, type RowOf, type Table } from './declaration.js';

const text = column<string>('text');
const texts = column<string[]>('text[]');
const uuid = column<string>('uuid');
const integer = column<number>('integer');
const bigint = column<number>('bigint');
const boolean = column<boolean>('boolean');
const time = column<Date>('timestamp with time zone');

/** Claims and edges both record who said them, and between which revisions that held. */
const VERSIONED = {
  id: generated(bigint),
  kind: column<ClaimKind>('text'),
  feed: text,
  part: text,
  author: nullable(text),
  at: time,
  valid_from: bigint,
  valid_to: nullable(bigint),
};

/** The claims and edges that a scan of the pipeline tree would not bring back. */
const IS_NOT_FROM_TREE = sql`kind <> 'FILE' and feed <> ${TREE_FEED}`;

/** What the `.meta.yaml` files say counts as part of the pipeline tree's feed. */
function isSaidBy(feed: string): RawBuilder<unknown> {
  return sql`kind = 'FEED' and feed = ${feed} or kind = 'FILE' and ${feed === TREE_FEED}`;
}

function eraseMessagesOf(name: string): RawBuilder<unknown> {
  return sql`update webhook_messages set body = null, mentions = '{}' where ${name} = any(mentions)`;
}

const DECLARED = {
  /** One row, with the present revision. A writer locks it. */
  catalog: {
    columns: {
      only_row: generated(boolean),
      generation: uuid,
      revision: bigint,
      clock: time,
      tree_location: nullable(text),
      expired_through: bigint,
      /** The progress of a rebuild. The step is null if none is due. */
      rebuild_step: nullable(integer),
      rebuilt_through: integer,
    },
    // Other writers are waiting for this row's lock, so it must not be deleted.
    backup: { rowsAtOnce: 1, restore: 'update' },
    purge: { keptBecause: 'it says nothing about any entity' },
  },

  /** Which entities each revision changed. */
  revisions: {
    columns: {
      revision: bigint,
      at: time,
      author: nullable(text),
      entity_ids: column<number[]>('integer[]'),
      /** Tells it from a revision with the same number that was lost in a failover. */
      postgres_started_at: nullable(time),
    },
    backup: { rowsAtOnce: 2000, restore: 'replace' },
    purge: {
      ofFreedIds: (ids) => sql`
        with freed as (select unnest(${ids}) as id)
        update revisions set entity_ids = array(select unnest(entity_ids) except select id from freed)
        where exists (select from unnest(entity_ids) as id where id in (select id from freed))`,
    },
  },

  /** An id for each URN, and a projection of its merged claims for lists and search. */
  entities: {
    columns: {
      id: integer,
      urn: text,
      main_id: nullable(integer),
      type: text,
      name: text,
      source: nullable(text),
      /** A URN that is not its entity's main one has the status `ALIAS`, which keeps it out of every list. */
      status: column<Status | 'ALIAS'>('text'),
      is_table: boolean,
      /** True in the main row of an entity with many aliases that are partitions, and otherwise null. */
      is_partitioned: nullable(boolean),
      location: texts,
      /** What the other URNs of a linked entity add to `type`, `source` and `location`. Null if they add nothing. */
      other_types: nullable(texts),
      other_sources: nullable(texts),
      other_locations: nullable(jsonb<string[][]>()),
      owners: texts,
      /** Its own tags and then its columns', in one spelling each. The next two are null if there are none. */
      tags: texts,
      tag_keys: nullable(texts),
      own_tag_count: nullable(integer),
      documented: boolean,
      column_count: integer,
      documented_columns: integer,
      column_names: texts,
      /** The keys of each column's tags. */
      column_tags: nullable(jsonb<string[][]>()),
      /** The URNs of its own terms, and of each column's. Like the next three, they are null where there are none. */
      terms: nullable(texts),
      column_terms: nullable(jsonb<string[][]>()),
      domain: nullable(text),
      parent: nullable(text),
      is_certified: nullable(boolean),
      /** The number of a wide table's columns, whose names, tags and words are in `column_slices` instead. */
      sliced_columns: nullable(integer),
      known_as: nullable(texts),
      search: column<string>('tsvector'),
      /** What search ranks by besides the words. Each is null where it does not apply. */
      full_names: nullable(texts),
      stage: nullable(text),
      is_deprecated: nullable(boolean),
      /** A term's name and synonyms, in the form by which a search recognises them. */
      term_labels: nullable(texts),
      properties: nullable(jsonb<JsonObject>()),
      edit_revision: bigint,
      created_at: time,
      updated_at: time,
      /** What lists are sorted by. The times are those of the entity's other URNs, or of an older row of RAT's. */
      sort_name: text,
      other_created_at: nullable(time),
      other_updated_at: nullable(time),
    },
    backup: { rowsAtOnce: 500, restore: 'replace' },
    purge: { ofFreedIds: (ids) => sql`delete from entities where id = any(${ids})` },
  },

  /** The rest of a wide table's projection, in a row for each slice of its columns. */
  column_slices: {
    columns: {
      entity_id: integer,
      slice: integer,
      column_names: texts,
      column_tags: nullable(jsonb<string[][]>()),
      column_terms: nullable(jsonb<string[][]>()),
      /** Each spelling of a tag that these columns have, from which the tags in the table's own row are made. */
      tags: texts,
      /** The spellings under which these columns have edits, by which an edit finds their claims. */
      edited_names: texts,
      search: column<string>('tsvector'),
    },
    backup: { rowsAtOnce: 200, restore: 'replace' },
    purge: { ofFreedIds: (ids) => sql`delete from column_slices where entity_id = any(${ids})` },
  },

  /** Who first gave each note that certifies an entity, and whether a column has been dropped or retyped since. */
  certifications: {
    columns: {
      entity_id: integer,
      note: text,
      kind: column<Origin['kind']>('text'),
      author: text,
      at: time,
      needs_review: boolean,
      /** When the row held. One that changes is ended and kept, for `asOf`. */
      since: time,
      until: nullable(time),
    },
    backup: { rowsAtOnce: 500, restore: 'replace' },
    purge: {
      ofUrn: ({ id }) => sql`delete from certifications where entity_id = ${id}`,
      ofFeed: (feed) => sql`
        delete from certifications where kind = 'FEED' and author = ${feed} or kind = 'FILE' and ${feed === TREE_FEED}`,
    },
  },

  /** The match keys: what may link each URN with others. */
  clues: {
    columns: {
      entity_id: integer,
      key: text,
      role: column<MatchRole>('text'),
      host: nullable(text),
      is_live: boolean,
    },
    backup: { rowsAtOnce: 2000, restore: 'replace' },
    purge: { ofFreedIds: (ids) => sql`delete from clues where entity_id = any(${ids})` },
  },

  /** The server that a feed's tables are on, where it has been told, and the times between which that held. */
  hosts: {
    columns: { feed: text, platform: text, scope: text, host: text, since: time, until: nullable(time) },
    backup: { rowsAtOnce: 2000, restore: 'replace' },
    purge: { ofUrn: () => undefined, ofFeed: (feed) => sql`delete from hosts where feed = ${feed}` },
  },

  /** Which URNs were one entity at each revision. */
  groupings: {
    columns: { entity_id: integer, main_id: integer, valid_from: bigint, valid_to: nullable(bigint) },
    backup: { rowsAtOnce: 2000, restore: 'replace' },
    purge: {
      ofFreedIds: (ids) => sql`delete from groupings where entity_id = any(${ids}) or main_id = any(${ids})`,
    },
  },

  /** The words that a misspelt search may have meant. */
  words: {
    columns: { word: text },
    backup: { rowsAtOnce: 5000, restore: 'replace' },
    purge: {
      afterRebuild: sql`
        delete from words where word in (
          select word from words except select unnest(tsvector_to_array(search)) collate "C" from entities
          except select unnest(tsvector_to_array(search)) collate "C" from column_slices
        )`,
    },
  },

  /** What each source says, or once said, about an entity. */
  claims: {
    columns: { ...VERSIONED, entity_id: integer, body: jsonb<ClaimBody>() },
    backup: { rowsAtOnce: 200, restore: 'replace', refuseRestoreIf: IS_NOT_FROM_TREE },
    purge: {
      ofUrn: ({ id }) => sql`delete from claims where entity_id = ${id}`,
      ofFeed: (feed) => sql`delete from claims where ${isSaidBy(feed)}`,
      entityIdsIn: ['entity_id'],
    },
  },

  /** The report states: when a feed last sent each claim, and the values that change on every run. */
  sightings: {
    columns: {
      entity_id: integer,
      feed: text,
      part: text,
      fingerprint: text,
      seen_at: time,
      latest: nullable(jsonb<JsonObject>()),
      refreshed_at: nullable(time),
    },
    backup: { rowsAtOnce: 500, restore: 'replace' },
    purge: {
      ofUrn: ({ id }) => sql`delete from sightings where entity_id = ${id}`,
      ofFeed: (feed) => sql`delete from sightings where feed = ${feed}`,
    },
  },

  /** The partial states: what a feed that reports in parts has told of an entity so far. */
  observations: {
    columns: { feed: text, urn: text, state: jsonb<JsonObject>() },
    backup: { rowsAtOnce: 200, restore: 'replace' },
    purge: {
      ofUrn: ({ urn }) => sql`delete from observations where urn = ${urn}`,
      ofFeed: (feed) => sql`delete from observations where feed = ${feed}`,
    },
  },

  /** The slices of the partial states that are too large to be rewritten for each part. */
  observation_slices: {
    columns: { feed: text, urn: text, key: text, slice: jsonb<Json>() },
    backup: { rowsAtOnce: 2000, restore: 'replace' },
    purge: {
      ofUrn: ({ urn }) => sql`delete from observation_slices where urn = ${urn}`,
      ofFeed: (feed) => sql`delete from observation_slices where feed = ${feed}`,
    },
  },

  /** Each source's claim that an edge exists. `subject_id` is the entity whose claim carries the edge. */
  edges: {
    columns: {
      ...VERSIONED,
      source_id: integer,
      target_id: integer,
      subject_id: integer,
      type: text,
      source: nullable(text),
      properties: nullable(jsonb<JsonObject>()),
      seen_at: nullable(time),
    },
    backup: { rowsAtOnce: 2000, restore: 'replace', refuseRestoreIf: IS_NOT_FROM_TREE },
    purge: {
      // An edge that another entity still claims, such as that it reads this one, stays.
      ofUrn: ({ id }) =>
        sql`delete from edges where subject_id = ${id} or ${id} in (source_id, target_id) and valid_to is not null`,
      ofFeed: (feed) => sql`delete from edges where ${isSaidBy(feed)}`,
      entityIdsIn: ['subject_id', 'source_id', 'target_id'],
    },
  },

  /** Each feed's checks, with their recent results. */
  checks: {
    columns: {
      urn: text,
      feed: text,
      key: text,
      definition: nullable(jsonb<CheckDefinition>()),
      results: jsonb<CheckResult[]>(),
      ended_at: nullable(time),
      seen_at: time,
      changed_at: time,
    },
    backup: { rowsAtOnce: 500, restore: 'replace', refuseRestoreIf: sql`feed not in ('', ${TREE_FEED})` },
    purge: {
      ofUrn: ({ urn }) => sql`delete from checks where urn = ${urn}`,
      ofFeed: (feed) => sql`delete from checks where feed = ${feed} or feed = '' and ${feed === TREE_FEED}`,
    },
  },

  /** The recent runs that each feed has reported of an entity. */
  runs: {
    columns: {
      urn: text,
      feed: text,
      recent: jsonb<ReportedRun[]>(),
      standing: jsonb<RunStanding>(),
      seen_at: time,
      changed_at: time,
    },
    backup: { rowsAtOnce: 200, restore: 'replace', refuseRestoreIf: sql`true` },
    purge: {
      ofUrn: ({ urn }) => sql`delete from runs where urn = ${urn}`,
      ofFeed: (feed) => sql`delete from runs where feed = ${feed}`,
    },
  },

  /** Each feed's last report and last error, and the runs of a scheduled source. */
  feeds: {
    columns: {
      name: text,
      last_reported_at: nullable(time),
      last_error: nullable(text),
      last_error_at: nullable(time),
      scheduled_at: nullable(time),
      last_run_at: nullable(time),
      last_succeeded_at: nullable(time),
      failed_runs: generated(integer),
    },
    backup: { rowsAtOnce: 2000, restore: 'replace', droppedColumns: ['full_report_id', 'full_report_until'] },
    purge: {
      ofUrn: ({ urn }) => sql`update feeds set last_error = null where strpos(last_error, ${urn}) > 0`,
      ofFeed: (feed) => sql`delete from feeds where name = ${feed}`,
    },
  },

  /** The copy of each pipeline folder that its claims were made from. */
  pipeline_folders: {
    columns: {
      urn: text,
      stamps: jsonb<Record<string, string>>(),
      meta_name: nullable(text),
      meta_etag: nullable(text),
      meta_content: nullable(text),
      problems: jsonb<string[]>(),
      stored_at: time,
      restored: boolean,
    },
    backup: { rowsAtOnce: 100, restore: 'replace' },
    purge: {
      ofUrn: ({ urn }) => sql`delete from pipeline_folders where urn = ${urn}`,
      ofFeed: (feed) => (feed === TREE_FEED ? sql`delete from pipeline_folders` : undefined),
    },
  },

  /** The writes of a `.meta.yaml` that have been announced, until the file is read back from the tree. */
  file_writes: {
    columns: {
      id: text,
      urn: text,
      path: text,
      author: text,
      at: time,
      body: jsonb<ClaimBody>(),
      warrant: jsonb<Warrant | null>(),
    },
    backup: { leftOutBecause: 'a row lasts only while a file is being written' },
    purge: {
      ofUrn: ({ urn }) => sql`delete from file_writes where urn = ${urn}`,
      ofFeed: () => undefined,
    },
  },

  /** The hash, role and expiry of each access token. */
  tokens: {
    columns: {
      id: text,
      hash: text,
      name: text,
      role: column<Role>('text'),
      created_by: text,
      created_at: generated(time),
      expires_at: nullable(time),
      revoked_at: nullable(time),
    },
    // Whoever is signed in to the server that is being restored stays signed in.
    backup: { rowsAtOnce: 2000, restore: 'add' },
    purge: { keptBecause: 'a token belongs to no entity and no feed' },
  },

  /** Each webhook's address and settings, how far it has heard, and how its deliveries go. */
  webhooks: {
    columns: {
      id: uuid,
      url: text,
      secret: text,
      settings: jsonb<JsonObject>(),
      created_at: generated(time),
      /** The last revision whose changes are in its messages. */
      heard_through: bigint,
      last_delivered_at: nullable(time),
      last_error: nullable(text),
      failed_attempts: generated(integer),
      /** Null once its endpoint has said that it is gone. */
      next_attempt_at: nullable(time),
    },
    backup: { rowsAtOnce: 100, restore: 'replace', refuseRestoreIf: sql`true` },
    purge: { keptBecause: 'a webhook belongs to no entity and no feed' },
  },

  /** The messages that have yet to be delivered. */
  webhook_messages: {
    columns: {
      position: generated(bigint),
      webhook_id: uuid,
      id: text,
      /** Null once a purge has erased it. The rest of its news is then told again, in a new message. */
      body: nullable(text),
      /** The URNs and the feeds that it tells of, so that a purge can find it. */
      mentions: texts,
      covers: jsonb<JsonObject>(),
    },
    backup: { rowsAtOnce: 100, restore: 'replace' },
    purge: {
      ofUrn: ({ urn }) => eraseMessagesOf(urn),
      ofFeed: eraseMessagesOf,
    },
  },

  /** The entities that were failing when each webhook last looked. */
  webhook_failures: {
    columns: { webhook_id: uuid, urn: text },
    backup: { rowsAtOnce: 2000, restore: 'replace' },
    purge: {
      afterRebuild: sql`delete from webhook_failures where not exists (select from entities where urn = webhook_failures.urn)`,
    },
  },

  /** Which server has which task for now. */
  leases: {
    columns: { name: text, holder: uuid, until: time },
    backup: { leftOutBecause: 'a row lasts only while a server is at work' },
    purge: { keptBecause: 'it says nothing about any entity' },
  },

  /** RAT's table, which holds the edits of pipeline tables. RAT's own copy may have more columns. */
  table_metadata: {
    columns: {
      id: generated(uuid),
      namespace: text,
      layer: text,
      name: text,
      description: text,
      owner: nullable(text),
      column_descriptions: jsonb<Json>(),
      created_at: time,
      updated_at: time,
    },
    backup: { rowsAtOnce: 200, restore: 'replace', refuseRestoreIf: sql`true` },
    purge: {
      ofUrn({ urn }) {
        const table = tableOfUrn(urn);
        if (!table) return undefined;
        const { namespace, layer, name } = table;
        return sql`delete from table_metadata where (namespace, layer, name) = (${namespace}, ${layer}, ${name})`;
      },
      // Its rows are edits, and purging a feed leaves the edits.
      ofFeed: () => undefined,
    },
  },

  /** The migrations that have been run. */
  metagraph_migration: {
    columns: { name: text, at: time },
    backup: {
      leftOutBecause: 'each database runs its own migrations, and the header of a backup names its layout',
    },
    purge: { keptBecause: 'it says nothing about any entity' },
  },
} satisfies Record<string, Table>;

/** By name, in the order in which a backup has them. */
export const TABLES: ReadonlyMap<string, Table> = new Map(Object.entries(DECLARED));

export type Tables = { [Name in keyof typeof DECLARED]: RowOf<(typeof DECLARED)[Name]> };
export type Db = Kysely<Tables>;
export type Transaction = KyselyTransaction<Tables>;
