import type { OpenRoute, Route } from '../route.js';
import { compassRoutes } from './compass.js';
import { explorerRoutes } from './explorer.js';
import { healthRoutes, metricsRoute } from './health.js';
import { impactRoutes } from './impact.js';
import { ingestRoute } from './ingest.js';
import { lineageRoutes } from './lineage.js';
import { mcpRoute } from './mcp.js';
import { metaFileRoutes, metaSchemaRoute } from './meta-file.js';
import { metadataRoutes } from './metadata.js';
import { ratRoutes } from './rat.js';
import { tokenRoutes } from './tokens.js';
import { transferRoutes } from './transfer.js';
import { upkeepRoutes } from './upkeep.js';

export const OPEN_ROUTES: readonly OpenRoute[] = [...healthRoutes, ...explorerRoutes, metaSchemaRoute];

export const ROUTES: readonly Route[] = [
  ...metadataRoutes,
  ...metaFileRoutes,
  ingestRoute,
  ...lineageRoutes,
  ...impactRoutes,
  ...compassRoutes,
  ...ratRoutes,
  ...transferRoutes,
  ...upkeepRoutes,
  ...tokenRoutes,
  mcpRoute,
  metricsRoute,
];
