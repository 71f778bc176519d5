import { serveStatic } from '@hono/node-server/serve-static';
import { compress } from 'hono/compress';
import { quote, Refusal } from '../plumbing/errors.js';
import { inPackage } from '../plumbing/package.js';
import { VARY_BY_ENCODING } from './compression.js';
import type { RequestScope } from './request-scope.js';
import type { OpenCall, OpenRoute } from './route.js';

/** The Explorer routes in the browser, so each of these paths gets the same page. */
const PAGES = [
  '/',
  '/search',
  '/columns',
  '/tag',
  '/glossary',
  '/new',
  '/entity',
  '/lineage',
  '/history',
  '/owner',
  '/webhooks',
  '/signed-in',
];

const middleware = [compress({ encoding: 'gzip' })];

export const explorerRoutes: readonly OpenRoute[] = [
  ...PAGES.map((path): OpenRoute => ({ method: 'GET', path, middleware, handle: page })),
  { method: 'GET', path: '/assets/:name', middleware, handle: asset },
];

/** What a browser gets for an address that no route has: the Explorer, which says that there is no such page. */
export const unknownPage: OpenRoute = {
  method: 'GET',
  path: '/*',
  async handle(call) {
    const { body, headers } = await page(call);
    return new Response(body, { status: 404, headers });
  },
};

/** Whether a browser is opening this address as a page. The API's addresses answer in JSON whoever asks. */
export function asksForPage({ request, path }: RequestScope): boolean {
  return (
    request.method === 'GET' && !path.startsWith('/api/') && !!request.headers.accept?.includes('text/html')
  );
}

async function page(call: OpenCall): Promise<Response> {
  const policy = [
    "default-src 'none'",
    ...['script', 'style', 'img', 'font'].map((kind) => `${kind}-src 'self'`),
    ["connect-src 'self'", ...new Set(await call.gate.provider?.origins())].join(' '),
    ...['base-uri', 'form-action', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
  ].join('; ');
  const headers = {
    'Cache-Control': 'no-cache',
    'Content-Security-Policy': policy,
    'Referrer-Policy': 'same-origin',
  };
  return builtFile(call, headers, 'index.html');
}

/** An asset's name contains a hash of its content, so browsers may keep it for ever. */
function asset(call: OpenCall): Promise<Response> {
  return builtFile(call, { 'Cache-Control': 'public, max-age=31536000, immutable' });
}

/** Serves `path` from the built Explorer, or else the file that the request names. */
async function builtFile(
  { http }: OpenCall,
  headers: Record<string, string>,
  path?: string,
): Promise<Response> {
  const response = await serveStatic({ root: inPackage('dist/explorer'), path })(http, async () => {});
  if (!response) {
    const name = path ?? http.req.param('name') ?? '';
    throw new Refusal('NOT_FOUND', `the Explorer has no file ${quote(name)}; reload the page`);
  }
  for (const [name, value] of Object.entries({ ...headers, Vary: VARY_BY_ENCODING }))
    response.headers.set(name, value);
  return response;
}
