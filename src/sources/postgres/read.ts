import type pg from 'pg';
import { Connector } from '../../db/connection/connector.js';
import type { Warn } from '../../db/connection/parameters.js';
import { chunks, found } from '../../plumbing/collections.js';
import { codeOf } from '../../plumbing/errors.js';
import { tableRecord } from '../database/record.js';
import { ANSWER_MS, CONNECT_MS, databaseRemote } from '../database/remote.js';
import type { Reading, Remote } from '../source.js';
import { readDependencies } from './dependencies.js';
import { InputFinder } from './inputs.js';
import { type Place, POSTGRES } from './names.js';
import { describeTables, listTables, type TableDetails, type TableId } from './queries.js';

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
  const { host, database, label } = connector.address;
  return databaseRemote({
    label,
    connect: () => connector.connect({ connectionTimeoutMillis: CONNECT_MS, query_timeout: ANSWER_MS }),
    async describe(client, reading) {
      await client.query(BEGIN);
      await checkVersion(client);
      return readRecords(client, { scope: reading.scope ?? host, database }, reading);
    },
    close: (client) => client.end(),
    explain: (error) =>
      codeOf(error) === LOCK_NOT_AVAILABLE
        ? 'a table that a view reads is locked; try again later'
        : undefined,
  });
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
  const isWanted = ({ schema, name }: TableId): boolean => filter.takes([schema, name]);
  const described: TableDetails[] = [];
  await client.query('savepoint unlocked');
  for (const some of chunks(tables, TABLES_AT_ONCE)) {
    described.push(...(await describeTables(client, some, some.filter(isWanted))));
    // Printing a view locks the tables that it reads. Release those locks now, or they could fill the server's lock
    // table.
    await client.query('rollback to unlocked');
    progress(described.length, tables.length);
  }
  // Excluded tables are described too, since the others may read them.
  const finder = new InputFinder(place, described, await readDependencies(client));
  return described.filter(isWanted).map((table) => recordOf(table, place.database, finder));
}

function recordOf(table: TableDetails, database: string, finder: InputFinder): object {
  const { oid, schema, name, kind, comment, columns, grants, definition, primaryKey, foreignKeys } = table;
  const foreign = foreignKeys.flatMap(({ target, ...key }) => {
    const targetUrn = finder.urns.get(target);
    return targetUrn === undefined ? [] : { ...key, targetUrn };
  });
  return tableRecord({
    source: POSTGRES,
    urn: found(finder.urns.get(oid), "a table's URN"),
    name,
    comment: comment ?? undefined,
    properties: {
      database,
      schema,
      table_type: kind,
      columns: columns ?? [],
      grants: grants ?? [],
      sql: definition?.trim(),
    },
    keys: { primary: definition === null ? (primaryKey ?? []) : undefined, foreign },
    inputs: finder.inputsOf(table),
  });
}
