import assert from 'node:assert/strict';
import type pg from 'pg';
import { ourDatabase, plainDatabase } from './databases.js';
import { ask, type Data } from './http.js';
import { type Comparison, timed } from './report.js';
import { type Bench, type Server, withClient, withServer } from './setup.js';

/** Each search as a user types it, and as the baseline passes it to `to_tsquery`. */
const SEARCHES: readonly (readonly [text: string, tsquery: string])[] = [
  ['refund', 'refund:*'],
  ['refund_amount', 'refund <-> amount:*'],
  ['invoice daily', 'invoice:* & daily:*'],
  ['snapsh', 'snapsh:*'],
  ['t1650', 't1650:*'],
];

const hits = (facets: string): string => `query ($text: String!) {
  search(text: $text) { totalCount nodes { entity { urn name } } ${facets} }
}`;
const PLAIN = hits('');
const FACETED = hits(
  ['types', 'sources', 'owners', 'tags'].map((facet) => `${facet} { value count }`).join(' '),
);
const BARE = `select urn, name from documents, to_tsquery('simple', $1) query
  where words @@ query order by ts_rank(words, query) desc limit 20`;

export async function benchSearch(bench: Bench): Promise<Comparison[]> {
  const databaseUrl = await ourDatabase(bench);
  return withClient(await plainDatabase(bench), async (client) => {
    await makeDocuments(client);
    return withServer(bench, databaseUrl, async (server) => {
      await checkColumn(client, server, 'refund_amount');
      for (let warmUp = 0; warmUp < 200; warmUp += 1) await ask(server, FACETED, { text: `t${warmUp}0` });
      const each: Measured[] = [];
      for (const [text, tsquery] of SEARCHES) each.push(await measure(bench, client, server, text, tsquery));

      const together = (way: 'plain' | 'faceted' | 'bare'): number[] =>
        (each[0]?.[way] ?? []).map((_, round) => each.reduce((sum, one) => sum + (one[way][round] ?? 0), 0));
      const bare = { baseline: 'ranked `tsvector` queries', theirs: together('bare') };
      return [
        { work: `${each.length} searches with their counts`, ours: together('plain'), ...bare, target: 1.2 },
        { work: 'The same with facets', ours: together('faceted'), ...bare, target: 3 },
        ...each.map(({ work, plain, bare }) => ({ work, ours: plain, baseline: 'its query', theirs: bare })),
      ];
    });
  });
}

interface Measured {
  readonly work: string;
  readonly plain: number[];
  readonly faceted: number[];
  readonly bare: number[];
}

async function measure(
  bench: Bench,
  client: pg.Client,
  server: Server,
  text: string,
  tsquery: string,
): Promise<Measured> {
  const counted = "select count(*)::int from documents where words @@ to_tsquery('simple', $1)";
  const count: number = (await client.query(counted, [tsquery])).rows[0].count;
  const work = `Of those, \`${text}\`: ${count.toLocaleString('en')} hits`;
  const times: Measured = { work, plain: [], faceted: [], bare: [] };
  for (let round = 0; round < 7 * bench.rounds; round += 1) {
    await timed(times.bare, () => client.query(BARE, [tsquery]));
    assert.equal((await timed(times.plain, () => ask(server, PLAIN, { text }))).search.totalCount, count);
    assert.equal((await timed(times.faceted, () => ask(server, FACETED, { text }))).search.totalCount, count);
  }
  return times;
}

/** Checks that a search for a column's name finds exactly the tables that have the column. */
async function checkColumn(client: pg.Client, server: Server, name: string): Promise<void> {
  const { rows } = await client.query(
    "select record #>> '{entity,urn}' as urn from records where record #> '{entity,properties,columns}' @> $1",
    [JSON.stringify([{ name }])],
  );
  const found: string[] = [];
  const query = `query ($name: String!, $after: String) {
    search(text: $name, first: 1000, after: $after) { nodes { entity { urn } } pageInfo { endCursor } }
  }`;
  for (let after: string | null = ''; after !== null; ) {
    const { nodes, pageInfo }: Data = (await ask(server, query, { name, after })).search;
    for (const { entity } of nodes) found.push(entity.urn);
    after = pageInfo.endCursor;
  }
  assert.deepEqual(found.sort(), rows.map(({ urn }) => urn).sort());
  console.error(`${name} finds each of the ${found.length} tables with that column`);
}

/** Makes the baseline's table, which has the same words in a stored vector, with a GIN index. */
async function makeDocuments(client: pg.Client): Promise<void> {
  const words = (text: string, weight: string): string =>
    `setweight(to_tsvector('simple', translate(coalesce(${text}, ''), ':.-', '   ')), '${weight}')`;
  await client.query(`
    create table documents as
      select urn, name, ${words('name', 'A')} || ${words('columns', 'B')} || ${words('description', 'C')}
        || ${words('substr(urn, 5)', 'D')} || ${words('owner', 'D')} as words
      from records, jsonb_to_record(record -> 'entity') as entity (urn text, name text, description text),
        split_part(jsonb_path_query_first(record, '$.edges[*] ? (@.type == "owned_by").target_urn') #>> '{}', ':', 5) as owner,
        lateral (
          select string_agg(c ->> 'name', ' ') as columns
          from jsonb_array_elements(record #> '{entity,properties,columns}') as c
        ) as listed;
    create index on documents using gin (words);
  `);
  await client.query('vacuum analyze documents');
  await client.query('checkpoint');
}
