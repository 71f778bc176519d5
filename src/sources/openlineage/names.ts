import type { Relation } from '../../core/model/claim.js';
import { platformOf } from '../../core/model/relation.js';
import { parseUrn } from '../../core/model/urn.js';
import { badInput } from '../../plumbing/errors.js';
import { isObject, type Json } from '../../plumbing/json.js';
import { kindOf, requiredText, unquotedPath } from '../parsing/values.js';
import type { Identifier } from './state.js';

export const OPENLINEAGE = 'openlineage';

export function lineageUrn(kind: 'job' | 'dataset', { namespace, name }: Identifier): string {
  return `urn:${OPENLINEAGE}:${namespace}:${kind}:${name}`;
}

export function parseIdentifier(value: Json | undefined, place: string): Identifier {
  if (!isObject(value)) throw badInput(`${place} must be an object, but is ${kindOf(value)}`);
  const identifier = {
    namespace: requiredText(value.namespace, `${place}.namespace`),
    name: requiredText(value.name, `${place}.name`),
  };
  parseUrn(lineageUrn('dataset', identifier), `the URN of ${place}`);
  return identifier;
}

const TYPES: readonly (readonly [type: string, schemes: RegExp])[] = [
  ['topic', /^(kafka|kinesis|pubsub|pulsar|eventhubs?|sqs|sns|rabbitmq|amqp|nats)$/],
  ['bucket', /^(s3[an]?|gc?s|abfss?|wasbs?|adl|oss|cos|minio)$/],
  ['file', /^(file|local|(web)?hdfs|viewfs|dbfs|s?ftps?|smb|https?|box|filenet|mssharepoint)$/],
];

/** A namespace is mostly `scheme://host:port`, but may be any word. */
function schemeOf(namespace: string): string {
  return (/^(?:jdbc:|arn:aws:)?([^:]*)/.exec(namespace)?.[1] ?? '').toLowerCase();
}

export function typeOfDataset({ namespace, name }: Identifier): string {
  const scheme = schemeOf(namespace);
  return TYPES.find(([, schemes]) => schemes.test(scheme))?.[0] ?? (name.startsWith('/') ? 'file' : 'table');
}

/** The namespaces that name a platform and no host. */
const HOSTLESS = new Set(['bigquery', 'unity-catalog', 'duckdb']);
/** The platforms where `scheme://host/word` names a database, and a name of two parts is a schema and a table. */
const WITH_DATABASES = new Set(['postgres', 'redshift', 'mssql', 'snowflake']);

const ADDRESS =
  /^[\w+:.-]+:\/\/(?:[^/@]*@)?(?<host>\[[^\]]*\]|[^/:;,?]*)(?:(?::|,(?=\d+$))(?<port>[\w-]+))?(?:\/(?<database>[\w-]+))?/;

/** The table that a dataset names. Undefined if it is not a table, or if its namespace names no platform. */
export function relationOfDataset(identifier: Identifier): Relation | undefined {
  const { namespace, name } = identifier;
  if (typeOfDataset(identifier) !== 'table') return undefined;
  const platform = platformOf(schemeOf(namespace));
  if (namespace.startsWith('arn:aws:glue:'))
    return { platform, path: name.replace(/^table\//, '').split('/') };
  const { host, database } = ADDRESS.exec(namespace)?.groups ?? {};
  if (!host && !HOSTLESS.has(platform)) return undefined;
  const path = pathIn(name);
  const lacksDatabase = database && path.length === 2 && WITH_DATABASES.has(platform);
  return { platform, host: host || undefined, path: lacksDatabase ? [database, ...path] : path };
}

/** A producer may be set to write `\.` for a dot that is inside a part, and `\\` for a backslash. */
function pathIn(name: string): string[] {
  if (!name.includes('\\.')) return unquotedPath(name);
  return [...name.matchAll(/(?:\\.|[^.\\])+/g)].map(([part]) => part.replace(/\\(.)/g, '$1'));
}

function datasetInUrn(urn: string): Identifier | undefined {
  const [, namespace, name] = /^urn:[^:]*:(.+?):dataset:(.+)$/s.exec(urn) ?? [];
  return namespace && name ? { namespace, name } : undefined;
}

function topicOfDataset({ namespace, name }: Identifier): Relation | undefined {
  if (schemeOf(namespace) !== 'kafka') return undefined;
  return { platform: 'kafka', host: ADDRESS.exec(namespace)?.groups?.host || undefined, path: [name] };
}

/** The table or the Kafka topic that a dataset's URN names, with all that its namespace tells of the server. */
export function relationInUrn(urn: string): Relation | undefined {
  const dataset = datasetInUrn(urn);
  const relation = dataset && (relationOfDataset(dataset) ?? topicOfDataset(dataset));
  if (!dataset || !relation) return undefined;
  const [, region, account] = /^arn:aws:glue:([\w-]+):(\d+)/.exec(dataset.namespace) ?? [];
  if (account) return { ...relation, host: `${region}.${account}` };
  // Spanner has the name of an instance where others have a port.
  const { port } = ADDRESS.exec(dataset.namespace)?.groups ?? {};
  return relation.host && port ? { ...relation, host: `${relation.host}:${port}` } : relation;
}

/** Whether a dataset is a folder, a file, or a partition such as BigQuery's `events$20260131`. */
export function isLocation(urn: string): boolean {
  const dataset = datasetInUrn(urn);
  if (!dataset) return false;
  return ['bucket', 'file'].includes(typeOfDataset(dataset)) || /\$\w+$/.test(dataset.name);
}
