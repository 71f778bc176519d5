// `--drop-property` takes properties out of each report before anything of it is stored.

import type { Db } from '../db/tables.js';
import { quote } from '../plumbing/errors.js';
import { isList, isObject, type Json, type JsonObject } from '../plumbing/json.js';
import { SOURCES } from './index.js';
import { partsOf } from './partial-state.js';
import type { ParsedReport, ParseResult, ParseResults, Report } from './report.js';
import { fingerprintOf } from './report.js';
import { feedsWithProperties } from './store.js';

/**
 * Drops the named properties, and calls `warn` for each report that still holds samples of real data. A name such as
 * `profile` fits that key at any depth, and `columns.profile` only the one inside `columns`.
 */
export async function* droppingProperties(
  results: ParseResults,
  names: readonly string[],
  warn: (at: string, reason: string) => void,
): AsyncGenerator<ParseResult> {
  const endings = names.map((name) => `.${name}`);
  for await (const result of results) {
    if ('reason' in result) {
      yield result;
      continue;
    }
    const kept = endings.length > 0 ? withoutProperties(result, endings) : result;
    const { properties } = kept.report.body;
    for (const name of properties ? SOURCES.flatMap((source) => source.samplesIn?.(properties) ?? []) : []) {
      warn(
        kept.at,
        `the property ${name} can hold real data, which every reader can see; leave it out with --drop-property ${name}`,
      );
    }
    yield kept;
  }
}

function withoutProperties(result: ParsedReport, endings: readonly string[]): ParsedReport {
  const drop = (properties: JsonObject): JsonObject => withoutKeys(properties, '', endings);
  const { body, edges, partialState } = result.report;
  const report: Report = {
    ...result.report,
    // Properties that end up empty stay an object, or the record would pass for a stub and replace nothing.
    body: { ...body, properties: body.properties && drop(body.properties) },
    edges: edges.map((edge) => (edge.properties ? { ...edge, properties: drop(edge.properties) } : edge)),
    partialState: partialState && (partsOf(partialState).mapProperties?.(partialState, drop) ?? partialState),
  };
  // With its old fingerprint, a record that was once stored whole would be skipped as a repeat, and stay whole.
  const fingerprint = result.fingerprint && fingerprintOf(JSON.stringify(report));
  return { ...result, report, fingerprint };
}

function withoutKeys(object: JsonObject, path: string, endings: readonly string[]): JsonObject {
  const inside = (value: Json, at: string): Json => {
    if (isList(value)) return value.map((item) => inside(item, at));
    return isObject(value) ? withoutKeys(value, at, endings) : value;
  };
  return Object.fromEntries(
    Object.entries(object)
      .filter(([key]) => !endings.some((ending) => `${path}.${key}`.endsWith(ending)))
      .map(([key, value]) => [key, inside(value, `${path}.${key}`)]),
  );
}

/**
 * A warning for each feed whose stored reports still have one of these properties. A report replaces only its own feed's,
 * so dropping a property does not erase it from the others. Without `urns`, it looks at the whole catalog.
 */
export async function stillStored(
  db: Db,
  names: readonly string[],
  urns?: readonly string[],
): Promise<string[]> {
  if (names.length === 0) return [];
  const rows = await feedsWithProperties(db, names, urns);
  return rows.map(
    ({ feed, names: found, count }) =>
      `the feed ${quote(feed)} has stored ${found.join(', ')} for ${count} ${count === 1 ? 'entity' : 'entities'}, and every reader can still see that; send that feed's report again with --drop-property, or erase the feed with "metagraph purge --feed"`,
  );
}
