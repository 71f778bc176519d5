import type { Route } from '../route.js';
import { compassRoutes } from './compass.js';
import { explorerRoutes } from './explorer.js';
import { healthRoutes } from './health.js';
import { ingestRoute } from './ingest.js';
import { metaFileRoutes } from './meta-file.js';
import { metadataRoutes } from './metadata.js';
import { ratRoutes } from './rat.js';
import { transferRoutes } from './transfer.js';
import { upkeepRoutes } from './upkeep.js';

export const ROUTES: readonly Route[] = [
  ...healthRoutes,
  ...metadataRoutes,
  ...metaFileRoutes,
  ingestRoute,
  ...compassRoutes,
  ...ratRoutes,
  ...transferRoutes,
  ...upkeepRoutes,
  ...explorerRoutes,
];
