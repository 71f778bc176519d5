import { sql } from 'kysely';
import { anyOf, integers } from '../../db/arrays.js';
import type { Db, Transaction } from '../../db/tables.js';

/** A stored URN that may be the twin of a new one. */
export interface Neighbour {
  readonly newId: number;
  readonly id: number;
  readonly urn: string;
  readonly mainId: number;
  /** The lowest id among its entity's URNs. */
  readonly oldestId: number;
}

/**
 * For each new entity, the older one whose URN sorts just before its own. That is given only if it is part of a
 * partitioned entity, and no match key names either of the two.
 */
export async function neighboursOf(
  db: Db,
  newIds: readonly number[],
  firstNewId: number,
): Promise<Neighbour[]> {
  // `+ 0` and `>=` leave the planner only the index that has the wanted row first.
  const { rows } = await sql<Neighbour>`
    select own.id as "newId", neighbour.id, neighbour.urn, neighbour.main_id as "mainId",
      (select id from entities where main_id >= neighbour.main_id order by main_id, id limit 1) as "oldestId"
    from entities own, lateral (
      select id, urn, main_id from entities where urn < own.urn and id + 0 < ${firstNewId} order by urn desc limit 1
    ) neighbour
    where ${anyOf('own.id', newIds)}
      and (select is_partitioned from entities where id = neighbour.main_id)
      and (select true from clues where key in (own.urn, neighbour.urn) limit 1) is null
  `.execute(db);
  return rows;
}

/** Turns the rows of entities that stand alone into those of aliases. An alias's row differs in nothing else, but has no slices. */
export async function makeAliases(
  trx: Transaction,
  aliases: readonly { readonly id: number; readonly mainId: number }[],
): Promise<void> {
  const ids = integers(aliases.map(({ id }) => id));
  await sql`
    with unsliced as (delete from column_slices where entity_id = any(${ids}))
    update entities set main_id = alias.main_id, status = 'ALIAS', sliced_columns = null
    from unnest(${ids}, ${integers(aliases.map(({ mainId }) => mainId))})
      as alias (id, main_id)
    where entities.id = alias.id
  `.execute(trx);
}
