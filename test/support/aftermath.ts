import { expect } from 'vitest';
import { readEverything } from './everything.js';
import { urn } from './records.js';
import { LINEAGE, PATIENTLY } from './traffic.js';

/** All of the catalog, through a server's index, caches and search. */
async function answersOf(server) {
  const entities = [];
  for (let after = null, more = true; more; ) {
    const page = await server.gql(
      `query ($after: String) {
        entities(filter: {statuses: [ACTIVE, PLACEHOLDER, REMOVED]}, first: 500, after: $after) {
          nodes { urn name status description properties owners { urn } edges(first: 10) { nodes { type targetUrn } } ${LINEAGE} }
          pageInfo { hasNextPage endCursor }
        }
      }`,
      { after },
    );
    entities.push(...page.entities.nodes);
    [more, after] = [page.entities.pageInfo.hasNextPage, page.entities.pageInfo.endCursor];
  }
  const found = await server.gql(`{
    search(text: "write", first: 100) { totalCount nodes { entity { urn } } owners { value count } }
    entity(urn: "${urn('hub')}") { lineage(direction: DOWNSTREAM) { steps(first: 1000) { nodes { distance entity { urn name } } } } }
  }`);
  return { all: entities, found, rest: await readEverything(server) };
}

/** Kills the servers, and expects their last answers to equal those of a new, reindexed server. Returns the entities. */
export async function expectAsRebuilt(servers, start) {
  // Scan first, because a file may have reached the tree even though its write was refused.
  for (const server of servers) expect((await server.scan()).status).toBe(200);
  const revisionOf = async (server) =>
    (await server.http('/graphql?query={__typename}')).headers.get('metagraph-revision');
  await expect.poll(async () => new Set(await Promise.all(servers.map(revisionOf))).size, PATIENTLY).toBe(1);
  const answers = await Promise.all(servers.map(answersOf));
  for (const server of servers) {
    await server.kill('SIGKILL');
    expect(
      (await server.stderr).split('\n').filter((line) => /"level":([56]0|"error"|"fatal")/.test(line)),
    ).toEqual([]);
  }

  const fresh = await start();
  expect((await fresh.run(['reindex'])).code).toBe(0);
  const rebuilt = await answersOf(fresh);
  for (const answer of answers) expect(answer).toEqual(rebuilt);
  return rebuilt.all;
}

/** After a fault, requests succeed again, every failure was a 503, and no acknowledged write is lost. */
export async function expectRecovery(traffic, { servers, start }) {
  await traffic.flows(servers);
  await traffic.stop();
  const odd = traffic.log.filter(({ outcome }) => !['acknowledged', 'unavailable'].includes(outcome));
  expect(odd.map(({ kind, outcome }) => `${kind}: ${outcome}`)).toEqual([]);

  const stored = new Map((await expectAsRebuilt(servers, start)).map((one) => [one.urn, one.description]));
  const lost = traffic.log
    .filter(({ outcome }) => outcome === 'acknowledged')
    .flatMap(({ n, urns }) => urns.filter((one) => stored.get(one) !== `Write ${n}.`));
  expect(lost).toEqual([]);
}
