// The columns that a pipeline's SQL gives are stored only to be shown and searched. They are never part of a schema, so
// lineage and `impact` do not rely on them. They follow from other claims and so, like a row count, they make no version:
// they are the `latest` values of the tree's claim, and go when that claim ends.

import { isList, type JsonObject } from '../../plumbing/json.js';
import type { Claim } from './claim.js';
import { TREE_FEED } from './feed.js';

/** Undefined if they have not been worked out. */
export function inferredNamesIn(claims: readonly Claim[]): string[] | undefined {
  const names = claims.find(({ feed }) => feed === TREE_FEED)?.latest?.inferred_columns;
  return isList(names) ? names.map(String) : undefined;
}

export function asLatest(names: readonly string[]): JsonObject {
  return { inferred_columns: names };
}
