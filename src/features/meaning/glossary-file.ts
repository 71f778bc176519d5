// Reads a glossary from YAML, or from CSV as a spreadsheet saves it.

import { ENTRY_FIELDS } from '../../core/model/fields.js';
import { GLOSSARY_TYPES, type GlossaryType, madeUrn, parseName } from '../../core/model/made.js';
import { decodeLines, decodeSheet } from '../../plumbing/encoding.js';
import { badInput, LineError, type Problem, quote, refusalAt } from '../../plumbing/errors.js';
import { LIMITS, tooLarge } from '../../plumbing/limits.js';
import { foldKey } from '../../plumbing/text.js';
import { isNull, parseYaml, type YamlEntry, type YamlNode } from '../../plumbing/yaml-tree.js';
import { References } from '../edits/references.js';
import { keysOf, knownKeys, readFields, readText } from '../edits/yaml-fields.js';
import { splitList } from '../sheet/cells.js';
import { type Layout, readRows, type SheetProblems } from '../sheet/rows.js';
import type { GlossaryEntry } from './load-glossary.js';

export interface Glossary extends SheetProblems {
  /** `at` is such as `line 3` or `row 3`. */
  readonly entries: { readonly at: string; readonly entry: GlossaryEntry }[];
}

/** Whether a file is a glossary in YAML, which has one of two keys at the start of a line or of its JSON. */
export function isYamlGlossary(bytes: Buffer): boolean {
  return /^(\{\s*)?["']?(terms|domains)["']?\s*:/im.test(decodeSheet(bytes).text);
}

export function readGlossary(name: string, bytes: Buffer): Glossary {
  if (bytes.length > LIMITS.recordBytes)
    return {
      entries: [],
      rejected: [{ at: 'line 1', reason: tooLarge('it', LIMITS.recordBytes) }],
      warnings: [],
    };
  const isYaml = /\.(ya?ml|json)$/i.test(name) || (!/\.[ct]sv$/i.test(name) && isYamlGlossary(bytes));
  const glossary = isYaml ? fromYaml(bytes) : fromSheet(bytes);
  const places = new Map<string, string>();
  for (const { at, entry } of glossary.entries) {
    glossary.rejected.push(
      ...refusalAt(at, () => {
        const urn = madeUrn(entry.type, parseName(entry.name, entry.type));
        const first = places.get(urn);
        if (first) throw badInput(`the ${entry.type} ${quote(entry.name)} is in ${first} already`);
        places.set(urn, at);
      }),
    );
  }
  if (glossary.entries.length + glossary.rejected.length === 0)
    glossary.rejected.push({ at: isYaml ? 'line 1' : 'row 1', reason: 'it has no terms and no domains' });
  return glossary;
}

/** The unknown parents and domains, and the cycles, that a catalog with no glossary would find in these entries. */
export function problemsAmong(entries: Glossary['entries']): Problem[] {
  const edits = entries.map(({ at, entry }) => ({
    ...entry,
    at,
    urn: madeUrn(entry.type, entry.name.trim()),
    made: entry,
  }));
  const references = new References(edits);
  return edits.flatMap((edit) => refusalAt(edit.at, () => references.checked(edit)));
}

const ENTRY_KEYS = ['name', 'definition', ...keysOf(ENTRY_FIELDS)];

function fromYaml(bytes: Buffer): Glossary {
  try {
    const root = parseYaml(decodeLines(bytes), { maxBytes: LIMITS.recordBytes });
    if (root.kind !== 'map') throw new LineError(root.line, 'must be a map with "terms" or "domains"');
    const sections = knownKeys(root, ['terms', 'domains']);
    const entries = GLOSSARY_TYPES.flatMap((type) =>
      namedIn(sections.get(`${type}s`)).map((named) => ({
        at: `line ${named.line}`,
        entry: entryOf(type, named),
      })),
    );
    return { entries, rejected: [], warnings: [] };
  } catch (error) {
    if (!(error instanceof LineError)) throw error;
    return { entries: [], rejected: [{ at: `line ${error.line}`, reason: error.message }], warnings: [] };
  }
}

/** A section is a map by name, or a list in which each item has a `name`. */
function namedIn(section: YamlEntry | undefined): readonly YamlEntry[] {
  if (!section || isNull(section.value)) return [];
  const { value, key, line } = section;
  if (value.kind === 'scalar') throw new LineError(line, `${quote(key)} must be a map or a list`);
  return value.kind === 'map' ? value.entries : value.items.map(listed);
}

function listed(item: YamlNode): YamlEntry {
  const name = item.kind === 'map' && readText(item.entries.find(({ key }) => foldKey(key) === 'name'));
  if (!name) throw new LineError(item.line, 'an item of the list needs a "name"');
  return { key: name, line: item.line, value: item };
}

/** A key that is left out keeps the catalog's value, and one that is there but empty drops it. */
function entryOf(type: GlossaryType, named: YamlEntry): GlossaryEntry {
  const { key: name, value } = named;
  if (value.kind !== 'map') return { type, name, description: readText(named) };
  const keys = knownKeys(value, ENTRY_KEYS);
  const definition = keys.get('definition');
  if (definition && keys.has('description'))
    throw new LineError(definition.line, 'give "definition" or "description", but not both');
  if (definition) keys.set('description', definition);
  const values = readFields(ENTRY_FIELDS, keys);
  const given = ENTRY_FIELDS.filter((field) => keysOf([field]).some((key) => keys.has(key)));
  return {
    type,
    name,
    ...Object.fromEntries(given.map((field) => [field.name, values[field.name] ?? null])),
  };
}

const LAYOUT = {
  headings: ['term', 'definition', 'synonyms', 'owners', 'parent', 'domain', 'type'],
  aliases: [
    ['name', 'term'],
    ['description', 'definition'],
    ['synonym', 'synonyms'],
    ['owner', 'owners'],
  ],
  needsOneOf: ['term'],
} as const satisfies Layout<string>;

/** A blank cell keeps the catalog's value, as in a sheet of edits. */
function fromSheet(bytes: Buffer): Glossary {
  const entries: Glossary['entries'] = [];
  const rejected: Glossary['rejected'] = [];
  const problems = readRows(bytes, LAYOUT, ({ at, cell }) => {
    const type = GLOSSARY_TYPES.find((each) => each === (cell('type').toLowerCase() || 'term'));
    if (!type)
      return void rejected.push({
        at,
        reason: `the type must be term or domain, but is ${quote(cell('type'))}`,
      });
    const listIn = (text: string): string[] | undefined => (text ? splitList(text) : undefined);
    const entry = {
      type,
      name: cell('term'),
      description: cell('definition') || undefined,
      synonyms: listIn(cell('synonyms')),
      owners: listIn(cell('owners')),
      parent: cell('parent') || undefined,
      domain: cell('domain') || undefined,
    };
    entries.push({ at, entry });
  });
  return { entries, rejected: [...problems.rejected, ...rejected], warnings: problems.warnings };
}
