import { sql } from 'kysely';
import { MEMBER_OF } from '../model/owner.js';
import type { Db } from './tables.js';

export interface Identity {
  /** Of users. */
  readonly addresses: readonly string[];
  /** Of teams. */
  readonly names: readonly string[];
  readonly urns: readonly string[];
}

/** The URNs of these entities, and of all that they are members of, however deeply. */
export async function withTheirTeams(db: Db, { addresses, names, urns }: Identity): Promise<string[]> {
  const { rows } = await sql<{ urn: string }>`
    with recursive selves (id) as (
      select id from entities
      where type = 'user' and known_as && ${addresses} or type = 'team' and known_as && ${names} or urn = any(${urns})
      union
      select target_id from selves join edges on source_id = selves.id where type = ${MEMBER_OF} and valid_to is null
    )
    select (select urn from entities where entities.id = selves.id) as urn from selves
  `.execute(db);
  return rows.map(({ urn }) => urn);
}
