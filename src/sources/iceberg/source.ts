import { textOrUndefined } from '../../plumbing/text.js';
import type { Report } from '../report.js';
import type { Source } from '../source.js';
import { ICEBERG } from './names.js';

/** A REST catalog is read as Meteor's records. */
export const iceberg: Source = {
  name: ICEBERG,
  interpret: withDialect,
  url: {
    schemes: ['iceberg+https', 'iceberg+http'],
    open: async (url) => (await import('./read.js')).openIceberg(url),
  },
};

/** Iceberg has no SQL of its own, so a view's is in the dialect of the engine that made it. */
function withDialect(report: Report): Report {
  const { sql, sql_dialect } = report.body.properties ?? {};
  const text = textOrUndefined(sql);
  if (!text) return report;
  return { ...report, body: { ...report.body, sql: { text, dialect: textOrUndefined(sql_dialect) } } };
}
