// What a feed is told about the terms, domains and the like in its `meta` that do not show.

import type { Catalog } from '../core/catalog.js';
import { notDefinedYet } from '../core/model/made.js';
import { passedOverIn } from '../core/model/reported-meta.js';
import { listUndefined } from '../core/store/glossary.js';
import type { Problem } from '../plumbing/errors.js';
import { LIMITS } from '../plumbing/limits.js';
import type { ParseResult, ParseResults } from './report.js';

/** Passes the results on, and calls `warn` for each value in an entity's `meta` that has another shape than its field. */
export async function* noticingPassedOver(
  results: ParseResults,
  warn: (at: string, reason: string) => void,
): AsyncGenerator<ParseResult> {
  for await (const result of results) {
    if ('report' in result)
      for (const reason of passedOverIn(result.report.body.properties?.meta)) warn(result.at, reason);
    yield result;
  }
}

/** A warning for each term or domain that these entities name and nobody has defined, at the first that names it. */
export async function undefinedNames(
  { db, graph }: Catalog,
  urns: readonly string[] | undefined,
): Promise<Problem[]> {
  const ids = urns?.flatMap((urn) => graph.idOf(urn) ?? []);
  return (await listUndefined(db, ids))
    .slice(0, LIMITS.problemsListed)
    .map(({ carrier, type, urn }) => ({ at: carrier, reason: notDefinedYet(type, urn) }));
}
