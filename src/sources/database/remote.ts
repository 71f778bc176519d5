import { messageOf, Refusal } from '../../plumbing/errors.js';
import type { Reading, Remote } from '../source.js';

export const CONNECT_MS = 10_000;
/** A limit on each answer, for a network that goes silent. */
export const ANSWER_MS = 70_000;

export interface Database<Connection> {
  readonly label: string;
  connect(): Promise<Connection>;
  /** Gives the records of the tables that the reading takes. */
  describe(connection: Connection, reading: Reading): Promise<readonly object[]>;
  /** Must also break off a query that is running. */
  close(connection: Connection): Promise<void> | void;
  /** Words for a failure whose own message would not help. */
  explain?(error: unknown): string | undefined;
}

/**
 * Everything is read before anything is sent, so that a failure half-way changes nothing, and a slow upload holds
 * nothing open in that database.
 */
export function databaseRemote<Connection>(database: Database<Connection>): Remote {
  const { label } = database;

  async function describe(reading: Reading): Promise<readonly object[]> {
    const { signal } = reading;
    const connection = await database.connect();
    const close = (): Promise<void> | void => database.close(connection);
    signal.addEventListener('abort', close);
    try {
      signal.throwIfAborted();
      return await database.describe(connection, reading);
    } finally {
      signal.removeEventListener('abort', close);
      await close();
    }
  }

  return {
    label,
    async *read(reading) {
      yield* await describe(reading).catch((error: unknown) => {
        const cause = database.explain?.(error) ?? messageOf(error);
        throw new Refusal('UNAVAILABLE', `cannot read the database at ${label}: ${cause}`);
      });
    },
  };
}
