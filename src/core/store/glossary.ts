import { type Expression, type RawBuilder, type SqlBool, sql } from 'kysely';
import { integers } from '../../db/arrays.js';
import type { Db } from '../../db/tables.js';
import type { Count } from '../../plumbing/page.js';
import type { GlossaryType } from '../model/made.js';

/** Joins each row `asked` with the `main` row of its entity. */
const WITH_MAIN = sql`entities asked join entities main on main.id = coalesce(asked.main_id, asked.id)`;

export interface GlossaryNode {
  /** The main URN of its entity. */
  readonly mainUrn: string;
  readonly type: string;
  readonly isActive: boolean;
  readonly parent: string | null;
}

/** Maps each of these URNs that is known, and those of the terms and domains above them, to its entity. */
export async function withAncestors(db: Db, urns: readonly string[]): Promise<Map<string, GlossaryNode>> {
  if (urns.length === 0) return new Map();
  const { rows } = await sql<GlossaryNode & { urn: string }>`
    with recursive reached (urn) as (
      select unnest(${urns}::text[]) collate "C"
      union select main.parent from reached, ${WITH_MAIN} where asked.urn = reached.urn and main.parent is not null
    )
    select unnest(array[asked.urn, main.urn]) as urn, main.urn as "mainUrn", main.type, main.parent,
      main.status = 'ACTIVE' as "isActive"
    from ${WITH_MAIN} where asked.urn = any(array(select urn from reached))
  `.execute(db);
  return new Map(rows.map(({ urn, ...known }) => [urn, known]));
}

/** A file or a feed may name a term or a domain that nobody has defined. */
export interface UndefinedName {
  readonly urn: string;
  readonly type: GlossaryType;
  /** The main URN of the active entity that names it, itself or on a column. */
  readonly carrier: string;
}

/** Reads only the rows that have a term or a domain, each kind from an index of its own. */
function undefinedNames(ids?: readonly number[]): RawBuilder<UndefinedName> {
  const isAsked = (id: string): Expression<SqlBool> =>
    ids ? sql`${sql.ref(id)} = any(${integers(ids)})` : sql`true`;
  return sql`(
    with named (id, urn, type) as (
      select id, unnest(terms), 'term' from entities where terms is not null and ${isAsked('id')}
      union select id, domain collate "default", 'domain' from entities where domain is not null and ${isAsked('id')}
      union select id, jsonb_path_query(column_terms, '$[*][*]') #>> '{}', 'term' from (
        select id, column_terms from entities where column_terms is not null and ${isAsked('id')}
        union all
        select entity_id, column_terms from column_slices where column_terms is not null and ${isAsked('entity_id')}
      ) as listed
    )
    select named.urn collate "C" as urn, named.type, carrier.urn as carrier from named join entities carrier using (id)
    where carrier.status = 'ACTIVE' and not exists (
      select from ${WITH_MAIN}
      where asked.urn = named.urn collate "C" and main.status = 'ACTIVE' and main.type = named.type
    )
  )`;
}

/** Each undefined term and domain, with the number of entities that name it. */
export async function countUndefined(db: Db): Promise<Count[]> {
  const { rows } = await sql<Count>`
    select urn as value, count(distinct carrier) as count from ${undefinedNames()} as names group by 1 order by 1
  `.execute(db);
  return rows;
}

/** Each undefined term and domain that these entities name, or that any does, with the first that names it. */
export async function listUndefined(db: Db, ids: readonly number[] | undefined): Promise<UndefinedName[]> {
  const { rows } = await sql<UndefinedName>`
    select distinct on (urn) * from ${undefinedNames(ids)} as names order by urn, carrier
  `.execute(db);
  return rows;
}
