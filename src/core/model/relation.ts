import { textOrUndefined } from '../../plumbing/text.js';
import type { Claim, ClaimBody, Relation } from './claim.js';
import { tableOfUrn } from './table-name.js';
import { urnHints } from './urn.js';

/** Other names that tools have for a platform. */
const PLATFORMS: ReadonlyMap<string, string> = new Map([
  ['postgresql', 'postgres'],
  ['mariadb', 'mysql'],
  ['sqlserver', 'mssql'],
  ['presto', 'trino'],
  ['awsathena', 'athena'],
  ['spark', 'hive'],
  ['bigquery-cloud-sdk', 'bigquery'],
]);

export function platformOf(name: string): string {
  return PLATFORMS.get(name.toLowerCase()) ?? name.toLowerCase();
}

/** The table that a claim is about: the one that it names, or else the one in its URN. */
export function relationOf(urn: string, { body }: Pick<Claim, 'body'>): Relation | undefined {
  return body.relation ?? relationInUrn(urn, body);
}

/** The table in `urn:{platform}:{host}:table:{path}`. A placeholder has no `body`. */
export function relationInUrn(urn: string, body?: ClaimBody): Relation | undefined {
  const { source, scope, kind, name } = urnHints(urn);
  if (kind !== 'table' || !source || tableOfUrn(urn)) return undefined;
  const platform = platformOf(source);
  // In the URN of a reported Redshift table, the name starts with the cluster, which is also the scope.
  const hasCluster = platform === 'redshift' && (body || name.split('.').length > 3);
  const inUrn = hasCluster && name.startsWith(`${scope}.`) ? name.slice(`${scope}.`.length) : name;
  // PostgreSQL's own URNs leave out the schema `public`. A dashboard's edges leave out any schema, and add a port.
  const isFromDashboard = !body && /:-?\d+$/.test(scope ?? '');
  const assumedSchema = platform === 'postgres' && !isFromDashboard ? 'public' : undefined;
  return { platform, host: scope, path: pathOf(platform, inUrn, body ?? {}, assumedSchema) };
}

/** A Kafka topic is linked as a table is, by its name and its host. */
export function topicInUrn(urn: string): Relation | undefined {
  const { source, scope, kind, name } = urnHints(urn);
  return source === 'kafka' && kind === 'topic' ? { platform: source, host: scope, path: [name] } : undefined;
}

function pathOf(
  platform: string,
  inUrn: string,
  { name, properties }: ClaimBody,
  assumedSchema?: string,
): string[] {
  const database = textOrUndefined(properties?.database);
  const schema = textOrUndefined(properties?.schema) ?? assumedSchema;
  // A table's name may have a dot in it, so the record's own parts are used where they agree with the URN.
  const isSpeltOut =
    platform === 'postgres' && inUrn.startsWith(`${database}.`) && inUrn.endsWith(`.${name}`);
  if (isSpeltOut && database && properties?.schema && schema && name) return [database, schema, name];
  // In a URN, a BigQuery name has a colon after the project.
  const parts = inUrn.split(platform === 'bigquery' ? /[.:]/ : '.');
  const lacksSchema = parts.length === 2 && schema && (platform === 'postgres' || schema !== parts[0]);
  return lacksSchema ? parts.toSpliced(1, 0, schema) : parts;
}
