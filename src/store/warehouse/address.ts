import pg from 'pg';
import { badInput, codeOf, messageOf } from '../../model/errors.js';

const CONNECT_MS = 10_000;
/** Longer than the server's own limit, for a network that has gone silent. */
const ANSWER_MS = 70_000;
const DEFAULT_PORT = 5432;

/** Where a database is. It holds nothing secret. */
export interface Address {
  readonly host: string;
  readonly database: string;
  /** `host/database`, with the port unless that is the usual one. */
  readonly label: string;
}

/** A client that has not connected yet. What the URL leaves out comes from the `PG` variables. */
export function clientFor(url: string): pg.Client {
  // The rest of such a password would be taken for a host or a database, and be shown in messages.
  if (/^[^/]*\/\/[^/?#]*[/?#].*@/s.test(url)) {
    throw badInput(
      'the database URL is ambiguous; in it, write "/" as %2F, "?" as %3F, "#" as %23 and "@" as %40',
    );
  }
  try {
    return new pg.Client({
      connectionString: url,
      connectionTimeoutMillis: CONNECT_MS,
      query_timeout: ANSWER_MS,
      fallback_application_name: 'metagraph',
    });
  } catch (error) {
    throw badInput(
      codeOf(error) === 'ERR_INVALID_URL' || error instanceof URIError
        ? 'the database URL must look like postgres://user:password@host:5432/database'
        : `cannot use the database URL: ${messageOf(error)}`,
    );
  }
}

export function addressOf({ host: given, port, database = '' }: pg.Client): Address {
  const isSocket = given.startsWith('/');
  const host = isSocket ? 'localhost' : given.toLowerCase();
  return { host, database, label: `${host}${port === DEFAULT_PORT ? '' : `:${port}`}/${database}` };
}
