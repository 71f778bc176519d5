import { sql } from 'kysely';
import { anyOf, rowsOf } from './arrays.js';
import type { Db, Transaction } from './tables.js';

export interface FolderCopy {
  readonly urn: string;
  /** By file name. A file that could not be fetched has none, so that it is tried again. */
  readonly etags: Readonly<Record<string, string>>;
  readonly metaName: string | null;
  readonly metaContent: string | null;
  readonly problems: readonly string[];
}

export interface FolderState extends Pick<FolderCopy, 'urn' | 'etags' | 'problems'> {
  /** Differs for every write, so it tells whether a copy is still the same one. */
  readonly storedAt: Date;
}

/** By URN; of all folders when no URNs are given. */
export async function folderStates(db: Db, urns?: readonly string[]): Promise<Map<string, FolderState>> {
  const all = db.selectFrom('pipeline_folders').select(['urn', 'etags', 'problems', 'stored_at as storedAt']);
  const rows = await (urns ? all.where(anyOf('urn', urns)) : all).execute();
  return new Map(rows.map((row) => [row.urn, row]));
}

export async function folderCopies(db: Db, urns: readonly string[]): Promise<Map<string, FolderCopy>> {
  const rows = await db
    .selectFrom('pipeline_folders')
    .select(['urn', 'etags', 'meta_name as metaName', 'meta_content as metaContent', 'problems'])
    .where(anyOf('urn', urns))
    .execute();
  return new Map(rows.map((row) => [row.urn, row]));
}

export async function saveFolders(trx: Transaction, at: Date, copies: readonly FolderCopy[]): Promise<void> {
  if (copies.length === 0) return;
  const rows = copies.map(({ metaName, metaContent, ...copy }) => {
    return { ...copy, meta_name: metaName, meta_content: metaContent, stored_at: at };
  });
  await sql`
    insert into pipeline_folders select * from ${rowsOf('pipeline_folders', rows)}
    on conflict (urn) do update set
      etags = excluded.etags, meta_name = excluded.meta_name, meta_content = excluded.meta_content,
      problems = excluded.problems, stored_at = excluded.stored_at
  `.execute(trx);
}

export async function deleteFolders(trx: Transaction, urns: readonly string[]): Promise<void> {
  if (urns.length > 0) await trx.deleteFrom('pipeline_folders').where(anyOf('urn', urns)).execute();
}

/** Where the stored folders came from; null while there are none, when any tree will do. */
export async function treeLocation(db: Db): Promise<string | null> {
  const row = await db
    .selectFrom('catalog')
    .select('tree_location')
    .where(({ exists, selectFrom }) => exists(selectFrom('pipeline_folders').select('urn')))
    .executeTakeFirst();
  return row?.tree_location ?? null;
}

export async function setTreeLocation(db: Db, location: string): Promise<void> {
  await db.updateTable('catalog').set({ tree_location: location }).execute();
}
