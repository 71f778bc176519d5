import type { RequestListener } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { type Handler, Hono } from 'hono';
import { groupBy } from '../plumbing/collections.js';
import { codeOf, quote, Refusal } from '../plumbing/errors.js';
import { asksForPage, unknownPage } from './explorer.js';
import { GRAPHQL_PATH, graphqlEndpoint } from './graphql/endpoint.js';
import { withMcpChallenge } from './mcp/sign-in.js';
import { allowOrigins, foreignReason } from './origin.js';
import { errorReply, type Reply, replyToFailure, send } from './reply.js';
import { type HonoEnv, type HttpContext, RequestScope } from './request-scope.js';
import { admit, type Call, type OpenCall, REVISION, type Route, type Service } from './route.js';

/** Answers a request. It returns nothing when it has sent the answer itself. */
type Answer = (http: HttpContext) => Promise<Reply | Response | undefined>;

const ADAPTER_OPTIONS = {
  // An HTTP/1.0 health check sends no Host.
  hostname: 'localhost',
  overrideGlobalObjects: false,
  // Hono would close the connection of a refused upload after half a second, before a slow sender reads the reply.
  autoCleanupIncoming: false,
};

export function createHandler(service: Service): RequestListener {
  const app = createRouter(service);
  return async (request, response) => {
    const requestScope = new RequestScope(service, request, response);
    response.setHeader('X-Content-Type-Options', 'nosniff').setHeader('Vary', 'Origin');
    // Hono answers a preflight request itself, so that reply never passes through `respond`.
    if (request.method === 'OPTIONS')
      response.setHeader(REVISION, service.catalog.follower.position.revision);
    await getRequestListener((raw) => app.fetch(raw, { requestScope }), ADAPTER_OPTIONS)(request, response);
    requestScope.setWorking(false);
  };
}

function createRouter(service: Service): Hono<HonoEnv> {
  const { api, settings } = service;
  const app = new Hono<HonoEnv>({
    // The path is matched as it was sent. A URL parser would treat `..` as a step up, and here it is a bad table name.
    getPath: (_, options) => options?.env?.requestScope.path.replace(/(.)\/$/, '$1') ?? '/',
  });

  app.use(async (http, next) => {
    const reason = foreignReason(http.env.requestScope.request, settings);
    if (!reason) return next();
    return respond(service, http, replyToFailure(http.env.requestScope, new Refusal('FORBIDDEN', reason)));
  });
  app.use(allowOrigins(settings));

  app.all(GRAPHQL_PATH, handler(service, graphqlEndpoint(service)));
  for (const route of api.openRoutes) mount(route, async (call) => call);
  for (const route of api.routes)
    mount(
      route,
      async (call): Promise<Call> => ({ ...call, actor: await admit(service, call.requestScope) }),
    );
  for (const [path, routes] of groupBy([...api.openRoutes, ...api.routes], (route) => route.path)) {
    const methods = routes.map(({ method }) => method);
    app.all(
      patternOf(path),
      handler(service, (http) => refuse(service, http.env.requestScope, methods)),
    );
  }
  app.notFound(async (http) => {
    const { requestScope } = http.env;
    const reply = asksForPage(requestScope)
      ? callRoute(service, unknownPage, http, async (call) => call)
      : refuse(service, requestScope, []);
    return respond(service, http, await reply);
  });
  app.onError((error, http) => respond(service, http, replyToFailure(http.env.requestScope, error)));
  return app;

  function mount<Given>(route: Route<Given>, authenticate: (call: OpenCall) => Promise<Given>): void {
    const pattern = patternOf(route.path);
    for (const middleware of route.middleware ?? []) app.on(route.method, pattern, middleware);
    app.on(
      route.method,
      pattern,
      handler(service, (http) => callRoute(service, route, http, authenticate)),
    );
  }
}

/** A parameter may be empty, so that the route can say what is wrong with it. */
function patternOf(path: string): string {
  return path.replace(/:\w+/g, '$&{[^/]*}');
}

async function callRoute<Given>(
  service: Service,
  route: Route<Given>,
  http: HttpContext,
  authenticate: (call: OpenCall) => Promise<Given>,
): Promise<Reply | Response> {
  const { requestScope } = http.env;
  const { request, search } = requestScope;
  const { kind = route.method === 'GET' ? 'read' : 'write' } = route;
  requestScope.route = route.path;
  try {
    if (kind !== 'monitor') requestScope.enter(kind);
    const query = new URLSearchParams(search);
    const reply = await route.handle(await authenticate({ ...service, http, requestScope, request, query }));
    // A parser reports any failure of its input as a bad record. The sender must hear of an overload, so that it retries.
    if (requestScope.overload) throw requestScope.overload;
    return reply;
  } catch (error) {
    return replyToFailure(requestScope, requestScope.overload ?? error, route.refuse);
  }
}

/** Answers 404 or 405. The caller is authenticated first, so that strangers do not learn which routes exist. */
async function refuse(
  service: Service,
  requestScope: RequestScope,
  allowed: readonly string[],
): Promise<Reply> {
  const { request, path } = requestScope;
  requestScope.enter('read');
  await admit(service, requestScope);
  if (allowed.length === 0) throw new Refusal('NOT_FOUND', `there is no route ${quote(path)}`);
  const message = `${path} takes ${allowed.join(' or ')}, not ${request.method}`;
  requestScope.recordError('BAD_USER_INPUT', message);
  return { ...errorReply(405, 'BAD_USER_INPUT', message), headers: { Allow: allowed.join(', ') } };
}

function handler(service: Service, answer: Answer): Handler<HonoEnv> {
  return async (http) => respond(service, http, await answer(http));
}

/** A `Reply` is written straight to Node's response, which costs less than passing it through a web stream. */
function respond(service: Service, http: HttpContext, reply: Reply | Response | undefined): Response {
  const { requestScope } = http.env;
  const { request, response } = requestScope;
  if (!reply || response.headersSent) return RESPONSE_ALREADY_SENT;
  response.setHeader(REVISION, service.catalog.follower.position.revision);
  if (reply instanceof Response) return reply;

  send(response, withMcpChallenge(service, request, reply)).catch((error) => {
    if (codeOf(error) !== 'ERR_STREAM_PREMATURE_CLOSE') replyToFailure(requestScope, error);
  });
  // The rest of a refused upload is read and dropped, because many clients read the reply only once they have sent it all.
  // `resume()` would have no effect while an abandoned reader still listens for 'readable'.
  request.removeAllListeners('readable').on('data', () => {});
  return RESPONSE_ALREADY_SENT;
}
