export type ErrorCode =
  | 'BAD_USER_INPUT'
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'NOT_FOUND'
  | 'CONFLICT'
  | 'LIMIT_EXCEEDED'
  | 'UNAVAILABLE';

/** A failure whose message is written for the caller. Any other error is a bug, and its message is hidden from them. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** A write was refused because the version or ETag that the caller named is out of date. */
export class StaleWrite extends Refusal {
  constructor(message: string) {
    super('CONFLICT', message);
  }
}

/** The caller is over its rate limit, or too many requests are already queued. */
export class TooFast extends Refusal {
  constructor(message: string) {
    super('LIMIT_EXCEEDED', message);
  }
}

/** The message that a caller gets for a bug, in place of the error's own. */
export const UNEXPECTED = 'unexpected error; the log of the server has the cause';

export function badInput(message: string): Refusal {
  return new Refusal('BAD_USER_INPUT', message);
}

export interface Problem {
  readonly at: string;
  readonly reason: string;
}

/** Runs a check, and gives its refusal as a problem at a place. The list is empty if it refuses nothing. */
export function refusalAt(at: string, check: () => unknown): Problem[] {
  try {
    check();
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [{ at, reason: error.message }];
  }
}

export function messageOf(error: unknown): string {
  // When every address of a host refuses a connection, Node throws an AggregateError that has no message.
  if (error instanceof AggregateError && error.errors.length > 0) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or PostgreSQL error. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** Hides the user and password of each URL in a text, and any Metagraph token. */
export function withoutPassword(text: string): string {
  return text.replace(/:\/\/[^\s/:@]*:\S*@/g, '://***@').replace(/mg_[\w-]{43}/g, 'mg_***');
}

export const QUOTED_LENGTH = 120;

/** Quotes a user's text for a message, shortened so that the message stays one line. */
export function quote(text: string): string {
  const safe = withoutPassword(text.slice(0, 2000));
  return JSON.stringify(safe.length > QUOTED_LENGTH ? `${safe.slice(0, QUOTED_LENGTH)}…` : safe);
}

/** An error at a line of a text. The code that knows which file the text came from adds the file's name. */
export class LineError extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

/** Sums up several problems in one line, such as "a is missing (and 2 more)". */
export function firstOfMany(first: string | undefined, count: number): string | undefined {
  return count > 1 ? `${first} (and ${count - 1} more)` : first;
}
