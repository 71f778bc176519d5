import { fetchMetaFile, writeMetaFile } from '../../catalog/meta-files.js';
import { staleFile } from '../../files/tree.js';
import { LIMITS } from '../../model/limits.js';
import { META_FILE } from '../../model/meta-file.js';
import { folderOf, type TableName } from '../../model/table-name.js';
import { readBody } from '../body.js';
import { type Call, type Reply, type Route, tableParam } from '../route.js';

const PATH = '/api/v1/pipelines/:namespace/:layer/:name/meta';

export const metaFileRoutes: readonly Route[] = [
  {
    method: 'GET',
    path: PATH,
    async handle(call): Promise<Reply> {
      const { bytes, etag } = await fetchMetaFile(call.catalog, tableParam(call));
      if (call.request.headers['if-none-match']?.includes(etag))
        return { status: 304, headers: { ETag: etag } };
      return { bytes, headers: { ETag: etag, 'Content-Type': 'application/yaml' } };
    },
  },
  {
    method: 'PUT',
    path: PATH,
    async handle(call) {
      const table = tableParam(call);
      const bytes = await readBody(call.request, LIMITS.metaFileBytes);
      const written = await writeMetaFile(call.catalog, table, bytes, await condition(call, table));
      return { json: written, headers: { ETag: written.etag } };
    },
  },
];

async function condition(
  { catalog, request: { headers } }: Call,
  table: TableName,
): Promise<string | null | undefined> {
  if (headers['if-none-match'] === '*') return null;
  if (headers['if-match'] !== '*') return headers['if-match'];
  const path = folderOf(table) + META_FILE;
  const current = await catalog.tree.read(path, 0);
  if (!current) throw staleFile(path);
  return current.etag;
}
