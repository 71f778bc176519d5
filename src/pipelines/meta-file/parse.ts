import type { ClaimBody, ColumnDoc } from '../../core/model/claim.js';
import { COLUMN_FIELDS, FIELDS, type Field, type FieldValues } from '../../core/model/fields.js';
import type { Freshness } from '../../core/model/health/checks.js';
import { parseUrn } from '../../core/model/urn.js';
import {
  type Ignore,
  keysOf,
  knownKeys,
  onLine,
  readFields,
  readText,
  readTexts,
} from '../../features/edits/yaml-fields.js';
import { unlessEmpty } from '../../plumbing/collections.js';
import { decodeLines } from '../../plumbing/encoding.js';
import { LineError, quote } from '../../plumbing/errors.js';
import { tooDeep } from '../../plumbing/json.js';
import { LIMITS, tooLarge } from '../../plumbing/limits.js';
import { foldKey } from '../../plumbing/text.js';
import { parseDuration } from '../../plumbing/time.js';
import { isNull, parseYaml, type YamlEntry, type YamlNode } from '../../plumbing/yaml-tree.js';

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

const FILE_FIELDS = FIELDS.filter((field) => field.inFile);
const ROOT_KEYS = [...keysOf(FILE_FIELDS), 'columns', 'urn', 'freshness'];
const COLUMN_KEYS = ['name', ...keysOf(COLUMN_FIELDS)];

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
    ...readFileFields(FILE_FIELDS, keys, ignore),
    columns: unlessEmpty(readColumns(keys.get('columns'), ignore)),
    sameAs: readUrns(keys.get('urn')),
    freshness: readFreshness(keys.get('freshness'), ignore),
  };
}

/**
 * The first release ignored the keys that a feed's `meta` shares, such as `domain`, so a file may have one for another
 * tool. A value that we cannot read there is ignored as it was then, and does not break the file.
 */
function readFileFields(
  fields: readonly Field[],
  keys: ReadonlyMap<string, YamlEntry>,
  ignore: Ignore,
): FieldValues {
  const values: FieldValues = {};
  for (const field of fields) {
    try {
      Object.assign(values, readFields([field], keys));
    } catch (error) {
      if (!field.inMeta || !(error instanceof LineError)) throw error;
      ignore(error.line, `the key ${quote(field.name)} is ignored: ${error.message}`);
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
    const keys = knownKeys(column.value, COLUMN_KEYS, ignore);
    return { name: column.key, ...readFileFields(COLUMN_FIELDS, keys, ignore) };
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

function readUrns(entry: YamlEntry | undefined): string[] | undefined {
  if (!entry) return undefined;
  const urns = onLine(entry, () => readTexts(entry).map((text) => parseUrn(text.trim(), '"urn"')));
  return unlessEmpty(urns);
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
