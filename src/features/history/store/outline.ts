// What some revisions touched, and how much there is to read. History looks here before it reads any claim.

import { sql } from 'kysely';
import { OWNED_BY } from '../../../core/model/owner.js';
import { anyOf, integers } from '../../../db/arrays.js';
import type { Db } from '../../../db/tables.js';
import { heldAround, type Span } from './revisions.js';
import { EDITED_COLUMN, IS_COLUMN_EDIT } from './versions.js';

/** The claims, or the edges, that one revision began or ended under one URN. */
export interface Touch {
  readonly id: number;
  readonly revision: number;
  /** Their number, where a long claim counts once for each 1,000 bytes. */
  readonly size: number;
  /** The columns whose edits changed. It is null if any column may have changed. */
  readonly columns: readonly string[] | null;
  /** The types of the edges. It is null if edges of any type may bear on the change. */
  readonly types: readonly string[] | null;
}

/** A revision that edits more columns than this is treated as if it had edited them all. */
const MOST_NAMED = 200;
/** A compressed claim is taken to be ten times as long as its stored form. */
const CLAIM_SIZE = sql`1 + pg_column_size(body) / case when pg_column_compression(body) is null then 1000 else 100 end`;

export async function readTouches(db: Db, ids: readonly number[], span: Span): Promise<Touch[]> {
  const { from, to } = span;
  const ends = sql`lateral (values (valid_from), (valid_to)) as ends (revision)`;
  const isChanged = sql`${heldAround(span)} and (valid_from >= ${from} or valid_to <= ${to})
    and revision between ${from} and ${to}`;
  const { rows } = await sql<Touch>`
    select entity_id as id, revision, sum(${CLAIM_SIZE}) as size,
      case when bool_and(kind = 'EDIT') and count(*) <= ${MOST_NAMED}
        then coalesce(array_agg(${EDITED_COLUMN}) filter (where ${IS_COLUMN_EDIT}), '{}') end as columns,
      '{}'::text[] as types
    from claims, ${ends} where ${anyOf('entity_id', ids)} and ${isChanged}
    group by entity_id, revision
    union all
    select source_id, revision, count(*), '{}',
      -- If an edge ends as its target is linked, the target is named as the remaining edges of any type name it.
      case when not bool_or(
        type <> ${OWNED_BY} and valid_to is not distinct from revision and (
          select true from groupings g where g.entity_id = target_id and revision in (g.valid_from, g.valid_to) limit 1
        ) is not null
      ) then array_agg(distinct type) end
    from edges, ${ends} where ${anyOf('source_id', ids)} and ${isChanged}
    group by source_id, revision
  `.execute(db);
  return rows;
}

/** The size, as in a `Touch`, of what held under each URN just before a span. It stops counting rows at `most`. */
export async function readStandingSizes(
  db: Db,
  ids: readonly number[],
  { from }: Span,
  most: number,
): Promise<Map<number, number>> {
  const held = heldAround({ from, to: from - 1 });
  const { rows } = await sql<{ id: number; size: number }>`
    select asked.id, 1 + (
      select coalesce(sum(size), 0) from (
        (select ${CLAIM_SIZE} as size from claims where entity_id = asked.id and ${held} limit ${most})
        union all
        (select 1 from edges where source_id = asked.id and ${held} limit ${most})
      ) sizes
    ) as size
    from unnest(${integers(ids)}) as asked (id)
  `.execute(db);
  return new Map(rows.map(({ id, size }) => [id, size]));
}
