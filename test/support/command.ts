import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const CLI = resolve('dist/src/cli/main.js');

export function start(args, env = {}, nodeFlags = []) {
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
