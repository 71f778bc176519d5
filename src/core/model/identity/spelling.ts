// Tools spell one table's platform, host and name in different ways. This file reduces them to one spelling.
// The result goes into match keys, so a change here needs a migration that rebuilds them.

import type { Relation } from '../claim.js';
import { platformOf } from '../relation.js';

/** Engines and catalogs that give access to another platform's tables. */
const SHARED_TABLES: ReadonlyMap<string, string> = new Map([
  ['athena', 'hive'],
  ['glue', 'hive'],
  ['databricks', 'hive'],
  ['unitycatalog', 'hive'],
  ['unity-catalog', 'hive'],
  ['fabric-warehouse', 'fabric'],
  ['synapse', 'mssql'],
  ['cratedb', 'crate'],
]);

interface Platform {
  readonly defaultPort?: number;
  /** Its names are unique in the world, so that no host is needed to tell two tables apart. */
  readonly hasGlobalNames?: true;
  /** `Orders` and `orders` may well be two tables. */
  readonly isCaseSensitive?: true;
  /** A whole name has a database, a schema and a table, but some tools give only two of them. */
  readonly hasThreeParts?: true;
  /** A whole name has only one part, as a topic's has. */
  readonly hasOnePart?: true;
  readonly shortHost?: (host: string) => string;
  readonly shortPath?: (path: readonly string[]) => readonly string[];
}

/** What Athena, Databricks and Spark call the catalog that holds the metastore's own tables. */
const DEFAULT_CATALOG = /^(awsdatacatalog|hive_metastore|spark_catalog)$/i;

const PLATFORMS: ReadonlyMap<string, Platform> = new Map<string, Platform>([
  ['postgres', { defaultPort: 5432, isCaseSensitive: true, hasThreeParts: true }],
  ['mysql', { defaultPort: 3306, isCaseSensitive: true }],
  ['mssql', { defaultPort: 1433, hasThreeParts: true }],
  ['oracle', { defaultPort: 1521, hasThreeParts: true }],
  ['clickhouse', { isCaseSensitive: true }],
  ['iceberg', { isCaseSensitive: true }],
  // Of a list of brokers, the first stands for the cluster.
  [
    'kafka',
    {
      defaultPort: 9092,
      isCaseSensitive: true,
      hasOnePart: true,
      shortHost: (host) => host.replace(/(:\d+)?,.*/, ''),
    },
  ],
  ['maxcompute', { hasGlobalNames: true }],
  [
    'bigquery',
    {
      hasGlobalNames: true,
      isCaseSensitive: true,
      hasThreeParts: true,
      // `events$20260131` is one partition of `events`. A whole name in one pair of backquotes has its dots inside.
      shortPath: (path) =>
        path
          .join('.')
          .replace(/\$\w+$/, '')
          .split(/[.:]/),
    },
  ],
  [
    'snowflake',
    {
      hasThreeParts: true,
      // An account's address may have a hyphen where its name has an underscore.
      shortHost: (host) =>
        host.replace(/(\.privatelink)?(\.snowflakecomputing\.(com|cn))?$/, '').replaceAll('_', '-'),
    },
  ],
  [
    'redshift',
    {
      defaultPort: 5439,
      hasThreeParts: true,
      // An endpoint is `cluster.id.region.redshift.amazonaws.com`, and other tools write `cluster.region`.
      shortHost: (host) => host.replace(/\.\w+\.([\w-]+)\.redshift(-serverless)?\.amazonaws\.com$/, '.$1'),
    },
  ],
  ['fabric', { shortHost: (host) => host.replace(/\.z\w\w(?=\.datawarehouse\.fabric\.)/, '') }],
  [
    'hive',
    {
      // Athena's address tells only the region, which is short for the `region.account` of a Glue catalog.
      shortHost: (host) => host.replace(/^athena\.([\w-]+)\.amazonaws\.com$/, '$1'),
      shortPath: (path) => (path.length === 3 && DEFAULT_CATALOG.test(path[0] ?? '') ? path.slice(1) : path),
    },
  ],
]);

export interface Spelling
  extends Relation,
    Pick<Platform, 'isCaseSensitive' | 'hasThreeParts' | 'hasOnePart'> {}

/** The one spelling of a relation. The path keeps its case, and the host keeps a port that is not the default. */
export function spellingOf(relation: Relation): Spelling {
  const named = platformOf(relation.platform);
  const platform = SHARED_TABLES.get(named) ?? named;
  const rules = PLATFORMS.get(platform) ?? {};
  return {
    platform,
    host: rules.hasGlobalNames ? platform : relation.host && hostOn(rules, relation.host),
    path: rules.shortPath?.(relation.path) ?? relation.path,
    isCaseSensitive: rules.isCaseSensitive,
    hasThreeParts: rules.hasThreeParts,
    hasOnePart: rules.hasOnePart,
  };
}

const LOCAL = 'localhost';
const LOOPBACK = /^(127(\.\d+){3}|\[?::1\]?)$/;

function hostOn({ defaultPort, shortHost }: Platform, written: string): string {
  // A port of 0 or -1 stands for one that the tool did not know.
  const known = written.replace(/(?<!:):(0|-1)$/, '');
  const bare = withoutPort(known);
  const port = known.slice(bare.length);
  const name = LOOPBACK.test(bare) ? LOCAL : bare.toLowerCase().replace(/\.$/, '');
  return (shortHost?.(name) ?? name) + (port === `:${defaultPort}` ? '' : port);
}

export function withoutPort(host: string): string {
  return host.replace(/(?<!:):\d+$/, '');
}

/** Whether a scope is surely a machine's address. A single word may be a label, such as `prod`. */
export function isMachineName(scope: string): boolean {
  return scope === LOCAL || /\.|:-?\d+$/.test(scope);
}

/** Whether one host is the start of another, as `db` is of `db.example.com`. */
export function isShortFor(host: string, other: string): boolean {
  return other.startsWith(`${host}.`);
}
