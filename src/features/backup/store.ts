import { type RawBuilder, sql } from 'kysely';
import { migrations } from '../../../migrations/index.js';
import { type Moment, startGeneration } from '../../core/store/revisions.js';
import { PREFER_INDEXES } from '../../db/database.js';
import type { Backup } from '../../db/declaration.js';
import { type Db, TABLES, type Transaction } from '../../db/tables.js';
import { badInput, quote } from '../../plumbing/errors.js';

/** Rows whose values are in PostgreSQL's own text form, since a JavaScript number or date could lose precision. */
export interface Rows {
  readonly table: string;
  readonly columns: readonly string[];
  /** Each is a JSON array of texts and nulls. */
  readonly rows: readonly string[];
}

/** A backup records the name of its last migration, to say which tables and columns its rows have. */
export const LAYOUTS: readonly string[] = Object.keys(migrations).sort();
export const LAYOUT: string = LAYOUTS.at(-1) ?? '';

const BACKED_UP = new Map<string, Backup>();
for (const [table, { backup }] of TABLES) if ('restore' in backup) BACKED_UP.set(table, backup);

/** Makes every server write and read times alike. Whole tables are read, so sequential scans are allowed again. */
const SAME_TEXT_EVERYWHERE = sql`select set_config('datestyle', 'ISO', true), set_config('timezone', 'UTC', true),
  set_config('enable_seqscan', 'on', true)`;

/** Reads every table that is backed up. The transaction must be a snapshot, so that all are of one revision. */
export async function* dumpRows(trx: Transaction): AsyncGenerator<Rows> {
  await SAME_TEXT_EVERYWHERE.execute(trx);
  for (const [table, { rowsAtOnce }] of BACKED_UP) {
    const columns = [...(await columnTypes(trx, table)).keys()];
    const values = sql.join(columns.map((column) => sql`${sql.ref(column)}::text`));
    await sql`declare dump no scroll cursor for select to_json(array[${values}])::text as row from ${sql.table(table)}`.execute(
      trx,
    );
    for (;;) {
      const { rows } = await sql<{ row: string }>`fetch ${sql.lit(rowsAtOnce)} from dump`.execute(trx);
      if (rows.length === 0) break;
      yield { table, columns, rows: rows.map(({ row }) => row) };
    }
    await sql`close dump`.execute(trx);
  }
}

/** Whether the catalog holds nothing but what a scan of its pipeline tree would bring back. */
export async function holdsOnlyTree(db: Db): Promise<boolean> {
  const searches: RawBuilder<unknown>[] = [];
  for (const [table, { refuseRestoreIf }] of BACKED_UP) {
    if (refuseRestoreIf)
      searches.push(sql`(select from ${sql.table(table)} where ${refuseRestoreIf} limit 1)`);
  }
  const { rows } = await sql.join(searches, sql` union all `).execute(db);
  return rows.length === 0;
}

/** Puts a backup's rows in place of the stored ones, and starts a new generation. Gives the number of rows read. */
export async function replaceRows(
  trx: Transaction,
  { at }: Moment,
  dump: AsyncIterable<Rows>,
): Promise<number> {
  await SAME_TEXT_EVERYWHERE.execute(trx);
  const types = new Map<string, Map<string, string>>();
  for (const [table, { restore }] of BACKED_UP) {
    types.set(table, await columnTypes(trx, table));
    if (restore === 'replace') await sql`delete from ${sql.table(table)}`.execute(trx);
  }

  let count = 0;
  for await (const { table, columns, rows } of dump) {
    const { restore, droppedColumns = [] } = BACKED_UP.get(table) ?? {};
    const kept = [...columns.entries()].filter(([, column]) => !droppedColumns.includes(column));
    const names = sql.join(kept.map(([, column]) => sql.ref(column)));
    const values = kept.map(([position, column]): RawBuilder<unknown> => {
      const type = types.get(table)?.get(column);
      if (!type)
        throw badInput(`the backup has the column ${quote(`${table}.${column}`)}, which this database lacks`);
      return sql`(cells ->> ${sql.lit(position)})::${sql.raw(type)}`;
    });
    const source = sql`select ${sql.join(values)} from jsonb_array_elements(${`[${rows.join()}]`}::jsonb) as cells`;
    await (restore === 'update'
      ? sql`update ${sql.table(table)} set (${names}) = (${source})`
      : sql`insert into ${sql.table(table)} (${names}) overriding system value ${source}
          ${restore === 'add' ? sql`on conflict do nothing` : sql``}`
    ).execute(trx);
    count += rows.length;
  }

  for (const table of BACKED_UP.keys()) await resumeIdentity(trx, table);
  await startGeneration(trx, at);
  // The new rows have no statistics yet, so the planner would read whole tables for the rest of the write too.
  await sql`select ${PREFER_INDEXES}`.execute(trx);
  return count;
}

/** Makes a table's identity column, if it has one, go on from its highest value. */
async function resumeIdentity(trx: Transaction, table: string): Promise<void> {
  const { rows } = await sql<{ name: string }>`
    select attname::text as name from pg_attribute where attrelid = ${table}::regclass and attidentity <> ''
  `.execute(trx);
  for (const { name } of rows) {
    await sql`
      select setval(pg_get_serial_sequence(${table}, ${name}), max(${sql.ref(name)})) from ${sql.table(table)}
    `.execute(trx);
  }
}

/**
 * A table's real columns, which for RAT's `table_metadata` may be more than the declared ones. The types have no
 * lengths, because a cast to `varchar(10)` would silently cut a longer text, whereas storing that text fails.
 */
async function columnTypes(trx: Transaction, table: string): Promise<Map<string, string>> {
  const { rows } = await sql<{ name: string; type: string }>`
    select attname::text as name, format_type(atttypid, null) as type from pg_attribute
    where attrelid = ${table}::regclass and attnum > 0 and not attisdropped order by attnum
  `.execute(trx);
  return new Map(rows.map(({ name, type }) => [name, type]));
}
