// Throwaway PostgreSQL, PgBouncer, MariaDB, MinIO and SeaweedFS servers on loopback, for the tests and the benchmark.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

export interface Service {
  readonly url: string;
  stop(): Promise<void>;
}

export const MINIO_KEYS = { accessKeyId: 'metagraph', secretAccessKey: 'metagraph-test' } as const;

export interface Postgres extends Service {
  readonly port: number;
  /** Runs `pg_ctl` on it, to stop, start or promote it. */
  control(...args: string[]): Promise<unknown>;
}

// PostgreSQL and PgBouncer refuse to run as root.
const isRoot = process.getuid?.() === 0;
const run = promisify(execFile);

/** Starts a new PostgreSQL, or a streaming standby of another. Its data goes in a new folder under `within`. */
export async function startPostgres(
  options: { within?: string; standbyOf?: Postgres } = {},
): Promise<Postgres> {
  const debian = '/usr/lib/postgresql';
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => Number(b) - Number(a)) : [];
  const programs = versions.map((version) => join(debian, version, 'bin'));
  const folder = mkdtempSync(join(options.within ?? tmpdir(), 'metagraph-postgres-'));
  if (isRoot) chmodSync(folder, 0o777);
  const data = join(folder, 'data');
  const onData = (name: string, ...args: string[]): Promise<unknown> => {
    const path = findProgram(name, programs);
    const [program, before] = isRoot ? ['runuser', ['-u', 'postgres', '--', path]] : [path, []];
    return run(program, [...before, '-D', data, ...args], { cwd: folder });
  };
  const control = (...args: string[]): Promise<unknown> =>
    onData('pg_ctl', '-l', join(folder, 'log'), ...args);

  await (options.standbyOf
    ? onData(
        'pg_basebackup',
        '-d',
        options.standbyOf.url,
        '--write-recovery-conf',
        '--checkpoint=fast',
        '--no-sync',
      )
    : onData('initdb', '--auth=trust', '--username=postgres', '--encoding=UTF8', '--no-locale', '--no-sync'));
  const port = await freePort();
  appendFileSync(
    join(data, 'postgresql.conf'),
    `listen_addresses = '127.0.0.1'\nport = ${port}\nunix_socket_directories = ''\n`,
  );
  await control('start');
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    port,
    control,
    async stop() {
      if (existsSync(join(data, 'postmaster.pid'))) await control('stop', '--mode=immediate');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Starts PgBouncer in transaction mode, in front of the PostgreSQL at this port. */
export async function startPgBouncer(target: number): Promise<Service & { readonly port: number }> {
  const program = findProgram('pgbouncer', ['/usr/sbin']);
  const folder = mkdtempSync(join(tmpdir(), 'metagraph-pgbouncer-'));
  chmodSync(folder, 0o755);
  const port = await freePort();
  const settings = [
    '[databases]',
    `postgres = host=127.0.0.1 port=${target} user=postgres`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = any',
    'pool_mode = transaction',
    // Each transaction gets another connection, so that code which relies on session state fails at once.
    'server_round_robin = 1',
    'server_login_retry = 1',
    'server_connect_timeout = 3',
  ];
  const file = join(folder, 'pgbouncer.ini');
  writeFileSync(file, `${settings.join('\n')}\n`);
  const child = spawn(program, [...(isRoot ? ['-u', 'postgres'] : []), file], { stdio: 'ignore' });
  const stop = await onceReady('PgBouncer', child, folder, () => knock(port));
  return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, port, stop };
}

