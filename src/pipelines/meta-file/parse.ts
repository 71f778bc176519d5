import type { ClaimBody, ColumnDoc } from '../../core/model/claim.js';
import {
  COLUMN_FIELDS,
  FIELDS,
  type Field,
  type FieldValues,
  type ListField,
  parseItem,
  parsePropertyKey,
  parseText,
  type SetField,
  type TextField,
} from '../../core/model/fields.js';
import type { Freshness } from '../../core/model/health/checks.js';
import { parseOwners } from '../../core/model/owner.js';
import { parseUrn } from '../../core/model/urn.js';
import { decodeLines } from '../../plumbing/encoding.js';
import { LineError, quote, Refusal } from '../../plumbing/errors.js';
import { type JsonObject, storableJson, tooDeep } from '../../plumbing/json.js';
import { LIMITS, tooLarge } from '../../plumbing/limits.js';
import { foldKey, textOrUndefined } from '../../plumbing/text.js';
import { parseDuration } from '../../plumbing/time.js';
import {
  isNull,
  parseYaml,
  plainValue,
  type YamlEntry,
  type YamlMap,
  type YamlNode,
} from '../../plumbing/yaml-tree.js';

export const META_FILE = '.meta.yaml';
/** RAT's own name for the same file. */
export const SIDECAR_FILE = 'pipeline.meta.yaml';
/** If a folder has both files, the first hides the second, unless an editor wrote it without rights. */
export const META_FILES: readonly string[] = [META_FILE, SIDECAR_FILE];

interface ParsedMetaFile {
  /** Undefined when the file is broken; the one problem then says why. */
  readonly body?: ClaimBody;
  /** Each as `path:line: cause`. */
  readonly problems: readonly string[];
}

const OWNER_KEYS = ['owner', 'owners'];
const FILE_FIELDS = FIELDS.filter((field) => field.inFile);
const ROOT_KEYS = [...keysOf(FILE_FIELDS), 'columns', 'urn', 'freshness'];
const COLUMN_KEYS = ['name', ...keysOf(COLUMN_FIELDS)];

/** Reports something in the file that is ignored, which does not make the file broken. */
export type Ignore = (line: number, cause: string) => void;

export function parseMetaFile(path: string, bytes: Uint8Array): ParsedMetaFile {
  if (bytes.length > LIMITS.metaFileBytes) return { problems: [tooLarge(path, LIMITS.metaFileBytes)] };
  const problems: string[] = [];
  const ignore: Ignore = (line, cause) => {
    if (problems.length < LIMITS.problemsListed) problems.push(`${path}:${line}: ${cause}`);
  };
  try {
    const root = parseYaml(decodeLines(bytes), { maxBytes: LIMITS.metaFileBytes });
    return { body: readBody(root, ignore), problems };
  } catch (error) {
    if (!(error instanceof LineError)) throw error;
    return { problems: [`${path}:${error.line}: ${error.message}`] };
  }
}

function readBody(root: YamlNode, ignore: Ignore): ClaimBody {
  if (isNull(root)) return {};
  if (root.height > LIMITS.nesting) throw new LineError(root.line, tooDeep().message);
  if (root.kind !== 'map') throw new LineError(root.line, 'must be a map of keys such as "description: ..."');
  const keys = knownKeys(root, ROOT_KEYS, ignore);
  return {
    ...readFields(FILE_FIELDS, keys),
    columns: orUndefined(readColumns(keys.get('columns'), ignore)),
    sameAs: readUrns(keys.get('urn')),
    freshness: readFreshness(keys.get('freshness'), ignore),
  };
}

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

function readColumns(entry: YamlEntry | undefined, ignore: Ignore): ColumnDoc[] {
  if (!entry || isNull(entry.value)) return [];
  const { value } = entry;
  if (value.kind === 'scalar') throw new LineError(entry.line, '"columns" must be a map or a list');
  const entries =
    value.kind === 'map' ? value.entries : value.items.flatMap((item) => listedColumn(item, ignore));
  const names = new Set<string>();
  return entries.map((column) => {
    if (column.key.trim() === '') throw new LineError(column.line, "a column's name is empty");
    if (names.has(column.key))
      throw new LineError(column.line, `the column ${quote(column.key)} is there twice`);
    names.add(column.key);
    if (column.value.kind !== 'map') return { name: column.key, description: readText(column) };
    return { name: column.key, ...readFields(COLUMN_FIELDS, knownKeys(column.value, COLUMN_KEYS, ignore)) };
  });
}

