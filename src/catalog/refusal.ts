import { codeOf, Refusal } from '../model/errors.js';
import { isOutage } from '../store/database.js';

/** What a caller may be told of a failure; undefined for a bug. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (!isOutage(error)) return undefined;
  // Its words may hold the database's address.
  const code = codeOf(error);
  return new Refusal(
    'UNAVAILABLE',
    `the database is not available${code ? ` (${code})` : ''}; try again shortly`,
  );
}
