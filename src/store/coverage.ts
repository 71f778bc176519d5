import { sql } from 'kysely';
import { type EntityFilter, matching } from './entity-lists.js';
import type { Db } from './tables.js';

export type CoverageGroup = 'OWNER' | 'SOURCE';

export interface Coverage {
  readonly key: string | null;
  readonly entities: number;
  readonly documented: number;
  readonly columns: number;
  readonly documentedColumns: number;
}

/** The largest group first. An entity with two owners counts for both. */
export async function countCoverage(db: Db, by: CoverageGroup, filter: EntityFilter): Promise<Coverage[]> {
  const key =
    by === 'SOURCE' ? sql`source` : sql`unnest(case when owners = '{}' then '{null}' else owners end)`;
  const keyed = matching(db, filter).select([
    key.as('key'),
    'documented',
    'column_count',
    'documented_columns',
  ]);
  const { rows } = await sql<Coverage>`
    select key, count(*) as entities, count(*) filter (where documented) as documented,
      sum(column_count) as columns, sum(documented_columns) as "documentedColumns"
    from ${keyed} as keyed group by key order by entities desc, key collate "C"
  `.execute(db);
  return rows;
}
