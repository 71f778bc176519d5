import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { type RawBuilder, sql } from 'kysely';
import { anyOf, rowsOf } from '../../db/arrays.js';
import type { Outbox } from '../../db/overlapped.js';
import type { Db, Tables, Transaction } from '../../db/tables.js';
import { chunks, unlessEmpty } from '../../plumbing/collections.js';
import type { JsonObject } from '../../plumbing/json.js';
import { LIMITS } from '../../plumbing/limits.js';
import { addressOf } from '../model/actor.js';
import { cutSlices, sliceCount } from '../model/column-slices.js';
import { type EntityClaims, type Merged, placesOf, withMainOwners } from '../model/merge.js';
import { type Column, mergeColumns } from '../model/merge-columns.js';
import { mergeTexts, termsOf } from '../model/merge-fields.js';
import { urnHints } from '../model/urn.js';
import { projectFreshness } from './checks.js';
import {
  allTags,
  countsOf,
  deleteSlicesBeyond,
  listsOf,
  type SliceRow,
  saveSlices,
  sliceRows,
  tagsOn,
} from './column-slices.js';
import { sortNameOf } from './entity-orders.js';

export interface Projection {
  readonly id: number;
  /** Undefined unless the entity has several URNs. */
  readonly mainId?: number;
  readonly merged: Merged;
  /** The claims under each of the entity's URNs. It is undefined for the row of an alias. */
  readonly members?: readonly (EntityClaims & { readonly id: number })[];
  /**
   * Set for a partitioned entity: what its search vector is made from. That lacks the partitions' names and URNs, which
   * search finds in their own rows, so one more partition changes only a time in this row.
   */
  readonly searched?: Merged;
  readonly editRevision: number;
  readonly updatedAt: Date;
  /** Set for the main row of a linked entity: the first and the last time among its other URNs. */
  readonly otherTimes?: { readonly createdAt: Date; readonly updatedAt: Date };
}

/** Owners' main URNs and names, by any of their URNs. A search finds an entity by the names of its owners too. */
export type Owners = ReadonlyMap<string, { readonly urn: string; readonly name: string }>;

export interface EntityRows {
  readonly inserted: readonly Projection[];
  readonly updated: readonly Projection[];
  readonly owners: Owners;
}

/** Fills search's columns for one batch of rows. The search feature implements it, and the `Writer` is given it. */
export type SearchIndexer = (owners: Owners) => SearchBatch;

export interface SearchBatch {
  /** The entity's search vector, as the text of a `tsvector`. */
  vectorOf(entity: Merged, columns: readonly Column[]): string;
  /** The vector of one slice of a wide table's columns. */
  vectorOfColumns(columns: readonly Column[]): string;
  /** The other columns of its row that search ranks by. */
  signalsOf(
    entity: Merged,
  ): Partial<Pick<Tables['entities'], 'full_names' | 'stage' | 'is_deprecated' | 'term_labels'>>;
  /** Called after the last row, to store whatever else search keeps about the batch. It must read nothing. */
  finish(db: Db): Promise<void>;
}

/** Rows are sent in small groups, so that the database stores one group while the next is being made. */
const ROWS_AT_ONCE = 125;

const PROJECTED = sql`main_id, type, name, source, status, is_table, location, owners, tags, documented, properties,
  other_types, other_sources, other_locations, is_partitioned,
  column_count, documented_columns, column_names, column_tags, known_as, search, edit_revision, updated_at,
  sort_name, other_created_at, other_updated_at, tag_keys, own_tag_count,
  full_names, stage, is_deprecated, sliced_columns, terms, column_terms, domain, parent, is_certified, term_labels`;

export async function storedOwners(trx: Transaction, urns: readonly string[]): Promise<Owners> {
  if (urns.length === 0) return new Map();
  const rows = await trx
    .selectFrom('entities as asked')
    .innerJoin('entities as main', (join) => join.on('main.id', '=', sql`coalesce(asked.main_id, asked.id)`))
    .select(['asked.urn as asked', 'main.urn', 'main.name'])
    .where(anyOf('asked.urn', urns))
    .execute();
  return new Map(rows.map(({ asked, ...main }) => [asked, main]));
}

export async function writeEntities(
  outbox: Outbox,
  { inserted, updated, owners }: EntityRows,
  searchIndexer: SearchIndexer,
): Promise<void> {
  const search = searchIndexer(owners);
  const write = async (all: readonly Projection[], { areNew }: { areNew: boolean }): Promise<void> => {
    for (const some of chunks(all, ROWS_AT_ONCE)) {
      // Only a turn of the event loop gets the rest of a long statement sent, and lets other requests in.
      if (all.length > ROWS_AT_ONCE) await yieldToEventLoop();
      const { rows, slices } = await asRows(some, search, owners);
      const sent = rowsOf('entities', rows);
      await (areNew ? insertion(sent) : update(sent, some)).execute(outbox);
      if (!areNew) await deleteSlicesBeyond(outbox, some, slices);
      await saveSlices(outbox, slices);
      await backdateTables(outbox, some);
      await projectFreshness(
        outbox,
        some.map(({ merged }) => merged).filter(({ table }) => table),
      );
    }
  };
  await write(inserted, { areNew: true });
  await write(updated, { areNew: false });
  await search.finish(outbox);
}

