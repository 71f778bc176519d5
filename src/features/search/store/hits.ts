import { type RawBuilder, type SqlBool, sql } from 'kysely';
import {
  ALL_SOURCES,
  ALL_TYPES,
  countOf,
  type EntityFilter,
  matching,
  OWN_TAG_KEYS,
} from '../../../core/store/entity-lists.js';
import { findRows, type RowOrder } from '../../../db/keyset.js';
import type { Db } from '../../../db/tables.js';
import { LIMITS } from '../../../plumbing/limits.js';
import { type Count, type Page, type PageRequest, toPage } from '../../../plumbing/page.js';
import type { Query, Reading } from '../query.js';
import { any, hasFullName, hasTerm, hasUrn, isHit, isPartialHit, isStrongHit } from './match.js';
import { type Bonuses, scoreOf } from './score.js';

export type Facet = 'types' | 'sources' | 'owners' | 'tags' | 'tagsAnywhere';

type Hits = ReturnType<typeof matching>;

/**
 * The entities that a search looks among. Most owners are known only from what they own, and so are placeholders. A
 * search for words finds them too, unless it asks for certain statuses.
 */
function searched(db: Db, query: Query, filter: EntityFilter): Hits {
  const isActiveOrOwner = sql<SqlBool>`(status = 'ACTIVE' or status = 'PLACEHOLDER' and type in ('user', 'team'))`;
  return matching(db, filter, query.terms.length > 0 ? isActiveOrOwner : undefined).where(isHit(query));
}

export interface Sampled {
  /** See `isStrongHit`. */
  readonly isStrong: boolean;
  /** Whether the text has its URN or its full name. */
  readonly isNamed: boolean | null;
}

/** Takes any hits, up to `most` of them. */
export async function sampleHits(
  db: Db,
  query: Query,
  filter: EntityFilter,
  most: number,
): Promise<Sampled[]> {
  // OFFSET 0 hides the limit from the planner, which would scan the table hoping to meet a few hits early.
  const hits = searched(db, query, filter)
    .select(isStrongHit(query.terms).as('isStrong'))
    .select(any([hasUrn(query.text), hasFullName(query.text)]).as('isNamed'))
    .offset(sql.lit(0));
  return (await sql<Sampled>`select * from ${hits} as hits limit ${most}`.execute(db)).rows;
}

/** How many entities have each term, counting no further than `most`. */
export async function countEach(
  db: Db,
  terms: Reading,
  filter: EntityFilter,
  most: number,
): Promise<number[]> {
  const counts = terms.map((term) => {
    const having = matching(db, filter).where(hasTerm(term)).select('id').offset(sql.lit(0));
    return sql`(select count(*)::int from (select from ${having} as having_it limit ${most}) as counted)`;
  });
  const { rows } = await sql<{ counts: number[] }>`select array[${sql.join(counts)}] as counts`.execute(db);
  return rows.flatMap((row) => row.counts);
}

export interface RankedHit {
  readonly id: number;
  /** The score, negated so that the best hit sorts first. */
  readonly rank: number;
  readonly length: number;
  readonly urn: string;
  readonly isPartial: boolean;
  /** How many hits there are in all, if ranking them has counted them. */
  readonly total: number | null;
}

export const BY_RANK: RowOrder<RankedHit> = {
  columns: [sql`rank`, sql`length`, sql`urn`],
  keyOf: ({ rank, length, urn }) => [rank, length, urn],
  valuesAt: ([rank, length, urn]) => [sql`${rank}::bigint`, sql`${length}::bigint`, urn],
};

/** A page of the hits, best score first. In a tie the shorter name wins, as the closer match. */
export async function listHits(
  db: Db,
  query: Query,
  filter: EntityFilter,
  page: PageRequest,
  bonuses: Bonuses = new Map(),
): Promise<Page<RankedHit>> {
  const hits = searched(db, query, filter);
  const rows = query.terms.length > 0 ? ranked(hits, query, bonuses) : unranked(hits);
  const found = await findRows(db.selectFrom(rows.as('rows')).selectAll(), BY_RANK, page);
  const isEmpty = found.items.length === 0 && !page.after && !page.before;
  return toPage(found, page, () => found.items[0]?.item.total ?? (isEmpty ? 0 : countOf(hits)));
}

/**
 * Scores and counts the hits in one pass. Most hits tie with many others, so it gathers the ids for each score and sorts
 * those few groups. PostgreSQL then reads the names and URNs of only as many groups as the page needs.
 */
function ranked(hits: Hits, query: Query, bonuses: Bonuses): RawBuilder<RankedHit> {
  // OFFSET 0 keeps the planner from merging a subquery into the one around it, and so from sorting or joining every hit.
  const scored = hits.select(['id', sql`-${scoreOf(query, bonuses)}`.as('rank')]).offset(sql.lit(0));
  return sql`(
    select id, urn, rank, octet_length(name) as length, ${isPartialHit(query)} as "isPartial", total
    from (
      select rank, array_agg(id) as ids, sum(count(*)) over ()::int as total
      from ${scored} as scored group by rank order by rank
    ) as ties, lateral (select * from entities where id = any(ids) offset 0) as entities
  )`;
}

function unranked(hits: Hits): RawBuilder<RankedHit> {
  return sql`(
    select *, 0 as rank, 0 as length, false as "isPartial", null as total from ${hits.select(['id', 'urn'])} as hits
  )`;
}

/** The most frequent values of each facet, from one pass over the hits. */
export async function countFacets(
  db: Db,
  query: Query,
  filter: EntityFilter,
): Promise<(Count & { readonly facet: Facet })[]> {
  const columns = [
    'type',
    'other_types',
    'source',
    'other_sources',
    'owners',
    'tags',
    'tag_keys',
    'own_tag_count',
  ] as const;
  const alike = searched(db, query, filter)
    .select([...columns, sql`count(*)`.as('count')])
    .groupBy(columns);
  // Each value is counted under a key. Only a tag has several spellings, and the first in order stands for them all.
  const asItIs = (values: RawBuilder<unknown>): RawBuilder<unknown> =>
    sql`select value, value as key, count from (select unnest(${values}) as value, count from alike) as listed`;
  const tagsWith = (keys: RawBuilder<unknown>): RawBuilder<unknown> =>
    sql`select unnest(tags) as value, unnest(${keys}) as key, count from alike`;
  const keyed: Record<Facet, RawBuilder<unknown>> = {
    types: asItIs(ALL_TYPES),
    sources: asItIs(ALL_SOURCES),
    owners: asItIs(sql`owners`),
    tags: tagsWith(OWN_TAG_KEYS),
    tagsAnywhere: tagsWith(sql`tag_keys`),
  };
  const facets = Object.entries(keyed).map(
    ([facet, values]) => sql`(
      select ${sql.lit(facet)} as facet, min(value collate "C") as value, sum(count)::int as count
      from (${values}) as facet where key is not null
      group by key order by 3 desc, 2 limit ${sql.lit(LIMITS.facetValues)}
    )`,
  );
  const { rows } = await sql<Count & { facet: Facet }>`
    with alike as materialized ${alike} ${sql.join(facets, sql` union all `)}
  `.execute(db);
  return rows;
}
