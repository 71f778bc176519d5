import { parsePropertyNames } from '../../plumbing/text.js';
import { parseDuration } from '../../plumbing/time.js';
import { checkQuery, feedParam, flagParam, type Route } from '../../server/route.js';
import { prune } from '../feeds.js';
import { SOURCES } from '../index.js';
import { ingest } from '../ingest.js';
import { parseBody } from './upload.js';

const ingestRoute: Route = {
  method: 'POST',
  path: '/api/v1/ingest',
  async handle(call) {
    checkQuery(call, ['feed', 'scope', 'host', 'full', 'force', 'dry_run', 'drop_property']);
    const { warnings, ...result } = await ingest(call.catalog, call.actor, parseBody(call), {
      feed: feedParam(call),
      host: call.query.get('host') || undefined,
      dropProperties: parsePropertyNames(call.query.getAll('drop_property')),
      fromSink: SOURCES.some((source) => source.isSink?.(call.request.headers)),
      full: flagParam(call, 'full'),
      force: flagParam(call, 'force'),
      dryRun: flagParam(call, 'dry_run'),
      hasStalled: () => call.requestScope.hasStalled,
    });
    const json = { ...result, warnings: warnings.length > 0 ? warnings : undefined };
    if (result.rejected.length > 0) return { status: 422, json };
    return { status: result.notRemoved ? 409 : 200, json };
  },
};

const pruneRoute: Route = {
  method: 'POST',
  path: '/api/v1/prune',
  async handle(call) {
    checkQuery(call, ['feed', 'unseen_for', 'force', 'dry_run']);
    const result = await prune(call.catalog, call.actor, {
      feed: call.query.get('feed') ?? '',
      unseenForMs: parseDuration(call.query.get('unseen_for') ?? '', 'unseen_for'),
      force: flagParam(call, 'force'),
      dryRun: flagParam(call, 'dry_run'),
    });
    return { status: result.notRemoved ? 409 : 200, json: result };
  },
};

export const sourceRoutes: readonly Route[] = [ingestRoute, pruneRoute];
