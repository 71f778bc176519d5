import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { clientOf } from './client.js';

const CLI = resolve('dist/src/cli/main.js');

function start(args, env = {}, nodeFlags = []) {
  const child = spawn(process.execPath, [...nodeFlags, CLI, ...args], { env });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });
  return { child, exited };
}

/** Runs the built command line to its end. */
export async function metagraph(args, { input = '', env = {} } = {}) {
  const { child, exited } = start(args, env);
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), exited]);
  return { code, stdout, stderr };
}

export function serveArgs(storage) {
  const flags = Object.entries(storage.flags).flatMap(([name, value]) => [
    `--${name.replace('Url', '-url')}`,
    value,
  ]);
  return ['serve', '--port', '0', ...flags];
}

/** The built server, in a process of its own. */
export async function serverProcess(storage, args = [], nodeFlags = []) {
  const { child, exited } = start([...serveArgs(storage), ...args], storage.env, nodeFlags);
  const stderr = text(child.stderr);
  const [address] = await Promise.race([once(child.stdout, 'data'), exited]);
  if (child.exitCode !== null) throw new Error(await stderr);
  return {
    ...clientOf(String(address).trim()),
    stderr,
    async kill(signal) {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
