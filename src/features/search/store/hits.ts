import { type RawBuilder, sql } from 'kysely';
import {
  ALL_SOURCES,
  ALL_TYPES,
  countOf,
  type EntityFilter,
  matching,
} from '../../../core/store/entity-lists.js';
import { findRows, type RowOrder } from '../../../db/keyset.js';
import type { Db } from '../../../db/tables.js';
import { LIMITS } from '../../../plumbing/limits.js';
import { type Count, mapPage, type Page, type PageRequest, toPage } from '../../../plumbing/page.js';
import type { Query } from '../query.js';
import { isHit, isStrongHit, scoreOf } from './match.js';

export type Facet = 'types' | 'sources' | 'owners' | 'tags';

function countHits(db: Db, query: Query, filter: EntityFilter): Promise<number> {
  return countOf(matching(db, filter).where(isHit(query)));
}

/** Takes up to `most` hits, and says for each whether it is strong (see `isStrongHit`). */
export async function sampleHits(
  db: Db,
  query: Query,
  filter: EntityFilter,
  most: number,
): Promise<boolean[]> {
  // OFFSET 0 hides the limit from the planner, which would scan the table hoping to meet a few hits early.
  const hits = matching(db, filter)
    .where(isHit(query))
    .select(isStrongHit(query).as('strong'))
    .offset(sql.lit(0));
  const { rows } = await sql<{ strong: boolean }>`select strong from ${hits} as hits limit ${most}`.execute(
    db,
  );
  return rows.map(({ strong }) => strong);
}

interface RankedHit {
  readonly rank: number;
  readonly length: number;
  readonly urn: string;
  readonly total: number;
}

const BY_RANK: RowOrder<RankedHit> = {
  columns: [sql`rank`, sql`length`, sql`urn`],
  keyOf: ({ rank, length, urn }) => [rank, length, urn],
  valuesAt: ([rank, length, urn]) => [sql`${rank}::bigint`, sql`${length}::bigint`, urn],
};

/** A page of the hits' URNs, best score first. In a tie the shorter name wins, as the closer match. */
export async function listHits(
  db: Db,
  query: Query,
  filter: EntityFilter,
  page: PageRequest,
): Promise<Page<string>> {
  const isRanked = query.terms.length > 0;
  const hits = matching(db, filter)
    .where(isHit(query))
    .select('urn')
    .select((isRanked ? sql`-${scoreOf(query)}` : sql`0`).as('rank'))
    .select((isRanked ? sql`octet_length(name)` : sql`0`).as('length'))
    // OFFSET 0 keeps the planner from carrying each search vector along until the hits have been counted.
    .offset(sql.lit(0));
  const counted = sql<RankedHit>`(select *, count(*) over () as total from ${hits} as hits)`;
  const found = await findRows(db.selectFrom(counted.as('counted')).selectAll(), BY_RANK, page);
  const isWhole = !page.after && !page.before;
  const total = (): number | Promise<number> =>
    found.items[0]?.item.total ?? (isWhole ? 0 : countHits(db, query, filter));
  return mapPage(toPage(found, page, total), ({ urn }) => urn);
}

/** The most frequent values of each facet, from one pass over the hits. */
export async function countFacets(
  db: Db,
  query: Query,
  filter: EntityFilter,
): Promise<(Count & { readonly facet: Facet })[]> {
  const columns = ['type', 'other_types', 'source', 'other_sources', 'owners', 'tags', 'tag_keys'] as const;
  const alike = matching(db, filter)
    .where(isHit(query))
    .select([...columns, sql`count(*)`.as('count')])
    .groupBy(columns);
  // Each value is counted under a key. Only a tag has several spellings, and the first in order stands for them all.
  const asItIs = (values: RawBuilder<unknown>): RawBuilder<unknown> =>
    sql`select value, value as key, count from (select unnest(${values}) as value, count from alike) as listed`;
  const keyed = {
    types: asItIs(ALL_TYPES),
    sources: asItIs(ALL_SOURCES),
    owners: asItIs(sql`owners`),
    tags: sql`select unnest(tags) as value, unnest(tag_keys) as key, count from alike`,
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
