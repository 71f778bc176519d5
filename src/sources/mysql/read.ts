import { randomUUID } from 'node:crypto';
import { groupBy } from '../../plumbing/collections.js';
import { firstOfMany } from '../../plumbing/errors.js';
import { type DescribedTable, stubRecord, tableRecord } from '../database/record.js';
import { databaseRemote } from '../database/remote.js';
import type { Reading, Remote } from '../source.js';
import { type Address, parseAddress } from './address.js';
import { InputFinder, type ViewInputs } from './inputs.js';
import { MYSQL } from './names.js';
import { type Details, describeDatabase, listRoutines, listTables, type Table } from './queries.js';
import { Session } from './session.js';

const BROKEN_VIEW = 'the view is broken, since something that it reads is gone or forbidden to its definer';

export function openMysql(url: string): Remote {
  const address = parseAddress(url);
  return databaseRemote({
    label: address.label,
    connect: () => Session.open(address),
    describe: (session, reading) => readRecords(session, address, reading),
    close: (session) => session.close(),
  });
}

async function readRecords(
  session: Session,
  { host, database }: Address,
  reading: Reading,
): Promise<object[]> {
  const { scope = host, warn, missed } = reading;
  const seesAll = await seesEveryTable(session, database);
  if (!seesAll) {
    const remedy = database ? `${database}.*` : '*.*, or name one database in the URL';
    missed(`the user sees only the tables that are granted to them, so grant SELECT on ${remedy}`);
  }
  const tables = await listTables(session, database);
  const described = await describeTaken(session, tables, reading);
  const finder = new InputFinder(scope, tables, described, await listRoutines(session));

  const records: object[] = [];
  const obscure: { name: string; reason: string }[] = [];
  for (const [table, details] of described) {
    const inputs = finder.inputsOf(table.schema, details.definition ?? '');
    const reason = await whyObscure(session, table, details, inputs, seesAll);
    const named = { source: MYSQL, urn: finder.urnOf(table), name: table.name };
    if (reason) obscure.push({ name: `${table.schema}.${table.name}`, reason });
    records.push(
      reason
        ? stubRecord(named, inputs.reads)
        : tableRecord({ ...named, ...contentOf(table, details, finder), inputs }),
    );
  }
  for (const [reason, some] of groupBy(obscure, ({ reason }) => reason)) {
    // A broken view hides no other table. The table that it has lost may be just the one to remove.
    const tell = reason === BROKEN_VIEW ? warn : missed;
    tell(`${firstOfMany(some[0]?.name, some.length)} is left as it was: ${reason}`);
  }
  return records;
}

/**
 * The server admits that a table does not exist only to a user who could select from it if it did. Asking about a made-up
 * one thus takes account of roles and of grants with wildcards.
 */
async function seesEveryTable(session: Session, database: string | undefined): Promise<boolean> {
  const absent = `metagraph_${randomUUID().replaceAll('-', '')}`;
  const failure = await session.cannotSelect(database ?? absent, absent);
  if (failure?.code !== 'ER_NO_SUCH_TABLE' && failure?.code !== 'ER_BAD_DB_ERROR') return false;
  if (database !== undefined) return true;
  // MySQL can take a global privilege back for single databases.
  const grants = await session.rows<Record<string, string>>('show grants');
  return !grants.flatMap(Object.values).some((grant) => /^REVOKE .*\bSELECT\b.* ON /.test(grant));
}

async function describeTaken(
  session: Session,
  tables: readonly Table[],
  { filter, progress }: Reading,
): Promise<Map<Table, Details>> {
  const taken = tables.filter(({ schema, name }) => filter.takes([schema, name]));
  const described = new Map<Table, Details>();
  for (const [schema, some] of groupBy(taken, (table) => table.schema)) {
    const detailsOf = await describeDatabase(session, schema);
    for (const table of some) described.set(table, detailsOf(table));
    progress(described.size, taken.length);
  }
  return described;
}

/** Why a table's details may be only a part of the truth. Storing such a part would erase the rest. */
async function whyObscure(
  session: Session,
  { schema, name }: Table,
  { columns, definition }: Details,
  inputs: ViewInputs,
  seesAll: boolean,
): Promise<string | undefined> {
  if (definition === '') return "the user needs SELECT and SHOW VIEW to see a view's SQL";
  if (!seesAll || columns.length === 0) {
    const failure = (await session.cannotSelect(schema, name)) ?? (await session.cannotShow(schema, name));
    if (failure?.code === 'ER_VIEW_INVALID') return BROKEN_VIEW;
    if (/^ER_(TABLE|COLUMN)ACCESS_DENIED/.test(failure?.code ?? ''))
      return 'the user needs SELECT on all of it';
    if (failure) return failure.message;
  }
  if (inputs.isPartial)
    return 'to see the functions that it calls, the user needs SHOW_ROUTINE, or in MariaDB EXECUTE and SELECT on mysql.proc';
  return columns.length === 0 ? 'the server does not show its columns to the user' : undefined;
}

function contentOf(
  { schema, comment }: Table,
  { columns, definition, primaryKey, foreignKeys }: Details,
  finder: InputFinder,
): Pick<DescribedTable, 'comment' | 'properties' | 'keys'> {
  const isView = definition !== undefined;
  return {
    // A view can have no comment. The server puts the word VIEW in its place.
    comment: isView ? undefined : comment || undefined,
    properties: { database: schema, table_type: isView ? 'view' : 'table', columns, sql: definition },
    keys: {
      primary: isView ? undefined : primaryKey,
      foreign: foreignKeys.map(({ target, ...key }) => ({ ...key, targetUrn: finder.urnOf(target) })),
    },
  };
}
