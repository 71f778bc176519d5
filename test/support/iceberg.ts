import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { openUrl } from '../../src/sources/url.js';

/** A schema's fields, from a text such as `1:id 2:email`. */
export const fieldsOf = (columns: string) =>
  columns.split(' ').map((column) => {
    const [id, name, type = 'string'] = column.split(':');
    return { id: Number(id), name, type, required: false };
  });

export const tableOf = (columns: string, more = {}) => ({
  'format-version': 2,
  'table-uuid': 'first',
  'current-schema-id': 0,
  schemas: [{ 'schema-id': 0, fields: fieldsOf(columns) }],
  ...more,
});

export const viewOf = (columns: string, sql: string, version = {}) => ({
  'current-version-id': 1,
  schemas: [{ 'schema-id': 0, fields: fieldsOf(columns) }],
  versions: [
    {
      'version-id': 1,
      'schema-id': 0,
      representations: [{ type: 'sql', sql, dialect: 'spark' }],
      ...version,
    },
  ],
});

export const VENDED_KEY = 'a-vended-storage-key';

export const fault = (status: number, message = 'no', headers = {}) => ({
  status,
  headers,
  body: { error: { message, type: 'Exception', code: status } },
});

/**
 * A stand-in for a REST catalog, which gives lists two items at a time. `tables` has the metadata by dotted name. A test
 * may set `intercept` to answer a request in the catalog's place.
 */
export async function standInCatalog(tables: Record<string, object>) {
  const catalog = {
    tables,
    requests: [] as { url: URL; headers; body: string }[],
    intercept: (_request): unknown => undefined,
    url: '',
  };
  const server = createServer(async (http, response) => {
    const request = {
      url: new URL(http.url, 'http://catalog'),
      headers: http.headers,
      body: await text(http),
    };
    catalog.requests.push(request);
    const reply = (await catalog.intercept(request)) ?? answer(catalog.tables, request.url);
    if (reply === 'hang up') return void response.destroy();
    const { status = 200, headers = {}, body } = reply;
    response.writeHead(status, headers).end(typeof body === 'string' ? body : withBigIds(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  catalog.url = `iceberg+http://127.0.0.1:${server.address().port}`;
  return catalog;
}

const withBigIds = (body) =>
  JSON.stringify(body, (_, value) => (typeof value === 'bigint' ? `#${value}#` : value)).replace(
    /"#(\d+)#"/g,
    '$1',
  );

function answer(tables, { pathname, searchParams }: URL) {
  if (pathname.endsWith('/v1/config')) return { body: { defaults: {}, overrides: {} } };
  const paged = (key, items) => {
    const from = Number(searchParams.get('pageToken'));
    const next = from + 2 < items.length ? String(from + 2) : null;
    return { body: { [key]: items.slice(from, from + 2), 'next-page-token': next } };
  };
  const [levels, kind, name] = pathname.split('/namespaces')[1].split('/').slice(1).map(decodeURIComponent);
  const namespace = (levels ?? searchParams.get('parent'))?.split('\x1f') ?? [];
  const within = Object.keys(tables)
    .map((dotted) => dotted.split('.'))
    .filter((path) => namespace.every((part, at) => part === path[at]));
  const depth = namespace.length + 1;
  if (!kind) {
    const children = new Set(within.filter(({ length }) => length > depth).map((path) => path[depth - 1]));
    return paged(
      'namespaces',
      [...children].map((child) => [...namespace, child]),
    );
  }
  if (name) {
    const metadata = tables[[...namespace, name].join('.')];
    return metadata ? { body: { config: { 's3.secret-access-key': VENDED_KEY }, metadata } } : fault(404);
  }
  const own = within.filter(
    (path) => path.length === depth && !!tables[path.join('.')].versions === (kind === 'views'),
  );
  return paged(
    'identifiers',
    own.map((path) => ({ namespace, name: path.at(-1) })),
  );
}

/** What `ingest` would send for a catalog, read in this process. */
export async function readCatalog(url: string, options = {}) {
  const opened = await openUrl(url, { scope: 'lake', warn() {}, ...options });
  return text(await opened.read());
}
