import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import pg from 'pg';

export interface Bench {
  readonly postgresUrl: string;
  readonly folder: string;
  /** The catalog, as NDJSON. */
  readonly file: string;
  readonly rounds: number;
}

export const CLI = join(import.meta.dirname, '../src/cli/main.js');

export async function withClient<Result>(
  url: string,
  use: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client(url);
  await client.connect();
  return use(client).finally(() => client.end());
}

/** An empty database, after a checkpoint so that no contender pays for the writes of the one before. */
export async function freshDatabase({ postgresUrl }: Bench, name: string): Promise<string> {
  await withClient(postgresUrl, async (client) => {
    for (const statement of [
      `drop database if exists ${name} with (force)`,
      `create database ${name}`,
      'checkpoint',
    ]) {
      await client.query(statement);
    }
  });
  return new URL(name, postgresUrl).href;
}

/** Runs the real server, in a process of its own. */
export async function withServer<Result>(
  bench: Bench,
  databaseUrl: string,
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  const flags = ['--port', '0', '--database-url', databaseUrl, '--data', bench.folder];
  const server = spawn(process.execPath, [CLI, 'serve', ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: {},
  });
  const exited = once(server, 'exit');
  try {
    const [address] = await Promise.race([once(server.stdout, 'data'), exited]);
    if (server.exitCode !== null) throw new Error('the server did not start');
    return await use(String(address).trim());
  } finally {
    server.kill();
    await exited;
  }
}
