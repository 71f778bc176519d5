import { Kysely, PostgresDialect, type PostgresPool, sql } from 'kysely';
import pg from 'pg';
import { codeOf, Refusal } from '../plumbing/errors.js';
import { type OverlappingTransaction, overlappingTransaction } from './overlapped.js';
import type { Db, Tables, Transaction } from './tables.js';
import type { Upkeep } from './upkeep.js';

export interface Database {
  readonly db: Db;
  /** Runs a transaction that can also send statements without waiting for them. The catalog's writer uses it. */
  readonly write: OverlappingTransaction;
  /** The connections that the follower uses, so that it never waits behind requests. */
  readonly reserved: Db;
  /** True when no other server can be using it. */
  readonly exclusive: boolean;
  /** Must be told of each write, so that it can run the maintenance that the database does not run by itself. */
  readonly upkeep: Upkeep;
  close(): Promise<void>;
}

export type QueryListener = (statement: string) => void;

export function createPool(config: pg.PoolConfig): pg.Pool {
  const types = new pg.TypeOverrides();
  // Revisions and counts stay far below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  // With `pipeline`, the driver sends a statement without waiting for the last one's reply. overlapped.ts needs that.
  // It is safe only inside a transaction. Outside one, PgBouncer takes the first reply for the end of our turn, and may
  // pass the rest of the second statement to another backend.
  const pool = new pg.Pool({ ...config, types, pipeline: true });
  // A lost connection fails its query, and the pool replaces it. Without these listeners it would also end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

export function connect(pool: PostgresPool, onQuery?: QueryListener): Pick<Database, 'db' | 'write'> {
  const kyselyOn = (some: PostgresPool): Db =>
    new Kysely<Tables>({
      dialect: new PostgresDialect({ pool: some }),
      log: onQuery && ((event) => onQuery(event.query.sql)),
    });
  return { db: kyselyOn(pool), write: overlappingTransaction(pool, kyselyOn) };
}

/**
 * During a first load the statistics lag far behind the tables, and the planner would scan a whole
 * table for each batch. Set for each transaction, because a pooler does not keep a session's settings.
 */
export const PREFER_INDEXES = sql`set_config('enable_seqscan', 'off', true) || set_config('jit', 'off', true)`;

/**
 * Ends a transaction that has been idle for long, so that a server that freezes with a lock does not block the others
 * for ever.
 */
export const END_IF_FROZEN = sql`set_config('idle_in_transaction_session_timeout', '2min', true)`;

/** Runs reads that must all see the same revision. */
export function inSnapshot<Result>(db: Db, read: (trx: Transaction) => Promise<Result>): Promise<Result> {
  return db
    .transaction()
    .setIsolationLevel('repeatable read')
    .execute(async (trx) => {
      await sql`select ${PREFER_INDEXES}`.execute(trx);
      return read(trx);
    });
}

const OUTAGE_CODES =
  /^(08|53|57|58|25006$|25P0[34]$|55P03$|ECONN|EPIPE$|ETIMEDOUT$|E(HOST|NET)(UNREACH|DOWN)$|ENOTFOUND$|EAI_AGAIN$)/;
// `connect ENOENT` means that the database's Unix socket is gone.
const OUTAGE_MESSAGES =
  /^Connection terminated|^timeout exceeded when trying to connect|^driver has already been destroyed|^Cannot use a pool after calling end|is not queryable$|^connect ENOENT/;

/** Whether the database was unreachable, held up or out of room, as opposed to a fault in our SQL. */
export function isOutage(error: unknown): boolean {
  return (
    error instanceof Error && (OUTAGE_CODES.test(codeOf(error) ?? '') || OUTAGE_MESSAGES.test(error.message))
  );
}

/** Whether a value was refused for its type or by a constraint. */
export function isBadValue(error: unknown): boolean {
  return /^2[23]/.test(codeOf(error) ?? '');
}

/** What a client may be told of a failure. It is undefined for a bug, whose details stay in the log. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (!isOutage(error)) return undefined;
  // Only the code is passed on, since the error's message may hold the database's address.
  const code = codeOf(error);
  return new Refusal(
    'UNAVAILABLE',
    `the database is not available${code ? ` (${code})` : ''}; try again shortly`,
  );
}
