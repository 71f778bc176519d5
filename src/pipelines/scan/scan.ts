import { aloneOnFeed } from '../../core/lease.js';
import { guardReason, TREE_FEED } from '../../core/model/feed.js';
import { folderOf, tableNameProblem, tableOfFolder, tableOfUrn } from '../../core/model/table-name.js';
import { found } from '../../plumbing/collections.js';
import { type Problem, Refusal } from '../../plumbing/errors.js';
import { folderProblems, folderStates } from '../store.js';
import type { Listing, Tree } from '../tree/tree.js';
import { WATCHED_FILES } from './fetch-folder.js';
import { type Baseline, checkLocation, endFolders, storeChanged, type TreeParts } from './sync.js';

export interface ScanResult {
  readonly tables: number;
  readonly changed: number;
  readonly removed: number;
  /** Folders that are badly named or cannot be read. */
  readonly skipped: readonly Problem[];
  /** What is wrong in the files, each as `path:line: cause`. */
  readonly problems: readonly string[];
  /** Why the tables whose folders are missing were kept. */
  readonly notRemoved?: string;
  readonly missing: readonly string[];
}

/** Lists the whole tree, and moves folders whose names are not valid table names to `skipped`. */
export async function listTree(
  tree: Tree,
  names: ReadonlySet<string>,
): Promise<Listing & { readonly skipped: Problem[] }> {
  const { folders, unreadable } = await tree.list(names);
  const skipped = [...unreadable];
  for (const folder of folders.keys()) {
    const reason = tableNameProblem(tableOfFolder(folder));
    if (!reason) continue;
    skipped.push({ at: folder, reason });
    folders.delete(folder);
  }
  return { folders, unreadable, skipped };
}

/** Whether a listing proves that a table's folder is gone. An unreadable folder above it proves nothing. */
export function lacks({ folders, unreadable }: Listing, urn: string): boolean {
  const folder = folderOfUrn(urn);
  return !folders.has(folder) && !unreadable.some(({ at }) => folder.startsWith(at));
}

/** Scans the whole pipeline tree as a full report. It reads only the folders in which a file has changed. */
export async function scanTree(parts: TreeParts, force: boolean): Promise<ScanResult> {
  await checkLocation(parts.db, parts.identity);
  const baseline = await folderStates(parts.db);
  const listing = await listTree(parts.tree, WATCHED_FILES);
  const tables = listing.folders.size;
  const gone = [...baseline.keys()].filter((urn) => lacks(listing, urn));
  const held = force ? undefined : holdBack(baseline, gone, tables);

  // In a bucket, deleting the only file empties the tree. So if the tree had one table, keep the table but
  // treat its folder as empty, which drops what the deleted file said.
  const [only] = held && baseline.size === 1 ? gone.filter((urn) => !baseline.get(urn)?.restored) : [];
  if (only) listing.folders.set(folderOfUrn(only), new Map());

  const { stored } = await storeChanged(parts, baseline, listing.folders);
  const removed = await endFolders(
    parts,
    baseline,
    gone.filter((urn) => !held?.urns.has(urn)),
  );
  return {
    tables,
    changed: stored,
    removed,
    skipped: listing.skipped,
    problems: await folderProblems(parts.db),
    missing: held && !only ? [...held.urns] : [],
    notRemoved: held && `${held.reason}; run "metagraph scan --force" if that is meant`,
  };
}

/** The missing folders that it is not safe to treat as deleted, and the reason. */
function holdBack(
  baseline: Baseline,
  gone: readonly string[],
  present: number,
): { urns: Set<string>; reason: string } | undefined {
  const restored = gone.filter((urn) => baseline.get(urn)?.restored);
  const deleted = gone.length - restored.length;
  const guard =
    deleted > 0 &&
    (present === 0 ? 'the tree is empty' : guardReason(deleted, baseline.size - restored.length));
  if (guard) return { urns: new Set(gone), reason: guard };
  if (restored.length === 0) return undefined;
  return {
    urns: new Set(restored),
    reason: `the tree lacks ${restored.length} of the pipeline folders that the restored catalog had, such as ${folderOfUrn(restored[0] ?? '')}`,
  };
}

function folderOfUrn(urn: string): string {
  return folderOf(found(tableOfUrn(urn), "a stored folder's table"));
}

/**
 * Runs `scan` under the tree feed's lease, so that one server scans at a time. Undefined if another holds it.
 */
export async function unlessScanning<Result>(
  { db, exclusive }: TreeParts,
  scan: () => Promise<Result>,
): Promise<Result | undefined> {
  // A lone server skips the lease. Taking it is a write, and an idle embedded database would never vacuum
  // those.
  if (exclusive) return scan();
  let hasBegun = false;
  try {
    return await aloneOnFeed(db, TREE_FEED, () => {
      hasBegun = true;
      return scan();
    });
  } catch (error) {
    if (!hasBegun && error instanceof Refusal) return undefined;
    throw error;
  }
}
