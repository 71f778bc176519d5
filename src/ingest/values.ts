// For reading other tools' JSON, where anything may be missing or null.
import { quote } from '../model/errors.js';
import { isList, isObject, type Json, type JsonObject } from '../model/json.js';
import { textOrUndefined } from '../model/text.js';

export function objectIn(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

/** The texts of a list, or a text alone, each once. */
export function textsIn(value: Json | undefined): string[] {
  return [
    ...new Set((isList(value) ? value : [value]).flatMap((item) => textOrUndefined(item)?.trim() ?? [])),
  ];
}

/** Less the keys that say nothing. */
export function withoutEmpty(values: Readonly<Record<string, Json | undefined>>): JsonObject {
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) => {
      if (value === undefined || value === null || value === '') return [];
      return typeof value === 'object' && Object.keys(value).length === 0 ? [] : [[key, value]];
    }),
  );
}

const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:\.(\d+))?(Z|[+-]\d\d(?::?\d\d)?)?$/i;

/** An ISO 8601 time in microseconds, since events may be less than a millisecond apart. With no zone it is UTC. */
export function microsecondsIn(value: Json | undefined): number | undefined {
  const [, day, time, fraction = '', zone = 'Z'] = TIME.exec(textOrUndefined(value)?.trim() ?? '') ?? [];
  const whole = Date.parse(`${day}T${time}${zone.length === 3 ? `${zone}:00` : zone}`);
  return Number.isNaN(whole) ? undefined : whole * 1000 + Number(fraction.slice(0, 6).padEnd(6, '0'));
}

export function isoTime(microseconds: number): string {
  return new Date(Math.floor(microseconds / 1000)).toISOString();
}

export function kindOf(value: unknown): string {
  if (value === undefined || value === null) return 'empty';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'an object';
  return typeof value === 'string' ? `the text ${quote(value)}` : `a ${typeof value}`;
}
