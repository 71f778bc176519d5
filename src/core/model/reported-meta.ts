// A feed gives terms, domains and the like in the `meta` among its properties, where a tool keeps what its users add.
// Other tools read that `meta` too, so a value of another shape is passed over, and only shows among the properties.

import { isList, isObject, type Json, type JsonObject } from '../../plumbing/json.js';
import { LIMITS } from '../../plumbing/limits.js';
import { textOrUndefined } from '../../plumbing/text.js';
import {
  type Field,
  type FieldValues,
  isNoReason,
  META_FIELDS,
  REPORTED_ONLY,
  storedName,
  type TextField,
} from './fields.js';
import { GLOSSARY_TYPES, referredUrn } from './made.js';

/** Undefined if it gives no field. */
export function valuesInMeta(meta: Json | undefined): FieldValues | undefined {
  if (!isObject(meta) || !META_FIELDS.some(({ name }) => meta[name])) return undefined;
  const values: FieldValues = {};
  for (const field of META_FIELDS) {
    const value = meta[field.name];
    if (field.kind === 'map') values[field.stored] = isObject(value) ? writableIn(value) : undefined;
    else if (field.kind !== 'text') values[field.name] = wordsOf(field, listIn(value));
    else values[field.name] = textIn(field, value);
  }
  return values;
}

const SHAPES = { text: 'one text', set: 'a list of texts', list: 'a list of texts', map: 'a map' } as const;

/** Says of each field that the `meta` has in another shape why it is passed over. */
export function passedOverIn(meta: Json | undefined): string[] {
  const values = valuesInMeta(meta);
  if (!values || !isObject(meta)) return [];
  const isPassedOver = (field: Field): boolean => {
    const [given, read] = [meta[field.name], values[storedName(field)]];
    const isBlank = !given || (isList(given) && given.length === 0);
    return !isBlank && (read === undefined || (Array.isArray(read) && read.length === 0));
  };
  return META_FIELDS.filter(isPassedOver).map(({ name, kind }) => {
    const shape = name === 'certification' ? 'a text that says why it can be trusted' : SHAPES[kind];
    return `meta.${name} is kept only as a property, since it is not ${shape}`;
  });
}

function textIn(field: TextField, value: Json | undefined): string | undefined {
  if ('refersTo' in field) return wordsOf(field, [value])[0];
  const text = textOrUndefined(value);
  return text && isNoReason(field, text) ? undefined : text;
}

/** A record of a term or a domain gives the URN of its parent among its properties, as the export does. */
export function reportedParent(type: string | undefined, { parent }: JsonObject): string | undefined {
  if (typeof parent !== 'string' || !GLOSSARY_TYPES.some((each) => each === type)) return undefined;
  return parent.startsWith('urn:') && Buffer.byteLength(parent) <= LIMITS.wordBytes ? parent : undefined;
}

function writableIn(properties: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(properties).filter(([key, value]) => value !== null && !REPORTED_ONLY.has(key)),
  );
}

/** A list, or one text with commas between its words. */
function listIn(value: Json | undefined): readonly Json[] {
  return isList(value) ? value : (textOrUndefined(value)?.split(',') ?? []);
}

function wordsOf(field: Field, items: readonly (Json | undefined)[]): string[] {
  const words = items.flatMap((item) => textOrUndefined(item)?.trim() ?? []);
  const short = words.filter((word) => Buffer.byteLength(word) <= LIMITS.wordBytes);
  return 'refersTo' in field ? short.map((word) => referredUrn(field.refersTo, word)) : short;
}
