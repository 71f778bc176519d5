import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { copyRecords } from './databases.js';
import { type Comparison, timed } from './report.js';
import { type Bench, command, freshDatabase, withClient, withServer } from './setup.js';

export async function benchLoad(bench: Bench): Promise<Comparison[]> {
  const [copy, first, again, embedded]: [number[], number[], number[], number[]] = [[], [], [], []];
  for (let round = 0; round < bench.rounds; round += 1) {
    const rows = await withClient(await freshDatabase(bench, 'scratch'), (client) =>
      timed(copy, () => copyRecords(client, bench.file)),
    );
    await withServer(bench, await freshDatabase(bench, 'scratch'), async (server) => {
      assert.equal((await timed(first, () => command(server, 'ingest', bench.file))).created, rows);
      assert.equal((await timed(again, () => command(server, 'ingest', bench.file))).unchanged, rows);
    });
    await freshDatabase(bench, 'scratch');
    const folder = mkdtempSync(join(bench.folder, 'embedded-'));
    await withServer({ folder }, undefined, async (server) => {
      assert.equal((await timed(embedded, () => command(server, 'ingest', bench.file))).created, rows);
    });
    rmSync(folder, { recursive: true });
  }
  return [
    { work: 'First load', ours: first, baseline: '`COPY` into one jsonb column', theirs: copy, target: 3.5 },
    { work: 'First load, embedded', ours: embedded, baseline: 'on PostgreSQL', theirs: first, target: 2 },
    { work: 'The same load again', ours: again, baseline: 'the first load', theirs: first, target: 1 / 2 },
  ];
}
