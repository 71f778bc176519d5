import type { ClaimBody } from '../../core/model/claim.js';
import { databaseOf, untrackedFunctionsIn, withHiddenReads } from '../database/claim.js';
import type { Source } from '../source.js';
import { POSTGRES } from './names.js';

/** A database is read as Meteor's records. Meteor's records of PostgreSQL get the same rules. */
export const postgres: Source = {
  name: POSTGRES,
  interpret: withHiddenReads,
  url: {
    schemes: ['postgres', 'postgresql'],
    open: async (url, warn) => (await import('./read.js')).openPostgres(url, warn),
  },
  impact: { hasExactNames: true, isKnownToFit, databaseOf },
};

/** PostgreSQL refuses any change to a table that would break a view on it, as far as it knows what the view reads. */
function isKnownToFit({ properties = {} }: ClaimBody): boolean {
  return /view$/.test(String(properties.table_type)) && untrackedFunctionsIn(properties).length === 0;
}
