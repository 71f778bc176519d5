import type { PartChanges } from '../model/edit.js';
import { type TableName, tableUrn } from '../model/table-name.js';
import { changesFromRow, rowOfEdits } from '../model/table-row.js';
import { readTableRows, saveTableRows } from '../store/table-metadata.js';
import type { Draft } from './write/draft.js';

/** The author of values that another program put into the table. */
const ROW_AUTHOR = 'table_metadata';

export function setEdits(draft: Draft, urn: string, changes: PartChanges, author: string): boolean {
  const subject = draft.subject(urn);
  if (changes.size > 0) draft.author = author;
  return [...changes]
    .map(([part, body]) => subject.setClaim(draft.sign({ kind: 'EDIT', feed: '', part }, author), body))
    .includes(true);
}

/** Opens these tables, and makes their edit claims agree with `table_metadata`, which is the authority. */
export async function adoptRows(draft: Draft, tables: readonly TableName[]): Promise<void> {
  const urns = tables.map(tableUrn);
  await draft.open(urns);
  // Locked, since another program may be writing them and takes no notice of the catalog's lock.
  const rows = await readTableRows(draft.trx, tables, { lock: true });
  for (const urn of urns)
    setEdits(draft, urn, changesFromRow(rows.get(urn), draft.subject(urn).claims), ROW_AUTHOR);
}

export function saveRows(draft: Draft, tables: readonly TableName[]): Promise<void> {
  const rows = tables.map((table) => ({ ...table, ...rowOfEdits(draft.subject(tableUrn(table)).claims) }));
  return saveTableRows(draft.trx, draft.moment.at, rows);
}
