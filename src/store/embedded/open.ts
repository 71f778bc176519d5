import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { sql } from 'kysely';
import { messageOf, Refusal } from '../../model/errors.js';
import { connect, type Database, type QueryListener } from '../database.js';
import type { Db } from '../tables.js';
import { lockFolder } from './lock.js';
import { WorkerSocket } from './socket.js';

/** What the pinned PGlite writes. A folder from another major version does not open. */
const POSTGRES_VERSION = '19';

export async function openEmbedded(dataFolder: string, onQuery?: QueryListener): Promise<Database> {
  const unlock = lockFolder(dataFolder);
  const folder = join(dataFolder, 'database');
  let worker: Promise<Worker> | undefined;
  const running = (): Promise<Worker> => {
    worker ??= startWorker(folder, () => {
      worker = undefined;
    });
    return worker;
  };

  try {
    checkVersion(folder);
    await running();
  } catch (error) {
    unlock();
    throw new Refusal('UNAVAILABLE', `cannot open the embedded database in ${folder}: ${messageOf(error)}`);
  }

  // PGlite has one connection, and the pool's queue is what keeps transactions apart.
  const db = connect(
    { stream: () => new WorkerSocket(running), max: 1, idleTimeoutMillis: 0, ...NO_ENVIRONMENT },
    onQuery,
  );
  const upkeep = startUpkeep(db);
  return {
    db,
    exclusive: true,
    wrote: upkeep.wrote,
    async close() {
      upkeep.stop();
      await db.destroy();
      const last = await worker;
      last?.postMessage('close');
      if (last) await once(last, 'exit');
      unlock();
    },
  };
}

/** Spelt out, or `pg` would take them from the PG variables, which are meant for some other database. */
const NO_ENVIRONMENT = { user: 'postgres', database: 'postgres', ssl: false, options: ' ' };

async function startWorker(folder: string, onExit: () => void): Promise<Worker> {
  // Through package.json, so that it is the built file even when this one runs as TypeScript.
  const script = createRequire(import.meta.url).resolve('#embedded-worker');
  const worker = new Worker(script, { workerData: folder }).once('exit', onExit);
  await once(worker, 'message');
  // A crash ends the worker, which fails the query under way; the next query starts another.
  return worker.on('error', () => {});
}

function checkVersion(folder: string): void {
  if (!existsSync(folder)) return;
  const version = readFileSync(join(folder, 'PG_VERSION'), 'utf8').trim();
  if (version !== POSTGRES_VERSION) {
    throw new Error(
      `it is in the format of PostgreSQL ${version}, and this Metagraph reads ${POSTGRES_VERSION}`,
    );
  }
}

const UPKEEP_ROWS = 5000;
const UPKEEP_AFTER_IDLE_MS = 1000;

/** PGlite has no autovacuum and no checkpointer: unaided, its tables and its log would only grow. */
function startUpkeep(db: Db): { wrote: (rows: number) => void; stop: () => void } {
  let rows = 0;
  let timer: NodeJS.Timeout | undefined;
  const run = async (): Promise<void> => {
    rows = 0;
    // If it fails, so will the next write, which has someone to tell.
    for (const statement of [sql`vacuum analyze`, sql`checkpoint`])
      await statement.execute(db).catch(() => {});
  };
  return {
    wrote(count) {
      rows += count;
      clearTimeout(timer);
      if (rows >= UPKEEP_ROWS * 100) void run();
      else if (rows >= UPKEEP_ROWS) timer = setTimeout(run, UPKEEP_AFTER_IDLE_MS).unref();
    },
    stop: () => clearTimeout(timer),
  };
}
