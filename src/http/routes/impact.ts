import { compareInput } from '../../catalog/impact/compare.js';
import { listDownstream } from '../../catalog/impact/downstream.js';
import { storableText } from '../../model/json.js';
import { parseUrn } from '../../model/urn.js';
import { checkQuery, feedParam, flagParam, type Route } from '../route.js';
import { readingsOf } from './ingest.js';

const PATH = '/api/v1/impact';

export const impactRoutes: readonly Route[] = [
  {
    method: 'GET',
    path: PATH,
    async handle(call) {
      checkQuery(call, ['urn', 'column']);
      const urn = parseUrn(storableText(call.query.get('urn') ?? ''), 'the query parameter "urn"');
      return { json: await listDownstream(call.catalog, urn, call.query.get('column') ?? undefined) };
    },
  },
  {
    method: 'POST',
    path: PATH,
    kind: 'read',
    async handle(call) {
      checkQuery(call, ['feed', 'scope', 'full']);
      const options = { feed: feedParam(call), full: flagParam(call, 'full') };
      const json = await compareInput(call.catalog, readingsOf(call), options);
      return { status: 'rejected' in json ? 422 : 200, json };
    },
  },
];
