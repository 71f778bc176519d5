import { randomBytes } from 'node:crypto';
import { Socket } from 'node:net';
import type { PostgresCursor, PostgresPool, PostgresPoolClient, PostgresQueryResult } from 'kysely';
import pg from 'pg';
import { codeOf } from '../plumbing/errors.js';
import type { Connector } from './connection/connector.js';

/** How long a statement may show no sign of life. Stated in docs/operating.md. */
const PATIENCE_SECONDS = 10;
const ASK_AFTER_SECONDS = 2;
const ASK_MS = 3000;

const OURS = '/* metagraph ';
const TOO_MANY_CONNECTIONS = '53300';
const READ_ONLY = '25006';

/** A connection that is in use. */
interface Watched {
  readonly socket: Socket;
  /** A comment put before each statement. Behind a pooler, nothing else tells which backend is running it. */
  readonly tag: string;
  unanswered: number;
  bytesRead: number;
  /** Counted in ticks and not by the clock, so that a pause of this process is not held against the database. */
  silentSeconds: number;
}

/**
 * A pool whose statements cannot hang. No one time limit suits both a small read and a restore. So when a statement has
 * been silent for a while, the watchdog opens a new connection and asks the database whether it is working on it.
 */
export class Watchdog implements PostgresPool {
  readonly #inUse = new Set<Watched>();
  /** The tags of the connections that were given up, kept until their backends have been ended. */
  readonly #abandoned: string[] = [];
  readonly #setUp = new WeakSet<pg.PoolClient>();
  readonly #prefix = `${OURS}${randomBytes(6).toString('hex')} `;
  readonly #timer = setInterval(() => this.#tick(), 1000).unref();
  #count = 0;
  #isAsking = false;

  constructor(
    private readonly pool: pg.Pool,
    private readonly connector: Connector,
    /** The statement that each new connection runs first. */
    private readonly setUpStatement: string,
  ) {}

  async connect(): Promise<PostgresPoolClient> {
    const client = await this.connector.checkOut(this.pool);
    const watched: Watched = {
      socket: socketOf(client),
      tag: `${this.#prefix}${this.#count++} */`,
      unanswered: 0,
      bytesRead: 0,
      silentSeconds: 0,
    };
    this.#inUse.add(watched);
    let isSpoilt = false;
    const send = async (text: string, values: readonly unknown[]): Promise<pg.QueryResult> => {
      watched.unanswered += 1;
      try {
        return await client.query(`${watched.tag} ${text}`, [...values]);
      } catch (error) {
        // This connection leads to a standby, so it is dropped: a new one may lead to the primary.
        isSpoilt ||= codeOf(error) === READ_ONLY;
        throw error;
      } finally {
        watched.unanswered -= 1;
        watched.silentSeconds = 0;
      }
    };
    const release = (isBroken?: boolean): void => {
      this.#inUse.delete(watched);
      client.release(isBroken || isSpoilt);
    };
    function query<Row>(text: string, values: readonly unknown[]): Promise<PostgresQueryResult<Row>>;
    function query<Row>(cursor: PostgresCursor<Row>): PostgresCursor<Row>;
    function query(text: unknown, values: readonly unknown[] = []): unknown {
      if (typeof text !== 'string') throw new Error('the watchdog cannot watch a cursor');
      return send(text, values);
    }
    if (!this.#setUp.has(client)) {
      // The reply must be awaited: see `createPool` for why nothing may follow it before then.
      await send(this.setUpStatement, []).catch((error) => {
        release(true);
        throw error;
      });
      this.#setUp.add(client);
    }
    return { query, release };
  }

  async end(): Promise<void> {
    await this.pool.end();
    clearInterval(this.#timer);
  }

  #tick(): void {
    for (const watched of this.#inUse) {
      const { bytesRead } = watched.socket;
      const isSilent = watched.unanswered > 0 && bytesRead === watched.bytesRead;
      watched.silentSeconds = isSilent ? watched.silentSeconds + 1 : 0;
      watched.bytesRead = bytesRead;
      if (watched.silentSeconds >= PATIENCE_SECONDS) this.#giveUp(watched);
    }
    void this.#ask();
  }

  #giveUp(watched: Watched): void {
    const message = `the database has not worked on a statement for ${PATIENCE_SECONDS} s`;
    this.#inUse.delete(watched);
    this.#abandoned.push(watched.tag);
    watched.socket.destroy(Object.assign(new Error(message), { code: 'ETIMEDOUT' }));
  }

  async #ask(): Promise<void> {
    const silent = [...this.#inUse].filter(({ silentSeconds }) => silentSeconds >= ASK_AFTER_SECONDS);
    if (this.#isAsking || silent.length + this.#abandoned.length === 0) return;
    this.#isAsking = true;
    const tags = silent.map(({ tag }) => tag);
    const working = await this.#aside(async (client) => {
      const abandoned = [...this.#abandoned];
      await client.query(END_ABANDONED, [abandoned]);
      this.#abandoned.splice(0, abandoned.length);
      await client.query(END_STALLED_WRITERS);
      return (await client.query<{ tag: string }>(WORKING, [tags])).rows.map(({ tag }) => tag);
    }).catch((error) => (codeOf(error) === TOO_MANY_CONNECTIONS ? tags : []));
    for (const watched of silent) if (working.includes(watched.tag)) watched.silentSeconds = 0;
    this.#isAsking = false;
  }

  async #aside<Result>(use: (client: pg.Client) => Promise<Result>): Promise<Result> {
    const client = new pg.Client(this.connector.config()).on('error', () => {});
    const timer = setTimeout(() => socketOf(client).destroy(), ASK_MS).unref();
    try {
      await client.connect();
      return await use(client);
    } finally {
      await client.end();
      clearTimeout(timer);
    }
  }
}

/**
 * `pg` has no documented way to see a reply arriving, or to cut a connection whose statement hangs, so this reaches
 * for its socket. That is one reason why package.json pins the version of `pg`.
 */
export function socketOf(client: pg.Client): Socket {
  const { stream } = client.connection;
  if (!(stream instanceof Socket)) throw new Error('pg no longer keeps its socket in connection.stream');
  return stream;
}

/**
 * Finds the statements that are being worked on. Waiting for the client, a lock or a standby does not count. If the
 * database does not track activity, every statement is assumed to be working.
 */
const WORKING = `
  select tag from unnest($1::text[]) as tag
  where not current_setting('track_activities')::boolean or exists (
    select from pg_stat_activity where starts_with(query, tag) and state = 'active'
      and coalesce(wait_event_type not in ('Client', 'Lock') and wait_event <> 'SyncRep', true)
  )`;

/**
 * Ends the backends of abandoned statements, which would otherwise keep their locks or go on queueing for one. A commit
 * that waits for a standby is left alone, because ending it would make rows visible that the standby lacks.
 */
const END_ABANDONED = `
  select pg_terminate_backend(pid) from pg_stat_activity, unnest($1::text[]) as tag
  where starts_with(query, tag) and state <> 'idle' and wait_event is distinct from 'SyncRep'`;

/** Ends the write of a server that froze or was cut off half-way, which would otherwise block all the other servers. */
const END_STALLED_WRITERS = `
  select pg_terminate_backend(pid) from pg_stat_activity
  where datname = current_database() and usename = session_user and starts_with(query, '${OURS}')
    and backend_xid is not null and wait_event_type = 'Client' and state_change < now() - interval '${PATIENCE_SECONDS} s'`;
