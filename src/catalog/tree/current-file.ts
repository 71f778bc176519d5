import type { Tree } from '../../files/tree.js';
import { Refusal } from '../../model/errors.js';
import { LIMITS, tooLarge } from '../../model/limits.js';
import { META_FILES } from '../../model/meta-file.js';
import { folderOf, type TableName } from '../../model/table-name.js';

export interface CurrentFile {
  readonly path: string;
  readonly etag: string;
  /** Throws for a file that is too large. */
  bytes(): Uint8Array;
}

/** The file that a table's documentation is read from, straight from the store. */
export async function currentFile(
  tree: Tree,
  table: TableName,
  names: readonly string[] = META_FILES,
): Promise<CurrentFile | undefined> {
  for (const name of names) {
    const path = folderOf(table) + name;
    const file = await tree.read(path, LIMITS.metaFileBytes);
    if (!file) continue;
    const bytes = (): Uint8Array => {
      if (!file.bytes) throw new Refusal('LIMIT_EXCEEDED', tooLarge(path, LIMITS.metaFileBytes));
      return file.bytes;
    };
    return { path, etag: file.etag, bytes };
  }
  return undefined;
}
