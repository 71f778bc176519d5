import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { from as copyFrom } from 'pg-copy-streams';
import { type Comparison, timed } from './report.js';
import { type Bench, CLI, freshDatabase, withClient, withServer } from './setup.js';

/** Leaves the catalog loaded, and gives its database. */
export async function benchLoad(bench: Bench): Promise<{ comparisons: Comparison[]; databaseUrl: string }> {
  const [copy, first, again]: [number[], number[], number[]] = [[], [], []];
  let databaseUrl = '';
  for (let round = 1; round <= bench.rounds; round += 1) {
    console.error(`loading, round ${round} of ${bench.rounds}`);
    const rows = await bareCopy(bench, copy);
    databaseUrl = await freshDatabase(bench, 'metagraph');
    await withServer(bench, databaseUrl, async (url) => {
      assert.equal((await timed(first, () => ingest(bench.file, url))).created, rows);
      assert.equal((await timed(again, () => ingest(bench.file, url))).unchanged, rows);
    });
  }
  const comparisons = [
    { work: 'First load', ours: first, baseline: '`COPY` into one jsonb column', theirs: copy, target: 5 },
    { work: 'The same load again', ours: again, baseline: 'the first load', theirs: first },
  ];
  return { comparisons, databaseUrl };
}

export async function ingest(file: string, url: string): Promise<{ created: number; unchanged: number }> {
  const { stdout } = await promisify(execFile)(process.execPath, [
    CLI,
    'ingest',
    file,
    '--url',
    url,
    '--json',
  ]);
  return JSON.parse(stdout);
}

async function bareCopy(bench: Bench, times: number[]): Promise<number> {
  return withClient(await freshDatabase(bench, 'baseline'), async (client) => {
    await client.query('create table records (record jsonb)');
    // CSV with a quote and a delimiter that JSON never holds, so that each line is taken as it is.
    const copy = client.query(
      copyFrom("copy records from stdin (format csv, quote e'\\x01', delimiter e'\\x02')"),
    );
    await timed(times, () => pipeline(createReadStream(bench.file), copy));
    return copy.rowCount;
  });
}
