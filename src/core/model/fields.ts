// The table of editable fields. It drives edits, the merge, history, `.meta.yaml`, drift, the sheet and the export.

import { badInput, quote } from '../../plumbing/errors.js';
import type { JsonObject } from '../../plumbing/json.js';
import { parseWord, textOrUndefined } from '../../plumbing/text.js';
import { type GlossaryType, parseReference, writtenReference } from './made.js';

interface Entry {
  /**
   * Its name in stored claims, GraphQL, history, `.meta.yaml` and the sheet. It must be new in all of them: `status`,
   * for example, is taken.
   */
  readonly name: string;
  /** Whether columns have it too. Entities have every field. */
  readonly onColumns: boolean;
  /** Whether `.meta.yaml` has a key for it. */
  readonly inFile: boolean;
  /** Whether a feed can give it in the `meta` among its properties. */
  readonly inMeta: boolean;
  /** Set if its values are the URNs of terms or of domains. People may write their names instead. */
  readonly refersTo?: GlossaryType;
  /** Whether an edit that `.meta.yaml` lacks counts as drift, and so can be moved into the file. */
  readonly inDrift: boolean;
  /** Whether the sheet has a heading for it. */
  readonly inSheet: boolean;
}

/** One text. The source with the highest precedence wins. */
interface TextEntry extends Entry {
  readonly kind: 'text';
  /** The description of its GraphQL input. */
  readonly about: string;
}

/** A set of words. All sources add to it, and an edit adds or hides one word at a time. */
interface SetEntry extends Entry {
  readonly kind: 'set';
  /** What messages call one of its words. */
  readonly item: string;
  /** The names of the inputs that add and remove words. */
  readonly add: string;
  readonly remove: string;
  /** The name under which claims store the removed words, and GraphQL lists them. */
  readonly hidden: string;
}

/** A list of words that is replaced as a whole. */
interface ListEntry extends Entry {
  readonly kind: 'list';
  readonly about: string;
  readonly item: string;
  readonly onColumns: false;
}

/** JSON values by key. For each key, the source with the highest precedence wins. */
interface MapEntry extends Entry {
  readonly kind: 'map';
  readonly about: string;
  /**
   * The name under which claims store it. What people write is kept apart from a feed's `properties`, from which columns,
   * links and the addresses of users are taken.
   */
  readonly stored: string;
  readonly onColumns: false;
}

/** A list that is replaced as a whole. Feeds give it as `owned_by` edges. */
interface OwnersEntry extends Entry {
  readonly kind: 'owners';
  readonly about: string;
  readonly onColumns: false;
}

const EVERYWHERE = { inFile: true, inMeta: true, inDrift: true, inSheet: true } as const;

/** The `version` cell of an exported sheet follows this order, so a field that joins the sheet goes last. */
export const FIELDS = [
  {
    name: 'description',
    kind: 'text',
    about: 'Its description, in Markdown.',
    onColumns: true,
    inFile: true,
    inMeta: false,
    inDrift: true,
    inSheet: true,
  },
  {
    name: 'owners',
    kind: 'owners',
    about: 'All its owners: URNs, e-mail addresses or team names. An empty list drops the edit.',
    onColumns: false,
    inFile: true,
    inMeta: false,
    inDrift: true,
    inSheet: true,
  },
  {
    name: 'tags',
    kind: 'set',
    item: 'tag',
    add: 'addTags',
    remove: 'removeTags',
    hidden: 'hiddenTags',
    onColumns: true,
    inFile: true,
    inMeta: false,
    inDrift: false,
    inSheet: true,
  },
  {
    name: 'deprecation',
    kind: 'text',
    about: 'Why it should not be used, and what to use instead.',
    onColumns: false,
    inFile: true,
    inMeta: false,
    inDrift: false,
    inSheet: false,
  },
  {
    name: 'terms',
    kind: 'set',
    refersTo: 'term',
    item: 'term',
    add: 'addTerms',
    remove: 'removeTerms',
    hidden: 'hiddenTerms',
    onColumns: true,
    ...EVERYWHERE,
  },
  {
    name: 'domain',
    kind: 'text',
    refersTo: 'domain',
    about: 'The URN or the name of the domain that it belongs to.',
    onColumns: false,
    ...EVERYWHERE,
  },
  {
    name: 'certification',
    kind: 'text',
    about: 'A note on why it can be trusted. Sending the same note again renews it.',
    onColumns: false,
    ...EVERYWHERE,
  },
  {
    name: 'properties',
    kind: 'map',
    stored: 'writtenProperties',
    about: 'An object of properties to set, by top-level key. A null value drops the edit of that key.',
    onColumns: false,
    ...EVERYWHERE,
  },
  {
    name: 'synonyms',
    kind: 'list',
    item: 'synonym',
    about: 'All its other names, by which search finds it. An empty list drops the edit.',
    onColumns: false,
    ...EVERYWHERE,
  },
  {
    name: 'parent',
    kind: 'text',
    about: 'For a term or a domain, the URN or the name of the one that it is below.',
    onColumns: false,
    inFile: false,
    inMeta: false,
    inDrift: false,
    inSheet: true,
  },
] as const satisfies readonly (TextEntry | SetEntry | OwnersEntry | ListEntry | MapEntry)[];

