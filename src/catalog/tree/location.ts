import { Refusal } from '../../model/errors.js';
import { setTreeLocation, treeLocation } from '../../store/pipeline-folders.js';
import type { Db } from '../../store/tables.js';
import type { Catalog } from '../catalog.js';

/** The embedded database's own tree is not known by its path, so that the data folder can be moved. */
export const IN_DATA_FOLDER = 'the data folder';

/** A wrong flag must not look like 500 deleted files. Gives whether any folders are stored. */
export async function checkLocation(db: Db, identity: string): Promise<boolean> {
  const known = await treeLocation(db);
  if (known === null || known === identity) return known !== null;
  throw new Refusal(
    'CONFLICT',
    `this catalog's pipeline tree is in ${known}, not in ${identity}; correct --pipelines, or add --pipelines-moved if the tree has moved`,
  );
}

export function moveTree({ writer, watcher }: Catalog): Promise<void> {
  return writer.write((draft) => setTreeLocation(draft.trx, watcher.identity));
}