/** An item of a list of columns: `{name, description}` or `column: text`. */
function listedColumn(item: YamlNode, ignore: Ignore): readonly YamlEntry[] {
  if (item.kind === 'scalar') {
    ignore(item.line, `${quote(item.text)} describes no column, and is ignored; write "name: description"`);
    return [];
  }
  if (item.kind === 'map') {
    const name = readText(item.entries.find(({ key }) => foldKey(key) === 'name'));
    if (name) return [{ key: name, line: item.line, value: item }];
    if (item.entries.length === 1 && foldKey(item.entries[0]?.key ?? '') !== 'description')
      return item.entries;
  }
  throw new LineError(item.line, 'a column in a list needs a "name"');
}

/** A key is found in any case and with any separators, so `Owners` counts as `owners`. */
export function knownKeys(map: YamlMap, known: readonly string[], ignore: Ignore): Map<string, YamlEntry> {
  const entries = new Map<string, YamlEntry>();
  for (const entry of map.entries) {
    const key = known.find((candidate) => foldKey(candidate) === foldKey(entry.key));
    if (!key)
      ignore(entry.line, `the unknown key ${quote(entry.key)} is ignored (known: ${known.join(', ')})`);
    else if (entries.has(key)) throw new LineError(entry.line, `the key ${quote(key)} is there twice`);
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
function readTexts(entry: YamlEntry): string[] {
  const items = entry.value.kind === 'list' ? entry.value.items : [entry.value];
  if (items.some((item) => item.kind !== 'scalar')) {
    throw new LineError(entry.line, `${quote(entry.key)} must be text or a list of texts`);
  }
  return items.flatMap((value) => readText({ ...entry, value }) ?? []);
}

function readOwners(entries: readonly YamlEntry[]): string[] | undefined {
  const owners = entries.flatMap((entry) => onLine(entry, () => parseOwners(readTexts(entry))));
  // Parsing them again drops an owner that both `owner` and `owners` name.
  return orUndefined(parseOwners(owners));
}

/** A list of words, or one text with commas between them. */
function readWords(field: SetField | ListField, entry: YamlEntry | undefined): string[] | undefined {
  if (!entry) return undefined;
  const texts = readTexts(entry);
  const words =
    entry.value.kind === 'list' ? texts : texts.flatMap((text) => text.split(',').filter(textOrUndefined));
  return orUndefined(onLine(entry, () => words.map((word) => parseItem(field, word))));
}

function readUrns(entry: YamlEntry | undefined): string[] | undefined {
  if (!entry) return undefined;
  const urns = onLine(entry, () => readTexts(entry).map((text) => parseUrn(text.trim(), '"urn"')));
  return orUndefined(urns);
}

/** `freshness: 1d` is short for `freshness: {error_after: 1d}`. */
function readFreshness(entry: YamlEntry | undefined, ignore: Ignore): Freshness | undefined {
  if (!entry || isNull(entry.value)) return undefined;
  if (entry.value.kind !== 'map') return { errorAfterMs: readDuration(entry) };
  const keys = knownKeys(entry.value, ['warn_after', 'error_after'], ignore);
  const [warnAfterMs, errorAfterMs] = [
    readDuration(keys.get('warn_after')),
    readDuration(keys.get('error_after')),
  ];
  if (warnAfterMs === undefined && errorAfterMs === undefined)
    throw new LineError(
      entry.line,
      '"freshness" needs "warn_after" or "error_after", such as "error_after: 1d"',
    );
  return { warnAfterMs, errorAfterMs };
}

function readDuration(entry: YamlEntry | undefined): number | undefined {
  if (!entry || isNull(entry.value)) return undefined;
  const text = entry.value.kind === 'scalar' ? entry.value.text : `a ${entry.value.kind}`;
  return onLine(entry, () => parseDuration(text, quote(entry.key)));
}

/** If `read` refuses a value, the error names the entry's line. */
function onLine<Value>(entry: YamlEntry, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? new LineError(entry.line, error.message) : error;
  }
}

function orUndefined<Item>(list: Item[]): Item[] | undefined {
  return list.length > 0 ? list : undefined;
}
