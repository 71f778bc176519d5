import { found } from '../model/collections.js';
import { badInput, Refusal } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import { META_FILE, parseMetaFile, tooLarge } from '../model/meta-file.js';
import { folderOf, type TableName, tableUrn } from '../model/table-name.js';
import { folderCopies } from '../store/pipeline-folders.js';
import type { Catalog } from './catalog.js';
import { checkLocation } from './tree/location.js';

export interface MetaFile {
  readonly path: string;
  readonly content: string | null;
  readonly etag: string | null;
  readonly problems: readonly string[];
}

/** The stored copies, in the order of the tables; null where there is neither a file nor a problem. */
export async function readMetaFiles(
  catalog: Catalog,
  tables: readonly TableName[],
): Promise<(MetaFile | null)[]> {
  const copies = await folderCopies(catalog.db, tables.map(tableUrn));
  return tables.map((table) => {
    const copy = copies.get(tableUrn(table));
    const problems = [...catalog.watcher.problemsOf(table), ...(copy?.problems ?? [])];
    if (!copy?.metaName && problems.length === 0) return null;
    const name = copy?.metaName ?? META_FILE;
    return {
      path: folderOf(table) + name,
      content: copy?.metaContent ?? null,
      etag: copy?.etags[name] ?? null,
      problems,
    };
  });
}

/** The file's own bytes, straight from the store. */
export async function fetchMetaFile(
  { tree }: Catalog,
  table: TableName,
): Promise<{ bytes: Uint8Array; etag: string }> {
  const path = folderOf(table) + META_FILE;
  const file = await tree.read(path, LIMITS.metaFileBytes);
  if (!file) throw new Refusal('NOT_FOUND', `there is no ${path}`);
  if (!file.bytes) throw new Refusal('LIMIT_EXCEEDED', tooLarge(path));
  return { bytes: file.bytes, etag: file.etag };
}

/** Refuses a broken file. With `ifEtag` it writes only over that version, and with null only a new file. */
export async function writeMetaFile(
  catalog: Catalog,
  table: TableName,
  bytes: Uint8Array,
  ifEtag?: string | null,
): Promise<{ path: string; etag: string; problems: readonly string[] }> {
  const path = folderOf(table) + META_FILE;
  if (bytes.length > LIMITS.metaFileBytes) throw new Refusal('LIMIT_EXCEEDED', tooLarge(path));
  const { body, problems } = parseMetaFile(path, bytes);
  if (!body) throw badInput(found(problems[0], 'the problem of a broken file'));
  await checkLocation(catalog.db, catalog.watcher.identity);

  // People copy an ETag with its quotes or without.
  const condition = typeof ifEtag === 'string' ? `"${ifEtag.replace(/^(W\/)?"|"$/g, '')}"` : ifEtag;
  const etag = await catalog.tree.write(path, bytes, condition);
  await catalog.watcher.reread(table);
  return { path, etag, problems };
}
