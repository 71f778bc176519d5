import { stringify } from 'csv-stringify/sync';
import type { Merged } from '../../core/model/merge.js';
import { mergeColumns } from '../../core/model/merge-columns.js';
import { type Documented, shownValue } from '../../core/model/merge-fields.js';
import { cellOf, HEADER, inSheetOrder, protect, SHEET_FIELDS, versionOf } from './cells.js';

/** Without the byte-order mark, Excel would not read the file as UTF-8. */
export const SHEET_START = `\uFEFF${HEADER.join()}\n`;

/** A row for each entity, and one for each of its columns. */
export function sheetRows(entities: readonly Merged[]): string {
  const rows = entities.flatMap((entity) => [
    rowOf(entity.urn, '', entity),
    ...mergeColumns(entity.claims).map((column) => rowOf(entity.urn, column.name, column)),
  ]);
  // Cells with a semicolon or a tab are quoted too, because Excel splits on those in some locales.
  return stringify(rows, { quoted_match: /[;\t\r]/ });
}

function rowOf(urn: string, column: string, documented: Documented): string[] {
  const cells = SHEET_FIELDS.map((field) => cellOf(field, shownValue(field, documented).value));
  return inSheetOrder([urn, protect(column)], cells.map(protect), versionOf(cells));
}
