import type { Catalog } from '../../core/catalog.js';
import { type Actor, permit } from '../../core/model/actor.js';
import { currentPosition } from '../../core/store/revisions.js';
import type { Draft } from '../../core/write/draft.js';
import { rebuildAtOnce } from '../../core/write/rebuild.js';
import { isBadValue } from '../../db/database.js';
import type { Db } from '../../db/tables.js';
import { pipelinesOf } from '../../pipelines/pipelines.js';
import { markRestored, setTreeLocation } from '../../pipelines/store.js';
import type { Tree } from '../../pipelines/tree/tree.js';
import type { Bytes } from '../../plumbing/bytes.js';
import { badInput, messageOf, type Problem, quote, Refusal } from '../../plumbing/errors.js';
import { Spool } from '../../plumbing/spool.js';
import { decodeBackup, verifyBackup } from './format.js';
import { holdsOnlyTree, LAYOUT, LAYOUTS, type Rows, replaceRows } from './store.js';

export interface RestoreResult {
  /** When the backup was taken. */
  readonly createdAt: string;
  readonly entities: number;
  readonly files: number;
  readonly warnings: readonly Problem[];
}

/** Loads a backup into an empty catalog. Nothing is touched until the whole file is known to be sound. */
export async function restoreBackup(catalog: Catalog, actor: Actor, source: Bytes): Promise<RestoreResult> {
  permit(actor, 'back up or restore');
  const spool = await Spool.of(source);
  try {
    const { layout, createdAt, entities, files, skipped } = await verifyBackup(spool.read());
    if (!LAYOUTS.includes(layout))
      throw badInput(
        `the backup is from a newer Metagraph (its layout is ${quote(layout)}); upgrade Metagraph`,
      );
    await checkEmpty(catalog.db);
    // Writing files cannot be undone, so a dry run first checks that the rows will load.
    if (files > 0) await catalog.writer.dryRun((draft) => loadRows(draft, spool));
    // The rows go last, so that after a failure the catalog still counts as empty and the restore can be run again.
    const kept = await restoreFiles(pipelinesOf(catalog).tree, spool);
    await restoreRows(catalog, spool, layout);
    const notHeld = skipped.map(({ at, reason }) => ({ at, reason: `is not in the backup: ${reason}` }));
    return {
      createdAt,
      entities,
      files,
      warnings: [...notHeld, ...kept, ...(await missingFolders(catalog))],
    };
  } finally {
    await spool.close();
  }
}

async function checkEmpty(db: Db): Promise<void> {
  if (await holdsOnlyTree(db)) return;
  throw new Refusal(
    'CONFLICT',
    'this catalog is not empty; restore into a server on a new data folder or database',
  );
}

/**
 * Writes the backup's files, but never over one that the tree has. Gives the kept files that differ from the backup's.
 */
async function restoreFiles(tree: Tree, spool: Spool): Promise<Problem[]> {
  const kept: Problem[] = [];
  for await (const item of decodeBackup(spool.read())) {
    if ('folder' in item) await tree.makeFolder(item.folder);
    if (!('file' in item)) continue;
    const present = await tree.read(item.file, item.bytes.length);
    if (!present) await tree.write(item.file, item.bytes, null);
    else if (!present.bytes || Buffer.compare(present.bytes, item.bytes) !== 0) {
      kept.push({ at: item.file, reason: "the tree's own file differs from the backup's, and is kept" });
    }
  }
  return kept;
}

async function restoreRows(catalog: Catalog, spool: Spool, layout: string): Promise<void> {
  const { writer, follower } = catalog;
  const { revision, generation } = await writer.commit(async (draft) => {
    const { trx, moment } = draft;
    await loadRows(draft, spool);
    // The rows of an earlier layout lack only columns that have a default, or that a rebuild fills.
    if (layout !== LAYOUT) await rebuildAtOnce(draft);
    await setTreeLocation(trx, pipelinesOf(catalog).watcher.identity);
    await markRestored(trx, moment.at);
    return currentPosition(trx);
  });
  await follower.reach(revision, generation);
}

async function loadRows(draft: Draft, spool: Spool): Promise<void> {
  async function* rows(): AsyncGenerator<Rows> {
    for await (const item of decodeBackup(spool.read())) if ('rows' in item) yield item;
  }
  await checkEmpty(draft.trx);
  draft.otherRows += await replaceRows(draft.trx, draft.moment, rows()).catch((error) => {
    throw isBadValue(error) ? badInput(`the backup does not fit this database: ${messageOf(error)}`) : error;
  });
}

async function missingFolders(catalog: Catalog): Promise<Problem[]> {
  const { watcher, tree } = pipelinesOf(catalog);
  const reason = await watcher
    .scan(false)
    .then(({ notRemoved }) => notRemoved && `their last copies are kept, but ${notRemoved}`, messageOf);
  return reason ? [{ at: tree.location, reason: `pipeline folders are missing: ${reason}` }] : [];
}
