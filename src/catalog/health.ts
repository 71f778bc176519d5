import { Refusal } from '../model/errors.js';
import { isOutage } from '../store/database.js';
import { currentPosition } from '../store/revisions.js';
import type { Catalog } from './catalog.js';

/** Fails unless the database answers. The pipeline store may be down, since reads go on without it. */
export async function checkReady({ db }: Catalog): Promise<void> {
  await currentPosition(db);
}

/** What a caller may be told of a failure; undefined for a bug. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  return isOutage(error)
    ? new Refusal('UNAVAILABLE', 'the database is not available; try again shortly')
    : undefined;
}
