// Everything that the features add to the server. Their commands are listed in cli/main.ts.

import { metaFileRoutes } from '../pipelines/routes/meta-file.js';
import { metadataRoutes } from '../pipelines/routes/metadata.js';
import { ratRoutes } from '../pipelines/routes/rat.js';
import { upkeepRoutes } from '../pipelines/routes/upkeep.js';
import { explorerRoutes } from '../server/explorer.js';
import { buildSchema } from '../server/graphql/schema.js';
import { healthRoutes, metricsRoute } from '../server/health.js';
import { schemaRoutes } from '../server/json-schemas.js';
import { mcpRoute } from '../server/mcp/endpoint.js';
import { mcpSignInRoutes } from '../server/mcp/sign-in.js';
import type { Api } from '../server/route.js';
import { compassRoutes } from '../sources/meteor/routes.js';
import { lineageRoutes } from '../sources/openlineage/routes.js';
import { sourceRoutes } from '../sources/routes/ingest.js';
import { tokenRoutes } from './access/routes.js';
import { backupRoutes } from './backup/routes.js';
import { doctorRoute } from './blind-spots/routes.js';
import { exportRoute } from './export/routes.js';
import { impactRoutes } from './impact/routes.js';

// Importing a feature's GraphQL file adds its types and fields to the schema builder.
import './history/graphql.js';
import './entities/graphql/column.js';
import './column-lineage/graphql.js';
import './entities/graphql/lists.js';
import './entities/graphql/node.js';
import '../pipelines/graphql.js';
import './entities/graphql/edge.js';
import './edits/graphql.js';
import './entities/graphql/entity.js';
import '../sources/graphql.js';
import './keys/graphql.js';
import './lineage/graphql.js';
import './meaning/graphql/fields.js';
import './meaning/graphql/make.js';
import './purge/graphql.js';
import './schedules/graphql.js';
import './search/graphql.js';
import './access/graphql.js';
import './blind-spots/graphql.js';
import './health/graphql.js';
import './webhooks/graphql.js';
import './tag-flow/graphql.js';

export const API: Api = {
  schema: buildSchema(),
  openRoutes: [...healthRoutes, ...explorerRoutes, ...mcpSignInRoutes, ...schemaRoutes],
  routes: [
    ...sourceRoutes,
    ...compassRoutes,
    ...lineageRoutes,
    ...metadataRoutes,
    ...metaFileRoutes,
    ...ratRoutes,
    ...upkeepRoutes,
    ...impactRoutes,
    doctorRoute,
    ...backupRoutes,
    exportRoute,
    ...tokenRoutes,
    mcpRoute,
    metricsRoute,
  ],
  loadTools: async () => [
    (await import('./search/tool.js')).searchTool,
    (await import('./entities/tool.js')).describeTool,
    (await import('./column-lineage/tool.js')).lineageTool,
    (await import('./impact/tool.js')).impactTool,
    (await import('./health/tool.js')).healthTool,
    (await import('./history/tool.js')).changesTool,
    (await import('./edits/tool.js')).updateTool,
  ],
};
