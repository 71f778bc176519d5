import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { refusalOf } from '../catalog/health.js';
import type { Caller } from '../graphql/context.js';
import { createGraphQLHandler } from '../graphql/yoga.js';
import type { Actor } from '../model/access.js';
import { codeOf, quote, type Refusal, UNEXPECTED } from '../model/errors.js';
import { corsHeaders, foreignReason } from './origin.js';
import { errorReply, refusalReply, send } from './reply.js';
import { matchPath, type Reply, type Service } from './route.js';
import { OPEN_ROUTES, ROUTES } from './routes/index.js';

const REVISION = 'Metagraph-Revision';

export function createHandler(service: Service): RequestListener {
  const { catalog, gate, settings, log } = service;
  const graphql = createGraphQLHandler(catalog, log, REVISION);

  async function admit(request: IncomingMessage): Promise<Actor> {
    const actor = await gate.admit(request);
    const revision = request.headers[REVISION.toLowerCase()];
    if (revision) await catalog.follower.join(Number(revision));
    return actor;
  }

  function callerOf(actor: Actor, request: IncomingMessage, response: ServerResponse): Caller {
    return { actor, hasLeft: () => response.destroyed, check: () => gate.checkAgain(request) };
  }

  /** Undefined when Yoga has answered. */
  async function answerGraphQL(
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<Reply | undefined> {
    const { method, headers } = request;
    const isPage = method === 'GET' && headers.accept?.includes('text/html');
    const caller = isPage ? undefined : callerOf(await admit(request), request, response);
    if (/^application\/x-www-form-urlencoded/i.test(headers['content-type'] ?? '')) {
      return {
        status: 415,
        json: { errors: [{ message: 'send the query as JSON, with "Content-Type: application/json"' }] },
      };
    }
    await graphql.handle(request, response, { caller });
    return undefined;
  }

  /** It tells a web app where to sign in, since no other route may without a token. */
  function refuseGraphQL(refusal: Refusal): Reply {
    const { code, message } = refusal;
    const { issuer, audience, clientId } = gate.provider?.settings ?? {};
    const oidc = code === 'UNAUTHENTICATED' && issuer ? { issuer, audience, clientId } : undefined;
    return { ...refusalReply(refusal), json: { errors: [{ message, extensions: { code, oidc } }] } };
  }

  async function answerRoute(request: IncomingMessage, path: string, query: URLSearchParams): Promise<Reply> {
    const method = request.method === 'HEAD' ? 'GET' : request.method;
    const open = matches(OPEN_ROUTES, path).find(({ route }) => route.method === method);
    if (open) return open.route.handle({ ...service, request, query, params: open.params });

    const { route, params } = matches(ROUTES, path).find(({ route }) => route.method === method) ?? {};
    if (route && params) {
      const handled = admit(request).then((actor) =>
        route.handle({ ...service, actor, request, query, params }),
      );
      return route.refuse ? handled.catch(refusingWith(route.refuse)) : handled;
    }
    await admit(request);
    const allowed = matches([...OPEN_ROUTES, ...ROUTES], path).map((match) => match.route.method);
    if (allowed.length === 0) return errorReply(404, 'NOT_FOUND', `there is no route ${quote(path)}`);
    const message = `${path} takes ${allowed.join(' or ')}, not ${method}`;
    return { ...errorReply(405, 'BAD_USER_INPUT', message), headers: { Allow: allowed.join(', ') } };
  }

  return async (request, response) => {
    const [, path = '', search = ''] = /^([^?]*)\??(.*)$/s.exec(request.url ?? '') ?? [];
    // The query is left out of the log, since people put tokens there.
    const logFailure = (err: unknown): void => log.error({ err }, `${request.method} ${path} failed`);
    const answer = async (): Promise<Reply | undefined> => {
      const foreign = foreignReason(request, settings);
      if (foreign) return errorReply(403, 'FORBIDDEN', foreign);
      if (request.method === 'OPTIONS') return { status: 204 };
      if (path === '/graphql') return answerGraphQL(request, response).catch(refusingWith(refuseGraphQL));
      return answerRoute(request, path, new URLSearchParams(search)).catch(refusingWith(refusalReply));
    };

    response.setHeader('X-Content-Type-Options', 'nosniff');
    for (const [name, value] of Object.entries(corsHeaders(request, settings)))
      response.setHeader(name, value);
    const reply = await answer().catch((error) => {
      logFailure(error);
      return errorReply(500, 'INTERNAL_SERVER_ERROR', UNEXPECTED);
    });
    if (!reply || response.headersSent) return;
    send(response.setHeader(REVISION, catalog.follower.position.revision), reply).catch((error) => {
      if (codeOf(error) !== 'ERR_STREAM_PREMATURE_CLOSE') logFailure(error);
    });
    // Whatever is left of a refused upload is read and dropped, or its sender might never look at the reply.
    request.resume();
  };
}

function matches<Found extends { readonly path: string }>(
  routes: readonly Found[],
  path: string,
): { route: Found; params: Record<string, string> }[] {
  return routes.flatMap((route) => {
    const params = matchPath(route.path, path);
    return params ? { route, params } : [];
  });
}

/** Turns what a caller may be told of into a reply, and lets a bug through. */
function refusingWith(shape: (refusal: Refusal) => Reply): (error: unknown) => Reply {
  return (error) => {
    const refusal = refusalOf(error);
    if (!refusal) throw error;
    return shape(refusal);
  };
}
