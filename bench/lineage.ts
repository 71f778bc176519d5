import assert from 'node:assert/strict';
import type pg from 'pg';
import { ask } from './graphql.js';
import { type Comparison, timed } from './report.js';
import { type Bench, withClient, withServer } from './setup.js';

const START = 'urn:bigquery:acme:table:acme:tier0.t0';
const QUERY = `{ entity(urn: "${START}") {
  lineage(direction: DOWNSTREAM) { totalCount steps(first: 100) { nodes { entity { name } } } }
} }`;

interface Answer {
  readonly count: number;
  readonly names: readonly string[];
}

export function benchLineage(bench: Bench, databaseUrl: string): Promise<Comparison[]> {
  console.error('walking');
  return withClient(new URL('baseline', bench.postgresUrl).href, async (client) => {
    await makePlainTables(client);
    await withClient(databaseUrl, (ours) => ours.query('vacuum analyze'));
    await client.query('checkpoint');
    return withServer(bench, databaseUrl, async (url) => {
      const expected = await levelByLevel(client);
      for (let warmUp = 0; warmUp < 50; warmUp += 1) await overHttp(url);

      const [ours, theirs]: [number[], number[]] = [[], []];
      for (let round = 0; round < 7 * bench.rounds; round += 1) {
        assert.deepEqual(await timed(theirs, () => levelByLevel(client)), expected);
        assert.deepEqual(await timed(ours, () => overHttp(url)), expected);
      }
      const work = `Lineage of ${expected.count.toLocaleString('en')} entities, over HTTP`;
      return [{ work, ours, baseline: 'one SQL query a level', theirs, target: 1 / 20 }];
    });
  });
}

async function overHttp(url: string): Promise<Answer> {
  const { totalCount, steps } = (await ask(url, QUERY)).entity.lineage;
  return {
    count: totalCount,
    names: steps.nodes.map((step: { entity: { name: string } }) => step.entity.name),
  };
}

/** The baseline's own tables, made from the copied file: integer keys, and an index that covers the walk. */
async function makePlainTables(client: pg.Client): Promise<void> {
  await client.query(`
    create table entities as
      select row_number() over (order by record #>> '{entity,urn}' collate "C")::int as id,
        record #>> '{entity,urn}' as urn, record #>> '{entity,name}' as name
      from records;
    alter table entities add primary key (id), add unique (urn);
    create table flows as
      select upstream.id as upstream, downstream.id as downstream
      from records, jsonb_array_elements(record -> 'edges') as edge, entities upstream, entities downstream
      where edge ->> 'type' in ('generates', 'derived_from')
        and upstream.urn = edge ->> (case edge ->> 'type' when 'generates' then 'source_urn' else 'target_urn' end)
        and downstream.urn = edge ->> (case edge ->> 'type' when 'generates' then 'target_urn' else 'source_urn' end);
    alter table flows add primary key (upstream, downstream);
  `);
  await client.query('vacuum analyze');
}

async function levelByLevel(client: pg.Client): Promise<Answer> {
  const start: number = (await client.query('select id from entities where urn = $1', [START])).rows[0].id;
  const seen = new Set([start]);
  const nearest: number[] = [];
  for (let level = [start]; level.length > 0; ) {
    const { rows } = await client.query('select distinct downstream from flows where upstream = any($1)', [
      level,
    ]);
    level = rows.map((row) => row.downstream).filter((id) => !seen.has(id));
    for (const id of level) seen.add(id);
    // The ids are in the order of the URNs.
    if (nearest.length < 100) nearest.push(...level.toSorted((a, b) => a - b).slice(0, 100 - nearest.length));
  }
  const { rows } = await client.query('select id, name from entities where id = any($1)', [nearest]);
  const names = new Map(rows.map((row) => [row.id, row.name]));
  return { count: seen.size - 1, names: nearest.map((id) => names.get(id)) };
}
