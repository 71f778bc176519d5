// Counts entities by group, for `coverage` and `browse`.

import { sql } from 'kysely';
import {
  ALL_SOURCES,
  type EntityFilter,
  FEEDS_OF_ENTITIES,
  isInOrBelow,
  matching,
  OTHER_LOCATIONS,
} from '../../../core/store/entity-lists.js';
import type { Db } from '../../../db/tables.js';
import type { Count } from '../../../plumbing/page.js';

const COVERAGE_KEYS = {
  OWNER: sql`unnest(case when owners = '{}' then '{null}' else owners end)`,
  SOURCE: sql`unnest(${ALL_SOURCES})`,
  FEED: sql`feed`,
  DOMAIN: sql`domain`,
  ALL: sql`null::text`,
} as const;

export type CoverageGroup = keyof typeof COVERAGE_KEYS;

export interface Coverage {
  readonly key: string | null;
  readonly entities: number;
  readonly documented: number;
  readonly columns: number;
  readonly documentedColumns: number;
}

/** Returns the largest group first. An entity with two owners, sources or feeds counts for both. */
export async function countCoverage(db: Db, by: CoverageGroup, filter: EntityFilter): Promise<Coverage[]> {
  const keyed = sql`(
    select ${COVERAGE_KEYS[by]} as key, documented, column_count, documented_columns
    from ${matching(db, filter).selectAll()} as listed
    ${by === 'FEED' ? sql`left join ${FEEDS_OF_ENTITIES} as reported using (id)` : sql``}
  )`;
  const { rows } = await sql<Coverage>`
    select key, count(*) as entities, count(*) filter (where documented) as documented,
      sum(column_count) as columns, sum(documented_columns) as "documentedColumns"
    from ${keyed} as keyed group by key order by entities desc, key collate "C"
  `.execute(db);
  return rows;
}

/** A linked entity counts once in each folder that has any of its locations. */
export async function countFolders(db: Db, location: readonly string[]): Promise<Count[]> {
  const depth = sql.lit(location.length + 1);
  const active = matching(db, {});
  const own = active.select(sql`location[${depth}]`.as('folder')).where(isInOrBelow(sql`location`, location));
  const others = active.where('other_locations', 'is not', null).select(
    sql`unnest(array(
      select distinct other[${depth}] from (${OTHER_LOCATIONS}) as others (other)
      where ${isInOrBelow(sql`other`, location)} and other[1:${depth}] <> location[1:${depth}]
    ))`.as('folder'),
  );
  const { rows } = await sql<Count>`
    select folder collate "C" as value, count(*) as count from (${own} union all ${others}) as placed
    where folder is not null group by 1 order by 1
  `.execute(db);
  return rows;
}
