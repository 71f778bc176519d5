import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { copyRecords, ourDatabase } from './databases.js';
import { ENTITY, readAll, readsPerSecond, shuffled } from './readers.js';
import { type Comparison, duration, megabytes, quantile, tableHeading, tableRow, timed } from './report.js';
import { type Bench, command, freshDatabase, makeCatalog, settle, withClient, withServer } from './setup.js';

type Figures = Record<'load' | 'start' | 'read' | 'memory' | 'memoryAtStart' | 'disk', number[]>;

export async function benchStart(bench: Bench): Promise<Comparison[]> {
  const databaseUrl = await ourDatabase(bench);
  const [figures, copy]: [Figures, number[]] = [noFigures(), []];
  for (let round = 0; round < bench.rounds; round += 1) {
    await withClient(await freshDatabase(bench, 'scratch'), (client) =>
      timed(copy, () => copyRecords(client, bench.file)),
    );
    await freshDatabase(bench, 'scratch');
    await measureStart(figures, bench, databaseUrl);
  }
  return [
    {
      work: 'Start',
      ours: figures.start,
      baseline: '`COPY` into one jsonb column',
      theirs: copy,
      target: 1 / 2,
    },
  ];
}

/** Compares the catalog with one ten times as large. The large one is loaded only once. */
export async function benchScale(bench: Bench): Promise<Comparison[]> {
  const entities = 10 * bench.entities;
  const small = noFigures();
  for (let round = 0; round < bench.rounds; round += 1) await measure(small, { ...bench, rounds: 1 });
  const file = makeCatalog(bench.folder, entities);
  const large = noFigures();
  await measure(large, { ...bench, entities, file });
  rmSync(file);

  const [few, many] = [bench.entities, entities].map((count) => count.toLocaleString('en'));
  const beside = (work: string, figure: keyof Figures, target: number): Comparison => ({
    work: `${work} at ${many}`,
    ours: large[figure],
    baseline: `at ${few}`,
    theirs: small[figure],
    target,
  });
  const memory = { baseline: 'the limit', unit: 'bytes', target: 1 } as const;
  return [
    { work: 'Memory after loading and reading all', ours: small.memory, theirs: [700e6], ...memory },
    { work: `The same at ${many}`, ours: large.memory, theirs: [2e9], ...memory },
    beside('Load', 'load', 12),
    beside('Start', 'start', 10),
    beside('An entity read', 'read', 1.5),
  ];
}

/** Loads a catalog of any size once, and prints what it takes. */
export async function benchOnce(bench: Bench): Promise<void> {
  const figures = noFigures();
  await measure(figures, bench);
  const median = (figure: keyof Figures): number => quantile(figures[figure], 0.5);
  const rows = [
    ['Load', duration(median('load'))],
    ['Start', duration(median('start'))],
    ['An entity read', duration(median('read'))],
    ['Memory after a start', megabytes(median('memoryAtStart'))],
    ['Memory after loading and reading all', megabytes(median('memory'))],
    ['The database', megabytes(median('disk'))],
  ];
  console.log(tableHeading([`${bench.entities.toLocaleString('en')} entities`, 'Metagraph']));
  for (const row of rows) console.log(tableRow(row));
}

function noFigures(): Figures {
  return { load: [], start: [], read: [], memory: [], memoryAtStart: [], disk: [] };
}

async function measure(figures: Figures, bench: Bench): Promise<void> {
  const databaseUrl = await freshDatabase(bench, 'scratch');
  await withServer(bench, databaseUrl, async (server) => {
    const { created } = await timed(figures.load, () => command(server, 'ingest', bench.file));
    await settle(databaseUrl);
    const urns = shuffled(await readAll(server, 'description properties'), 0);
    assert.equal(urns.length, created);
    await readsPerSecond(bench, server, ENTITY, urns.slice(-200));
    for (let round = 0; round < bench.rounds; round += 1) {
      const from = Math.floor((round * urns.length) / bench.rounds);
      const rotated = [...urns.slice(from), ...urns.slice(0, from)];
      figures.read.push(1000 / (await readsPerSecond(bench, server, ENTITY, rotated)));
    }
    figures.memory.push(server.residentBytes());
  });
  const { rows } = await withClient(databaseUrl, (client) =>
    client.query('select pg_database_size(current_database()) as bytes'),
  );
  figures.disk.push(Number(rows[0].bytes));
  for (let round = 0; round < bench.rounds; round += 1) await measureStart(figures, bench, databaseUrl);
}

async function measureStart(figures: Figures, bench: Bench, databaseUrl: string): Promise<void> {
  const began = performance.now();
  await withServer(bench, databaseUrl, async (server) => {
    figures.start.push(performance.now() - began);
    figures.memoryAtStart.push(server.residentBytes());
  });
}
