import { randomUUID } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { S3 } from '@aws-sdk/client-s3';
import { sql } from 'kysely';
import pLimit from 'p-limit';
import pg from 'pg';
import { inject } from 'vitest';
import { MINIO_KEYS } from '../../scripts/services.js';
import { openEmbedded } from '../../src/db/embedded/open.js';

export const onServers = inject('stack') === 'servers';
export const services = inject('services');

export function scratchFolder() {
  return mkdtempSync(join(inject('scratch'), 'test-'));
}

export function scratchFile(name, content) {
  return join(scratchTree({ [name]: content }), name);
}

/** A folder with these files in it, by path. */
export function scratchTree(files, root = scratchFolder()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** An empty database and an empty pipeline tree: embedded with a folder, or PostgreSQL with MinIO. */
export function createStorage(servers = onServers) {
  return servers ? onPostgresAndS3() : embedded();
}

/**
 * Each server runs its database and its SQL parser in new threads, which would compile both again. V8 shares compiled
 * WebAssembly among the threads of a process for as long as something refers to it, and this export is that reference.
 */
export const compiledModules = [
  '@electric-sql/pglite/dist/pglite.wasm',
  '@polyglot-sql/sdk/dist/polyglot_sql.wasm',
].map((path) => new WebAssembly.Module(readFileSync(join('node_modules', path))));

function embedded() {
  const data = scratchFolder();
  const pipelines = join(data, 'tree');
  cpSync(join(inject('scratch'), 'empty'), data, { recursive: true });
  mkdirSync(pipelines);
  return {
    flags: { data, pipelines },
    env: {},
    put: async (path, content) => void scratchTree({ [path]: content }, pipelines),
    get: async (path) => readFileSync(join(pipelines, path), 'utf8'),
    /** Deletes a file, or a folder if the path ends with a slash. */
    async remove(path) {
      for (const name of path ? [path] : readdirSync(pipelines))
        rmSync(join(pipelines, name), { recursive: true });
    },
    /** Opens the database for one statement, so no server may be running on it. */
    async sql(text) {
      const database = await openEmbedded(data);
      return (
        await sql
          .raw(text)
          .execute(database.db)
          .finally(() => database.close())
      ).rows;
    },
    discard: () => rmSync(data, { recursive: true, force: true }),
  };
}

async function query(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** The database is a copy of `template`, on which no server may be running. */
async function onPostgresAndS3(template = 'template1') {
  const name = `t${randomUUID().replaceAll('-', '')}`;
  const databaseUrl = new URL(name, services.postgres).href;
  const s3 = new S3({
    endpoint: services.minio,
    region: 'us-east-1',
    forcePathStyle: true,
    credentials: MINIO_KEYS,
  });
  await query(services.postgres, `create database ${name} template ${template}`);
  await s3.createBucket({ Bucket: name });
  return {
    flags: { data: scratchFolder(), databaseUrl, pipelines: `s3://${name}/lake` },
    env: {
      AWS_ENDPOINT_URL: services.minio,
      AWS_ACCESS_KEY_ID: MINIO_KEYS.accessKeyId,
      AWS_SECRET_ACCESS_KEY: MINIO_KEYS.secretAccessKey,
      AWS_EC2_METADATA_DISABLED: 'true',
    },
    put: (path, content) => s3.putObject({ Bucket: name, Key: `lake/${path}`, Body: Buffer.from(content) }),
    get: async (path) => (await s3.getObject({ Bucket: name, Key: `lake/${path}` })).Body.transformToString(),
    async remove(path) {
      const { Contents = [] } = await s3.listObjectsV2({ Bucket: name, Prefix: `lake/${path}` });
      await pLimit(8).map(Contents, ({ Key }) => s3.deleteObject({ Bucket: name, Key }));
    },
    sql: (text) => query(databaseUrl, text),
    copy: () => onPostgresAndS3(name),
    discard: () => query(services.postgres, `drop database ${name} with (force)`),
  };
}
