import assert from 'node:assert/strict';
import { ourDatabase } from './databases.js';
import { ask, post } from './http.js';
import { type Comparison, timed } from './report.js';
import { type Bench, type Server, withClient, withServer } from './setup.js';

const FAILING = 1000;
const DASHBOARDS = 'entities(filter: {types: ["dashboard"]}, first: 100)';
const OF_HEALTH = 'health { own upstream causes(first: 20) { totalCount nodes { name } } }';

const HEALTH = `query ($urn: String!) { entity(urn: $urn) { ${OF_HEALTH} } }`;
const WALK = `query ($urn: String!) { entity(urn: $urn) {
  lineage(direction: UPSTREAM) { totalCount steps(first: 20) { nodes { entity { name } } } }
} }`;
const PAGE_OF_HEALTH = `{ ${DASHBOARDS} { nodes { ${OF_HEALTH} } } }`;
const PAGE_OF_WALKS = `{ ${DASHBOARDS} { nodes { urn lineage(direction: UPSTREAM) { totalCount } } } }`;

export async function benchHealth(bench: Bench): Promise<Comparison[]> {
  const url = await ourDatabase(bench);
  const { rows } = await withClient(url, (client) =>
    client.query("select urn from entities where type = 'table' order by id"),
  );
  const every = Math.floor(rows.length / Math.min(FAILING, rows.length));
  const results = rows.map(({ urn }, at) => resultOf(urn, at % every === 0 && at < every * FAILING));
  return withServer(bench, url, async (server) => {
    await post(server, '/api/v1/ingest', results.join('\n'));
    const comparisons = await compare(bench, server);
    // The other parts share this database, and are measured without results.
    await ask(server, 'mutation { purge(feed: "checks") }');
    return comparisons;
  });
}

function resultOf(urn: string, isFailing: boolean): string {
  return JSON.stringify({ urn, check: 'rows', status: isFailing ? 'FAILED' : 'PASSED' });
}

async function compare({ rounds }: Bench, server: Server): Promise<Comparison[]> {
  const { nodes }: { nodes: { urn: string; lineage: { totalCount: number } }[] } = (
    await ask(server, PAGE_OF_WALKS)
  ).entities;
  const [{ urn, lineage } = assert.fail('there is no dashboard')] = nodes.sort(
    (a, b) => b.lineage.totalCount - a.lineage.totalCount,
  );
  for (let warmUp = 0; warmUp < 200; warmUp += 1)
    for (const query of [HEALTH, WALK]) await ask(server, query, { urn });

  const [walks, steady, changed, pages, pagesOfWalks]: [number[], number[], number[], number[], number[]] = [
    [],
    [],
    [],
    [],
    [],
  ];
  for (let round = 0; round < 20 * rounds; round += 1) {
    const isFailing = round % 2 === 0;
    await post(server, '/api/v1/ingest', resultOf(urn, isFailing));
    const { health } = (await timed(changed, () => ask(server, HEALTH, { urn }))).entity;
    assert.deepEqual([health.own, health.upstream], [isFailing ? 'FAILING' : 'HEALTHY', 'FAILING']);
    await timed(walks, () => ask(server, WALK, { urn }));
    await timed(steady, () => ask(server, HEALTH, { urn }));
    await timed(pagesOfWalks, () => ask(server, PAGE_OF_WALKS));
    await timed(pages, () => ask(server, PAGE_OF_HEALTH));
  }
  const work = `Health with ${lineage.totalCount.toLocaleString('en')} entities upstream`;
  const plain = { baseline: 'the plain walk', theirs: walks, target: 2 };
  return [
    { work, ours: steady, ...plain },
    { work: `${work}, just after a state has changed`, ours: changed, ...plain },
    {
      work: 'Health of a page of 100 dashboards',
      ours: pages,
      baseline: 'their upstream counts',
      theirs: pagesOfWalks,
    },
  ];
}
