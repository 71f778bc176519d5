import { sql } from 'kysely';
import { anyOf, integers, rowsOf } from '../../db/arrays.js';
import type { Db, Transaction } from '../../db/tables.js';
import type { MatchKey } from '../model/identity/match-keys.js';
import { keysToFollow } from '../model/identity/schemaless.js';
import type { Moment } from './revisions.js';

export interface KeyHolder {
  readonly id: number;
  readonly urn: string;
  readonly mainId: number | null;
  readonly matchKeys: readonly MatchKey[];
}

/** Deletes these entities' match keys, and gives the keys through which they could link. */
export async function deleteMatchKeys(trx: Transaction, ids: readonly number[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const rows = await trx
    .deleteFrom('clues')
    .where(anyOf('entity_id', ids))
    .returning(['key', 'role'])
    .execute();
  return rows.flatMap(keysToFollow);
}

export async function insertMatchKeys(db: Db, holders: readonly KeyHolder[]): Promise<void> {
  const rows = holders.flatMap(({ id, matchKeys }) =>
    matchKeys.map(({ key, role, host, isLive }) => ({ entity_id: id, key, role, host, is_live: isLive })),
  );
  if (rows.length > 0) await sql`insert into clues select * from ${rowsOf('clues', rows)}`.execute(db);
}

/** The entities that hold one of these match keys, or whose URN is one of them, apart from those in `exceptIds`. */
export async function holdersOf(
  trx: Transaction,
  keys: readonly string[],
  exceptIds: readonly number[] = [],
): Promise<KeyHolder[]> {
  const urns = keys.filter((key) => key.startsWith('urn:'));
  const { rows } = await sql<KeyHolder>`
    select id, urn, main_id as "mainId", to_json(array(
      select json_build_object('key', key, 'role', role, 'host', host, 'isLive', is_live) from clues where entity_id = e.id
    )) as "matchKeys"
    from entities e where id = any(array(
      select entity_id from clues where key = any(${keys})
      union select id from entities where ${anyOf('urn', urns)}
      except select unnest(${integers(exceptIds)})
    ))
  `.execute(trx);
  return rows;
}

/** Sets the `main_id` that marks a row's group. Any member's id will do, since projecting then picks the main one. */
export async function storeLabels(
  trx: Transaction,
  members: readonly { readonly id: number; readonly label: number | null }[],
): Promise<void> {
  if (members.length === 0) return;
  await sql`
    update entities set main_id = nullif(label, 0)
    from unnest(${integers(members.map(({ id }) => id))}, ${integers(members.map(({ label }) => label ?? 0))})
      as member (id, label)
    where entities.id = member.id
  `.execute(trx);
}

/** Records a new version in `groupings` for each of these entities whose `main_id` has changed since its last one. */
export async function versionGroupings(
  trx: Transaction,
  { revision }: Moment,
  ids: readonly number[],
): Promise<void> {
  if (ids.length === 0) return;
  await sql`
    update groupings g set valid_to = ${revision} from entities e
    where e.id = any(${integers(ids)}) and g.entity_id = e.id and valid_to is null and g.main_id is distinct from e.main_id
  `.execute(trx);
  // `not exists` would let the planner read the whole table. A subquery with a limit looks up each id by itself.
  await sql`
    insert into groupings (entity_id, main_id, valid_from) select id, main_id, ${revision} from entities e
    where id = any(${integers(ids)}) and main_id is not null
      and (select true from groupings where entity_id = e.id and valid_to is null limit 1) is null
  `.execute(trx);
}
