// Throwaway PostgreSQL and MinIO servers on loopback, for the tests and the benchmark.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Service {
  readonly url: string;
  stop(): Promise<void>;
}

export const MINIO_KEYS = { accessKeyId: 'metagraph', secretAccessKey: 'metagraph-test' } as const;

export async function startPostgres(): Promise<Service> {
  const debian = '/usr/lib/postgresql';
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => Number(b) - Number(a)) : [];
  const pgCtl = findProgram(
    'pg_ctl',
    versions.map((version) => join(debian, version, 'bin')),
  );
  const folder = mkdtempSync(join(tmpdir(), 'metagraph-postgres-'));
  // PostgreSQL refuses to run as root.
  const isRoot = process.getuid?.() === 0;
  if (isRoot) chmodSync(folder, 0o777);
  const control = (...args: string[]): void => {
    const [program, before] = isRoot ? ['runuser', ['-u', 'postgres', '--', pgCtl]] : [pgCtl, []];
    execFileSync(program, [...before, '-D', join(folder, 'data'), ...args], { cwd: folder, stdio: 'pipe' });
  };

  const port = await freePort();
  control('initdb', '-o', '--auth=trust --username=postgres --encoding=UTF8 --no-locale --no-sync');
  control('start', '--wait', '-l', join(folder, 'log'), '-o', `-h 127.0.0.1 -p ${port} -k ${folder}`);
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    async stop() {
      control('stop', '--mode=immediate');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function startMinio(): Promise<Service> {
  const program = findProgram('minio');
  const folder = mkdtempSync(join(tmpdir(), 'metagraph-minio-'));
  const address = `127.0.0.1:${await freePort()}`;
  const minio = spawn(program, ['server', folder, '--address', address, '--quiet'], {
    stdio: 'ignore',
    env: {
      HOME: folder,
      MINIO_ROOT_USER: MINIO_KEYS.accessKeyId,
      MINIO_ROOT_PASSWORD: MINIO_KEYS.secretAccessKey,
      MINIO_UPDATE: 'off',
      MINIO_BROWSER: 'off',
      MINIO_CALLHOME_ENABLE: 'off',
    },
  });
  const exited = once(minio, 'exit');
  const stop = async (): Promise<void> => {
    minio.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };

  const url = `http://${address}`;
  for (let tries = 0; tries < 300 && minio.exitCode === null; tries += 1) {
    if ((await fetch(`${url}/minio/health/cluster`).catch(() => undefined))?.ok) return { url, stop };
    await sleep(100);
  }
  await stop();
  throw new Error('MinIO did not start');
}

export function findProgram(name: string, otherFolders: readonly string[] = []): string {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...otherFolders];
  const path = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!path) throw new Error(`${name} is not installed, or not on the PATH; see docs/development.md`);
  return path;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = server.address();
  await once(server.close(), 'close');
  return typeof address === 'object' && address ? address.port : 0;
}
