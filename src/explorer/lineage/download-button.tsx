import type { ReactNode } from 'react';
import type { StepFragment } from '../generated/graphql.js';
import { CsvButton } from '../parts/csv-button.js';

/** A row of the file: an entity, and the cells that follow its name. */
export interface CsvRow {
  readonly entity: StepFragment['entity'];
  readonly cells: readonly (string | number)[];
}

interface Props {
  /** The file's name, without its ending. */
  readonly name: string;
  /** The headings of each row's `cells`. */
  readonly headings: readonly string[];
  rows(onProgress: (percent: number) => void): readonly CsvRow[] | Promise<readonly CsvRow[]>;
}

/** Downloads a whole list as CSV, including the pages that are not on the screen. */
export function DownloadButton({ name, headings, rows }: Props): ReactNode {
  return <CsvButton name={name} csv={async (onProgress) => toCsv(headings, await rows(onProgress))} />;
}

async function toCsv(headings: readonly string[], rows: readonly CsvRow[]): Promise<string> {
  const { stringify } = await import('csv-stringify/browser/esm/sync');
  const lines = rows.map(({ entity: { urn, type, name, owners }, cells }) => {
    const list = (key: 'name' | 'urn'): string => owners.map((owner) => owner[key]).join(', ');
    return [urn, type, name, ...cells, list('name'), list('urn')];
  });
  // A spreadsheet needs the byte order mark to read UTF-8, and would run a name that starts with "=" as a
  // formula.
  return stringify([['urn', 'type', 'name', ...headings, 'owners', 'owner_urns'], ...lines], {
    bom: true,
    escape_formulas: true,
  });
}
