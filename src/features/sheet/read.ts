import { HEADER, SHEET_FIELDS, type SheetField } from './cells.js';
import { type Layout, type Row, readRows, type SheetProblems } from './rows.js';

type Heading = (typeof HEADER)[number];

/** A field's cell is left out if it is blank. */
export interface SheetRow extends Partial<Record<SheetField['name'], string>>, Omit<Row<Heading>, 'cell'> {
  readonly urn: string;
  readonly column: string;
  readonly version: string;
}

const LAYOUT: Layout<Heading> = {
  headings: ['urn', ...HEADER.slice(1)],
  // The singular of a list's heading is accepted too.
  aliases: [
    ['owner', 'owners'],
    ...SHEET_FIELDS.flatMap((field) => ('item' in field ? [[field.item, field.name] as const] : [])),
  ],
  needsOneOf: SHEET_FIELDS.map(({ name }) => name),
};

/** Reads a sheet of edits, and hands over each row that is not empty. */
export function readSheet(bytes: Buffer, onRow: (row: SheetRow) => void): SheetProblems {
  return readRows(bytes, LAYOUT, ({ cell, ...row }) => {
    const filled = SHEET_FIELDS.map(({ name }) => [name, cell(name)] as const).filter(
      ([, text]) => text !== '',
    );
    onRow({
      ...row,
      urn: cell('urn'),
      column: cell('column'),
      version: cell('version'),
      ...Object.fromEntries(filled),
    });
  });
}
