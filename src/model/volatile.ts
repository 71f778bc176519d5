import { isList, isObject, type Json, type JsonObject } from './json.js';

/** Keys, at any depth, whose values change on every run. They are listed in docs/ingestion.md. */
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
  'create_time',
  'update_time',
  'created_at',
  'updated_at',
  'last_edited_time',
]);

/** The properties less their volatile values; the same object when it has none. */
export function stableProperties(properties: JsonObject): JsonObject {
  if (!hasVolatile(properties)) return properties;
  return Object.fromEntries(
    Object.entries(properties)
      .filter(([key]) => !VOLATILE.has(key))
      .map(([key, value]) => [key, stable(value)]),
  );
}

function stable(value: Json): Json {
  if (isList(value)) return value.map(stable);
  return isObject(value) ? stableProperties(value) : value;
}

function hasVolatile(value: Json | undefined): boolean {
  if (isList(value)) return value.some(hasVolatile);
  if (!isObject(value)) return false;
  for (const key in value) if (VOLATILE.has(key) || hasVolatile(value[key])) return true;
  return false;
}
