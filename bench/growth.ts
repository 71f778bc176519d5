// The `shapes` part: measures how the work on each shape grows with its size.
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../src/plumbing/errors.js';
import { get } from './http.js';
import { type ProbedServer, withProbedServer } from './probed-server.js';
import { duration, tableHeading, tableRow, timed } from './report.js';
import { type Place, withClient } from './setup.js';
import { type Addition, SHAPES, type Shape } from './shapes.js';

const GROWTH = 10;
const TARGET = { ratio: 12, healthMs: 250 } as const;
/** The cost of one more item is the mean of this many. */
const ADDED = 50;
const LIMIT_MS = 120_000;
const HEALTH_PAUSE_MS = 50;
/** Linux gives a process's times in hundredths of a second. */
const TICK_MS = 10;

export async function benchShapes(place: Place, names: readonly string[]): Promise<void> {
  const targets = [`ratio, at most ${TARGET.ratio}`, `slowest \`/healthz\`, at most ${TARGET.healthMs} ms`];
  console.log(tableHeading(['shape', 'usual size', 'its work', 'at ten times the size', ...targets]));
  const chosen = [...SHAPES].filter(([name]) => names.includes(name));
  for (const [name, shape] of chosen)
    console.log(tableRow([`\`${name}\``, sizeOf(shape), ...(await measure(place, shape))]));

  console.log(`\n${tableHeading(['one more', 'usual size', 'its work', 'at ten times the size', 'ratio'])}`);
  for (const [, shape] of chosen) {
    for (const [what, addition] of Object.entries(shape.additions ?? {}))
      console.log(tableRow([what, sizeOf(shape), ...(await measureAddition(place, shape, addition))]));
  }
}

function sizeOf({ usualSize, unit }: Shape): string {
  return `${usualSize.toLocaleString('en')} ${unit}`;
}

function failed(error: unknown): string {
  return `FAILED: ${messageOf(error).replace(/\s+/g, ' ').slice(0, 100)}`;
}

function measureAddition(place: Place, { usualSize }: Shape, addition: Addition): Promise<string[]> {
  const workAt = async (server: ProbedServer, size: number, scope: string): Promise<number> => {
    const add = await addition(server, size, scope);
    const before = await processorMs(server);
    for (let n = 0; n < ADDED; n++) await add(n);
    return ((await processorMs(server)) - before) / ADDED;
  };
  return withProbedServer(place, LIMIT_MS, async (server) => {
    await workAt(server, usualSize, 'first');
    const usual = await workAt(server, usualSize, 'usual');
    const large = await workAt(server, usualSize * GROWTH, 'large');
    return [duration(usual), duration(large), (large / usual).toFixed(1)];
  }).catch((error) => [failed(error), '', '']);
}

/** Returns the figures of one row. If the server dies, refuses or takes too long, the row says so. */
async function measure(place: Place, shape: Shape): Promise<string[]> {
  const work: number[] = [];
  const health = new HealthWatch();
  const failure = await withProbedServer(place, LIMIT_MS, async (server) => {
    // Without a warm-up, compiling the server's code would count as the usual size's work and flatter the ratio.
    await shape.run(server, shape.usualSize, 'first');
    health.start(server);
    for (const size of [shape.usualSize, shape.usualSize * GROWTH]) {
      const before = await processorMs(server);
      await shape.run(server, size, `size${size}`);
      work.push((await processorMs(server)) - before);
    }
    await health.stop();
  }).catch(failed);
  await health.stop();

  const [usual, large] = work;
  const judged = (text: string, isMet: boolean): string => `${text}: ${isMet ? 'met' : 'MISSED'}`;
  const slowest = Math.max(...health.times);
  return [
    usual ? duration(usual) : (failure ?? ''),
    large ? duration(large) : (failure ?? ''),
    usual && large ? judged((large / usual).toFixed(1), large <= TARGET.ratio * usual) : 'MISSED',
    health.times.length > 0 ? judged(duration(slowest), !failure && slowest <= TARGET.healthMs) : 'MISSED',
  ];
}

/** Asks for `/healthz` over and over. A request that is never answered counts for as long as it waited. */
class HealthWatch {
  readonly times: number[] = [];
  #isOver = false;
  #running?: Promise<void>;

  start(server: ProbedServer): void {
    const repeat = async (): Promise<void> => {
      while (!this.#isOver) {
        await timed(this.times, () => get(server, '/healthz').catch(() => {}));
        await sleep(HEALTH_PAUSE_MS);
      }
    };
    this.#running = repeat();
  }

  async stop(): Promise<void> {
    this.#isOver = true;
    await this.#running;
  }
}

/** The processor time so far of the server and of all PostgreSQL's processes, those that have ended included. */
async function processorMs(server: ProbedServer): Promise<number> {
  const { cpuMs } = await server.usage();
  return withClient(server.databaseUrl, async (client) => {
    const { rows } = await client.query<{ pid: number }>('select pid from pg_stat_activity');
    const children = await Promise.all(rows.map(({ pid }) => statusOf(pid)));
    const main = await statusOf(children.find(({ parent }) => parent)?.parent ?? 0);
    return cpuMs + [main, ...children].reduce((sum, { ticks }) => sum + ticks * TICK_MS, 0);
  });
}

/** Reads the fields that proc(5) describes. The ticks are a process's own and those of its children that have ended. */
async function statusOf(pid: number): Promise<{ parent: number; ticks: number }> {
  const text = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '');
  const fields = text
    .slice(text.lastIndexOf(')') + 2)
    .split(' ')
    .map(Number);
  return { parent: fields[1] ?? 0, ticks: fields.slice(11, 15).reduce((sum, ticks) => sum + ticks, 0) };
}
