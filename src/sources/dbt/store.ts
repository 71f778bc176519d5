import { sql } from 'kysely';
import type { Sql } from '../../core/model/claim.js';
import { checkKeyOf, urnsOfChecks } from '../../core/store/checks.js';
import type { Db } from '../../db/tables.js';
import { groupBy } from '../../plumbing/collections.js';
import { scopePrefix } from './names.js';

export interface DbtProject {
  readonly feed: string;
  readonly scope: string;
  /** The unique ids of the nodes in its stored manifest. */
  readonly ids: readonly string[];
  /** The same for the models of other projects that it refers to. */
  readonly externalIds: readonly string[];
}

export async function readDbtProjects(db: Db): Promise<DbtProject[]> {
  const { rows } = await sql<DbtProject>`
    select feed, state->>'scope' as scope,
      coalesce(json_agg(state->>'id') filter (where state->'manifest'->'isExternal' is null), '[]') as ids,
      coalesce(json_agg(state->>'id') filter (where state->'manifest'->'isExternal' is not null), '[]') as "externalIds"
    from observations where urn like 'urn:dbt:%' and state->'manifest' is not null
    group by 1, 2 order by 1, 2
  `.execute(db);
  return rows;
}

/** The URNs of the tables that each of these tests is on, by the test's id. A test that is not stored is left out. */
export async function readTestedUrns(
  db: Db,
  { feed, scope }: DbtProject,
  ids: readonly string[],
): Promise<Map<string, string[]>> {
  const stored = ids.length > 0 ? await urnsOfChecks(db, feed, ids.map(checkKeyOf)) : [];
  const byKey = groupBy(
    stored.filter(({ urn }) => urn.startsWith(scopePrefix(scope))),
    ({ key }) => key,
  );
  return new Map(
    ids.flatMap((id) => {
      const checks = byKey.get(checkKeyOf(id));
      return checks ? [[id, checks.map(({ urn }) => urn)]] : [];
    }),
  );
}

/** When dbt wrote the files that a node's stored parts came from. */
export interface StoredNode {
  readonly id: string;
  readonly manifestAt: string | null;
  readonly compiledAt: string | null;
  readonly catalogAt: string | null;
  /** Compiled SQL that the claim has and the partial state lacks, as version 0.1.0 stored it. */
  readonly claimedSql: Sql | null;
}

export async function readStoredNodes(db: Db, feed: string, scope: string): Promise<StoredNode[]> {
  const { rows } = await sql<StoredNode>`
    select state->>'id' as id, state->'manifest'->>'at' as "manifestAt",
      state->'compiled'->>'at' as "compiledAt", state->'catalog'->>'at' as "catalogAt",
      case when state->'manifest'->'code' is null then (
        select c.body->'sql' from entities e join claims c on c.entity_id = e.id
        where e.urn = o.urn and c.kind = 'FEED' and c.feed = o.feed and c.part = '' and c.valid_to is null
          and c.body->'sql'->'template' is null
      ) end as "claimedSql"
    from observations o where urn like 'urn:dbt:%' and feed = ${feed} and state->>'scope' = ${scope}
  `.execute(db);
  return rows;
}

/** The URN of each of a project's stored nodes, by the full name of its table in lower case. */
export async function readTableUrns(db: Db, feed: string, scope: string): Promise<Map<string, string>> {
  const { rows } = await sql<{ urn: string; path: string[] }>`
    select o.urn, c.body->'relation'->'path' as path
    from observations o join entities e on e.urn = o.urn join claims c on c.entity_id = e.id and c.feed = o.feed
    where o.urn like 'urn:dbt:%' and o.feed = ${feed} and o.state->>'scope' = ${scope}
      and c.kind = 'FEED' and c.part = '' and c.valid_to is null and c.body->'relation' is not null
    order by o.urn
  `.execute(db);
  return new Map(rows.map(({ urn, path }) => [path.join('.').toLowerCase(), urn]));
}
