import { type QueryResult, sql } from 'kysely';
import { anyOf, rowsOf } from '../db/arrays.js';
import type { Db, Transaction } from '../db/tables.js';
import { withSlices } from './partial-state.js';
import type { PartialState, PartialStateKey } from './report.js';

export interface StoredPartialState extends PartialStateKey {
  readonly state: PartialState;
}

export interface SliceKey extends PartialStateKey {
  readonly key: string;
}

export interface StoredSlice extends SliceKey {
  readonly slice: object;
}

interface HeadAndSlices extends StoredPartialState {
  readonly slices: readonly object[] | null;
}

const WITH_SLICES = sql`feed, urn, state,
  (select json_agg(slice) from observation_slices s where (s.urn, s.feed) = (o.urn, o.feed)) as slices`;

function joined({ feed, urn, state, slices }: HeadAndSlices): StoredPartialState {
  return { feed, urn, state: withSlices(state, slices ?? []) };
}

/** Reads the whole states that any feed has for these URNs. */
export async function readPartialStates(db: Db, urns: readonly string[]): Promise<StoredPartialState[]> {
  if (urns.length === 0) return [];
  const { rows } = await sql<HeadAndSlices>`
    select ${WITH_SLICES} from observations o where urn = any(${urns})
  `.execute(db);
  return rows.map(joined);
}

/** Like `readPartialStates`, but a state that is stored in slices comes without them. */
export async function readHeads(db: Db, urns: readonly string[]): Promise<StoredPartialState[]> {
  if (urns.length === 0) return [];
  const { rows } = await sql<StoredPartialState>`
    select feed, urn, state from observations where urn = any(${urns})
  `.execute(db);
  return rows;
}

/** Reads the slices of one state that have these keys, or else all of them. */
export async function readSlices(
  db: Db,
  { feed, urn }: PartialStateKey,
  keys?: readonly string[],
): Promise<Pick<StoredSlice, 'key' | 'slice'>[]> {
  // With `key = any(...)`, the planner may expect a state to have few slices, and go through them all.
  const { rows } = await (keys
    ? sql<StoredSlice>`
        select key, slice from unnest(${keys}::text[]) as wanted (key), lateral (
          select slice from observation_slices where (urn, feed, key) = (${urn}, ${feed}, wanted.key) offset 0
        ) found`
    : sql<StoredSlice>`select key, slice from observation_slices where (urn, feed) = (${urn}, ${feed})`
  ).execute(db);
  return rows;
}

const PAGE = 500;

/** Reads a feed's states of the given formats, a page at a time. */
export async function* partialStatesOfFeed(
  db: Db,
  feed: string,
  formats: readonly string[],
): AsyncGenerator<StoredPartialState> {
  for (let after: string | undefined = ''; after !== undefined; ) {
    const { rows }: QueryResult<HeadAndSlices> = await sql<HeadAndSlices>`
      select ${WITH_SLICES} from observations o
      where feed = ${feed} and urn > ${after} and state ->> 'format' = any(${formats})
      order by urn limit ${PAGE}
    `.execute(db);
    yield* rows.map(joined);
    after = rows[PAGE - 1]?.urn;
  }
}

export async function saveHeads(trx: Transaction, rows: readonly StoredPartialState[]): Promise<void> {
  if (rows.length === 0) return;
  await sql`
    insert into observations (feed, urn, state) select feed, urn, state from ${rowsOf('observations', rows)}
    on conflict (urn, feed) do update set state = excluded.state
  `.execute(trx);
}

export async function deletePartialStates(trx: Transaction, keys: readonly PartialStateKey[]): Promise<void> {
  if (keys.length === 0) return;
  await sql`
    with gone (urn, feed) as (
      select * from unnest(${keys.map(({ urn }) => urn)}::text[], ${keys.map(({ feed }) => feed)}::text[])
    ), slices as (delete from observation_slices s using gone where (s.urn, s.feed) = (gone.urn, gone.feed))
    delete from observations o using gone where (o.urn, o.feed) = (gone.urn, gone.feed)
  `.execute(trx);
}

export async function saveSlices(trx: Transaction, rows: readonly StoredSlice[]): Promise<void> {
  if (rows.length === 0) return;
  await sql`
    insert into observation_slices select * from ${rowsOf('observation_slices', rows)}
    on conflict (urn, feed, key) do update set slice = excluded.slice
  `.execute(trx);
}

export async function deleteSlices(trx: Transaction, keys: readonly SliceKey[]): Promise<void> {
  if (keys.length === 0) return;
  await sql`
    delete from observation_slices s using ${rowsOf('observation_slices', keys)} as gone
    where (s.urn, s.feed, s.key) = (gone.urn, gone.feed, gone.key)
  `.execute(trx);
}

/** The feeds whose live claims have a property with one of these names, at any depth, and for how many entities. */
export async function feedsWithProperties(
  db: Db,
  names: readonly string[],
  urns?: readonly string[],
): Promise<{ feed: string; names: string[]; count: number }[]> {
  const paths = names.map((name) => ['$.**', ...name.split('.').map((key) => JSON.stringify(key))].join('.'));
  const ofUrns = sql`entity_id in (
    select unnest(id || array(select id from entities alias where alias.main_id = named.main_id))
    from entities named where ${anyOf('urn', urns ?? [])}
  )`;
  const { rows } = await sql<{ feed: string; names: string[]; count: number }>`
    select feed, array_agg(distinct name) as names, count(distinct entity_id)::integer as count
    from claims left join sightings using (entity_id, feed, part),
      unnest(${names}::text[], ${paths}::text[]) dropped (name, path)
    where kind = 'FEED' and valid_to is null and ${urns ? ofUrns : sql`true`}
      and jsonb_path_exists(coalesce(latest, body -> 'properties'), path::jsonpath)
    group by feed order by feed
  `.execute(db);
  return rows;
}
