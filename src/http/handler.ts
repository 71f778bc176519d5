import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { ANONYMOUS, type Catalog } from '../catalog/catalog.js';
import { refusalOf } from '../catalog/health.js';
import { createGraphQLHandler } from '../graphql/yoga.js';
import { codeOf, quote } from '../model/errors.js';
import { corsHeaders, foreignReason, type OriginPolicy } from './origin.js';
import { errorReply, refusalReply, send } from './reply.js';
import { matchPath, type Reply } from './route.js';
import { ROUTES } from './routes/index.js';

const REVISION = 'Metagraph-Revision';

export function createHandler(catalog: Catalog, policy: OriginPolicy, log: Logger): RequestListener {
  const graphql = createGraphQLHandler(catalog, log, REVISION);

  /** Undefined when the request has been answered already. */
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<Reply | undefined> {
    const foreign = foreignReason(request, policy);
    if (foreign) return errorReply(403, 'FORBIDDEN', foreign);
    if (request.method === 'OPTIONS') return { status: 204 };
    await catalog.follower.reach(Number(request.headers[REVISION.toLowerCase()] ?? 0));

    const [, path = '', search = ''] = /^([^?]*)\??(.*)$/s.exec(request.url ?? '') ?? [];
    if (path !== '/graphql') return dispatch(catalog, request, path, new URLSearchParams(search));
    if (/^application\/x-www-form-urlencoded/i.test(request.headers['content-type'] ?? '')) {
      return {
        status: 415,
        json: { errors: [{ message: 'send the query as JSON, with "Content-Type: application/json"' }] },
      };
    }
    await graphql.handle(request, response, { actor: ANONYMOUS });
    return undefined;
  }

  function failure(error: unknown, request: IncomingMessage): Reply {
    const refusal = refusalOf(error);
    if (refusal) return refusalReply(refusal);
    log.error({ err: error }, `${request.method} ${request.url} failed`);
    return errorReply(500, 'INTERNAL_SERVER_ERROR', 'unexpected error; the log of the server has the cause');
  }

  return async (request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    for (const [name, value] of Object.entries(corsHeaders(request, policy))) response.setHeader(name, value);
    const reply = await answer(request, response).catch((error) => failure(error, request));
    if (!reply || response.headersSent) return;
    send(response.setHeader(REVISION, catalog.follower.position.revision), reply).catch((error) => {
      if (codeOf(error) !== 'ERR_STREAM_PREMATURE_CLOSE')
        log.error({ err: error }, `${request.method} ${request.url} broke off`);
    });
    // Whatever is left of a refused upload is read and dropped, or its sender might never look at the reply.
    request.resume();
  };
}

async function dispatch(
  catalog: Catalog,
  request: IncomingMessage,
  path: string,
  query: URLSearchParams,
): Promise<Reply> {
  const method = request.method === 'HEAD' ? 'GET' : request.method;
  const allowed: string[] = [];
  for (const route of ROUTES) {
    const params = matchPath(route.path, path);
    if (params && route.method === method) {
      return route.handle({ catalog, actor: ANONYMOUS, request, params, query }).catch((error) => {
        const refusal = refusalOf(error);
        if (refusal && route.refuse) return route.refuse(refusal);
        throw error;
      });
    }
    if (params) allowed.push(route.method);
  }
  if (allowed.length === 0) return errorReply(404, 'NOT_FOUND', `there is no route ${quote(path)}`);
  const message = `${path} takes ${allowed.join(' or ')}, not ${method}`;
  return { ...errorReply(405, 'BAD_USER_INPUT', message), headers: { Allow: allowed.join(', ') } };
}
