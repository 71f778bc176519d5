import { tableOfUrn } from '../../core/model/table-name.js';
import type { Source } from '../source.js';
import { variantsOf } from './template.js';

/** RAT's pipelines are scanned from their tree (see src/pipelines) and never sent. Its URL gives only their runs. */
export const rat: Source = {
  name: 'rat',
  precedence: { writesDocs: true },
  identity: {
    // A pipeline writes the Iceberg table `{namespace}.{layer}.{name}`, but does not say in which catalog.
    relationInUrn(urn) {
      const table = tableOfUrn(urn);
      return table && { platform: 'iceberg', path: [table.namespace, table.layer, table.name] };
    },
  },
  sql: { variantsOf },
  url: {
    schemes: ['rat+https', 'rat+http'],
    isNeverFull: true,
    open: async (url) => (await import('./runs.js')).openRat(url),
  },
};
