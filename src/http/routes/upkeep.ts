import { reindex } from '../../catalog/reindex.js';
import { checkQuery, flagParam, type Route } from '../route.js';

export const upkeepRoutes: readonly Route[] = [
  {
    method: 'POST',
    path: '/api/v1/reindex',
    handle: async ({ catalog }) => ({ json: await reindex(catalog) }),
  },
  {
    method: 'POST',
    path: '/api/v1/scan',
    async handle(call) {
      checkQuery(call, ['force']);
      const { tables, changed, removed, skipped, notRemoved } = await call.catalog.watcher.scan(
        flagParam(call, 'force'),
      );
      return { status: notRemoved ? 409 : 200, json: { tables, changed, removed, skipped, notRemoved } };
    },
  },
];
