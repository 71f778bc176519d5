// Functions that pick values out of other tools' JSON, where anything may be missing or null.

import type { ColumnDoc } from '../../core/model/claim.js';
import { reportedColumns } from '../../core/model/reported-columns.js';
import { valuesInMeta } from '../../core/model/reported-meta.js';
import { badInput, quote } from '../../plumbing/errors.js';
import { isList, isObject, type Json, type JsonObject } from '../../plumbing/json.js';
import { LIMITS } from '../../plumbing/limits.js';
import { checkBytes, textOrUndefined } from '../../plumbing/text.js';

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
