// Finds the entities that a webhook may have news of.

import { sql } from 'kysely';
import { OWNED_BY } from '../../../core/model/owner.js';
import { type EntityFilter, matching } from '../../../core/store/entity-lists.js';
import { anyOf, integers } from '../../../db/arrays.js';
import type { Db } from '../../../db/tables.js';
import type { Span } from '../../history/store/revisions.js';

/** The ids of all the URNs that these revisions changed. */
export async function idsChangedIn(db: Db, { from, to }: Span): Promise<number[]> {
  const { rows } = await sql<{ id: number }>`
    select distinct unnest(entity_ids) as id from revisions where revision between ${from} and ${to}
  `.execute(db);
  return rows.map(({ id }) => id);
}

/**
 * Those of these URNs that may have had a breaking change: a claim of theirs has ended, or a person or a file has said
 * something new. That spares a first load from being compared. It also leaves out a table that a second feed has only
 * begun to describe, perhaps with other names for its types.
 */
export async function idsThatMayBreak(db: Db, ids: readonly number[], { from, to }: Span): Promise<number[]> {
  const { rows } = await sql<{ id: number }>`
    select distinct entity_id as id from claims
    where entity_id = any(${integers(ids)})
      and (valid_to between ${from} and ${to} or kind <> 'FEED' and valid_from between ${from} and ${to})
  `.execute(db);
  return rows.map(({ id }) => id);
}

/** The URNs that one of these owners has ceased to own since a revision. A removed table has no owners left. */
export async function idsDisownedSince(
  db: Db,
  ownerIds: readonly number[],
  revision: number,
): Promise<number[]> {
  if (ownerIds.length === 0) return [];
  const rows = await db
    .selectFrom('edges')
    .select('source_id')
    .distinct()
    .where(anyOf('target_id', ownerIds))
    .where('type', '=', OWNED_BY)
    .where('valid_to', '>=', revision)
    .execute();
  return rows.map((row) => row.source_id);
}

export async function idsMatching(db: Db, filter: EntityFilter, among: readonly number[]): Promise<number[]> {
  if (among.length === 0) return [];
  return (await matching(db, filter).where(anyOf('id', among)).select('id').execute()).map(({ id }) => id);
}
