import { CsvError, parse } from 'csv-parse/sync';
import { decodeSheet } from '../../plumbing/encoding.js';
import { type Problem, quote } from '../../plumbing/errors.js';
import { foldKey } from '../../plumbing/text.js';
import { HEADER, SHEET_FIELDS, type SheetField, unprotect } from './cells.js';

/** A field's cell is left out if it is blank. */
export interface SheetRow extends Partial<Record<SheetField['name'], string>> {
  /** Such as `row 3`. Rows are counted as a spreadsheet counts them, so a line break within a cell starts none. */
  readonly at: string;
  readonly urn: string;
  readonly column: string;
  readonly version: string;
  /** Whether the file is not Unicode, in which case its code page had to be guessed. */
  readonly isLegacy: boolean;
}

export interface SheetProblems {
  readonly rejected: Problem[];
  readonly warnings: Problem[];
}

type Heading = (typeof HEADER)[number];

/** The singular of a list's heading is accepted too. */
const HEADINGS: ReadonlyMap<string, Heading> = new Map([
  ...HEADER.map((heading) => [foldKey(heading), heading] as const),
  ['owner', 'owners'],
  ...SHEET_FIELDS.filter((field) => field.kind === 'set' || field.kind === 'list').map(
    ({ item, name }) => [foldKey(item), name] as const,
  ),
]);

/** Reads a sheet as a spreadsheet saves it, and hands over each row that is not empty. */
export function readSheet(bytes: Buffer, onRow: (row: SheetRow) => void): SheetProblems {
  const problems: SheetProblems = { rejected: [], warnings: [] };
  const { text, isLegacy } = decodeSheet(bytes);
  const header = findHeader(text);
  if (!header) {
    const reason = text.startsWith('PK')
      ? 'this is a workbook; save it as CSV'
      : `no header was found; it needs "urn" and any of: ${HEADER.slice(1).join(', ')}`;
    return { rejected: [{ at: 'row 1', reason }], warnings: [] };
  }

  let number = header.rowsBefore;
  let headings: (Heading | undefined)[] | undefined;
  const take = (cells: string[]): null => {
    number += 1;
    const at = `row ${number}`;
    if (!headings) headings = readHeadings(cells, at, problems);
    else if (cells.slice(headings.length).some(isFilled)) {
      problems.rejected.push({
        at,
        reason: `has more cells than the header; put quotes around text with ${quote(header.delimiter)} in it`,
      });
    } else if (cells.some(isFilled)) onRow({ ...toRow(at, cells, headings), isLegacy });
    return null;
  };
  try {
    parse(text.slice(header.offset), {
      delimiter: header.delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: header.delimiter !== '\t',
      on_record: take,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const reason =
      error.code === 'CSV_QUOTE_NOT_CLOSED'
        ? 'a quote is never closed, or the file is cut short'
        : error.message;
    problems.rejected.push({ at: `row ${number + 1}`, reason });
  }
  return problems;
}

/** The header is the first line with a cell "urn". A title or Excel's `sep=` may stand above it. */
function findHeader(text: string): { offset: number; rowsBefore: number; delimiter: string } | undefined {
  const lines = text.slice(0, 64 * 1024).split(/(?<=\n|\r(?!\n))/, 50);
  for (const [position, line] of lines.entries()) {
    const [, before, after] = /(?:^|([,;\t|])) *"?urn"? *(?:([,;\t|])|[\r\n]*$)/i.exec(line) ?? [];
    const delimiter = after ?? before;
    if (delimiter)
      return { offset: lines.slice(0, position).join('').length, rowsBefore: position, delimiter };
  }
  return undefined;
}

function readHeadings(
  cells: readonly string[],
  at: string,
  { rejected, warnings }: SheetProblems,
): (Heading | undefined)[] {
  const headings = cells.map((cell) => HEADINGS.get(foldKey(cell)));
  for (const [position, cell] of cells.entries()) {
    const heading = headings[position];
    if (heading && headings.indexOf(heading) < position)
      rejected.push({ at, reason: `the heading ${quote(heading)} is there twice` });
    if (!heading && isFilled(cell)) {
      warnings.push({
        at,
        reason: `the heading ${quote(cell)} is unknown, so its cells are ignored (known: ${HEADER.join(', ')})`,
      });
    }
  }
  const editable = SHEET_FIELDS.map(({ name }) => name);
  if (!editable.some((name) => headings.includes(name)))
    rejected.push({ at, reason: `the header has none of: ${editable.join(', ')}` });
  return headings;
}

function toRow(
  at: string,
  cells: readonly string[],
  headings: readonly (Heading | undefined)[],
): Omit<SheetRow, 'isLegacy'> {
  const cell = (heading: Heading): string =>
    unprotect((cells[headings.indexOf(heading)] ?? '').replace(/\r\n?/g, '\n')).trim();
  const filled = SHEET_FIELDS.map(({ name }) => [name, cell(name)] as const).filter(
    ([, text]) => text !== '',
  );
  return {
    at,
    urn: cell('urn'),
    column: cell('column'),
    version: cell('version'),
    ...Object.fromEntries(filled),
  };
}

function isFilled(cell: string): boolean {
  return cell.trim() !== '';
}
