import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../model/errors.js';

export type Walked =
  | { readonly file: string }
  | { readonly folder: string }
  | { readonly skipped: string; readonly reason: string };

/** The files and empty folders below a folder, less git's own. */
export async function* walk(root: string, folder = ''): AsyncGenerator<Walked> {
  const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(messageOf);
  if (typeof entries === 'string') return yield { skipped: folder || './', reason: entries };
  if (entries.length === 0 && folder) yield { folder };
  for (const entry of entries.filter(({ name }) => name !== '.git')) {
    const path = folder + entry.name;
    if (entry.isDirectory()) yield* walk(root, `${path}/`);
    else if ((await stat(join(root, path)).catch(() => undefined))?.isFile()) yield { file: path };
    else yield { skipped: path, reason: 'is a link to a folder or to nothing, or a special file' };
  }
}
