import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { ourDatabase, plainDatabase } from './databases.js';
import { ask, type Data } from './http.js';
import { ENTITY, FIELDS, PAGE_SIZE, pageCursors, readAll, readsPerSecond, shuffled } from './readers.js';
import type { Comparison } from './report.js';
import { type Bench, type Server, withProcess, withRole, withServer } from './setup.js';

/** The same fields for PostGraphile, with aliases so that the two answers can be compared. */
const THEIR_FIELDS = `urn type name description properties
  edges: edgesBySourceId(first: 50) { nodes { type targetEntity: entityByTargetId { urn type name } } }`;
const THEIR_ENTITY = `query ($urn: String!) { entity: entityByUrn(urn: $urn) { ${THEIR_FIELDS} } }`;

const PAGE = `query ($after: String) { entities(first: ${PAGE_SIZE}, after: $after) { nodes { ${FIELDS} } } }`;
const THEIR_PAGE = `query ($after: Cursor) {
  entities: allEntities(first: ${PAGE_SIZE}, after: $after) { nodes { ${THEIR_FIELDS} } }
}`;

export async function benchReads(bench: Bench): Promise<Comparison[]> {
  if (Number.parseInt(process.versions.node, 10) < 24) {
    console.log('| A random entity with its edges | NOT RUN: PostGraphile is compared on Node 24 | | | | |');
    return [];
  }
  const [ourUrl, plainUrl] = [await ourDatabase(bench), await plainDatabase(bench)];
  const [cold, warm, theirs]: [number[], number[], number[]] = [[], [], []];
  const [ourPages, theirPages]: [number[], number[]] = [[], []];
  await withProcess([installPostGraphile(), plainUrl], async (rival) => {
    for (let round = 0; round < bench.rounds; round += 1) {
      await withServer(bench, ourUrl, async (admin) => {
        const server = await withRole(admin, 'reader');
        const urns = shuffled(await readAll(server), round);
        // Warm up the code on a few URNs, which leaves the cache cold for all the others.
        const few = urns.slice(-200);
        await checkAgreement(server, rival, few);
        await readsPerSecond(bench, server, ENTITY, few);
        cold.push(await readsPerSecond(bench, server, ENTITY, urns));
        await readAll(server, 'description');
        await checkAgreement(server, rival, few);
        warm.push(await readsPerSecond(bench, server, ENTITY, urns.toReversed()));
        await readsPerSecond(bench, rival, THEIR_ENTITY, urns);
        theirs.push(await readsPerSecond(bench, rival, THEIR_ENTITY, urns));

        const [ourCursors, theirCursors] = await agreeingPages(server, rival);
        await readsPerSecond(bench, server, PAGE, ourCursors);
        ourPages.push(await readsPerSecond(bench, server, PAGE, ourCursors.toReversed()));
        await readsPerSecond(bench, rival, THEIR_PAGE, theirCursors);
        theirPages.push(await readsPerSecond(bench, rival, THEIR_PAGE, theirCursors.toReversed()));
      });
    }
  });
  const same = { baseline: 'PostGraphile 5', theirs, unit: 'rate' } as const;
  return [
    { work: 'A random entity with its edges', ours: warm, ...same, target: 2 },
    { work: 'The same on a cold cache', ours: cold, ...same, target: 1.3 },
    {
      work: `A page of ${PAGE_SIZE} entities with properties and edges`,
      ours: ourPages,
      ...same,
      theirs: theirPages,
      target: 2,
    },
  ];
}

/** Installs PostGraphile if it is not there yet, and returns the path of its server script. */
function installPostGraphile(): string {
  const folder = 'node_modules/.cache/postgraphile';
  cpSync('bench/postgraphile', folder, { recursive: true });
  if (!existsSync(join(folder, 'node_modules')))
    execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd: folder, stdio: ['ignore', 2, 2] });
  return join(folder, 'server.js');
}

async function checkAgreement(ours: Server, theirs: Server, urns: readonly string[]): Promise<void> {
  for (const urn of urns) {
    const [our, their] = [await ask(ours, ENTITY, { urn }), await ask(theirs, THEIR_ENTITY, { urn })];
    assert.deepEqual(our.entity, asOurs(their.entity));
  }
}

/** Gives both servers' cursors for the same pages, and compares every tenth page. */
async function agreeingPages(ours: Server, theirs: Server): Promise<[string[], string[]]> {
  // The first page is left out, since PostGraphile does not take an empty cursor.
  const [, ...ourCursors] = await pageCursors(ours, 'entities', 'String');
  const [, ...theirCursors] = await pageCursors(theirs, 'allEntities', 'Cursor');
  assert.equal(ourCursors.length, theirCursors.length);
  for (let at = 0; at < ourCursors.length; at += 10) {
    const our = await ask(ours, PAGE, { after: ourCursors[at] });
    const their = await ask(theirs, THEIR_PAGE, { after: theirCursors[at] });
    assert.deepEqual(our.entities.nodes, their.entities.nodes.map(asOurs));
  }
  // Entities of one type lie side by side, and a run in their order would read only the first types.
  const order = shuffled([...ourCursors.keys()], 0);
  return [order.map((at) => ourCursors[at] ?? ''), order.map((at) => theirCursors[at] ?? '')];
}

function asOurs(entity: Data): Data {
  return { ...entity, properties: entity.properties ?? {} };
}
