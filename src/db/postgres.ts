import { sql } from 'kysely';
import type pg from 'pg';
import { found } from '../plumbing/collections.js';
import { messageOf, Refusal } from '../plumbing/errors.js';
import type { Connector } from './connection/connector.js';
import { connect, createPool, type Database, type QueryListener } from './database.js';
import { type Chores, startUpkeep } from './upkeep.js';
import { Watchdog } from './watchdog.js';

/**
 * Every search scans the GIN index's pending entries. Merging them in the background spares both readers and the
 * writer.
 */
const CHORES: Chores = {
  statements: [
    sql`select gin_clean_pending_list('entities_search'), gin_clean_pending_list('column_slices_search')`,
  ],
  whenIdle: 1000,
  atOnce: 20_000,
};

const CONNECT_MS = 5000;

/** Until new rows have been analysed, the planner would spend half a second compiling each small read. */
const SET_UP = 'set jit = off';

export async function openPostgres(connector: Connector, onQuery?: QueryListener): Promise<Database> {
  try {
    const client = await connector.connect({
      connectionTimeoutMillis: CONNECT_MS,
      query_timeout: 2 * CONNECT_MS,
    });
    await checkServer(client).finally(() => client.end());
  } catch (error) {
    throw new Refusal(
      'UNAVAILABLE',
      `cannot use the database at ${connector.address.label}: ${messageOf(error)}`,
    );
  }
  const { connectionTimeoutMillis = CONNECT_MS } = connector.config();
  const config = { ...connector.poolConfig(), connectionTimeoutMillis };
  const open = (max: number): Pick<Database, 'db' | 'write'> =>
    connect(new Watchdog(createPool({ ...config, max }), connector, SET_UP), onQuery);
  const { db, write } = open(10);
  const upkeep = startUpkeep(db, CHORES);
  const reserved = open(2).db;
  return {
    db,
    write,
    reserved,
    exclusive: false,
    upkeep,
    async close() {
      upkeep.pause();
      await Promise.all([db.destroy(), reserved.destroy()]);
    },
  };
}

async function checkServer(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ version: number; encoding: string }>(
    `select current_setting('server_version_num')::int / 10000 as version, current_setting('server_encoding') as encoding`,
  );
  const { version, encoding } = found(rows[0], "the server's settings");
  if (version < 15) throw new Error(`it is PostgreSQL ${version}, and 15 or later is needed`);
  if (encoding !== 'UTF8') throw new Error(`its encoding is ${encoding}; create it with ENCODING 'UTF8'`);
}
