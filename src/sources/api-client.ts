import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { z } from 'zod';
import { messageOf, quote } from '../plumbing/errors.js';
import { megabytes } from '../plumbing/limits.js';

/** These limits are stated in docs/limits.md. */
const ANSWER_MS = 30_000;
const REPLY_BYTES = 64 * 1024 * 1024;
const RETRYING = { retries: 4, minTimeout: 200, randomize: true, maxRetryTime: 120_000 };
const LONGEST_PAUSE_S = 60;

const TOO_MANY_REQUESTS = 429;

/** Where a service is, and how to sign in to it. */
export interface Endpoint {
  readonly origin: string;
  readonly token?: string;
  readonly oauth?: OAuthClient;
  readonly headers: readonly [name: string, value: string][];
}

export interface OAuthClient {
  readonly url: string;
  readonly id?: string;
  readonly secret: string;
  readonly scope: string;
}

export interface Api {
  /** Completes "the reply does not follow …". */
  readonly contract: string;
  /** Changes the text of a reply before it is parsed. */
  prepare?(text: string): string;
}

const TOKEN = z.object({ access_token: z.string().min(1) });

/** The usual form of an error, or OAuth's. */
const FAULT = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z
    .object({ error: z.string(), error_description: z.string().nullish() })
    .transform(({ error, error_description }) => error_description ?? error),
]);

/** A request that the service refused, or did not answer. Its message holds no secret. */
export class RequestFailure extends Error {
  constructor(
    message: string,
    /** Undefined if there was no answer. */
    readonly status?: number,
    readonly pauseMs = 0,
  ) {
    super(message);
  }

  /** Iceberg has a status of its own, 419, for a token that has expired. */
  get isUnauthenticated(): boolean {
    return this.status === 401 || this.status === 419;
  }

  get mayPass(): boolean {
    const { status = 503 } = this;
    return status === 408 || status === TOO_MANY_REQUESTS || (status >= 500 && status !== 501);
  }
}

/** Sends requests to one service. It signs in, renews its token, and tries again after a failure that may pass. */
export class Client {
  #token?: Promise<string>;
  readonly #secrets: Set<string>;

  constructor(
    private readonly address: Endpoint,
    private readonly api: Api,
    private readonly signal: AbortSignal,
  ) {
    const { token, oauth, headers } = address;
    this.#secrets = new Set(
      [token, oauth?.secret, ...headers.map(([, value]) => value)].flatMap((text) => text || []),
    );
  }

  /** `path` starts at the service's origin, so that no reply can send the credentials to another. */
  async get<Reply>(path: string, shape: z.ZodType<Reply>): Promise<Reply> {
    const { signal } = this;
    const isThrottled = (error: Error): boolean =>
      error instanceof RequestFailure && error.status === TOO_MANY_REQUESTS;
    const text = await pRetry(() => this.#getSignedIn(this.address.origin + path), {
      ...RETRYING,
      signal,
      shouldRetry: ({ error }) => error instanceof RequestFailure && error.mayPass,
      // A service that limits its rate is not failing, so only the time limit ends those attempts.
      shouldConsumeRetry: ({ error }) => !isThrottled(error),
      async onFailedAttempt({ error }) {
        if (error instanceof RequestFailure && error.mayPass)
          await sleep(error.pauseMs, undefined, { signal });
      },
    });
    return this.#parse(text, shape);
  }

  async #getSignedIn(url: string, renewals = 2): Promise<string> {
    const { oauth, headers } = this.address;
    if (oauth) this.#token ??= this.#signIn(oauth);
    const used = this.#token;
    let token = this.address.token;
    try {
      token ??= await used;
      return await this.#send(url, {
        headers: token ? [...headers, ['authorization', `Bearer ${token}`]] : [...headers],
      });
    } catch (error) {
      const hasExpired = !!oauth && !!token && error instanceof RequestFailure && error.isUnauthenticated;
      // All the requests that used one token share the next one.
      if ((hasExpired || !token) && this.#token === used) this.#token = undefined;
      if (hasExpired && renewals > 0) return this.#getSignedIn(url, renewals - 1);
      throw error;
    }
  }

  async #signIn({ url, id, secret, scope }: OAuthClient): Promise<string> {
    const body = new URLSearchParams({ grant_type: 'client_credentials', client_secret: secret, scope });
    if (id) body.set('client_id', id);
    const headers = new URL(url).origin === this.address.origin ? [...this.address.headers] : [];
    try {
      const token = this.#parse(await this.#send(url, { method: 'POST', headers, body }), TOKEN).access_token;
      this.#secrets.add(token);
      return token;
    } catch (error) {
      const message = `cannot get a token: ${messageOf(error)}`;
      if (error instanceof RequestFailure && error.mayPass)
        throw new RequestFailure(message, error.status, error.pauseMs);
      throw new RequestFailure(message, 401);
    }
  }

  async #send(url: string, init: RequestInit): Promise<string> {
    this.signal.throwIfAborted();
    // `AbortSignal.any` would be shorter, but on Node 20 it lets the garbage collector take a timeout's signal.
    const request = new AbortController();
    const abort = (): void => request.abort(new Error(`no answer in ${ANSWER_MS / 1000} seconds`));
    const timer = setTimeout(abort, ANSWER_MS);
    this.signal.addEventListener('abort', abort);
    let response: Response;
    let text: string | undefined;
    try {
      response = await fetch(url, { ...init, redirect: 'manual', signal: request.signal });
      text = await textOf(response);
    } catch (error) {
      this.signal.throwIfAborted();
      throw new RequestFailure(
        this.#withoutSecrets(messageOf((error instanceof Error && error.cause) || error)),
      );
    } finally {
      clearTimeout(timer);
      this.signal.removeEventListener('abort', abort);
    }
    if (!response.ok) throw this.#failureOf(response, text ?? '');
    if (text === undefined) throw new Error(`the reply is larger than ${megabytes(REPLY_BYTES)}`);
    return text;
  }

  #parse<Reply>(text: string, shape: z.ZodType<Reply>): Reply {
    let value: unknown;
    try {
      value = JSON.parse(this.api.prepare?.(text) ?? text);
    } catch {
      // The parser's own message quotes the reply, which may hold credentials.
      throw new Error('the reply is not JSON');
    }
    const { data, error } = shape.safeParse(value);
    if (!error) return data;
    const place = error.issues[0]?.path.join('.') || 'its top';
    throw new Error(`the reply does not follow ${this.api.contract} at ${place}`);
  }

  #failureOf({ status, headers }: Response, text: string): RequestFailure {
    let reason = status < 400 ? ', a redirect, which is not followed' : '';
    try {
      reason = `, ${quote(this.#withoutSecrets(this.#parse(text, FAULT)))}`;
    } catch {
      // A proxy's page of HTML says no more than its status.
    }
    const asked = headers.get('retry-after') ?? '';
    const seconds = /^\d+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
    const pause = Math.max(seconds || 0, status === TOO_MANY_REQUESTS ? 1 : 0);
    return new RequestFailure(`status ${status}${reason}`, status, 1000 * Math.min(pause, LONGEST_PAUSE_S));
  }

  /** A server's error may repeat what it was sent. */
  #withoutSecrets(text: string): string {
    const spellings = [...this.#secrets].flatMap((secret) => [secret.trim(), encodeURIComponent(secret)]);
    return spellings.reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
  }
}

/** Undefined if the reply is too large. */
async function textOf({ body }: Response): Promise<string | undefined> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of body ?? []) {
    size += part.length;
    if (size > REPLY_BYTES) return undefined;
    parts.push(part);
  }
  return Buffer.concat(parts).toString();
}
