import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, type YAMLMap } from 'yaml';
import { LineError, quote } from './errors.js';
import { storableText, tooDeep } from './json.js';
import { LIMITS } from './limits.js';
import { yamlDocument } from './yaml-document.js';

interface Measured {
  readonly line: number;
  /** The node's approximate size in bytes, with every alias expanded. */
  readonly weight: number;
  /** How many levels of maps and lists the node has, with every alias expanded. */
  readonly height: number;
}

interface YamlScalar extends Measured {
  readonly kind: 'scalar';
  readonly value: unknown;
  /** The scalar as it was typed: `007` has the text "007" and the value 7. */
  readonly text: string;
}

interface YamlList extends Measured {
  readonly kind: 'list';
  readonly items: readonly YamlNode[];
}

export interface YamlEntry {
  readonly key: string;
  readonly line: number;
  readonly value: YamlNode;
}

export interface YamlMap extends Measured {
  readonly kind: 'map';
  readonly entries: readonly YamlEntry[];
}

export type YamlNode = YamlScalar | YamlList | YamlMap;

interface YamlOptions {
  /** The size limit of the text, which also bounds what its aliases may add. */
  readonly maxBytes: number;
  readonly firstLine?: number;
  /** Receives the anchors that the text defines, for a document that is parsed one record at a time. */
  readonly anchors?: Map<string, YamlNode>;
  /** Looks up an anchor that an earlier record of the same document defined. */
  readonly earlier?: (anchor: string) => YamlNode | undefined;
}

/** The bytes that each node adds to `weight` beyond its text: about what its quotes and its comma take in JSON. */
const NODE_WEIGHT = 4;

/** Slips that come with pasted text. The library reports them as faults of "implicit keys", which helps nobody. */
const COMMON_SLIPS = [
  { pattern: /^\s*```/, cause: 'remove the ``` lines of the Markdown code block' },
  { pattern: /^\s*\/[/*]/, cause: 'remove the comment; neither JSON nor YAML allows // or /*' },
  { pattern: /^[ -]*\u00a0|^[^:]*:\u00a0/, cause: 'replace the no-break space (U+00A0) with a plain space' },
  { pattern: /^ *\t\s*(- |\w+:)/, cause: 'indent with spaces, since YAML allows no tabs there' },
];

/** Parses YAML into a tree that knows its lines, with aliases and merge keys resolved within bounds. */
export function parseYaml(text: string, options: YamlOptions): YamlNode {
  const { maxBytes, firstLine = 1, anchors = new Map<string, YamlNode>(), earlier } = options;
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => firstLine - 1 + Math.max(1, lineCounter.linePos(offset).line);
  const lineOf = (node: unknown): number => lineAt(isNode(node) ? (node.range?.[0] ?? 0) : 0);

  // A `---` at the very end, as in Markdown's front matter, is dropped so that it does not start a second document.
  const single = text.trimEnd().endsWith('\n---') ? text.trimEnd().slice(0, -3) : text;
  const document = yamlDocument(single, firstLine, lineCounter);
  const [error] = document.errors;
  if (error) {
    const line = lineAt(Math.min(error.pos[0], text.trimEnd().length));
    if (error.code === 'RESOURCE_EXHAUSTION') throw new LineError(line, tooDeep().message);
    const start = lineCounter.lineStarts[line - firstLine] ?? 0;
    const [faultyLine = ''] = text.slice(start, start + 200).split('\n');
    const cause =
      error.code === 'MULTIPLE_DOCS'
        ? 'it holds more than one document'
        : (COMMON_SLIPS.find(({ pattern }) => pattern.test(faultyLine))?.cause ?? shortened(error.message));
    throw new LineError(line, `is not valid YAML: ${cause}`);
  }

  function convert(node: unknown, depth: number): YamlNode {
    const line = lineOf(node);
    if (depth > LIMITS.nesting + 3) throw new LineError(line, tooDeep().message);
    if (isAlias(node)) {
      const anchored = anchors.get(node.source) ?? earlier?.(node.source);
      if (!anchored) {
        const cause = `the alias *${shortened(node.source)} has no anchor before it`;
        throw new LineError(
          line,
          earlier
            ? `${cause}, or none that was used lately enough to be kept`
            : `${cause}; put quotes around text that starts with *`,
        );
      }
      return anchored;
    }
    const converted = convertValue(node, line, depth);
    if (isNode(node) && node.anchor) anchors.set(node.anchor, converted);
    return converted;
  }

  function convertValue(node: unknown, line: number, depth: number): YamlNode {
    if (isSeq(node)) {
      const items = node.items.map((item) => convert(item, depth + 1));
      return { kind: 'list', items, ...measure(items, line) };
    }
    if (isMap(node)) return convertMap(node, line, depth);
    const value = isScalar(node) ? node.value : null;
    const typed = storableText(isScalar(node) ? (node.source ?? String(value)) : '');
    return { kind: 'scalar', value, text: typed, line, weight: typed.length + NODE_WEIGHT, height: 0 };
  }

  function convertMap(node: YAMLMap, line: number, depth: number): YamlMap {
    const entries = new Map<string, YamlEntry>();
    const merged: YamlNode[] = [];
    const children: YamlNode[] = [];
    for (const pair of node.items) {
      const key = convert(pair.key, depth + 1);
      const value = convert(pair.value, depth + 1);
      children.push(key, value);
      if (key.kind !== 'scalar')
        throw new LineError(key.line, 'a key must be text; put quotes around {{ and [');
      if (entries.has(key.text)) throw new LineError(key.line, `the key ${quote(key.text)} is there twice`);
      if (key.text === '<<') merged.push(value);
      else entries.set(key.text, { key: key.text, line: lineOf(pair.key), value });
    }
    const measured = measure(children, line);
    for (const base of merged.flatMap((value) => (value.kind === 'list' ? value.items : [value]))) {
      if (base.kind !== 'map') throw new LineError(line, '"<<" must be given a map, or a list of maps');
      for (const entry of base.entries) if (!entries.has(entry.key)) entries.set(entry.key, entry);
    }
    return { kind: 'map', entries: [...entries.values()], ...measured };
  }

  function measure(children: readonly YamlNode[], line: number): Measured {
    const weight = children.reduce((sum, child) => sum + child.weight, NODE_WEIGHT);
    const height = children.reduce((most, child) => Math.max(most, child.height), 0) + 1;
    if (weight > maxBytes * LIMITS.aliasGrowth)
      throw new LineError(line, 'its aliases expand to too much text');
    // A record's properties start three levels down, in a list of records.
    if (height > LIMITS.nesting + 3) throw new LineError(line, tooDeep().message);
    return { line, weight, height };
  }

  return convert(document.contents, 0);
}

/** Shortens a message of the library, which may quote any amount of the input. */
function shortened(text: string): string {
  return storableText(text.length > 200 ? `${text.slice(0, 200)}…` : text);
}

export function plainValue(node: YamlNode): unknown {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list') return node.items.map(plainValue);
  return Object.fromEntries(node.entries.map(({ key, value }) => [key, plainValue(value)]));
}

export function isNull(node: YamlNode): boolean {
  return node.kind === 'scalar' && node.value === null;
}
