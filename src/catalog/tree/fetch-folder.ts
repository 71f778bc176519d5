import { type Tree, TreeUnavailable } from '../../files/tree.js';
import type { ClaimBody } from '../../model/claim.js';
import { decode } from '../../model/encoding.js';
import { messageOf } from '../../model/errors.js';
import { storableText } from '../../model/json.js';
import { LIMITS } from '../../model/limits.js';
import { META_FILE, parseMetaFile, tooLarge } from '../../model/meta-file.js';
import { folderOf, type TableName, tableUrn } from '../../model/table-name.js';
import type { FolderCopy } from '../../store/pipeline-folders.js';

export const WATCHED_FILES: ReadonlySet<string> = new Set([META_FILE]);

export interface FetchedFolder {
  readonly table: TableName;
  readonly copy: FolderCopy;
  /** Null when there is no file, and undefined when it is broken, so that the last good claim stands. */
  readonly docs: ClaimBody | null | undefined;
}

export async function fetchFolder(
  tree: Tree,
  table: TableName,
  listed: ReadonlyMap<string, string>,
): Promise<FetchedFolder> {
  const path = folderOf(table) + META_FILE;
  const empty = { urn: tableUrn(table), etags: {}, metaName: null, metaContent: null, problems: [] };
  try {
    const file = listed.has(META_FILE) ? await tree.read(path, LIMITS.metaFileBytes) : null;
    if (!file) return { table, copy: empty, docs: null };
    const { body, problems } = file.bytes
      ? parseMetaFile(path, file.bytes)
      : { body: undefined, problems: [tooLarge(path)] };
    const metaContent = file.bytes ? storableText(decode(file.bytes)) : null;
    const copy = {
      ...empty,
      etags: { [META_FILE]: file.etag },
      metaName: META_FILE,
      metaContent,
      problems: problems.map(storableText),
    };
    return { table, copy, docs: body };
  } catch (error) {
    // One file that may not be read must not hold up the others, but a store that hangs would hang for each.
    if (error instanceof TreeUnavailable && error.timedOut) throw error;
    return {
      table,
      copy: { ...empty, metaName: META_FILE, problems: [`${path}: ${messageOf(error)}`] },
      docs: undefined,
    };
  }
}
