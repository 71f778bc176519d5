// Functions that pick values out of other tools' JSON, where anything may be missing or null.

import type { ColumnDoc } from '../../core/model/claim.js';
import { reportedColumns } from '../../core/model/reported-columns.js';
import { valuesInMeta } from '../../core/model/reported-meta.js';
import { badInput, quote } from '../../plumbing/errors.js';
import { isList, isObject, type Json, type JsonObject } from '../../plumbing/json.js';
import { LIMITS } from '../../plumbing/limits.js';
import { checkBytes, textOrUndefined } from '../../plumbing/text.js';
import { isRealDay } from '../../plumbing/time.js';

export function objectIn(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

/** The objects in a list. A missing list counts as empty, and anything else is refused, naming `place`. */
export function objectsIn(value: Json | undefined, place: string): JsonObject[] {
  const list = value ?? [];
  if (!isList(list)) throw badInput(`${place} must be a list, but is ${kindOf(list)}`);
  return list.map((item, at) => {
    if (!isObject(item)) throw badInput(`${place}[${at}] must be an object, but is ${kindOf(item)}`);
    return item;
  });
}

export function requiredText(value: Json | undefined, place: string): string {
  const text = textOrUndefined(value);
  if (text) return text;
  const isMissing = typeof (value ?? '') === 'string';
  throw badInput(isMissing ? `${place} is missing` : `${place} must be text, but is ${kindOf(value)}`);
}

/** The distinct texts in a value that may be either a list of texts or a single text. */
export function textsIn(value: Json | undefined): string[] {
  return [
    ...new Set((isList(value) ? value : [value]).flatMap((item) => textOrUndefined(item)?.trim() ?? [])),
  ];
}

/** Drops the keys whose value is missing, null, or an empty text, list or object. */
export function withoutEmpty(values: Readonly<Record<string, Json | undefined>>): JsonObject {
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) => {
      if (value === undefined || value === null || value === '') return [];
      return typeof value === 'object' && Object.keys(value).length === 0 ? [] : [[key, value]];
    }),
  );
}

/**
 * Builds a claim's `columns` when there are strays: documented columns that the table's schema lacks. A claim's
 * `columns` replace the column docs in its properties, so the result repeats those docs beside the strays.
 */
export function withStrays(properties: JsonObject, strays: readonly ColumnDoc[]): ColumnDoc[] | undefined {
  if (strays.length === 0) return undefined;
  const docs: readonly ColumnDoc[] = [...reportedColumns(properties), ...strays];
  return docs.flatMap(({ name, description, tags, meta, terms = valuesInMeta(meta)?.terms }) =>
    description || tags?.length || terms?.length ? { name, description, tags, terms, meta } : [],
  );
}

const NAME_PART = /"((?:[^"]|"")*)"|`([^`]*)`|\[([^\]]*)\]|([^.]+)/g;

/** Splits a table's dotted name into its parts, and removes the quotes, backticks or square brackets around each. */
export function unquotedPath(name: string): string[] {
  checkBytes(name, LIMITS.urnBytes, "its table's name");
  return [...name.matchAll(NAME_PART)].map(
    ([, quoted, ...others]) => quoted?.replaceAll('""', '"') ?? others.join(''),
  );
}

const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:\.(\d+))?(Z|[+-]\d\d(?::?\d\d)?)?$/i;

/** Parses an ISO 8601 time into microseconds, since events may be under a millisecond apart. No zone means UTC. */
export function microsecondsIn(value: Json | undefined): number | undefined {
  const [, day, time, fraction = '', zone = 'Z'] = TIME.exec(textOrUndefined(value)?.trim() ?? '') ?? [];
  const whole = Date.parse(`${day}T${time}${zone.length === 3 ? `${zone}:00` : zone}`);
  return Number.isNaN(whole) ? undefined : whole * 1000 + Number(fraction.slice(0, 6).padEnd(6, '0'));
}

export function isoTime(microseconds: number): string {
  return new Date(Math.floor(microseconds / 1000)).toISOString();
}

/** How far in the future a run or a result may be. A day allows for a wrong time zone. Stated in docs/limits.md. */
const MOST_AHEAD_MS = 24 * 3600 * 1000;

/** Reads when something happened, in microseconds. The newest report wins, so a time in the future is refused. */
export function parseOccurrence(value: Json | undefined, place: string): number {
  const text = requiredText(value, place).trim();
  const at = microsecondsIn(text);
  if (at === undefined || !isRealDay(text.slice(0, 10)))
    throw badInput(`${place} must be like 2026-01-31T12:00:00Z, but is ${kindOf(value)}`);
  if (at / 1000 > Date.now() + MOST_AHEAD_MS) {
    throw badInput(
      `${place} is ${kindOf(value)}, over a day ahead of the server's clock, and would outrank every event until then`,
    );
  }
  return at;
}

/** A check's name, description or message, cut to the limit. */
export function checkText(value: Json | undefined): string | undefined {
  const text = textOrUndefined(value)?.trim();
  const isLong = text !== undefined && text.length > LIMITS.checkCharacters;
  return isLong ? `${text.slice(0, LIMITS.checkCharacters).toWellFormed()}…` : text;
}

export function kindOf(value: unknown): string {
  if (value === undefined || value === null) return 'empty';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'an object';
  return typeof value === 'string' ? `the text ${quote(value)}` : `a ${typeof value}`;
}
