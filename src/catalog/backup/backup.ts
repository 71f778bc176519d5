import { Spool } from '../../files/spool.js';
import type { Tree } from '../../files/tree.js';
import { walk } from '../../files/walk.js';
import { type Actor, permit } from '../../model/access.js';
import { messageOf } from '../../model/errors.js';
import { LIMITS, megabytes } from '../../model/limits.js';
import { inSnapshot } from '../../store/database.js';
import { dumpRows, LAYOUT } from '../../store/dump.js';
import type { Transaction } from '../../store/tables.js';
import type { Catalog } from '../catalog.js';
import { encodeBackup, type Item } from './format.js';

/** A copy of one revision. It is finished before it is given, so that a slow reader holds up nobody. */
export async function takeBackup({ db, tree, ownsTree }: Catalog, actor: Actor): Promise<Spool> {
  permit(actor, 'back up or restore');
  async function* items(trx: Transaction): AsyncGenerator<Item> {
    yield { layout: LAYOUT, createdAt: new Date().toISOString() };
    yield* dumpRows(trx);
    // After the rows, so that an edit promoted meanwhile is in both, and never in neither.
    if (ownsTree) yield* filesOf(tree);
  }
  return inSnapshot(db, (trx) => Spool.of(encodeBackup(items(trx))));
}

async function* filesOf(tree: Tree): AsyncGenerator<Item> {
  for await (const entry of walk(tree.location)) {
    if (!('file' in entry)) {
      yield entry;
      continue;
    }
    const file = await tree.read(entry.file, LIMITS.backedUpFileBytes).catch(messageOf);
    if (typeof file === 'string') yield { skipped: entry.file, reason: file };
    else if (file?.bytes) yield { file: entry.file, bytes: file.bytes };
    else if (file)
      yield { skipped: entry.file, reason: `is larger than ${megabytes(LIMITS.backedUpFileBytes)}` };
  }
}
