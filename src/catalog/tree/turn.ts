import { Refusal } from '../../model/errors.js';
import { TREE_FEED } from '../../model/report.js';
import { aloneOnFeed } from '../reports/lease.js';
import type { TreeParts } from './sync.js';

/** Servers take turns to scan, under the lease of any full report. Undefined if it is another's turn. */
export async function unlessScanning<Result>(
  { db, exclusive }: TreeParts,
  scan: () => Promise<Result>,
): Promise<Result | undefined> {
  // A lease is a write, which an idle embedded database would never clean up after.
  if (exclusive) return scan();
  let hasBegun = false;
  try {
    return await aloneOnFeed(db, TREE_FEED, () => {
      hasBegun = true;
      return scan();
    });
  } catch (error) {
    if (!hasBegun && error instanceof Refusal) return undefined;
    throw error;
  }
}
