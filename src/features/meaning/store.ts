import { sql } from 'kysely';
import { ownerKey } from '../../core/model/identity/match-keys.js';
import { isOwnerType } from '../../core/model/owner.js';
import type { Db } from '../../db/tables.js';

/**
 * The active entity that has this URN or, for a team or a user, that owners of this name stand for. An owner that is only
 * named counts too if it is spelt otherwise, since the two would be linked and a sign-in would then match both.
 */
export async function holderOf(db: Db, urn: string, type: string, name: string): Promise<string | undefined> {
  const keys = isOwnerType(type) ? [ownerKey(name)] : [];
  const { rows } = await sql<{ urn: string }>`
    select main.urn from entities named join entities main on main.id = coalesce(named.main_id, named.id)
    where (main.status = 'ACTIVE' or main.status = 'PLACEHOLDER' and named.urn <> ${urn} and named.name <> ${name})
    and named.id = any(array(
      select id from entities where urn = ${urn} union all select entity_id from clues where key = any(${keys})
    ))
    order by main.urn limit 1
  `.execute(db);
  return rows[0]?.urn;
}
