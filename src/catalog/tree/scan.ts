import type { Listing } from '../../files/tree.js';
import type { Problem } from '../../model/errors.js';
import { guardReason } from '../../model/report.js';
import { folderOf, tableNameProblem, tableOfFolder, tableOfUrn, tableUrn } from '../../model/table-name.js';
import { folderStates } from '../../store/pipeline-folders.js';
import { WATCHED_FILES } from './fetch-folder.js';
import { checkLocation } from './location.js';
import { endFolders, storeChanged, type TreeParts } from './sync.js';

export interface ScanResult {
  readonly tables: number;
  readonly changed: number;
  readonly removed: number;
  /** Badly named folders. */
  readonly skipped: readonly Problem[];
  /** Why the tables whose folders are missing were kept. */
  readonly notRemoved?: string;
  readonly missing: readonly string[];
}

/** A full report of the pipeline tree. It reads only the files whose ETags have changed. */
export async function scanTree(parts: TreeParts, force: boolean): Promise<ScanResult> {
  await checkLocation(parts.db, parts.identity);
  const baseline = await folderStates(parts.db);
  const listing: Listing = new Map();
  const skipped: Problem[] = [];
  for (const [folder, etags] of await parts.tree.list(WATCHED_FILES)) {
    const reason = tableNameProblem(tableOfFolder(folder));
    if (reason) skipped.push({ at: folder, reason });
    else listing.set(folder, etags);
  }

  const present = new Set([...listing.keys()].map((folder) => tableUrn(tableOfFolder(folder))));
  const gone = [...baseline.keys()].filter((urn) => !present.has(urn));
  const guard =
    force || gone.length === 0
      ? undefined
      : guardReason({ reported: present.size, ending: gone.length, before: baseline.size });

  // In a bucket, deleting the only file empties the tree. The table stays, but one deleted file is believed.
  const only = guard && gone.length === 1 ? tableOfUrn(gone[0] ?? '') : undefined;
  if (only) listing.set(folderOf(only), new Map());

  const { stored } = await storeChanged(parts, baseline, listing);
  const result = { tables: present.size, changed: stored, skipped };
  if (!guard) return { ...result, removed: await endFolders(parts, baseline, gone), missing: [] };
  return {
    ...result,
    removed: 0,
    missing: only ? [] : gone,
    notRemoved: `${guard}; run "metagraph scan --force" if that is meant`,
  };
}
