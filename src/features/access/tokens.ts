import { hash, randomBytes } from 'node:crypto';
import { perCatalog } from '../../core/catalog.js';
import { type Actor, ANONYMOUS, addressOf, permit, type Role, TOKEN_PREFIX } from '../../core/model/actor.js';
import type { Db } from '../../db/tables.js';
import { badInput, Refusal } from '../../plumbing/errors.js';
import { parseWord } from '../../plumbing/text.js';
import { allTokens, insertToken, markRevoked, type Token, tokenWithHash } from './store.js';

/** How long another server may go on taking a revoked token. Stated in docs/security.md. */
const TRUSTED_MS = 2000;

export interface TokenRequest {
  readonly name: string;
  readonly role: Role;
  readonly lifetimeMs?: number;
}

/** The tokens that admins issue. Each is 256 random bits, so a fast hash is enough. */
export class Tokens {
  /** The recently read tokens, by their hash. */
  readonly #known = new Map<string, { readonly token: Token; readonly readAt: number }>();

  constructor(private readonly db: Db) {}

  async create(
    actor: Actor,
    { name, role, lifetimeMs }: TokenRequest,
  ): Promise<Token & { readonly token: string }> {
    permit(actor, 'manage tokens');
    // Without authentication anyone could create a token, and then use it after authentication is turned on.
    if (actor === ANONYMOUS)
      throw new Refusal(
        'CONFLICT',
        'this server has no authentication; start it with METAGRAPH_ADMIN_TOKEN set',
      );
    if (/\p{Cc}/u.test(name)) throw badInput("the token's name has a control character in it");
    if (lifetimeMs === 0) throw badInput('the token would expire at once');
    const secret = TOKEN_PREFIX + randomBytes(32).toString('base64url');
    const stored = await insertToken(this.db, hashOf(secret), {
      id: randomBytes(6).toString('hex'),
      name: parseWord(name, "the token's name"),
      role,
      createdBy: actor.name,
      expiresAt: lifetimeMs === undefined ? null : new Date(Date.now() + lifetimeMs),
    });
    return { token: secret, ...stored };
  }

  async list(actor: Actor): Promise<Token[]> {
    permit(actor, 'manage tokens');
    return allTokens(this.db);
  }

  /** Revokes by id, by the token itself, or by name, which several tokens may share. */
  async revoke(actor: Actor, which: string): Promise<Token[]> {
    permit(actor, 'manage tokens');
    const revoked = await markRevoked(this.db, which, hashOf(which));
    this.#known.clear();
    if (revoked.length === 0)
      throw new Refusal('NOT_FOUND', 'there is no such token; "metagraph token list" has them all');
    return revoked;
  }

  /** Finds a token's holder by the hash that `hashOf` gives. Returns undefined if this catalog did not issue the token. */
  async holderOf(hashed: string): Promise<Actor | undefined> {
    const token = await this.#read(hashed);
    if (!token) return undefined;
    if (token.revokedAt) throw new Refusal('UNAUTHENTICATED', 'the token has been revoked');
    if (token.expiresAt && token.expiresAt <= new Date())
      throw new Refusal('UNAUTHENTICATED', 'the token has expired');
    return { name: token.name, role: token.role, address: addressOf(token.name) };
  }

  async #read(hashed: string): Promise<Token | undefined> {
    const readAt = performance.now();
    const known = this.#known.get(hashed);
    if (known && readAt < known.readAt + TRUSTED_MS) return known.token;
    const token = await tokenWithHash(this.db, hashed);
    if (token) this.#known.set(hashed, { token, readAt });
    return token;
  }
}

export function hashOf(secret: string): string {
  return hash('sha256', secret);
}

export const tokensOf = perCatalog(({ db }) => new Tokens(db));
