import { textOrUndefined } from '../../plumbing/text.js';
import type { Source } from '../source.js';
import { isKnownToFit, withHiddenReads } from './claim.js';
import { POSTGRES } from './names.js';

/** A database is read as Meteor's records. Meteor's records of PostgreSQL get the same rules. */
export const postgres: Source = {
  name: POSTGRES,
  interpret: withHiddenReads,
  url: {
    schemes: ['postgres', 'postgresql'],
    open: async (url, warn) => (await import('./read.js')).openPostgres(url, warn),
  },
  impact: {
    hasExactNames: true,
    isKnownToFit,
    databaseOf: ({ properties }) => textOrUndefined(properties?.database),
  },
};
