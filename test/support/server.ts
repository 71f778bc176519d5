import { Writable } from 'node:stream';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { MINIO_KEYS } from '../../scripts/services.js';
import { startApp } from '../../src/app.js';
import { readConfig } from '../../src/config.js';
import { createLog } from '../../src/server/log.js';
import { clientOf } from './client.js';
import { noteStatement, statementsDuring } from './statements.js';
import { createStorage } from './storage.js';

export const WITH_TOKENS = { adminToken: 'the-first-admin-token' };

/** Starts the real server in this process, and returns a client that is its admin. */
export async function serve(storage, flags = {}, s3Endpoint = storage.env.AWS_ENDPOINT_URL) {
  const logs = [];
  const config = readConfig({ port: '0', fileTtl: '0', ...storage.flags, ...flags }, storage.env);
  const app = await startApp(
    { ...config, s3: { ...config.s3, endpoint: s3Endpoint, credentials: MINIO_KEYS } },
    createLog(
      config.logLevel,
      new Writable({ write: (line, _, done) => done(void logs.push(JSON.parse(line))) }),
    ),
    noteStatement,
  );
  let closed: Promise<void> | undefined;
  return {
    ...clientOf(app.url, flags.adminToken),
    storage,
    logs,
    statementsDuring: (act) => statementsDuring(app, act),
    stop: () => (closed ??= app.close()),
  };
}

export async function testStorage(servers?: boolean) {
  const storage = await createStorage(servers);
  onTestFinished(() => storage.discard());
  return storage;
}

/** A server for this test alone, on new storage unless given some. */
export async function testServer(flags = {}, storage?, s3Endpoint?) {
  const server = await serve(storage ?? (await testStorage()), flags, s3Endpoint);
  onTestFinished(() => server.stop());
  return server;
}

/** One server for all the tests of a file, which must each use entity names of their own. */
export function sharedServer(flags = {}, makeStorage = createStorage) {
  const server = {} as Awaited<ReturnType<typeof serve>>;
  beforeAll(async () => void Object.assign(server, await serve(await makeStorage(), flags)));
  afterAll(async () => {
    await server.stop();
    await server.storage.discard();
  });
  return server;
}
