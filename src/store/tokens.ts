import { type SqlBool, sql } from 'kysely';
import type { Role } from '../model/access.js';
import type { Db } from './tables.js';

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

/** Those with this id or name, or with this hash. */
export function markRevoked(db: Db, idOrName: string, hash: string): Promise<Token[]> {
  return db
    .updateTable('tokens')
    .set({ revoked_at: sql`coalesce(revoked_at, now())` })
    .where(sql<SqlBool>`${idOrName} in (id, name) or hash = ${hash}`)
    .returning(SHOWN)
    .execute();
}
