import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ask } from './http.js';
import { ENTITY, readAll, shuffled } from './readers.js';
import { type Comparison, quantile, timed } from './report.js';
import { type Bench, command, firstLines, freshDatabase, type Server, withServer } from './setup.js';

const EDIT =
  'mutation ($urn: String!) { updateEntity(input: {urn: $urn, description: $urn}) { description } }';
const PAUSE_MS = 20;
const IDLE_MS = 8000;

/**
 * Measures the latency of one reader and one editor, when idle and while nine tenths of the catalog are
 * loaded.
 */
export async function benchBusy(bench: Bench): Promise<Comparison[]> {
  const file = join(bench.folder, 'part.ndjson');
  writeFileSync(file, (await firstLines(bench.file, Math.floor(bench.entities / 10))).join('\n'));
  const [idle, busy] = [noTimes(), noTimes()];
  for (let round = 0; round < bench.rounds; round += 1) {
    await withServer(bench, await freshDatabase(bench, 'scratch'), async (server) => {
      await command(server, 'ingest', file);
      const urns = shuffled(await readAll(server), round).values();
      await useDuring(sleep(IDLE_MS / 4), server, urns, noTimes());
      await useDuring(sleep(IDLE_MS), server, urns, idle);
      await useDuring(command(server, 'ingest', bench.file), server, urns, busy);
    });
  }
  const row = (work: string, kind: keyof Times, target: number): Comparison => ({
    work: `p99 of ${work} during a load`,
    ours: [quantile(busy[kind], 0.99)],
    baseline: 'when idle',
    theirs: [quantile(idle[kind], 0.99)],
    target,
  });
  return [row('a read', 'read', 3), row('an edit', 'edit', 4)];
}

type Times = Record<'read' | 'edit', number[]>;

function noTimes(): Times {
  return { read: [], edit: [] };
}

/**
 * Reads and edits until `work` ends. No URN is used twice, so no read is cached and every edit is a change.
 */
async function useDuring(
  work: Promise<unknown>,
  server: Server,
  urns: Iterator<string>,
  { read, edit }: Times,
): Promise<void> {
  let isOver = false;
  const repeat = async (query: string, times: number[]): Promise<void> => {
    while (!isOver) {
      const urn = urns.next().value;
      assert.ok(urn, 'the catalog is too small for this part');
      await timed(times, () => ask(server, query, { urn }));
      await sleep(PAUSE_MS);
    }
  };
  const ended = work.finally(() => {
    isOver = true;
  });
  await Promise.all([ended, repeat(ENTITY, read), repeat(EDIT, edit)]);
}
