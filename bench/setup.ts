import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, createReadStream, openSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import pg from 'pg';

/** Where the benchmark keeps its databases and files. */
export interface Place {
  readonly postgresUrl: string;
  readonly folder: string;
}

export interface Bench extends Place {
  readonly entities: number;
  /** The path of the catalog, as NDJSON. */
  readonly file: string;
  readonly rounds: number;
}

export interface Server {
  readonly url: string;
  /** The token to send. A baseline's server has none. */
  readonly token?: string;
  residentBytes(): number;
}

export const ADMIN_TOKEN = 'the-token-of-the-benchmark';
export const CLI = join(import.meta.dirname, '../src/cli/main.js');

export function makeCatalog(folder: string, entities: number): string {
  const file = join(folder, `catalog-${entities}.ndjson`);
  const output = openSync(file, 'w');
  execFileSync(process.execPath, ['bench/make-catalog.mjs', String(entities)], {
    stdio: ['ignore', output, 'inherit'],
  });
  closeSync(output);
  return file;
}

export async function firstLines(file: string, count: number): Promise<string[]> {
  const lines: string[] = [];
  const input = createReadStream(file);
  for await (const line of createInterface({ input })) if (lines.push(line) === count) break;
  input.destroy();
  return lines;
}

export async function withClient<Result>(
  url: string,
  use: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client(url);
  await client.connect();
  return use(client).finally(() => client.end());
}

/** Makes an empty database, then a checkpoint, so that no run pays for the writes of the one before. */
export async function freshDatabase({ postgresUrl }: Place, name: string): Promise<string> {
  await run(
    postgresUrl,
    `drop database if exists ${name} with (force)`,
    `create database ${name}`,
    'checkpoint',
  );
  return new URL(name, postgresUrl).href;
}

/** Vacuums and checkpoints now, so that the database does not do so during a measurement. */
export function settle(url: string): Promise<void> {
  return run(url, 'vacuum analyze', 'checkpoint');
}

function run(url: string, ...statements: string[]): Promise<void> {
  return withClient(url, async (client) => {
    for (const statement of statements) await client.query(statement);
  });
}

/** Runs the real server with authentication on. Without `databaseUrl` it uses the embedded database. */
export function withServer<Result>(
  bench: Pick<Bench, 'folder'>,
  databaseUrl: string | undefined,
  use: (server: Server) => Promise<Result>,
): Promise<Result> {
  return withProcess(serveArguments(bench, databaseUrl), (server) => use({ ...server, token: ADMIN_TOKEN }));
}

export function serveArguments(
  { folder }: Pick<Bench, 'folder'>,
  databaseUrl: string | undefined,
): [string, ...string[]] {
  const flags = ['--port', '0', '--data', folder, '--admin-token', ADMIN_TOKEN, '--rate-limit', '1000000'];
  const database = databaseUrl ? ['--database-url', databaseUrl] : [];
  return [CLI, 'serve', ...flags, ...database];
}

/** Runs a Node program that prints its address once it is ready, and stops it after `use`. */
export async function withProcess<Result>(
  args: readonly string[],
  use: (server: Server) => Promise<Result>,
  env: Readonly<Record<string, string>> = {},
): Promise<Result> {
  const child = spawn(process.execPath, [...process.execArgv, ...args], {
    env: { NODE_ENV: 'production', ...env },
  });
  let log = '';
  child.stderr.on('data', (chunk) => {
    log = (log + chunk).slice(-4000);
  });
  const exited = once(child, 'exit');
  const residentBytes = (): number =>
    1024 * Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)]));
  try {
    const [address] = await Promise.race([once(child.stdout, 'data'), exited]);
    if (child.exitCode !== null) throw new Error('the server did not start');
    return await use({ url: String(address).trim(), residentBytes });
  } catch (error) {
    console.error(log);
    throw error;
  } finally {
    child.kill();
    await exited;
  }
}

/** Runs a `metagraph` command against a server, and returns its JSON output. */
export async function command({ url }: Server, ...args: string[]): Promise<ReturnType<typeof JSON.parse>> {
  const flags = ['--url', url, '--token', ADMIN_TOKEN, '--json'];
  return JSON.parse((await promisify(execFile)(process.execPath, [CLI, ...args, ...flags])).stdout);
}

export async function withRole(server: Server, role: string): Promise<Server> {
  return {
    ...server,
    token: (await command(server, 'token', 'create', '--name', role, '--role', role)).token,
  };
}
