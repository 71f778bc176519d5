// Runs Metagraph and its SQL baselines side by side on one PostgreSQL. docs/performance.md has the method.
import { execFileSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startPostgres } from '../scripts/services.js';
import { benchLineage } from './lineage.js';
import { benchLoad } from './load.js';
import { printTable } from './report.js';
import { benchSearch } from './search.js';
import { benchSize } from './size.js';

const { values } = parseArgs({
  options: { entities: { type: 'string', default: '100000' }, rounds: { type: 'string', default: '3' } },
});

const folder = mkdtempSync(join(tmpdir(), 'metagraph-bench-'));
const postgres = await startPostgres();
try {
  const file = join(folder, 'catalog.ndjson');
  const output = openSync(file, 'w');
  execFileSync(process.execPath, ['bench/make-catalog.mjs', values.entities], {
    stdio: ['ignore', output, 'inherit'],
  });
  closeSync(output);

  const bench = { postgresUrl: postgres.url, folder, file, rounds: Number(values.rounds) };
  const { comparisons, databaseUrl } = await benchLoad(bench);
  const lineage = await benchLineage(bench, databaseUrl);
  const search = await benchSearch(bench, databaseUrl);
  const size = await benchSize(bench);
  console.log(
    `\n${values.entities} entities; Node ${process.version}; ${cpus().length} cores of ${cpus()[0]?.model}\n`,
  );
  printTable([...comparisons, ...lineage, ...search, ...size]);
} finally {
  await postgres.stop();
  rmSync(folder, { recursive: true, force: true });
}
