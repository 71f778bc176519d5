import type pg from 'pg';
import { Connector } from '../../db/connection/connector.js';
import type { Warn } from '../../db/connection/parameters.js';
import { chunks } from '../../plumbing/collections.js';
import { codeOf, messageOf, Refusal } from '../../plumbing/errors.js';
import type { Reading, Remote } from '../source.js';
import { readDependencies } from './dependencies.js';
import { InputFinder } from './inputs.js';
import type { Place } from './names.js';
import { describeTables, listTables, type TableDetails } from './queries.js';
import { recordOf } from './records.js';

const CONNECT_MS = 10_000;
/** A limit on each answer, for a network that goes silent. It is longer than the statement timeout that we set. */
const ANSWER_MS = 70_000;
const OLDEST_VERSION = 12;
const TABLES_AT_ONCE = 200;
const LOCK_NOT_AVAILABLE = '55P03';

/** With no search path, a view's definition names the schema of every table. */
const BEGIN = `
  begin isolation level repeatable read, read only;
  set local search_path = '';
  set local quote_all_identifiers = off;
  set local statement_timeout = '60s';
  set local lock_timeout = '5s';
  set local idle_in_transaction_session_timeout = '60s'`;

export function openPostgres(url: string, warn: Warn): Remote {
  const connector = new Connector(url, warn);
  return {
    label: connector.address.label,
    async *read(reading) {
      yield* await readDatabase(connector, reading);
    },
  };
}

/**
 * Everything is read before anything is sent, so that a failure half-way changes nothing, and a slow upload keeps no
 * transaction open in that database.
 */
async function readDatabase(connector: Connector, reading: Reading): Promise<object[]> {
  const { host, database, label } = connector.address;
  const { scope = host, signal } = reading;
  let client: pg.Client | undefined;
  const hangUp = (): void => void client?.end();
  signal.addEventListener('abort', hangUp);
  try {
    client = await connector.connect({ connectionTimeoutMillis: CONNECT_MS, query_timeout: ANSWER_MS });
    signal.throwIfAborted();
    await client.query(BEGIN);
    await checkVersion(client);
    return await readRecords(client, { scope, database }, reading);
  } catch (error) {
    throw new Refusal('UNAVAILABLE', `cannot read the database at ${label}: ${causeOf(error)}`);
  } finally {
    signal.removeEventListener('abort', hangUp);
    await client?.end();
  }
}

async function checkVersion(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ version: number }>(
    `select current_setting('server_version_num')::int / 10000 as version`,
  );
  const version = rows[0]?.version ?? 0;
  if (version < OLDEST_VERSION)
    throw new Error(`it is PostgreSQL ${version}, and ${OLDEST_VERSION} or later is needed`);
}

async function readRecords(
  client: pg.Client,
  place: Place,
  { filter, progress }: Reading,
): Promise<object[]> {
  const tables = await listTables(client);
  const described: TableDetails[] = [];
  await client.query('savepoint unlocked');
  for (const some of chunks(tables, TABLES_AT_ONCE)) {
    described.push(...(await describeTables(client, some)));
    // Printing a view locks the tables that it reads. Release those locks now, or they could fill the server's lock
    // table.
    await client.query('rollback to unlocked');
    progress(described.length, tables.length);
  }
  // Excluded tables are described too, since the others may read them.
  const finder = new InputFinder(place, described, await readDependencies(client));
  return described
    .filter(({ schema, name }) => filter.takes([schema, name]))
    .map((table) => recordOf(table, place.database, finder));
}

function causeOf(error: unknown): string {
  if (codeOf(error) === LOCK_NOT_AVAILABLE) return 'a table that a view reads is locked; try again later';
  return messageOf(error);
}