function insertion(rows: RawBuilder<unknown>): RawBuilder<unknown> {
  return sql`
    insert into entities (id, urn, created_at, ${PROJECTED}) select id, urn, updated_at, ${PROJECTED} from ${rows}
  `;
}

function update(rows: RawBuilder<unknown>, entities: readonly Projection[]): RawBuilder<unknown> {
  // The planner expects a hundred rows. Without their ids it would go through a catalog of thousands to update one.
  const ids = entities.map(({ id }) => id);
  return sql`
    update entities set (${PROJECTED}) = (select ${PROJECTED} from (select projected.*) as chosen)
    from ${rows} as projected where entities.id = projected.id and ${anyOf('entities.id', ids)}
  `;
}

/** A pipeline table is as old as its row of `table_metadata`, which may have been imported from an older system. */
async function backdateTables(db: Db, rows: readonly Projection[]): Promise<void> {
  const ids = rows.filter(({ merged }) => merged.table).map(({ id }) => id);
  if (ids.length === 0) return;
  await sql`
    update entities set other_created_at = date_trunc('milliseconds', imported.created_at) from table_metadata imported
    where ${anyOf('entities.id', ids)}
      and (imported.namespace, imported.layer, imported.name) = (location[1], location[2], entities.name)
      and imported.created_at < least(entities.created_at, other_created_at)
  `.execute(db);
}

/** An entity's owners, each under its main URN. */
export function ownerUrnsOf(merged: Merged, owners: Owners): readonly string[] {
  return withMainOwners(merged, (urn) => owners.get(urn)?.urn ?? urn).owners.urns;
}

interface Rows {
  readonly rows: readonly object[];
  readonly slices: readonly SliceRow[];
}

async function asRows(entities: readonly Projection[], search: SearchBatch, owners: Owners): Promise<Rows> {
  // Most rows of a batch have the same time, and formatting one is slow.
  const times = new Map(
    [...new Set(entities.map(({ updatedAt }) => updatedAt))].map((at) => [at, at.toISOString()]),
  );
  const rows: object[] = [];
  const slices: SliceRow[] = [];
  for (const { id, mainId, merged, members, searched, editRevision, updatedAt, otherTimes } of entities) {
    // An alias is in no list. Its row leaves out the edits, so that editing a column need not make the row again.
    const columns = mergeColumns(
      members ? merged.claims : merged.claims.filter(({ kind }) => kind !== 'EDIT'),
    );
    const count = sliceCount(columns.length);
    const isSliced = count > 0 && members;
    if (isSliced) {
      const allClaims = members.flatMap(({ claims }) => claims);
      slices.push(...(await sliceRows(id, cutSlices(columns, allClaims, count), search)));
    }
    const inRow = count > 0 ? [] : columns;
    rows.push({
      id,
      urn: merged.urn,
      main_id: mainId,
      type: merged.type,
      name: merged.name,
      source: merged.source,
      status: (mainId ?? id) === id ? merged.status : 'ALIAS',
      is_table: merged.table !== undefined,
      is_partitioned: searched && true,
      location: merged.location,
      ...otherPlaces(merged),
      owners: ownerUrnsOf(merged, owners),
      ...allTags(merged.tags, tagsOn(columns)),
      ...meaningOf(merged),
      documented: merged.descriptions.length > 0,
      properties: unlessInClaim(merged),
      ...countsOf(columns),
      ...listsOf(inRow),
      sliced_columns: isSliced ? columns.length : undefined,
      known_as: knownAs(merged),
      search: search.vectorOf(searched ?? merged, inRow),
      ...search.signalsOf(merged),
      edit_revision: editRevision,
      updated_at: times.get(updatedAt),
      sort_name: sortNameOf(merged.name),
      other_created_at: otherTimes?.createdAt,
      other_updated_at: otherTimes?.updatedAt,
    });
  }
  return { rows, slices };
}

function meaningOf(merged: Merged): object {
  const terms = termsOf(merged);
  return {
    terms: terms.length > 0 ? terms : undefined,
    domain: mergeTexts('domain', merged.statements)[0]?.text,
    parent: mergeTexts('parent', merged.statements)[0]?.text,
    is_certified: merged.certification && true,
  };
}

function otherPlaces(merged: Merged): object | undefined {
  if (merged.otherPlaces.length === 0) return undefined;
  const { types, sources, locations } = placesOf(merged);
  return {
    other_types: unlessEmpty(types.slice(1)),
    other_sources: unlessEmpty(sources.filter((source) => source !== merged.source)),
    other_locations: unlessEmpty(locations.slice(1)),
  };
}

/**
 * Gives null if a live claim has exactly the merged properties. That is so for most entities, and storing a copy would
 * double the size of the database.
 */
function unlessInClaim({ status, aliases, claims, shownProperties: properties }: Merged): JsonObject | null {
  return status === 'ACTIVE' &&
    aliases.length === 0 &&
    claims.some((claim) => claim.body.properties === properties)
    ? null
    : properties;
}

/** The names that a sign-in is matched against: a user's addresses, or a team's name. No edit can change them. */
function knownAs({ urn, type, name, properties }: Merged): string[] | undefined {
  if (type === 'team') return name.length <= LIMITS.wordBytes ? [name] : undefined;
  if (type !== 'user') return undefined;
  return [urnHints(urn).name, properties.email].flatMap((text) => addressOf(text) ?? []);
}