export async function startMariaDb(options: { within?: string } = {}): Promise<Service> {
  const program = findProgram('mariadbd', ['/usr/sbin']);
  const folder = mkdtempSync(join(options.within ?? tmpdir(), 'metagraph-mariadb-'));
  const settings = [
    '--no-defaults',
    `--datadir=${folder}`,
    '--skip-name-resolve',
    '--innodb-log-file-size=4M',
  ];
  await run(findProgram('mariadb-install-db'), [
    ...settings,
    '--auth-root-authentication-method=normal',
    '--skip-test-db',
  ]);
  const port = await freePort();
  const listening = [
    '--bind-address=127.0.0.1',
    `--port=${port}`,
    `--socket=${join(folder, 'socket')}`,
    '--skip-ssl',
  ];
  const child = spawn(program, [...settings, ...listening, ...(isRoot ? ['--user=root'] : [])], {
    stdio: 'ignore',
  });
  return {
    url: `mysql://root@127.0.0.1:${port}`,
    stop: await onceReady('MariaDB', child, folder, () => knock(port)),
  };
}

export async function startMinio(options: { within?: string } = {}): Promise<Service> {
  const program = findProgram('minio');
  const folder = mkdtempSync(join(options.within ?? tmpdir(), 'metagraph-minio-'));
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
  const url = `http://${address}`;
  const isReady = async (): Promise<boolean> => (await fetch(`${url}/minio/health/cluster`)).ok;
  return { url, stop: await onceReady('MinIO', minio, folder, isReady) };
}

/** Rejects unless something listens on the port. */
function knock(port: number): Promise<unknown> {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect').finally(() => socket.destroy());
}

export interface Iceberg extends Service {
  /** The S3 endpoint that holds its tables' files. It takes `MINIO_KEYS`. */
  readonly s3: string;
}

/** Starts SeaweedFS, whose Iceberg REST catalog has one empty warehouse, `lake`. */
export async function startSeaweed(options: { within?: string } = {}): Promise<Iceberg> {
  const program = findProgram('weed');
  const folder = mkdtempSync(join(options.within ?? tmpdir(), 'metagraph-seaweed-'));
  const keys = { accessKey: MINIO_KEYS.accessKeyId, secretKey: MINIO_KEYS.secretAccessKey };
  const identity = { name: 'admin', credentials: [keys], actions: ['Admin', 'Read', 'Write', 'List'] };
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities: [identity] }));
  const names = ['master', 'volume', 'filer', 's3'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  // The ports are all held at the same time, so that no two are the same.
  const ports = Object.fromEntries(
    await Promise.all([...names, 's3.port.iceberg'].map(async (name) => [name, await freePort()])),
  );
  const settings = {
    ...ports,
    dir: folder,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    'master.telemetry': false,
    'master.volumeSizeLimitMB': 64,
    'volume.max': 40,
    filer: true,
    'filer.localSocket': join(folder, 'filer.sock'),
    s3: true,
    's3.config': join(folder, 's3.json'),
    's3.localSocket': join(folder, 's3.sock'),
  };
  const flags = Object.entries(settings).map(([name, value]) => `-${name}=${value}`);
  const place = { cwd: folder, env: { HOME: folder } };
  const weed = spawn(program, ['server', ...flags], { ...place, stdio: 'ignore' });
  const url = `http://127.0.0.1:${ports['s3.port.iceberg']}`;
  const master = `-master=127.0.0.1:${ports['master.port']}.${ports['master.port.grpc']}`;
  const stop = await onceReady('SeaweedFS', weed, folder, async () => {
    await fetch(`${url}/v1/config`);
    const shell = run(program, ['shell', master], { ...place, timeout: 30_000 });
    shell.child.stdin?.end('s3tables.bucket -create -name lake -account 000000000000\n');
    return shell;
  });
  return { url, s3: `http://127.0.0.1:${ports['s3.port']}`, stop };
}

/** Waits until the program is ready, and returns a function that ends it and deletes its folder. */
async function onceReady(
  name: string,
  child: ChildProcess,
  folder: string,
  isReady: () => Promise<unknown>,
): Promise<() => Promise<void>> {
  const exited = once(child, 'exit');
  const stop = async (): Promise<void> => {
    child.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };
  for (let tries = 0; tries < 300 && child.exitCode === null; tries += 1) {
    if (await isReady().catch(() => false)) return stop;
    await sleep(100);
  }
  await stop();
  throw new Error(`${name} did not start`);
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
