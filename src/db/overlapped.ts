// In a load, making rows takes about as long as storing them. This lets the server and the database work at once.

import type { PostgresCursor, PostgresPool, PostgresPoolClient, PostgresQueryResult } from 'kysely';
import type { Db, Transaction } from './tables.js';

/**
 * Sends a statement as part of a transaction, and returns at once with no rows. The database runs a transaction's
 * statements in the order in which they were sent, so a later read sees the change. If the statement fails, so does the
 * transaction.
 */
export type Outbox = Db;

export type OverlappingTransaction = <Result>(
  work: (trx: Transaction, outbox: Outbox) => Promise<Result>,
) => Promise<Result>;

/**
 * The transaction and its outbox are two Kysely instances on one connection. All replies are awaited before the commit
 * or the rollback is sent, because a pooler gives the connection to another client as soon as the transaction ends.
 */
export function overlappingTransaction(
  pool: PostgresPool,
  kyselyOn: (pool: PostgresPool) => Db,
): OverlappingTransaction {
  return async (work) => {
    const client = await pool.connect();
    let isBroken = false;
    const release = (mustDestroy = false): void => {
      isBroken ||= mustDestroy;
    };
    const lend = (query: PostgresPoolClient['query']): Db =>
      kyselyOn({ connect: async () => ({ query, release }), end: async () => {} });
    const unawaited = new Unawaited(client);
    const [db, outbox] = [lend(client.query.bind(client)), lend(unawaited.query.bind(unawaited))];
    try {
      // After a statement of the outbox has failed, `work` only hears that the transaction is aborted. The cause wins.
      return await db.transaction().execute((trx) => work(trx, outbox).finally(() => unawaited.settle()));
    } finally {
      client.release(isBroken);
    }
  };
}

/** Sends statements on a connection, and keeps their replies for later. */
class Unawaited {
  readonly #replies: Promise<unknown>[] = [];
  readonly #failures: unknown[] = [];

  constructor(private readonly client: PostgresPoolClient) {}

  query<Row>(text: string, values: readonly unknown[]): Promise<PostgresQueryResult<Row>>;
  query<Row>(cursor: PostgresCursor<Row>): PostgresCursor<Row>;
  query(text: unknown, values: readonly unknown[] = []): unknown {
    if (typeof text !== 'string') throw new Error('an outbox gives no rows, and so takes no cursor');
    const reply = this.client.query(text, values);
    this.#replies.push(reply.catch((error) => this.#failures.push(error)));
    return Promise.resolve({ rows: [] });
  }

  /** Waits for all the replies, and throws the first failure. */
  async settle(): Promise<void> {
    await Promise.all(this.#replies);
    if (this.#failures.length > 0) throw this.#failures[0];
  }
}
