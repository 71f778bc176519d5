import { setImmediate as nextTurn } from 'node:timers/promises';

export type Step = () => Promise<unknown>;

/** Each step makes its rows while the database is busy with those before. The connection runs them in order. */
export async function overlapped(steps: readonly Step[]): Promise<void> {
  const failures: unknown[] = [];
  const running: Promise<unknown>[] = [];
  for (const step of steps) {
    running.push(step().catch((error) => failures.push(error)));
    await nextTurn();
  }
  // None may run on after the transaction, and the first to fail is the cause of the others.
  await Promise.all(running);
  if (failures.length > 0) throw failures[0];
}
