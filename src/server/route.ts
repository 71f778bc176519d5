import type { IncomingMessage } from 'node:http';
import type { GraphQLSchema } from 'graphql';
import type { MiddlewareHandler } from 'hono';
import type { Catalog } from '../core/catalog.js';
import type { Actor } from '../core/model/actor.js';
import { badInput, quote, type Refusal } from '../plumbing/errors.js';
import type { Caller } from './graphql/context.js';
import type { Readiness } from './health.js';
import { isForMcp, MCP_PATH } from './mcp/path.js';
import type { Tool } from './mcp/tool.js';
import type { OriginPolicy } from './origin.js';
import type { Reply } from './reply.js';
import type { HttpContext, RequestScope, Telemetry } from './request-scope.js';

export interface HttpSettings extends OriginPolicy {
  /** Whether assistants are offered the tool that edits. */
  readonly mcpEdits: boolean;
}

/** What the server offers. It knows no feature, and is given this by features/index.ts. */
export interface Api {
  readonly schema: GraphQLSchema;
  readonly routes: readonly Route[];
  readonly openRoutes: readonly OpenRoute[];
  /** The MCP tools. They are loaded on first use, because their libraries are large and most servers never need them. */
  loadTools(): Promise<readonly Tool[]>;
}

interface SignInSettings {
  readonly issuer: string;
  readonly audience: string;
  /** The client id with which the Explorer signs in. */
  readonly clientId: string;
  /** The origin at which people reach this server, if the operator has named it. */
  readonly publicUrl?: string;
}

/** Authenticates requests. */
export interface Gate {
  /**
   * Returns who sent the request, or throws the reason to refuse it. `resourcePath` is given for a route that also
   * takes tokens whose audience is its own address.
   */
  admit(request: IncomingMessage, resourcePath?: string): Promise<Actor>;
  /** Throws if the token of a long-lived request has since expired or been revoked. */
  checkAgain(request: IncomingMessage): Promise<void>;
  /** The identity provider at which people sign in, if there is one. */
  readonly provider?: {
    readonly settings: SignInSettings;
    /** The scopes that a client should ask for. */
    scopes(): Promise<readonly string[]>;
    /** The origins that a page must reach to sign in. */
    origins(): Promise<readonly string[]>;
  };
}

/** What every call shares. */
export interface Service extends Telemetry {
  readonly api: Api;
  readonly catalog: Catalog;
  readonly gate: Gate;
  readonly settings: HttpSettings;
  readonly readiness: Readiness;
}

export interface OpenCall extends Service {
  readonly http: HttpContext;
  readonly requestScope: RequestScope;
  readonly request: IncomingMessage;
  readonly query: URLSearchParams;
}

export interface Call extends OpenCall {
  readonly actor: Actor;
}

export interface Route<Given = Call> {
  readonly method: 'GET' | 'PUT' | 'POST';
  /** A Hono pattern, in which `:name` stands for a part that varies. */
  readonly path: string;
  /**
   * Which share of the server's capacity a call uses. By default a GET is a read and anything else is a write. A
   * monitor's call uses none, so it is answered however busy the server is.
   */
  readonly kind?: 'read' | 'monitor';
  readonly middleware?: readonly MiddlewareHandler[];
  readonly handle: (call: Given) => Promise<Reply | Response>;
  /** Formats errors, for a route whose clients expect them in another program's shape. */
  readonly refuse?: (refusal: Refusal) => Reply;
}

/** A route that answers without a token. */
export type OpenRoute = Route<OpenCall>;

/** Refuses unknown query parameters, so that a misspelt `dry_run` does not become a real run. */
export function checkQuery({ query }: Call, known: readonly string[]): void {
  const unknown = [...query.keys()].find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw badInput(
      `the query parameter ${quote(unknown)} is not ${known.length > 0 ? `one of: ${known.join(', ')}` : 'taken here'}`,
    );
}

/** The feed may also be named in a header, which is easier to set in a sink's configuration. */
export function feedParam({ query, request }: Call): string | undefined {
  return query.get('feed') || request.headers['metagraph-feed']?.toString() || undefined;
}

export function flagParam({ query, request }: Call, name: string): boolean {
  // `?dry_run` alone means true. `?dry_run=`, as a template with a blank variable gives, means false.
  if (request.url?.split(/[?&]/).includes(name)) return true;
  const value = query.get(name) ?? '';
  if (/^(true|1)$/i.test(value)) return true;
  if (/^(false|0|)$/i.test(value)) return false;
  throw badInput(`the query parameter "${name}" must be true or false, but is ${quote(value)}`);
}

export const REVISION = 'Metagraph-Revision';

/** Authenticates the caller, and waits until this server has the revision that they have already seen. */
export async function admit({ gate, catalog }: Service, requestScope: RequestScope): Promise<Actor> {
  const { request } = requestScope;
  const actor = await gate.admit(request, isForMcp(request) ? MCP_PATH : undefined);
  requestScope.caller = actor.name;
  catalog.writer.lastRequestAt = performance.now();
  const revision = request.headers['metagraph-revision'];
  if (revision) await catalog.follower.join(Number(revision));
  return actor;
}

/** Like `admit`, for a GraphQL operation, which may last long enough for its caller to leave or lose their token. */
export async function admitCaller(
  service: Service,
  requestScope: RequestScope,
  hasLeft: () => boolean,
): Promise<Caller> {
  const actor = await admit(service, requestScope);
  return { actor, hasLeft, check: () => service.gate.checkAgain(requestScope.request) };
}
