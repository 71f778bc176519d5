import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { type Actor, ANONYMOUS, TOKEN_PREFIX } from '../../core/model/actor.js';
import { Refusal, TooFast } from '../../plumbing/errors.js';
import { Provider, type ProviderSettings } from './provider.js';
import { hashOf, type Tokens } from './tokens.js';

export interface AccessSettings {
  readonly adminToken?: string;
  readonly provider?: ProviderSettings;
  readonly requestsPerSecond: number;
}

const FIRST_ADMIN: Actor = { name: 'admin', role: 'ADMIN' };

/** Finds out who is calling, from their token. What they may do is checked later, by the function that they call. */
export class TokenGate {
  readonly provider?: Provider;
  readonly #adminHash?: Buffer;
  readonly #limit: RateLimit;

  constructor(
    { adminToken, provider, requestsPerSecond }: AccessSettings,
    private readonly tokens: Tokens,
  ) {
    this.provider = provider && new Provider(provider);
    this.#adminHash = adminToken === undefined ? undefined : Buffer.from(hashOf(adminToken));
    this.#limit = new RateLimit(requestsPerSecond);
  }

  /** Whether no authentication is set up, in which case every caller is the same admin. */
  get isOpen(): boolean {
    return !this.#adminHash && !this.provider;
  }

  async admit(request: IncomingMessage, resourcePath?: string): Promise<Actor> {
    if (this.isOpen) return ANONYMOUS;
    const actor = await this.#holderOf(request, resourcePath).catch((error) => {
      this.#limit.count(`from ${request.socket.remoteAddress}`);
      throw error;
    });
    this.#limit.count(`as ${actor.name}`);
    return actor;
  }

  /**
   * Checks the token of a long-lived request again. An outage of the provider or the database does not end the request.
   */
  async checkAgain(request: IncomingMessage): Promise<void> {
    if (this.isOpen) return;
    await this.#holderOf(request).catch((error) => {
      if (error instanceof Refusal && error.code === 'UNAUTHENTICATED') throw error;
    });
  }

  async #holderOf(request: IncomingMessage, resourcePath?: string): Promise<Actor> {
    const [, token] = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '') ?? [];
    if (!token)
      throw new Refusal(
        'UNAUTHENTICATED',
        'this server needs a token, sent as "Authorization: Bearer TOKEN"',
      );
    // Hashes are compared, so that the comparison's time does not reveal the length of the admin's token.
    const hashed = hashOf(token);
    if (this.#adminHash && timingSafeEqual(Buffer.from(hashed), this.#adminHash)) return FIRST_ADMIN;
    if (this.provider && token.split('.').length === 3) return this.provider.holderOf(token, resourcePath);
    const holder = token.startsWith(TOKEN_PREFIX) && (await this.tokens.holderOf(hashed));
    if (!holder) throw new Refusal('UNAUTHENTICATED', 'the token is not one that this server knows');
    return holder;
  }
}

/** Counts each caller's requests a second at a time, so it never holds more than one second's callers. */
class RateLimit {
  readonly #counts = new Map<string, number>();
  #endsAt = 0;

  constructor(private readonly perSecond: number) {}

  count(caller: string): void {
    const now = performance.now();
    if (now >= this.#endsAt) {
      this.#counts.clear();
      this.#endsAt = now + 1000;
    }
    const count = (this.#counts.get(caller) ?? 0) + 1;
    this.#counts.set(caller, count);
    if (count > this.perSecond)
      throw new TooFast(`one caller may send ${this.perSecond} requests a second; try again in one`);
  }
}
