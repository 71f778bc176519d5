// Reads the file of `serve --sources`. No message quotes a `url`, which may hold a password in any place.

import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Logger } from 'pino';
import { parseFeedName } from '../../core/model/feed.js';
import { decodeLines } from '../../plumbing/encoding.js';
import { badInput, LineError, type Problem, quote } from '../../plumbing/errors.js';
import { LIMITS, megabytes } from '../../plumbing/limits.js';
import { foldKey, parseWord } from '../../plumbing/text.js';
import { parseDuration } from '../../plumbing/time.js';
import { isNull, parseYaml, type YamlNode } from '../../plumbing/yaml-tree.js';
import { parseHost } from '../../sources/host.js';
import { type Patterns, TableFilter } from '../../sources/table-filter.js';
import { onLine } from '../edits/yaml-fields.js';
import { checkLocation, isFolder, locationOf } from './location.js';
import { type Environment, expand, hasPassword, type Secret, secretsOf, withoutSecrets } from './secrets.js';

export interface ScheduledSource extends Patterns {
  /** The name of its feed. */
  readonly name: string;
  /** A URL or a folder's absolute path, with the variables filled in. */
  readonly location: string;
  readonly secrets: readonly Secret[];
  readonly everyMs: number;
  readonly scope?: string;
  readonly host?: string;
}

export interface SourcesFile {
  /** How many sources it has, the faulty ones included. */
  listed: number;
  readonly sources: ScheduledSource[];
  readonly problems: Problem[];
  /** The variables that have no value here. Their sources are checked as far as can be, and left out. */
  readonly unset: Problem[];
  readonly warnings: Problem[];
}

export const SOURCE_KEYS = ['name', 'url', 'every', 'include', 'exclude', 'scope', 'host'] as const;
const SHORTEST_MS = 1000;

/** The sources for a server, which must not start with a file that it can follow only in part. */
export async function loadSources(path: string, env: Environment, log: Logger): Promise<ScheduledSource[]> {
  const file = await readSourcesFile(path, env);
  const faults = [...file.problems, ...file.unset].map(({ at, reason }) => `${at}: ${reason}`);
  if (faults.length > 0) throw badInput(faults.join('; '));
  for (const { at, reason } of file.warnings) log.warn(`${at}: ${reason}`);
  return file.sources;
}

/** Finds the first fault of each source, without connecting to any. */
export async function readSourcesFile(path: string, env: Environment): Promise<SourcesFile> {
  const file: SourcesFile = { listed: 0, sources: [], problems: [], unset: [], warnings: [] };
  const noteProblem = (error: unknown): void => {
    if (!(error instanceof LineError)) throw error;
    file.problems.push({ at: `${path}:${error.line}`, reason: error.message });
  };
  const names = new Set<string>();

  async function add(item: YamlNode): Promise<void> {
    file.listed += 1;
    const { url, ...settings } = parseSource(item);
    if (names.has(settings.name))
      throw new LineError(item.line, `another source is already named ${quote(settings.name)}`);
    names.add(settings.name);

    const at = `${path}:${url.line}`;
    if (hasPassword(url.text))
      file.warnings.push({ at, reason: `"url" holds a password; keep it in a variable, as in \${PASSWORD}` });
    const { text, unset } = onLine(url, () => expand(url.text, env));
    for (const name of unset) file.unset.push({ at, reason: `the variable ${name} is not set, or is empty` });
    if (unset.length > 0) return;

    const secrets = secretsOf(url.text, env);
    try {
      const location = locationOf(text, dirname(path));
      if (isFolder(location) && (settings.include || settings.exclude))
        throw badInput('"include" and "exclude" need the URL of a database or a catalog');
      await checkLocation(location, (text) =>
        file.warnings.push({ at, reason: withoutSecrets(text, secrets) }),
      );
      file.sources.push({ ...settings, location, secrets });
    } catch (error) {
      throw error instanceof Error ? new LineError(url.line, withoutSecrets(error.message, secrets)) : error;
    }
  }

  const bytes = await readFile(path);
  try {
    for (const item of itemsIn(bytes)) await add(item).catch(noteProblem);
  } catch (error) {
    noteProblem(error);
  }
  return file;
}

function itemsIn(bytes: Buffer): readonly YamlNode[] {
  const maxBytes = LIMITS.metaFileBytes;
  if (bytes.length > maxBytes) throw new LineError(1, `is larger than ${megabytes(maxBytes)}`);
  const root = parseYaml(decodeLines(bytes), { maxBytes });
  const list = root.kind === 'map' ? valuesIn(root, ['sources'], 'the file').get('sources') : undefined;
  if (list?.kind === 'list') return list.items;
  throw new LineError((list ?? root).line, 'the file must have the key "sources", with a list');
}

interface Text {
  readonly line: number;
  readonly text: string;
}

function parseSource(item: YamlNode): Omit<ScheduledSource, 'location' | 'secrets'> & { url: Text } {
  const values = valuesIn(item, SOURCE_KEYS, 'a source');
  function optional<Value>(key: string, parse: (text: string) => Value): Value | undefined {
    const node = values.get(key);
    return node && onLine(node, () => parse(textOf(node, key)));
  }
  function required<Value>(key: string, parse: (text: string) => Value): Value {
    const value = optional(key, parse);
    if (value === undefined) throw new LineError(item.line, `the source has no "${key}"`);
    return value;
  }
  function patterns(key: string): string[] | undefined {
    const node = values.get(key);
    const items = node?.kind === 'list' ? node.items : node && [node];
    return items?.map((each) => onLine(each, () => parsePattern(textOf(each, key))));
  }
  return {
    name: required('name', parseFeedName),
    url: required('url', (text) => ({ text: text.trim(), line: (values.get('url') ?? item).line })),
    everyMs: required('every', parseEvery),
    include: patterns('include'),
    exclude: patterns('exclude'),
    scope: optional('scope', (text) => parseWord(text, '"scope"')),
    host: optional('host', parseHost),
  };
}

/** An unknown key is refused, since a misspelt `exclude` would let in what was meant to stay out. */
function valuesIn(node: YamlNode, keys: readonly string[], what: string): Map<string, YamlNode> {
  const known = keys.join(', ');
  if (node.kind !== 'map') throw new LineError(node.line, `${what} must be a map, whose keys are ${known}`);
  const values = new Map<string, YamlNode>();
  for (const { key: written, line, value } of node.entries) {
    const key = foldKey(written);
    if (!keys.includes(key))
      throw new LineError(line, `${what} cannot have ${quote(written)}, only ${known}`);
    if (values.has(key)) throw new LineError(line, `the key "${key}" is there twice`);
    if (!isNull(value)) values.set(key, value);
  }
  return values;
}

function textOf(node: YamlNode, key: string): string {
  if (node.kind !== 'scalar') throw badInput(`"${key}" must be text, but is a ${node.kind}`);
  if (key !== 'url' && node.text.includes('${'))
    throw badInput(`"${key}" cannot use a variable; only "url" can`);
  return node.text;
}

function parseEvery(text: string): number {
  const ms = parseDuration(text, '"every"');
  if (ms < SHORTEST_MS) throw badInput(`"every" must be at least 1s, but is ${quote(text)}`);
  return ms;
}

function parsePattern(text: string): string {
  // Taken as one pattern, a list without its brackets would match nothing.
  if (/,\s/.test(text) && !text.includes('{'))
    throw badInput(`for several patterns write a list, such as [a, b], and not ${quote(text)}`);
  // Making a filter is what checks a pattern.
  new TableFilter({ include: [text] });
  return text.trim();
}