export type Field = (typeof FIELDS)[number];
export type TextField = Extract<Field, TextEntry>;
export type SetField = Extract<Field, SetEntry>;
export type ListField = Extract<Field, ListEntry>;
export type MapField = Extract<Field, MapEntry>;
export type ColumnField = Extract<Field, { onColumns: true }>;

export const COLUMN_FIELDS: readonly ColumnField[] = FIELDS.filter((field) => field.onColumns);
export const META_FIELDS: readonly Extract<Field, { inMeta: true }>[] = FIELDS.filter(
  (field) => field.inMeta,
);
export const SET_FIELDS: readonly SetField[] = FIELDS.filter((field) => field.kind === 'set');

const ENTRY_NAMES = ['description', 'synonyms', 'parent', 'domain', 'owners'] as const;
export type EntryField = Extract<Field, { name: (typeof ENTRY_NAMES)[number] }>;

/** The fields that a person can give an entity as they make it, alone or as an entry of a glossary. */
export const ENTRY_FIELDS: readonly EntryField[] = FIELDS.filter((field): field is EntryField =>
  ENTRY_NAMES.some((name) => name === field.name),
);

/** What one source says about the fields of an entity or a column. Owners are as they were written. */
export type FieldValues = Partial<
  Record<TextField['name'], string> &
    Record<SetField['name'] | SetField['hidden'] | ListField['name'] | 'owners', readonly string[]> &
    Record<MapField['stored'], JsonObject>
>;

/** The key of `FieldValues` that holds a field. */
export function storedName(field: Field): keyof FieldValues {
  return field.kind === 'map' ? field.stored : field.name;
}

/** The part of the edit claim that says only that a pipeline table exists, as its `table_metadata` row does. */
export const TABLE_PART = 'table';

/** The first release stored these parts under shorter names. */
const SHORT_NAMES = new Map([
  ['tags', 'tag'],
  ['column.description', 'column'],
  ['column.tags', 'column'],
]);

/**
 * The part of the claim that holds one edited value: a field of the entity or of a `column`, or one `word` of a set or key of a map.
 * Each value thus has its own author, time and history. Parts are stored, so renaming one needs a migration.
 */
export function partOf(field: Field['name'], column?: string, word?: string): string {
  const place = [column, word].filter((step) => step !== undefined);
  if (place.length === 0) return field;
  const name = column === undefined ? field : `column.${field}`;
  return JSON.stringify([SHORT_NAMES.get(name) ?? name, ...place]);
}

/** The part that holds the same value for another column. */
export function partForColumn(part: string, column: string): string {
  const [field, , ...word]: string[] = JSON.parse(part);
  return JSON.stringify([field, column, ...word]);
}

/** Tells which value a part holds. Columns are compared without case, since one tool's `ID` is another's `id`. */
export function valueOfPart(part: string): string {
  return part.replace(/^\["column[^"]*","(?:[^"\\]|\\.)*"/, (column) => column.toLowerCase());
}

/** Checks one word of a set or a list. A term becomes its URN. */
export function parseItem(field: SetField | ListField, word: string): string {
  return 'refersTo' in field ? parseReference(field.refersTo, word) : parseWord(word, `a ${field.item}`);
}

/** Checks the value of a text field, and gives undefined if it is blank. A domain becomes its URN. */
export function parseText(field: TextField, written: string | null | undefined): string | undefined {
  const text = textOrUndefined(written);
  if (text && isNoReason(field, text))
    throw badInput(`a certification says why the entity can be trusted, which ${quote(text)} does not`);
  return text && 'refersTo' in field ? parseReference(field.refersTo, text) : text;
}

/** People take `certification` for a checkbox, and a table must not be certified with the note "FALSE". */
export function isNoReason({ name }: TextField, text: string): boolean {
  return name === 'certification' && /^(true|false|yes|no|y|n|0|1|none|null|n\/a|-)$/i.test(text.trim());
}

/** The shortest way to write a text or a word that is stored. */
export function writtenText(field: Field, stored: string): string {
  return 'refersTo' in field ? writtenReference(field.refersTo, stored) : stored;
}

/** The properties that an entity's columns, SQL and tags come from. A written one would contradict those. */
export const REPORTED_ONLY: ReadonlySet<string> = new Set(['columns', 'sql', 'tags']);

export function parsePropertyKey(written: string): string {
  const key = parseWord(written, "a property's key");
  if (REPORTED_ONLY.has(key)) throw badInput(`the property ${quote(key)} can only be reported by a feed`);
  return key;
}
