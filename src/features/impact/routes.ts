import { TREE_FEED } from '../../core/model/feed.js';
import { parseUrn } from '../../core/model/urn.js';
import type { Bytes } from '../../plumbing/bytes.js';
import { badInput } from '../../plumbing/errors.js';
import { storableText } from '../../plumbing/json.js';
import { withWholeBody } from '../../server/body.js';
import { type Call, checkQuery, feedParam, flagParam, type Route } from '../../server/route.js';
import { parseBody, uploadedFiles } from '../../sources/routes/upload.js';
import { compareInput } from './compare.js';
import { listDownstream } from './downstream.js';
import { IMPACT_LIMITS } from './limits.js';
import { gatherPipelines } from './pipelines.js';
import { gatherProposals, type Proposals } from './proposal.js';
import type { RefusedInput } from './result.js';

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
      checkQuery(call, ['feed', 'scope', 'full', 'ignore']);
      const ignored = call.query
        .getAll('ignore')
        .map((urn) => parseUrn(storableText(urn), 'the query parameter "ignore"'));
      const options = { feed: feedParam(call), full: flagParam(call, 'full') };
      const json = await withWholeBody(call.requestScope, IMPACT_LIMITS.uploadBytes, (body) =>
        compareInput(call.catalog, () => gather(call, body, options), ignored),
      );
      return { status: 'rejected' in json ? 422 : 200, json };
    },
  },
];

async function gather(
  call: Call,
  body: Bytes,
  { feed, full }: { readonly feed?: string; readonly full: boolean },
): Promise<Proposals | RefusedInput> {
  const { catalog, requestScope } = call;
  if (requestScope.response.destroyed) throw badInput('the caller left before its turn came');
  return feed === TREE_FEED
    ? gatherPipelines(catalog, uploadedFiles(call, body), full)
    : gatherProposals(catalog.db, parseBody(call, body), { feed, full });
}
