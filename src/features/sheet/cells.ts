import { hash } from 'node:crypto';
import { FIELDS, type Field, writtenText } from '../../core/model/fields.js';
import { writtenOwner } from '../../core/model/owner.js';
import { isList, type JsonObject } from '../../plumbing/json.js';

export type SheetField = Extract<Field, { inSheet: true }>;

const FIRST_FIELDS = 3;

export const SHEET_FIELDS: readonly SheetField[] = FIELDS.filter((field) => field.inSheet);
export const HEADER = inSheetOrder(
  ['urn', 'column'] as const,
  SHEET_FIELDS.map(({ name }) => name),
  'version' as const,
);

/** The first release had three fields. Later ones follow the version, so that no cell has moved. */
export function inSheetOrder<Place, Cell, Version>(
  place: readonly Place[],
  cells: readonly Cell[],
  version: Version,
): (Place | Cell | Version)[] {
  return [...place, ...cells.slice(0, FIRST_FIELDS), version, ...cells.slice(FIRST_FIELDS)];
}

/** A field's value as clients see it. Owners, terms and domains are URNs. */
type Value = string | readonly string[] | JsonObject | null | undefined;

export function cellOf(field: SheetField, value: Value): string {
  if (typeof value === 'string') return writtenText(field, value);
  if (!value) return '';
  if (!isList(value)) return Object.keys(value).length > 0 ? JSON.stringify(value) : '';
  return joinList(
    value.map((item) => (field.kind === 'owners' ? writtenOwner(item) : writtenText(field, item))),
  );
}

function joinList(items: readonly string[]): string {
  return items.map((item) => (/[,;"\r\n]/.test(item) ? `"${item.replaceAll('"', '""')}"` : item)).join(', ');
}

export function splitList(cell: string): string[] {
  return [...cell.matchAll(/[^\S\n]*(?:"([^"]*(?:""[^"]*)*)"\s*(?=[,;\n]|$)|([^,;\n]+))/g)].flatMap(
    ([, quoted, plain]) => (quoted?.replaceAll('""', '"') ?? plain)?.trim() || [],
  );
}

/** A cell's text without the differences that a spreadsheet may introduce: line endings and outer spaces. */
export function plainText(cell: string): string {
  return cell.replace(/\r\n?/g, '\n').trim();
}

/** Gives the same result for two cells that say the same. */
export function meaningOf({ kind }: SheetField, cell: string): string {
  const text = plainText(cell);
  switch (kind) {
    case 'map':
    case 'text':
      return text;
    case 'set':
      return JSON.stringify([...new Set(splitList(text))].sort());
    case 'list':
    case 'owners':
      return JSON.stringify(splitList(text));
  }
}

export function digestOf(field: SheetField, cell: string): string {
  return hash('sha1', meaningOf(field, cell)).slice(0, 8);
}

/**
 * A row's `version` holds a digest of each cell as it was exported. Comparing with it later shows whether the cell was
 * changed in the sheet, in the catalog or in both. The later fields' blank cells at the end are left out.
 */
export function versionOf(cells: readonly string[]): string {
  const count = Math.max(FIRST_FIELDS, 1 + cells.findLastIndex((cell) => cell !== ''));
  return `v${SHEET_FIELDS.slice(0, count)
    .map((field, at) => digestOf(field, cells[at] ?? ''))
    .join('-')}`;
}

const VERSION = new RegExp(
  `^v[\\da-f]{8}(-[\\da-f]{8}){${FIRST_FIELDS - 1},${SHEET_FIELDS.length - 1}}$`,
  'i',
);

export function isExportedVersion(version: string): boolean {
  return VERSION.test(version);
}

/** Undefined if the version is not an exported one. A field without a digest was exported blank. */
export function exportedDigest(field: SheetField, version: string): string | undefined {
  if (!isExportedVersion(version)) return undefined;
  return version.toLowerCase().slice(1).split('-')[SHEET_FIELDS.indexOf(field)] ?? digestOf(field, '');
}

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}';
/** What a spreadsheet would run as a formula, or turn into a number, a date or a boolean. */
const NOT_TAKEN_AS_TEXT = new RegExp(
  `^'*(\\s*[=+@-]|[\\t\\r\\n]|(true|false)$|(?=.{1,30}$)(?=\\D*\\d)([\\d\\s.,:/%$€£()+e-]|${MONTH}|[ap]m)+$)`,
  'i',
);

/** A leading apostrophe makes a spreadsheet keep the cell as text. */
export function protect(text: string): string {
  return NOT_TAKEN_AS_TEXT.test(text) ? `'${text}` : text;
}

export function unprotect(cell: string): string {
  return cell.startsWith("'") && NOT_TAKEN_AS_TEXT.test(cell) ? cell.slice(1) : cell;
}
