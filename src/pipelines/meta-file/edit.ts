import { isMap, isScalar, isSeq, type Pair, type YAMLMap, type YAMLSeq } from 'yaml';
import type { ClaimBody, ColumnDoc } from '../../core/model/claim.js';
import { type FieldValues, parseItem, writtenText } from '../../core/model/fields.js';
import { decodeLines, encodeLike } from '../../plumbing/encoding.js';
import { LineError, Refusal } from '../../plumbing/errors.js';
import { sameJson } from '../../plumbing/json.js';
import { foldKey } from '../../plumbing/text.js';
import { combined, DRIFT_FIELDS, type FileChanges } from './compare.js';
import { parseMetaFile } from './parse.js';
import { keyText, withoutAliases, YamlSplicer } from './yaml-splice.js';

type Entry = readonly [key: string, value: unknown];

const TOO_LARGE = 'it would become too large';

/** What a file says. A broken file is refused, because changing it could lose text that we cannot read. */
export function bodyOfSoundFile(path: string, bytes: Uint8Array): ClaimBody {
  const { body, problems } = parseMetaFile(path, bytes);
  if (!body) throw new Refusal('CONFLICT', `${problems[0]}; mend the file first`);
  return body;
}

/**
 * The file with these values in it, and with its comments, order, encoding and line endings as they were.
 * If the file has them already, the same `bytes` are returned.
 */
export function editMetaFile(path: string, bytes: Uint8Array, changes: FileChanges): Uint8Array {
  const before = bodyOfSoundFile(path, bytes);
  const wanted = withChanges(before, changes);
  if (sameJson(withChanges(before, { columns: [] }), wanted)) return bytes;
  const text = decodeLines(bytes).replace(/(?<=[^\n])$/, '\n');
  const ignored = parseMetaFile(path, bytes).problems;
  let problem = 'its layout is too unusual';
  // The second attempt expands aliases and quotes every value, which is less pretty but fits more layouts.
  for (const attempt of [
    () => spliced(text, changes, false),
    () => spliced(withoutAliases(text), changes, true),
  ]) {
    let edited: Uint8Array;
    try {
      edited = encodeLike(bytes, attempt());
    } catch (error) {
      if (!(error instanceof LineError)) throw error;
      problem = TOO_LARGE;
      break;
    }
    // Nothing is written unless it reads back as the old file with just these changes.
    const { body, problems } = parseMetaFile(path, edited);
    if (body && problems.length < ignored.length)
      problem = 'they would overwrite a value that is now ignored';
    else if (body && sameJson(withChanges(body, { columns: [] }), wanted)) return edited;
    if (/is larger than|tokens of YAML/.test(problems[0] ?? '')) problem = TOO_LARGE;
  }
  throw new Refusal(
    'CONFLICT',
    `${path}: the edits cannot be put into this file, as ${problem}; add them by hand`,
  );
}

/** What a file would say with these changes, in a form that ignores the order of its columns. */
function withChanges(body: ClaimBody, changes: FileChanges): object {
  const columns = byName([...(body.columns ?? []), ...changes.columns]);
  return { ...combined(body, changes), columns: Object.fromEntries(columns) };
}

/** Gathers what several entries say of each column. */
function byName(columns: readonly ColumnDoc[]): Map<string, FieldValues> {
  const merged = new Map<string, FieldValues>();
  for (const { name, ...values } of columns) merged.set(name, combined(merged.get(name) ?? values, values));
  return merged;
}

function spliced(text: string, changes: FileChanges, cautious: boolean): string {
  const splicer = new YamlSplicer(text, cautious);
  const root = isMap(splicer.root) ? splicer.root : undefined;
  const entries = entriesOf(changes, root);
  const columns = byName(changes.columns);
  const listed = pairOf(root, 'columns')?.value;
  if (isMap(listed) || isSeq(listed)) spliceColumns(splicer, listed, columns);
  else if (columns.size > 0) entries.push(['columns', inShortForm(columns)]);
  setEntries(splicer, root, entries);
  return splicer.result();
}

/** The values as a file writes them. `map` is where they are to go, if the file has that already. */
function entriesOf(values: FieldValues, map?: YAMLMap): Entry[] {
  return DRIFT_FIELDS.flatMap((field): Entry[] => {
    if (field.kind === 'owners') return values.owners ? ownerEntries(map, values.owners) : [];
    if (field.kind === 'map') return values[field.stored] ? [[field.name, values[field.stored]]] : [];
    const value = values[field.name];
    if (!value) return [];
    const written = (text: string): string => writtenText(field, text);
    return [[field.name, typeof value === 'string' ? written(value) : value.map(written)]];
  });
}

