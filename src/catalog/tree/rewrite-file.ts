import { setTimeout as sleep } from 'node:timers/promises';
import type { Tree } from '../../files/tree.js';
import type { ClaimBody } from '../../model/claim.js';
import type { FileChanges } from '../../model/drift.js';
import { Refusal, StaleWrite } from '../../model/errors.js';
import { META_FILE } from '../../model/meta-file.js';
import { bodyOfSoundFile, editMetaFile } from '../../model/meta-file-edit.js';
import { folderOf, type TableName } from '../../model/table-name.js';
import { currentFile } from './current-file.js';

const TRIES = 5;

/**
 * Puts values into the file that a table's documentation is read from, or into a new `.meta.yaml`. If someone
 * changes the file meanwhile it starts again from theirs. Gives the path, or undefined if the file had them all.
 */
export async function rewriteFile(
  tree: Tree,
  table: TableName,
  changesTo: (file: ClaimBody) => FileChanges | Promise<FileChanges>,
): Promise<string | undefined> {
  for (let tried = 1; ; tried += 1) {
    const file = await currentFile(tree, table);
    const path = file?.path ?? folderOf(table) + META_FILE;
    const before = file?.bytes() ?? new Uint8Array();
    const after = editMetaFile(path, before, await changesTo(bodyOfSoundFile(path, before)));
    if (after === before) return undefined;
    try {
      await tree.write(path, after, file?.etag ?? null);
      return path;
    } catch (error) {
      if (!(error instanceof StaleWrite)) throw error;
      if (tried === TRIES)
        throw new Refusal('CONFLICT', `${path} keeps changing; the edits are kept, so try again`);
      await sleep(Math.random() * 20 * tried);
    }
  }
}
