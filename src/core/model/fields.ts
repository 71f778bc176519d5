// The table of editable fields. It drives edits, the merge, history, `.meta.yaml`, drift, the sheet and the export.

interface Entry {
  /**
   * Its name in stored claims, GraphQL, history, `.meta.yaml` and the sheet. It must be new in all of them: `status`,
   * for example, is taken.
   */
  readonly name: string;
  /** Whether columns have it too. Entities have every field. */
  readonly onColumns: boolean;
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
  /** A file cannot hide a word, so it cannot hold a set's edits. */
  readonly inDrift: false;
}

/** A list that is replaced as a whole. Feeds give it as `owned_by` edges. */
interface OwnersEntry extends Entry {
  readonly kind: 'owners';
  readonly about: string;
  readonly onColumns: false;
}

/** The `version` cell of an exported sheet follows this order, so a field that joins the sheet goes last. */
export const FIELDS = [
  {
    name: 'description',
    kind: 'text',
    about: 'Its description, in Markdown.',
    onColumns: true,
    inDrift: true,
    inSheet: true,
  },
  {
    name: 'owners',
    kind: 'owners',
    about: 'All its owners: URNs, e-mail addresses or team names. An empty list drops the edit.',
    onColumns: false,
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
    inDrift: false,
    inSheet: true,
  },
  {
    name: 'deprecation',
    kind: 'text',
    about: 'Why it should not be used, and what to use instead.',
    onColumns: false,
    inDrift: false,
    inSheet: false,
  },
] as const satisfies readonly (TextEntry | SetEntry | OwnersEntry)[];

export type Field = (typeof FIELDS)[number];
export type TextField = Extract<Field, TextEntry>;
export type SetField = Extract<Field, SetEntry>;
export type ColumnField = Extract<Field, { onColumns: true }>;

export const COLUMN_FIELDS: readonly ColumnField[] = FIELDS.filter((field) => field.onColumns);
export const SET_FIELDS: readonly SetField[] = FIELDS.filter((field) => field.kind === 'set');

/** What one source says about the fields of an entity or a column. Owners are as they were written. */
export type FieldValues = Partial<
  Record<TextField['name'], string> &
    Record<SetField['name'] | SetField['hidden'] | 'owners', readonly string[]>
>;

/** The part of the edit claim that says only that a pipeline table exists, as its `table_metadata` row does. */
export const TABLE_PART = 'table';

/** The first release stored these parts under shorter names. */
const SHORT_NAMES = new Map([
  ['tags', 'tag'],
  ['column.description', 'column'],
  ['column.tags', 'column'],
]);

/**
 * The part of the claim that holds one edited value: a field of the entity or of a `column`, or one `word` of a set.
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
