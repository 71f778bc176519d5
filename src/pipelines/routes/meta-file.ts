import { LIMITS } from '../../plumbing/limits.js';
import { readBody } from '../../server/body.js';
import type { Reply } from '../../server/reply.js';
import type { Route } from '../../server/route.js';
import { fetchMetaFile, writeMetaFile } from '../meta-files.js';
import { tableParam } from './metadata.js';

const PATH = '/api/v1/pipelines/:namespace/:layer/:name/meta';

export const metaFileRoutes: readonly Route[] = [
  {
    method: 'GET',
    path: PATH,
    async handle(call): Promise<Reply> {
      const { bytes, etag } = await fetchMetaFile(call.catalog, tableParam(call));
      if (call.request.headers['if-none-match']?.includes(etag))
        return { status: 304, headers: { ETag: etag } };
      return { bytes: bytes(), headers: { ETag: etag, 'Content-Type': 'application/yaml' } };
    },
  },
  {
    method: 'PUT',
    path: PATH,
    async handle(call) {
      const table = tableParam(call);
      const bytes = await readBody(call.http, LIMITS.metaFileBytes);
      const { 'if-match': ifMatch, 'if-none-match': ifNoneMatch } = call.request.headers;
      const written = await writeMetaFile(
        call.catalog,
        call.actor,
        table,
        bytes,
        ifNoneMatch === '*' ? null : ifMatch,
      );
      return { json: written, headers: { ETag: written.etag } };
    },
  },
];
