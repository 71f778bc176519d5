import { Refusal } from '../model/errors.js';
import { isOutage } from '../store/database.js';

/** What a caller may be told of a failure; undefined for a bug. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  return isOutage(error)
    ? new Refusal('UNAVAILABLE', 'the database is not available; try again shortly')
    : undefined;
}
