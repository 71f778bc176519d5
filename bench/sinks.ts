import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import pg from 'pg';
import { PLAIN_TABLES } from './databases.js';
import { ask, type Data, post } from './http.js';
import type { Comparison } from './report.js';
import { type Bench, freshDatabase, makeCatalog, type Server, withRole, withServer } from './setup.js';

const AT_ONCE = 16;
/**
 * The sizes of two whole catalogs, since the start of a larger one has few edges. The first is only a
 * warm-up.
 */
const ENTITIES = { untimed: 2000, timed: 5000 };
const COMPASS = '/raystack.compass.v1beta1.CompassService';

interface Outcome {
  readonly perSecond: number;
  readonly stored: { readonly entities: number; readonly edges: number };
}

export async function benchSinks(bench: Bench): Promise<Comparison[]> {
  const catalog = (entities: number, scope: string): Data[] =>
    readFileSync(makeCatalog(bench.folder, entities), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line.replaceAll(':acme:', `:${scope}:`)));
  const records = [...catalog(ENTITIES.untimed, 'first'), ...catalog(ENTITIES.timed, 'acme')];
  const [http, compass, single, many]: [number[], number[], number[], number[]] = [[], [], [], []];
  for (let round = 0; round < bench.rounds; round += 1) {
    const outcomes = [
      [single, await rowAtATime(bench, records, 1)],
      [many, await rowAtATime(bench, records, AT_ONCE)],
      [http, await throughSink(bench, records, httpSink)],
      [compass, await throughSink(bench, records, compassSink)],
    ] as const;
    for (const [rates, { perSecond, stored }] of outcomes) {
      assert.deepEqual(stored, outcomes[0][1].stored);
      rates.push(perSecond);
    }
  }
  const ofHttp = { work: `Records from ${AT_ONCE} http sinks`, ours: http, unit: 'rate' } as const;
  const ofCompass = { work: `Records from ${AT_ONCE} compass sinks`, ours: compass, unit: 'rate' } as const;
  return [
    { ...ofHttp, baseline: 'a row-at-a-time writer', theirs: single },
    { ...ofHttp, baseline: `${AT_ONCE} such writers`, theirs: many, target: 1.5 },
    { ...ofCompass, baseline: `${AT_ONCE} such writers`, theirs: many },
    { ...ofCompass, baseline: `${AT_ONCE} http sinks`, theirs: http, target: 1 / 3 },
  ];
}

function httpSink(server: Server, record: Data): Promise<unknown> {
  return post(server, '/api/v1/ingest?feed=sink', JSON.stringify(record));
}

async function compassSink(server: Server, { entity, edges = [] }: Data): Promise<void> {
  await post(server, `${COMPASS}/UpsertEntity?feed=sink`, JSON.stringify(entity));
  for (const edge of edges) await post(server, `${COMPASS}/UpsertEdge?feed=sink`, JSON.stringify(edge));
}

async function rate(
  records: readonly Data[],
  atOnce: number,
  write: (record: Data) => Promise<unknown>,
): Promise<number> {
  await pLimit(atOnce).map(records.slice(0, ENTITIES.untimed), write);
  const [rest, start] = [records.slice(ENTITIES.untimed), performance.now()];
  await pLimit(atOnce).map(rest, write);
  return (1000 * rest.length) / (performance.now() - start);
}

async function throughSink(bench: Bench, records: readonly Data[], sink: typeof httpSink): Promise<Outcome> {
  return withServer(bench, await freshDatabase(bench, 'scratch'), async (admin) => {
    const server = await withRole(admin, 'ingester');
    const perSecond = await rate(records, AT_ONCE, (record) => sink(server, record));
    const { entities, edges } = await ask(
      admin,
      '{ entities(filter: {statuses: [ACTIVE]}) { totalCount } edges { totalCount } }',
    );
    return { perSecond, stored: { entities: entities.totalCount, edges: edges.totalCount } };
  });
}

/**
 * The baseline: one statement and one commit for each entity and each edge, with no HTTP, history or search.
 */
async function rowAtATime(bench: Bench, records: readonly Data[], atOnce: number): Promise<Outcome> {
  const pool = new pg.Pool({ connectionString: await freshDatabase(bench, 'scratch'), max: atOnce });
  // Ignore errors from connections that are still closing when the database is dropped.
  pool.on('error', () => {});
  // Store an edge's ends as URNs, since the edge may arrive before its entities.
  await pool.query(`${PLAIN_TABLES} alter table edges alter source_id type text, alter target_id type text`);
  const perSecond = await rate(records, atOnce, async ({ entity, edges = [] }) => {
    await pool.query(
      `insert into entities (urn, type, name, description, source, properties) values ($1, $2, $3, $4, $5, $6)
      on conflict (urn) do update set (type, name, description, source, properties) = ($2, $3, $4, $5, $6)`,
      [entity.urn, entity.type, entity.name, entity.description, entity.source, entity.properties],
    );
    for (const { source_urn, type, target_urn } of edges)
      await pool.query('insert into edges values ($1, $2, $3) on conflict do nothing', [
        source_urn,
        type,
        target_urn,
      ]);
  });
  const { rows } = await pool.query(
    'select (select count(*)::int from entities) as entities, count(*)::int as edges from edges',
  );
  await pool.end();
  return { perSecond, stored: rows[0] };
}
