import { sql } from 'kysely';
import { integers } from '../../db/arrays.js';
import type { Db } from '../../db/tables.js';

/**
 * The main URNs of the entities that have one of these tags, on themselves or on a column, or whose claims have its
 * text anywhere. `ids` limits the search to those URNs. A removed entity counts, since its readers still have its data.
 */
export async function urnsMentioning(
  db: Db,
  tags: readonly string[],
  ids?: readonly number[],
): Promise<string[]> {
  const among = (column: string): unknown => (ids ? sql`${sql.ref(column)} = any(${integers(ids)})` : true);
  const patterns = tags.map(
    (tag) =>
      `%${JSON.stringify(tag)
        .slice(1, -1)
        .replace(/[\\%_]/g, '\\$&')}%`,
  );
  const { rows } = await sql<{ urn: string }>`
    select urn from entities where id = any(array(
      select coalesce(main_id, id) from entities where ${among('id')} and (tag_keys && ${tags} or id in (
        select entity_id from claims
        where ${among('entity_id')} and valid_to is null and lower(body::text) like any(${patterns})
      ))
    ))
  `.execute(db);
  return rows.map(({ urn }) => urn).sort();
}
