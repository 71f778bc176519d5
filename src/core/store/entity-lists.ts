import { type Expression, type RawBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import { anyOf, integers } from '../../db/arrays.js';
import { findRows } from '../../db/keyset.js';
import type { Db, Tables } from '../../db/tables.js';
import type { JsonObject } from '../../plumbing/json.js';
import { mapPage, type Page, type PageRequest, toPage } from '../../plumbing/page.js';
import { TREE_FEED } from '../model/feed.js';
import type { Status } from '../model/merge.js';
import { tagKey } from '../model/merge-fields.js';
import { type EntityOrder, rowOrderOf, sortedValue } from './entity-orders.js';
import { meetsAll, type PropertyCondition } from './property-conditions.js';

/** An entity must match every field that is given. Where a field lists alternatives, any one of them will do. */
export interface EntityFilter {
  readonly urns?: readonly string[];
  /** The ids of the main URNs that it must be among, or must not. */
  readonly ids?: readonly number[];
  readonly exceptIds?: readonly number[];
  readonly types?: readonly string[];
  readonly exceptTypes?: readonly string[];
  readonly sources?: readonly string[];
  readonly sourced?: boolean;
  readonly feeds?: readonly string[];
  readonly ownerUrns?: readonly string[];
  readonly tags?: readonly string[];
  /** Like `tags`, but the tags of its columns count too. */
  readonly tagsAnywhere?: readonly string[];
  /** The URNs of terms, domains and parents. A domain stands for those below it too. */
  readonly terms?: readonly string[];
  readonly domains?: readonly string[];
  readonly parents?: readonly string[];
  readonly hasParent?: boolean;
  readonly certified?: boolean;
  readonly location?: readonly string[];
  readonly directlyIn?: readonly string[];
  readonly statuses?: readonly Status[];
  readonly documented?: boolean;
  readonly owned?: boolean;
  readonly properties?: JsonObject;
  /** All of these must hold. */
  readonly where?: readonly PropertyCondition[];
  /** Keeps only pipeline tables. */
  readonly table?: { readonly namespace?: string; readonly layer?: string };
}

type EntityQuery = SelectQueryBuilder<Tables, 'entities', object>;

/** The entities that a filter keeps. If it names no statuses, `byDefault` chooses among them. */
export function matching(
  db: Db,
  filter: EntityFilter,
  byDefault: Expression<SqlBool> = sql`status = 'ACTIVE'`,
): EntityQuery {
  const {
    urns,
    types,
    exceptTypes,
    sources,
    sourced,
    feeds,
    ownerUrns,
    tags,
    tagsAnywhere,
    location,
    directlyIn,
    documented,
    owned,
    properties,
    where = [],
    table,
  } = filter;
  const conditions: (Expression<SqlBool> | false | undefined)[] = [
    filter.statuses ? anyOf('status', filter.statuses) : byDefault,
    filter.ids && anyOf('id', filter.ids),
    filter.exceptIds && sql`id <> all(${integers(filter.exceptIds)})`,
    urns && sql`id = any(array(${mainIds(urns)}))`,
    types && sql`(${anyOf('type', types)} or other_types && ${types})`,
    sources && sql`(${anyOf('source', sources)} or other_sources && ${sources})`,
    exceptTypes && sql`not (${ALL_TYPES}) && ${exceptTypes}`,
    sourced !== undefined && sql`(source is not null or other_sources is not null) = ${sourced}`,
    feeds && sql`id in (select id from ${FEEDS_OF_ENTITIES} as reported where feed = any(${feeds}))`,
    ownerUrns &&
      sql`owners && array(select urn collate "default" from entities where id = any(array(${mainIds(ownerUrns)})))`,
    tags && sql`${OWN_TAG_KEYS} && ${tags.map(tagKey)}`,
    tagsAnywhere && sql`tag_keys && ${tagsAnywhere.map(tagKey)}`,
    filter.terms && sql`terms && ${filter.terms}`,
    filter.domains && sql`domain = any(array(${withAllBelow(filter.domains)}))`,
    filter.parents && anyOf('parent', filter.parents),
    filter.hasParent !== undefined && sql`(parent is not null) = ${filter.hasParent}`,
    filter.certified !== undefined && sql`(is_certified is not null) = ${filter.certified}`,
    location && inAnyLocation((each) => isInOrBelow(each, location)),
    directlyIn && inAnyLocation((each) => sql`${each} = ${directlyIn}`),
    documented !== undefined && sql`documented = ${documented}`,
    owned !== undefined && sql`(owners <> '{}') = ${owned}`,
    properties && contains(JSON.stringify(properties)),
    where.length > 0 && meetsAll(where),
    table && sql`is_table`,
    table?.namespace !== undefined && sql`location[1] = ${table.namespace}`,
    table?.layer !== undefined && sql`location[2] = ${table.layer}`,
  ];
  return db.selectFrom('entities').where((eb) => eb.and(conditions.filter((condition) => !!condition)));
}

/** A row lists the entity's own tags before those of its columns. */
export const OWN_TAG_KEYS: RawBuilder<string[] | null> = sql`tag_keys[1:own_tag_count]`;

/** A linked entity has the types, sources and locations of all its URNs. These give each of a row's once. */
export const ALL_TYPES: RawBuilder<string[]> = sql`type || other_types`;
/** The array has one null if the entity has no source. */
export const ALL_SOURCES: RawBuilder<(string | null)[]> =
  sql`case when source is null then coalesce(other_sources, '{null}') else source || other_sources end`;
/** A query with a `text[]` in each row. */
export const OTHER_LOCATIONS: RawBuilder<unknown> = sql`select array(select jsonb_array_elements_text(value)) from jsonb_array_elements(other_locations)`;

/** A query with a row for each entity's `id` and each `feed` that reports it under any of its URNs. */
export const FEEDS_OF_ENTITIES: RawBuilder<unknown> = sql`(
  select coalesce(main_id, id) as id, feed from sightings join entities on id = entity_id
  union select coalesce(main_id, id), ${TREE_FEED} from pipeline_folders join entities using (urn)
)`;

export function isInOrBelow(location: Expression<unknown>, folder: readonly string[]): Expression<SqlBool> {
  return sql`${location}[1:${folder.length}] = ${folder}`;
}

function inAnyLocation(matches: (location: Expression<unknown>) => Expression<SqlBool>): Expression<SqlBool> {
  return sql`(${matches(sql`location`)} or other_locations is not null and exists (
    select from (${OTHER_LOCATIONS}) as others (other) where ${matches(sql`other`)}
  ))`;
}

/** A query for these URNs, those of the entities below them at any depth, and all their aliases. */
function withAllBelow(urns: readonly string[]): Expression<string> {
  return sql`
    with recursive reached (urn) as (
      select unnest(${urns}::text[]) collate "C"
      union select next.urn from reached, lateral (
        select child.urn from entities child where child.parent = reached.urn and child.status = 'ACTIVE'
        union all
        select alias.urn from entities self join entities alias on alias.main_id = self.main_id where self.urn = reached.urn
      ) next
    )
    select urn from reached`;
}

function mainIds(urns: readonly string[]): Expression<number> {
  return sql`select coalesce(main_id, id) from entities where urn = any(${urns})`;
}

/** A row's `properties` is null where it would only copy one claim's, so then the claims are searched. */
function contains(value: string): Expression<SqlBool> {
  return sql`coalesce(properties @> ${value}, entities.id in (
    select entity_id from claims where valid_to is null and body -> 'properties' @> ${value}
  ))`;
}

export async function countOf(query: EntityQuery): Promise<number> {
  return (await query.select(sql<number>`count(*)`.as('count')).executeTakeFirstOrThrow()).count;
}

/** The URNs that match, in order. */
export async function listUrns(
  db: Db,
  filter: EntityFilter,
  order: EntityOrder,
  page: PageRequest,
): Promise<Page<string>> {
  const rows = matching(db, filter).select(['urn', sortedValue(order).as('value')]);
  const found = await findRows(rows, rowOrderOf(order), page);
  // A query may ask for the count under many aliases, and has paid for one.
  let count: Promise<number> | undefined;
  const total = (): Promise<number> => (count ??= countOf(matching(db, filter)));
  return mapPage(toPage(found, page, total), ({ urn }) => urn);
}
