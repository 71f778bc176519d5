import type { Source } from '../source.js';

/**
 * For a question in SQL that reads `marts.orders` of the PostgreSQL database `shop`, Meteor puts the schema where the
 * host belongs: `urn:postgres:marts:table:shop.orders`. Its other edges have a port in that place.
 */
const SCHEMA_AS_SCOPE = /^(?<start>urn:postgres:(?<schema>[^:.]+):table:[^.]+)\.(?<table>[^.]+)$/;

/** Meteor's records of Metabase. As they stand, such edges would lead to a table in `public`. */
export const metabase: Source = {
  name: 'metabase',
  interpret: (report) => ({
    ...report,
    edges: report.edges.map((edge) => ({
      ...edge,
      targetUrn: edge.targetUrn.replace(SCHEMA_AS_SCOPE, '$<start>.$<schema>.$<table>'),
    })),
  }),
};
