import { type Claim, feedSlot } from '../../core/model/claim.js';
import type { Draft } from '../../core/write/draft.js';
import { isList, isObject, type Json, type JsonObject, sameJson } from '../../plumbing/json.js';
import type { Report } from '../report.js';

/** What a record did to its entity. After `dropped`, the claim is stored and `endDropped` has yet to end it. */
export type Outcome = 'created' | 'updated' | 'unchanged' | 'dropped';

/** Stores a report as its feed's claim, and marks the entity as seen. Volatile values are stored beside the claim. */
export function setClaim(
  draft: Draft,
  feed: string,
  { urn, body, edges }: Report,
  fingerprint = '',
): Outcome {
  const slot = feedSlot(feed);
  const entity = draft.entity(urn);
  const wasReported = entity.claims.some((claim) => claim.kind === 'FEED');
  const { properties } = body;
  const stable = properties && stableProperties(properties);
  const changed = entity.setClaim(draft.sign(slot), { ...body, properties: stable }, edges);
  entity.see(slot, fingerprint, stable === properties ? undefined : properties);
  if (!wasReported) return 'created';
  return changed ? 'updated' : 'unchanged';
}

/** Whether storing this report would give this claim's body. */
export function isStoredAs({ body }: Report, claim: Claim | undefined): boolean {
  return sameJson(claim?.body, { ...body, properties: body.properties && stableProperties(body.properties) });
}

/**
 * Keys whose values change on every run, as listed in docs/sources.md. They count at the top level and in the
 * items of lists, such as a column's `profile`, and not in maps such as `labels`, whose keys are people's own.
 */
const VOLATILE = new Set([
  'profile',
  'preview_fields',
  'preview_rows',
  'row_count',
  'total_rows',
  'size_bytes',
  'usage_count',
  'query_average_duration',
  'run_id',
  'last_run',
  'last_written_at',
  'create_time',
  'update_time',
  'created_at',
  'updated_at',
  'last_edited_time',
]);

/** Returns the properties without their volatile values, or the same object if it has none. */
function stableProperties(properties: JsonObject): JsonObject {
  if (!hasVolatile(properties)) return properties;
  return Object.fromEntries(
    Object.entries(properties)
      .filter(([key]) => !VOLATILE.has(key))
      .map(([key, value]) => [key, stable(value)]),
  );
}

function stable(value: Json): Json {
  return isList(value) ? value.map((item) => (isObject(item) ? stableProperties(item) : item)) : value;
}

function hasVolatile(object: Json): boolean {
  if (!isObject(object)) return false;
  for (const key in object) {
    const value = object[key];
    if (VOLATILE.has(key) || (isList(value) && value.some(hasVolatile))) return true;
  }
  return false;
}
