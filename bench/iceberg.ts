import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from '../scripts/services.js';
import { type Comparison, timed } from './report.js';
import { ADMIN_TOKEN, type Bench, CLI, freshDatabase, withServer } from './setup.js';

const TABLES_IN_NAMESPACE = 100;
const COLUMNS = 20;
const LATENCY_MS = 5;
const READER = join(import.meta.dirname, 'iceberg-reader.js');
// This reads /proc, since the `maxRSS` of a new process starts from that of its parent.
const PRINT_PEAK =
  'data:text/javascript,import{readFileSync}from"node:fs";process.on("exit",()=>console.error(/VmHWM:[^0-9]*([0-9]+)/.exec(readFileSync("/proc/self/status","utf8"))[1]))';

interface Runs {
  readonly times: number[];
  readonly peaks: number[];
}

export async function benchIceberg(bench: Bench): Promise<Comparison[]> {
  const namespaces = Math.round(bench.entities / 10 / TABLES_IN_NAMESPACE);
  const tables = namespaces * TABLES_IN_NAMESPACE;
  let requests: string[] = [];
  const catalog = createServer(({ url = '' }, response) => {
    requests.push(url);
    setTimeout(() => response.end(JSON.stringify(replyTo(url, namespaces))), LATENCY_MS);
  });
  const port = await freePort();
  await once(catalog.listen(port, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${port}`;

  /** Runs a program, and gives what it printed and what it asked the catalog. */
  async function measure(
    { times, peaks }: Runs,
    ...args: string[]
  ): Promise<{ output: string; asked: string[] }> {
    requests = [];
    const { stdout, stderr } = await timed(times, () =>
      promisify(execFile)(process.execPath, ['--import', PRINT_PEAK, ...args]),
    );
    peaks.push(1024 * Number(stderr));
    return { output: stdout, asked: requests.sort() };
  }

  const runs = (): Runs => ({ times: [], peaks: [] });
  const [bare, read, ingest] = [runs(), runs(), runs()];
  try {
    for (let round = 0; round < bench.rounds; round += 1) {
      const baseline = await measure(bare, READER, url);
      assert.equal(Number(baseline.output), tables);
      assert.deepEqual(await measure(read, READER, `iceberg+${url}`), baseline);
      await withServer(bench, await freshDatabase(bench, 'scratch'), async (server) => {
        const flags = ['--url', server.url, '--token', ADMIN_TOKEN, '--json'];
        const { output } = await measure(ingest, CLI, 'ingest', `iceberg+${url}`, ...flags);
        assert.equal(JSON.parse(output).created, tables);
      });
    }
  } finally {
    catalog.close();
  }
  const baseline = 'a bare loop';
  const rowsOf = (work: string, { times, peaks }: Runs): Comparison[] => [
    {
      work: `${work} ${tables.toLocaleString('en')} Iceberg tables`,
      ours: times,
      baseline,
      theirs: bare.times,
    },
    { work: 'Its peak memory', ours: peaks, baseline, theirs: bare.peaks, unit: 'bytes' },
  ];
  return [...rowsOf('Reading', read), ...rowsOf('Reading and storing', ingest)];
}

function replyTo(url: string, namespaces: number): object {
  const [, , resource, namespace, kind, table] = url.replace(/\?.*/, '').split('/');
  const names = (length: number, prefix: string): string[] => Array.from({ length }, (_, at) => prefix + at);
  if (resource === 'config') return { defaults: {}, overrides: {} };
  if (!namespace)
    return { namespaces: names(url.includes('parent=') ? 0 : namespaces, 'area_').map((name) => [name]) };
  if (!table) {
    const listed = names(kind === 'tables' ? TABLES_IN_NAMESPACE : 0, 'table_');
    return { identifiers: listed.map((name) => ({ namespace: [namespace], name })) };
  }
  const location = `s3://lake/${namespace}/${table}`;
  const fields = names(COLUMNS, `${table}_column_`).map((name, at) => ({
    id: at + 1,
    name,
    type: 'long',
    required: false,
  }));
  const summary = { operation: 'append', 'total-records': '1000', 'total-files-size': '64000' };
  return {
    metadata: {
      'format-version': 2,
      'table-uuid': `${namespace}-${table}`,
      location,
      'current-schema-id': 0,
      schemas: [{ type: 'struct', 'schema-id': 0, fields }],
      'current-snapshot-id': 1,
      snapshots: [{ 'snapshot-id': 1, 'timestamp-ms': 1.7e12, summary }],
      'metadata-log': names(20, `${location}/metadata/`).map((file) => ({
        'metadata-file': `${file}.json`,
        'timestamp-ms': 1.7e12,
      })),
    },
  };
}
