import { badInput, Refusal } from './errors.js';
import { LIMITS } from './limits.js';

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json };

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: Json | undefined): value is readonly Json[] {
  return Array.isArray(value);
}

/** PostgreSQL can hold neither NUL nor half a surrogate pair. */
export function storableText(text: string): string {
  return text.isWellFormed() && !text.includes('\0') ? text : text.toWellFormed().replaceAll('\0', '\uFFFD');
}

/** Checks a value from outside, and copies it into plain objects that come back from jsonb equal. */
export function storableJson(value: unknown, depth = 0): Json {
  if (typeof value === 'string') return storableText(value);
  if (typeof value === 'boolean') return value;
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) throw badInput(`holds a number that JSON cannot express (${value})`);
    return value === 0 ? 0 : value;
  }
  if (typeof value !== 'object' || value === null) return null;
  if (depth >= LIMITS.nesting) throw tooDeep();
  if (Array.isArray(value)) return value.map((item) => storableJson(item, depth + 1));

  const copy: Record<string, Json> = {};
  for (const key of Object.keys(value)) {
    setKey(copy, storableText(key), storableJson(Reflect.get(value, key), depth + 1));
  }
  return copy;
}

export function tooDeep(): Refusal {
  return new Refusal('LIMIT_EXCEEDED', `is nested more than ${LIMITS.nesting} levels deep`);
}

/** Plain assignment would take a user's `__proto__` key for the prototype. */
function setKey(object: Record<string, Json>, key: string, value: Json): void {
  if (key === '__proto__') {
    Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
  } else {
    object[key] = value;
  }
}

/** Equality of value: key order and keys set to undefined make no difference. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  const entries = Object.entries(a).filter(([, value]) => value !== undefined);
  return (
    entries.length === Object.values(b).filter((value) => value !== undefined).length &&
    entries.every(([key, value]) => Object.hasOwn(b, key) && sameJson(value, Reflect.get(b, key)))
  );
}
