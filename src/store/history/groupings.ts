import { sql } from 'kysely';
import { integers } from '../arrays.js';
import type { Moment } from '../revisions.js';
import type { Transaction } from '../tables.js';

/** Makes a version of the `main_id` of each of these whose row has another than its last. */
export async function versionGroupings(
  trx: Transaction,
  { revision }: Moment,
  ids: readonly number[],
): Promise<void> {
  if (ids.length === 0) return;
  await sql`
    update groupings g set valid_to = ${revision} from entities e
    where e.id = any(${integers(ids)}) and g.entity_id = e.id and valid_to is null and g.main_id is distinct from e.main_id
  `.execute(trx);
  await sql`
    insert into groupings (entity_id, main_id, valid_from) select id, main_id, ${revision} from entities e
    where id = any(${integers(ids)}) and main_id is not null
      and not exists (select from groupings where entity_id = e.id and valid_to is null)
  `.execute(trx);
}
