import { sql } from 'kysely';
import { integers } from '../../db/arrays.js';
import type { Db } from '../../db/tables.js';

/** The ids of the URNs, among `ids` if given, that have one of these tags or whose live claims have its text. */
export async function idsMentioning(
  db: Db,
  tags: readonly string[],
  ids?: readonly number[],
): Promise<number[]> {
  const among = (column: string): unknown => (ids ? sql`${sql.ref(column)} = any(${integers(ids)})` : true);
  const inJson = tags.map((tag) => JSON.stringify(tag).slice(1, -1));
  const patterns = inJson.map((text) => `%${text.replace(/[\\%_]/g, '\\$&')}%`);
  const { rows } = await sql<{ id: number }>`
    select id from entities where ${among('id')} and tag_keys && ${tags}
    union
    select entity_id from claims
    where ${among('entity_id')} and valid_to is null and lower(body::text) like any(${patterns})
  `.execute(db);
  return rows.map(({ id }) => id);
}
