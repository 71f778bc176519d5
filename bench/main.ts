// Runs Metagraph and its baselines side by side on one PostgreSQL. docs/performance.md has the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startPostgres } from '../scripts/services.js';
import { benchBusy } from './busy.js';
import { benchShapes } from './growth.js';
import { benchHealth } from './health.js';
import { benchIceberg } from './iceberg.js';
import { benchLineage } from './lineage.js';
import { benchLists } from './lists.js';
import { benchLoad } from './load.js';
import { benchPast } from './past.js';
import { benchPipelines } from './pipelines.js';
import { benchReads } from './reads.js';
import { HEADING, rowOf } from './report.js';
import { benchOnce, benchScale, benchStart } from './scale.js';
import { benchSearch } from './search.js';
import { makeCatalog } from './setup.js';
import { SHAPES } from './shapes.js';
import { benchSinks } from './sinks.js';
import { benchSize } from './size.js';
import { benchSoak } from './soak.js';
import { benchTags } from './tags.js';

const PARTS = Object.entries({
  reads: benchReads,
  pipelines: benchPipelines,
  lineage: benchLineage,
  health: benchHealth,
  past: benchPast,
  tags: benchTags,
  search: benchSearch,
  lists: benchLists,
  load: benchLoad,
  start: benchStart,
  sinks: benchSinks,
  iceberg: benchIceberg,
  busy: benchBusy,
  size: benchSize,
  scale: benchScale,
});

const USUAL = [...PARTS.map(([name]) => name), 'shapes'];
/** Each of the last two would double the time of a whole run, so it runs only when it is named. */
const NAMES = [...USUAL, 'soak', 'once'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    entities: { type: 'string', default: '100000' },
    rounds: { type: 'string', default: '3' },
    shape: { type: 'string', multiple: true, default: [...SHAPES.keys()] },
    minutes: { type: 'string', default: '30' },
  },
});
const [entities, rounds, minutes] = [Number(values.entities), Number(values.rounds), Number(values.minutes)];
const chosen = positionals.length > 0 ? positionals : USUAL;
const areKnown =
  chosen.every((name) => NAMES.includes(name)) && values.shape.every((name) => SHAPES.has(name));
if (!areKnown || !(entities >= 1000 && rounds >= 1 && minutes >= 1)) {
  const flags = `[--entities 100000] [--rounds 3] [--shape ${[...SHAPES.keys()].join('|')}]... [--minutes 30]`;
  console.error(`usage: npm run bench -- ${flags} [${NAMES.join('] [')}]`);
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), 'metagraph-bench-'));
const postgres = await startPostgres();
try {
  const place = { postgresUrl: postgres.url, folder };
  console.log(`Node ${process.version}; ${cpus().length} cores of ${cpus()[0]?.model}\n`);
  const compared = PARTS.filter(([name]) => chosen.includes(name));
  if (compared.length > 0) {
    const bench = { ...place, entities, file: makeCatalog(folder, entities), rounds };
    console.log(`${entities} entities\n\n${HEADING}`);
    for (const [, measure] of compared)
      for (const comparison of await measure(bench)) console.log(rowOf(comparison));
    console.log();
  }
  if (chosen.includes('once'))
    await benchOnce({ ...place, entities, file: makeCatalog(folder, entities), rounds });
  if (chosen.includes('shapes')) await benchShapes(place, values.shape);
  if (chosen.includes('soak')) await benchSoak(place, minutes);
} finally {
  await postgres.stop();
  rmSync(folder, { recursive: true, force: true });
}
