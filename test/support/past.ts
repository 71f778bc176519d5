import { setTimeout as sleep } from 'node:timers/promises';

/** A time after every write so far, and before every later one. The catalog's clock may be a little ahead of ours. */
export async function mark() {
  await sleep(20);
  const time = new Date().toISOString();
  await sleep(20);
  return time;
}
