import { connect, type Socket } from 'node:net';
import { type Connection, createConnection, escapeId, type RowDataPacket } from 'mysql2/promise';
import { codeOf } from '../../plumbing/errors.js';
import { ANSWER_MS, CONNECT_MS } from '../database/remote.js';
import type { Address } from './address.js';

/** The information schema skips a table that is locked or being altered, and tells of it only by these warnings. */
const SKIPPED = new Set([1205, 1213, 1684]);

export interface Failure {
  readonly code: string;
  readonly message: string;
}

/**
 * A connection that only asks how things are defined. Its transactions are not declared read-only, since MariaDB would
 * then hide the columns of a view that uses a sequence.
 */
export class Session {
  #isBusy = false;

  private constructor(
    private readonly connection: Connection,
    private readonly socket: Socket,
  ) {}

  static async open(address: Address): Promise<Session> {
    const { host, port, user, password, database, ssl, isSslOptional } = address;
    // The socket is our own, since only closing that makes the driver give up on a running query.
    const stream = connect({ host, port, noDelay: true });
    // The driver's own timer for a query would keep the process alive after the connection is lost.
    stream.setTimeout(ANSWER_MS, () => stream.destroy(new Error('it has stopped answering')));
    try {
      const connection = await createConnection({
        stream,
        host,
        user,
        password,
        database,
        ssl,
        connectTimeout: CONNECT_MS,
      });
      // The event can be ignored, since a lost connection also fails the running query or the next one.
      connection.on('error', () => {});
      const session = new Session(connection, stream);
      await session.#query(
        "set session lock_wait_timeout = 5, sql_mode = '', sql_select_limit = 18446744073709551615",
      );
      return session;
    } catch (error) {
      stream.destroy();
      if (!ssl || !isSslOptional || codeOf(error) !== 'HANDSHAKE_NO_SSL_SUPPORT') throw error;
      return Session.open({ ...address, ssl: undefined });
    }
  }

  /** The rows of a query. It throws if the server has left some out. */
  async rows<Row>(sql: string, ...values: string[]): Promise<Row[]> {
    const rows = await this.#query<Row>(sql, values);
    const warnings = await this.#query<{ Code: number }>('show warnings');
    if (warnings.some(({ Code }) => SKIPPED.has(Code)))
      throw new Error('a table is locked or being altered; try again later');
    return rows;
  }

  /** Why the user cannot select all the columns of a table, if so. The statement is only prepared, and reads no row. */
  cannotSelect(schema: string, name: string): Promise<Failure | undefined> {
    return this.#failureOf('prepare probe from ?', `select * from ${quoted(schema, name)}`);
  }

  /** Why the user cannot see how a table is defined, if so. Grants on all its columns are not enough to see its keys. */
  cannotShow(schema: string, name: string): Promise<Failure | undefined> {
    return this.#failureOf(`show create table ${quoted(schema, name)}`);
  }

  async close(): Promise<void> {
    // A polite goodbye keeps a warning out of the server's log, but would wait for a running query.
    if (!this.#isBusy && !this.socket.destroyed) await this.connection.end().catch(() => {});
    this.socket.destroy();
  }

  async #failureOf(sql: string, ...values: string[]): Promise<Failure | undefined> {
    try {
      await this.#query(sql, values);
      return undefined;
    } catch (error) {
      // Only the server's own refusals are answers. A lost connection is not.
      const code = codeOf(error);
      if (error instanceof Error && code?.startsWith('ER_')) return { code, message: error.message };
      throw error;
    }
  }

  async #query<Row>(sql: string, values: string[] = []): Promise<Row[]> {
    this.#isBusy = true;
    try {
      const [rows] = await this.connection.query<(Row & RowDataPacket)[]>(sql, values);
      return rows;
    } finally {
      this.#isBusy = false;
    }
  }
}

function quoted(schema: string, name: string): string {
  return `${escapeId(schema, true)}.${escapeId(name, true)}`;
}
