// Reads CSV as spreadsheets save it: in any of their encodings, with any of their delimiters, and below a title.

import { CsvError, parse } from 'csv-parse/sync';
import { decodeSheet } from '../../plumbing/encoding.js';
import { type Problem, quote } from '../../plumbing/errors.js';
import { foldKey } from '../../plumbing/text.js';
import { unprotect } from './cells.js';

export interface SheetProblems {
  readonly rejected: Problem[];
  readonly warnings: Problem[];
}

/** The headings of one kind of sheet. */
export interface Layout<Heading extends string> {
  /** The header is recognised by the first. */
  readonly headings: readonly [Heading, ...Heading[]];
  /** Other words for some of them. */
  readonly aliases: readonly (readonly [word: string, heading: Heading])[];
  /** A sheet with none of these would change nothing. */
  readonly needsOneOf: readonly Heading[];
}

export interface Row<Heading extends string> {
  /** Such as `row 3`. Rows are counted as a spreadsheet counts them, so a line break within a cell starts none. */
  readonly at: string;
  /** Gives an empty text for a heading that the sheet lacks. */
  cell(heading: Heading): string;
  /** Whether the file is not Unicode, in which case its code page had to be guessed. */
  readonly isLegacy: boolean;
}

/** Hands over each row that is not empty. */
export function readRows<Heading extends string>(
  bytes: Buffer,
  layout: Layout<Heading>,
  onRow: (row: Row<Heading>) => void,
): SheetProblems {
  const problems: SheetProblems = { rejected: [], warnings: [] };
  const { text, isLegacy } = decodeSheet(bytes);
  const [key, ...others] = layout.headings;
  const header = findHeader(text, [
    key,
    ...layout.aliases.filter(([, heading]) => heading === key).map(([word]) => word),
  ]);
  if (!header) {
    const reason = text.startsWith('PK')
      ? 'this is a workbook; save it as CSV'
      : `no header was found; it needs "${key}" and any of: ${others.join(', ')}`;
    return { rejected: [{ at: 'row 1', reason }], warnings: [] };
  }

  let number = header.rowsBefore;
  let headings: (Heading | undefined)[] | undefined;
  const take = (cells: string[]): null => {
    number += 1;
    const at = `row ${number}`;
    if (!headings) headings = readHeadings(layout, cells, at, problems);
    else if (cells.slice(headings.length).some(isFilled)) {
      problems.rejected.push({
        at,
        reason: `has more cells than the header; put quotes around text with ${quote(header.delimiter)} in it`,
      });
    } else if (cells.some(isFilled)) onRow({ at, cell: cellsBy(headings, cells), isLegacy });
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

/** The header is the first line that has one of these words as a cell. A title or Excel's `sep=` may stand above it. */
function findHeader(
  text: string,
  words: readonly string[],
): { offset: number; rowsBefore: number; delimiter: string } | undefined {
  const pattern = new RegExp(`(?:^|([,;\\t|])) *"?(?:${words.join('|')})"? *(?:([,;\\t|])|[\\r\\n]*$)`, 'i');
  const lines = text.slice(0, 64 * 1024).split(/(?<=\n|\r(?!\n))/, 50);
  for (const [position, line] of lines.entries()) {
    const [, before, after] = pattern.exec(line) ?? [];
    const delimiter = after ?? before;
    if (delimiter)
      return { offset: lines.slice(0, position).join('').length, rowsBefore: position, delimiter };
  }
  return undefined;
}

function readHeadings<Heading extends string>(
  { headings: known, aliases, needsOneOf }: Layout<Heading>,
  cells: readonly string[],
  at: string,
  { rejected, warnings }: SheetProblems,
): (Heading | undefined)[] {
  const byWord = new Map([...known.map((heading) => [foldKey(heading), heading] as const), ...aliases]);
  const headings = cells.map((cell) => byWord.get(foldKey(cell)));
  for (const [position, cell] of cells.entries()) {
    const heading = headings[position];
    if (heading && headings.indexOf(heading) < position)
      rejected.push({ at, reason: `the heading ${quote(heading)} is there twice` });
    if (!heading && isFilled(cell)) {
      warnings.push({
        at,
        reason: `the heading ${quote(cell)} is unknown, so its cells are ignored (known: ${known.join(', ')})`,
      });
    }
  }
  if (!needsOneOf.some((name) => headings.includes(name)))
    rejected.push({ at, reason: `the header has none of: ${needsOneOf.join(', ')}` });
  return headings;
}

function cellsBy<Heading>(
  headings: readonly (Heading | undefined)[],
  cells: readonly string[],
): (heading: Heading) => string {
  return (heading) => unprotect((cells[headings.indexOf(heading)] ?? '').replace(/\r\n?/g, '\n')).trim();
}

function isFilled(cell: string): boolean {
  return cell.trim() !== '';
}
