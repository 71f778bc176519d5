import { databaseOf, withHiddenReads } from '../database/claim.js';
import type { Source } from '../source.js';
import { MYSQL } from './names.js';

/** Reads MySQL and MariaDB. Both let a change to a table break a view, so no view is known to fit its tables. */
export const mysql: Source = {
  name: MYSQL,
  interpret: withHiddenReads,
  url: {
    schemes: ['mysql', 'mariadb'],
    open: async (url) => (await import('./read.js')).openMysql(url),
  },
  impact: { databaseOf },
};
