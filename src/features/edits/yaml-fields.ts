// Reads the editable fields from a YAML map that a person wrote, in a `.meta.yaml` or in a glossary.

import {
  type Field,
  type FieldValues,
  type ListField,
  parseItem,
  parsePropertyKey,
  parseText,
  type SetField,
  type TextField,
} from '../../core/model/fields.js';
import { parseOwners } from '../../core/model/owner.js';
import { unlessEmpty } from '../../plumbing/collections.js';
import { LineError, quote, Refusal } from '../../plumbing/errors.js';
import { type JsonObject, storableJson } from '../../plumbing/json.js';
import { foldKey, textOrUndefined } from '../../plumbing/text.js';
import { isNull, plainValue, type YamlEntry, type YamlMap } from '../../plumbing/yaml-tree.js';

/** Reports something in the file that is ignored, which does not make the file broken. */
export type Ignore = (line: number, cause: string) => void;

const OWNER_KEYS = ['owner', 'owners'];

export function keysOf(fields: readonly Field[]): string[] {
  return fields.flatMap((field) => (field.kind === 'owners' ? OWNER_KEYS : field.name));
}

export function readFields(fields: readonly Field[], keys: ReadonlyMap<string, YamlEntry>): FieldValues {
  const values: FieldValues = {};
  for (const field of fields) {
    const entry = keys.get(field.name);
    switch (field.kind) {
      case 'text':
        values[field.name] = entry && readTextField(field, entry);
        break;
      case 'map':
        values[field.stored] = readProperties(entry);
        break;
      case 'list':
      case 'set':
        values[field.name] = readWords(field, entry);
        break;
      case 'owners':
        values[field.name] = readOwners(OWNER_KEYS.flatMap((key) => keys.get(key) ?? []));
        break;
      default:
        field satisfies never;
    }
  }
  return values;
}

/**
 * A key is found in any case and with any separators, so `Owners` counts as `owners`. Without `ignore`, an unknown key is
 * an error.
 */
export function knownKeys(map: YamlMap, known: readonly string[], ignore?: Ignore): Map<string, YamlEntry> {
  const entries = new Map<string, YamlEntry>();
  for (const entry of map.entries) {
    const key = known.find((candidate) => foldKey(candidate) === foldKey(entry.key));
    if (!key) {
      const hint = `(known: ${known.join(', ')})`;
      if (!ignore) throw new LineError(entry.line, `the key ${quote(entry.key)} is unknown ${hint}`);
      ignore(entry.line, `the unknown key ${quote(entry.key)} is ignored ${hint}`);
    } else if (entries.has(key)) throw new LineError(entry.line, `the key ${quote(key)} is there twice`);
    else entries.set(key, entry);
  }
  return entries;
}

export function readText(entry: YamlEntry | undefined): string | undefined {
  if (!entry || isNull(entry.value)) return undefined;
  if (entry.value.kind === 'scalar') return textOrUndefined(entry.value.text);
  throw new LineError(
    entry.line,
    `${quote(entry.key)} must be text, not a ${entry.value.kind}; put it in quotes`,
  );
}

/** `deprecation: false` must not deprecate a table with the note "false", nor `certification: false` certify it. */
function readTextField(field: TextField, entry: YamlEntry): string | undefined {
  const isFalse = entry.value.kind === 'scalar' && entry.value.value === false;
  return isFalse && field.name !== 'description'
    ? undefined
    : onLine(entry, () => parseText(field, readText(entry)));
}

function readProperties(entry: YamlEntry | undefined): JsonObject | undefined {
  if (!entry || isNull(entry.value)) return undefined;
  if (entry.value.kind !== 'map')
    throw new LineError(entry.line, `${quote(entry.key)} must be a map of keys such as "tier: 1"`);
  const pairs = entry.value.entries
    .filter(({ value }) => !isNull(value))
    .map((each) => onLine(each, () => [parsePropertyKey(each.key), storableJson(plainValue(each.value))]));
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

/** One text, or a list of them. */
export function readTexts(entry: YamlEntry): string[] {
  const items = entry.value.kind === 'list' ? entry.value.items : [entry.value];
  if (items.some((item) => item.kind !== 'scalar')) {
    throw new LineError(entry.line, `${quote(entry.key)} must be text or a list of texts`);
  }
  return items.flatMap((value) => readText({ ...entry, value }) ?? []);
}

function readOwners(entries: readonly YamlEntry[]): string[] | undefined {
  const owners = entries.flatMap((entry) => onLine(entry, () => parseOwners(readTexts(entry))));
  // Parsing them again drops an owner that both `owner` and `owners` name.
  return unlessEmpty(parseOwners(owners));
}

/** A list of words, or one text with commas between them. */
function readWords(field: SetField | ListField, entry: YamlEntry | undefined): string[] | undefined {
  if (!entry) return undefined;
  const texts = readTexts(entry);
  const words =
    entry.value.kind === 'list' ? texts : texts.flatMap((text) => text.split(',').filter(textOrUndefined));
  return unlessEmpty(onLine(entry, () => words.map((word) => parseItem(field, word))));
}

/** If `read` refuses a value, the error names the entry's line. */
export function onLine<Value>(entry: { readonly line: number }, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? new LineError(entry.line, error.message) : error;
  }
}
