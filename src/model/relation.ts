import type { Claim, Relation } from './claim.js';
import { tableOfUrn } from './table-name.js';
import { textOrUndefined } from './text.js';
import { urnHints } from './urn.js';

/** Other names that tools have for a platform. */
const PLATFORMS: ReadonlyMap<string, string> = new Map([
  ['postgresql', 'postgres'],
  ['mariadb', 'mysql'],
  ['sqlserver', 'mssql'],
  ['presto', 'trino'],
  ['awsathena', 'athena'],
  ['spark', 'hive'],
]);

export function platformOf(name: string): string {
  return PLATFORMS.get(name.toLowerCase()) ?? name.toLowerCase();
}

/** The table that a claim under this URN is about: the one that it names, or else the one in Meteor's URN. */
export function relationOf(urn: string, { body }: Pick<Claim, 'body'>): Relation | undefined {
  if (body.relation) return body.relation;
  const { source, scope, kind, name } = urnHints(urn);
  if (kind !== 'table' || !source || tableOfUrn(urn)) return undefined;
  const platform = platformOf(source);
  // BigQuery's has a colon after the project, and Redshift's starts with the cluster.
  const parts = name.split(platform === 'bigquery' ? /[.:]/ : '.').slice(platform === 'redshift' ? 1 : 0);
  const schema = textOrUndefined(body.properties?.schema) ?? (platform === 'postgres' ? 'public' : undefined);
  const lacksSchema = parts.length === 2 && schema && (platform === 'postgres' || schema !== parts[0]);
  return {
    platform,
    host: scope?.replace(/:\d+$/, ''),
    path: lacksSchema ? parts.toSpliced(1, 0, schema) : parts,
  };
}