/** Uses whichever of `owner` and `owners` the file has. If it has both, `owners` is emptied. */
function ownerEntries(root: YAMLMap | undefined, owners: readonly string[]): Entry[] {
  const [one, many] = [pairOf(root, 'owner'), pairOf(root, 'owners')];
  if (!one && (many || owners.length !== 1)) return [['owners', owners]];
  const owner: Entry = ['owner', owners.length === 1 ? owners[0] : owners];
  return many ? [owner, ['owners', []]] : [owner];
}

/** Changes the columns that the file has, and adds the others in the form that it uses: a map or a list. */
function spliceColumns(
  splicer: YamlSplicer,
  node: YAMLMap | YAMLSeq,
  columns: ReadonlyMap<string, FieldValues>,
): void {
  const left = new Map(columns);
  const take = (name: unknown): FieldValues | undefined => {
    const values = left.get(keyText(name));
    left.delete(keyText(name));
    return values;
  };
  const changeByKey = (map: YAMLMap): void => {
    for (const pair of map.items) {
      const values = take(pair.key);
      if (!values) continue;
      if (isMap(pair.value)) setEntries(splicer, pair.value, entriesOf(values));
      else splicer.replace(map, pair, shortForm({ ...describedBy(pair.value), ...values }));
    }
  };

  if (isMap(node)) {
    changeByKey(node);
    splicer.append(node, inShortForm(left));
    return;
  }
  for (const item of node.items.filter(isMap)) {
    const name = pairOf(item, 'name');
    if (name) setEntries(splicer, item, entriesOf(take(name.value) ?? {}));
    else changeByKey(item);
  }
  splicer.append(
    node,
    [...left].map(([name, values]) => ({ name, ...Object.fromEntries(entriesOf(values)) })),
  );
}

/** A column that has only a description is written as `name: description`. */
function shortForm(values: FieldValues): unknown {
  const entries = entriesOf(values);
  return entries.length === 1 && values.description ? values.description : Object.fromEntries(entries);
}

function inShortForm(columns: ReadonlyMap<string, FieldValues>): Map<string, unknown> {
  return new Map([...columns].map(([name, values]) => [name, shortForm(values)]));
}

/** What the value in `name: description` says. */
function describedBy(node: unknown): FieldValues {
  return isScalar(node) && node.value !== null ? { description: keyText(node) } : {};
}

/** Replaces the values of the keys that the map has, and adds the other keys at its end. */
function setEntries(splicer: YamlSplicer, map: YAMLMap | undefined, entries: readonly Entry[]): void {
  const added = new Map<string, unknown>();
  for (const [key, value] of entries) {
    const pair = pairOf(map, key);
    if (map && pair) change(splicer, map, pair, [key, value]);
    else added.set(key, value);
  }
  splicer.append(map, added);
}

/** A set or a map is added to, so that what people wrote in it stays as they wrote it. Any other value is replaced. */
function change(splicer: YamlSplicer, map: YAMLMap, pair: Pair, [key, value]: Entry): void {
  const field = DRIFT_FIELDS.find(({ name }) => name === key);
  const old = pair.value;
  if (field?.kind === 'map' && isMap(old)) {
    const left = new Map(Object.entries(value ?? {}));
    for (const each of old.items) {
      const name = keyText(each.key);
      if (left.has(name)) splicer.replace(old, each, left.get(name));
      left.delete(name);
    }
    splicer.append(old, left);
  } else if (field?.kind === 'set' && Array.isArray(value)) {
    const texts = isSeq(old) ? old.items.map(keyText) : (describedBy(old).description?.split(',') ?? []);
    const words = texts.map((text) => text.trim()).filter((word) => word !== '');
    const known = new Set(words.map((word) => parseItem(field, word)));
    const added = value.filter((word) => !known.has(parseItem(field, word)));
    if (isSeq(old)) splicer.append(old, added);
    else splicer.replace(map, pair, [...words, ...added]);
  } else splicer.replace(map, pair, value);
}

function pairOf(map: YAMLMap | undefined, key: string): Pair | undefined {
  return map?.items.find((pair) => foldKey(keyText(pair.key)) === foldKey(key));
}
