import type { Route } from '../route.js';
import { compassRoutes } from './compass.js';
import { healthRoutes } from './health.js';
import { ingestRoute } from './ingest.js';
import { metaFileRoutes } from './meta-file.js';
import { metadataRoutes } from './metadata.js';
import { ratRoutes } from './rat.js';
import { transferRoutes } from './transfer.js';
import { upkeepRoutes } from './upkeep.js';

const home: Route = {
  method: 'GET',
  path: '/',
  handle: async () => ({ status: 302, headers: { Location: '/graphql' } }),
};

export const ROUTES: readonly Route[] = [
  home,
  ...healthRoutes,
  ...metadataRoutes,
  ...metaFileRoutes,
  ingestRoute,
  ...compassRoutes,
  ...ratRoutes,
  ...transferRoutes,
  ...upkeepRoutes,
];
