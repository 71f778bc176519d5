import assert from 'node:assert/strict';
import { S3 } from '@aws-sdk/client-s3';
import pLimit from 'p-limit';
import { stringify } from 'yaml';
import { MINIO_KEYS, startMinio } from '../scripts/services.js';
import { ask, type Data, post } from './http.js';
import { PAGE_SIZE, pageCursors, readsPerSecond } from './readers.js';
import type { Comparison } from './report.js';
import {
  ADMIN_TOKEN,
  type Bench,
  freshDatabase,
  type Server,
  serveArguments,
  settle,
  withProcess,
  withRole,
} from './setup.js';

const BUCKET = 'pipelines';
const OWNER = 'urn:github:acme:team:data';

const PAGE = `query ($after: String) { entities(first: ${PAGE_SIZE}, after: $after) {
  nodes { urn name description tags owners { urn } columns { name description } }
} }`;

interface Docs {
  readonly name: string;
  readonly description: string;
  readonly tags: readonly string[];
  readonly columns: readonly { readonly name: string; readonly description: string }[];
}

/** Compares pipeline tables that are documented in S3 with entities for which a feed reports the same. */
export async function benchPipelines(bench: Bench): Promise<Comparison[]> {
  const pages = Math.ceil(bench.entities / 100 / PAGE_SIZE);
  const all = Array.from({ length: pages * PAGE_SIZE }, (_, n) => docsOf(n));
  const databaseUrl = await freshDatabase(bench, 'scratch');
  const minio = await startMinio();
  try {
    await writeTree(minio.url, all);
    const env = {
      AWS_ENDPOINT_URL: minio.url,
      AWS_ACCESS_KEY_ID: MINIO_KEYS.accessKeyId,
      AWS_SECRET_ACCESS_KEY: MINIO_KEYS.secretAccessKey,
      AWS_REGION: 'us-east-1',
      AWS_EC2_METADATA_DISABLED: 'true',
    };
    const compare = async (started: Server): Promise<Comparison[]> => {
      const admin = { ...started, token: ADMIN_TOKEN };
      await post(admin, '/api/v1/ingest', all.map((docs) => JSON.stringify(recordOf(docs))).join('\n'));
      await settle(databaseUrl);
      return [await comparePages(bench, await withRole(admin, 'reader'), pages)];
    };
    return await withProcess(
      [...serveArguments(bench, databaseUrl), '--pipelines', `s3://${BUCKET}`],
      compare,
      env,
    );
  } finally {
    await minio.stop();
  }
}

async function comparePages(bench: Bench, server: Server, pages: number): Promise<Comparison> {
  // The plain entities' URNs sort before the tables'.
  const cursors = await pageCursors(server, 'entities', 'String');
  const [ofPlain, ofTables] = [cursors.slice(0, pages), cursors.slice(pages)];
  const read = async (after: string | undefined, prefix: string): Promise<Data[]> =>
    (await ask(server, PAGE, { after })).entities.nodes.map(({ urn, ...fields }: Data) => {
      assert.ok(urn.startsWith(prefix));
      return fields;
    });
  for (const [at, after] of ofTables.entries())
    assert.deepEqual(await read(after, 'urn:rat:'), await read(ofPlain[at], 'urn:bigquery:'));

  await readsPerSecond(bench, server, PAGE, cursors);
  const [tables, plain]: [number[], number[]] = [[], []];
  for (let round = 0; round < bench.rounds; round += 1) {
    tables.push(1000 / (await readsPerSecond(bench, server, PAGE, ofTables)));
    plain.push(1000 / (await readsPerSecond(bench, server, PAGE, ofPlain)));
  }
  return {
    work: `A page of ${PAGE_SIZE} pipeline tables, merged with \`.meta.yaml\` in S3`,
    ours: tables,
    baseline: `${PAGE_SIZE} plain entities`,
    theirs: plain,
    target: 1.5,
  };
}

function docsOf(n: number): Docs {
  const columns = Array.from({ length: 10 }, (_, at) => ({
    name: `column_${at}`,
    description: `What column ${at} of table ${n} holds.`,
  }));
  return { name: `t${n}`, description: `What table ${n} is for.`, tags: ['core'], columns };
}

function recordOf({ name, description, ...properties }: Docs): object {
  const urn = `urn:bigquery:acme:table:gold.${name}`;
  return {
    entity: { urn, type: 'table', name, description, source: 'bigquery', properties },
    edges: [{ source_urn: urn, type: 'owned_by', target_urn: OWNER, source: 'bigquery' }],
  };
}

async function writeTree(endpoint: string, all: readonly Docs[]): Promise<void> {
  const s3 = new S3({ endpoint, credentials: { ...MINIO_KEYS }, region: 'us-east-1', forcePathStyle: true });
  await s3.createBucket({ Bucket: BUCKET });
  await pLimit(8).map(all, async ({ name, description, tags, columns }) => {
    const put = (file: string, Body: string): Promise<unknown> =>
      s3.putObject({ Bucket: BUCKET, Key: `acme/pipelines/gold/${name}/${file}`, Body });
    const described = Object.fromEntries(columns.map((column) => [column.name, column.description]));
    await put('pipeline.sql', `select ${columns.map((column) => `1 as ${column.name}`).join(', ')}`);
    await put('.meta.yaml', stringify({ description, owner: OWNER, tags, columns: described }));
  });
  s3.destroy();
}
