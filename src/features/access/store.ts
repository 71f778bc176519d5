import { type SqlBool, sql } from 'kysely';
import type { Role } from '../../core/model/actor.js';
import { ownerKey } from '../../core/model/identity/match-keys.js';
import { MEMBER_OF, OWNED_BY } from '../../core/model/owner.js';
import { anyOf } from '../../db/arrays.js';
import type { Db } from '../../db/tables.js';

export interface Token {
  readonly id: string;
  readonly name: string;
  readonly role: Role;
  readonly createdBy: string;
  readonly createdAt: Date;
  readonly expiresAt: Date | null;
  readonly revokedAt: Date | null;
}

const SHOWN = [
  'id',
  'name',
  'role',
  'created_by as createdBy',
  'created_at as createdAt',
  'expires_at as expiresAt',
  'revoked_at as revokedAt',
] as const;

export function insertToken(
  db: Db,
  hash: string,
  token: Omit<Token, 'createdAt' | 'revokedAt'>,
): Promise<Token> {
  const { id, name, role, createdBy, expiresAt } = token;
  return db
    .insertInto('tokens')
    .values({ id, hash, name, role, created_by: createdBy, expires_at: expiresAt })
    .returning(SHOWN)
    .executeTakeFirstOrThrow();
}

export function tokenWithHash(db: Db, hash: string): Promise<Token | undefined> {
  return db.selectFrom('tokens').select(SHOWN).where('hash', '=', hash).executeTakeFirst();
}

export function allTokens(db: Db): Promise<Token[]> {
  return db.selectFrom('tokens').select(SHOWN).orderBy('created_at').orderBy('id').execute();
}

/** Revokes the tokens that have this id, name or hash, and returns them. */
export function markRevoked(db: Db, idOrName: string, hash: string): Promise<Token[]> {
  return db
    .updateTable('tokens')
    .set({ revoked_at: sql`coalesce(revoked_at, now())` })
    .where(sql<SqlBool>`${idOrName} in (id, name) or hash = ${hash}`)
    .returning(SHOWN)
    .execute();
}

export interface Identity {
  /** The addresses that identify users. */
  readonly addresses: readonly string[];
  /** The names that identify teams. */
  readonly names: readonly string[];
  readonly urns: readonly string[];
}

/**
 * The URNs of these users and teams, and of every team that they belong to at any depth, with all aliases. A link
 * between a user and an owner's written name is not followed, because people choose their own names.
 */
export async function withTheirTeams(db: Db, { addresses, names, urns }: Identity): Promise<string[]> {
  const { rows } = await sql<{ urn: string }>`
    with recursive selves (id) as (
      select id from entities
      where type = 'user' and known_as && ${addresses} or type = 'team' and known_as && ${names} or ${anyOf('urn', urns)}
      union
      -- Some sources call every owner a user, though most are teams.
      select id from clues join entities on id = entity_id
      where role = 'name' and ${anyOf('key', names.map(ownerKey))} and ${anyOf('name', names)}
      union
      select next.id from selves, lateral (
        select target_id as id from edges where source_id = selves.id and type = ${MEMBER_OF} and valid_to is null
        union all
        select alias.id from entities self
          join entities main on main.id = self.main_id join entities alias on alias.main_id = self.main_id
        where self.id = selves.id and (main.type <> 'user' or not exists (
          select from clues where entity_id in (self.id, alias.id) and role = 'name' and key not like '%@%'
        ))
      ) next
    )
    select (select urn from entities where entities.id = selves.id) as urn from selves
  `.execute(db);
  return rows.map(({ urn }) => urn);
}

/** Whether any of these, under any of its URNs, is a team or a user, owns something, or has or is a member. */
export async function includesOwner(db: Db, urns: readonly string[]): Promise<boolean> {
  const { rows } = await sql`
    select from entities e
    where (urn = any(${urns}) or main_id = any(array(select main_id from entities where urn = any(${urns})))) and (
      type in ('team', 'user')
      or exists (select from edges where target_id = e.id and type in (${OWNED_BY}, ${MEMBER_OF}) and valid_to is null)
      or exists (select from edges where source_id = e.id and type = ${MEMBER_OF} and valid_to is null)
    )
  `.execute(db);
  return rows.length > 0;
}
