import pLimit from 'p-limit';
import { feedSlot } from '../../core/model/claim.js';
import { TREE_FEED } from '../../core/model/feed.js';
import { folderOf, tableOfFolder, tableUrn } from '../../core/model/table-name.js';
import type { Draft } from '../../core/write/draft.js';
import { recordResults } from '../../core/write/results.js';
import type { Writer } from '../../core/write/writer.js';
import type { Db } from '../../db/tables.js';
import { chunks } from '../../plumbing/collections.js';
import { Refusal } from '../../plumbing/errors.js';
import { sameJson } from '../../plumbing/json.js';
import { FILE, FILE_BENEATH, warrantFiles } from '../file-warrants.js';
import { SIDECAR_FILE } from '../meta-file/parse.js';
import {
  deleteFolders,
  type FolderState,
  folderStates,
  saveFolders,
  setTreeLocation,
  treeLocation,
} from '../store.js';
import type { Stamps, Tree } from '../tree/tree.js';
import { type FetchedFolder, fetchFolder, UNKNOWN } from './fetch-folder.js';

export interface TreeParts {
  readonly db: Db;
  readonly writer: Writer;
  readonly tree: Tree;
  /** The name under which the database remembers this tree. */
  readonly identity: string;
  /** Whether this is the only server that can be using the database. */
  readonly exclusive: boolean;
}

/** The state of the stored folders before the tree was listed, by URN. */
export type Baseline = ReadonlyMap<string, FolderState>;

const FOLDERS_AT_ONCE = 200;

/**
 * Fetches and stores the listed folders that differ from their stored copies. `overtaken` counts those that
 * were not stored because another write got there first.
 */
export async function storeChanged(
  parts: TreeParts,
  baseline: Baseline,
  folders: ReadonlyMap<string, Stamps>,
): Promise<{ stored: number; overtaken: number }> {
  const changed = [...folders]
    .map(([folder, stamps]) => ({ table: tableOfFolder(folder), stamps }))
    .filter(({ table, stamps }) => {
      const known = baseline.get(tableUrn(table));
      return known?.restored || !sameJson(known?.stamps, Object.fromEntries(stamps));
    });

  let [stored, overtaken] = [0, 0];
  for (const some of chunks(changed, FOLDERS_AT_ONCE)) {
    const fetched = await pLimit(16).map(some, ({ table, stamps }) => fetchFolder(parts.tree, table, stamps));
    const news = fetched.filter(({ copy }) => {
      const known = baseline.get(copy.urn);
      return known?.restored || !sameJson([known?.stamps, known?.problems], [copy.stamps, copy.problems]);
    });
    if (news.length === 0) continue;
    const count = await parts.writer.write(async (draft) => {
      const current = await openUnchanged(
        draft,
        parts,
        baseline,
        news.map(({ copy }) => copy.urn),
      );
      const kept = news.filter(({ copy }) => current.has(copy.urn));
      for (const folder of kept) claimFolder(draft, folder);
      // A file that breaks or is mended may change no claim. Make a revision anyway, so that open pages hear of it.
      for (const { copy } of kept)
        if (!sameJson(baseline.get(copy.urn)?.problems ?? copy.problems, copy.problems))
          draft.rebuilt.add(copy.urn);
      await recordResults(
        draft,
        kept.map(({ copy: { urn }, tests }) => ({ urn, feed: TREE_FEED, checks: tests, hasAllChecks: true })),
      );
      await warrantFiles(draft, [...current]);
      await saveFolders(
        draft.trx,
        draft.moment.at,
        kept.map(({ copy }) => copy),
      );
      return kept.length;
    });
    stored += count;
    overtaken += news.length - count;
  }
  return { stored, overtaken };
}

/** Ends the claims of folders that are gone, and returns how many folders that was. */
export async function endFolders(
  parts: TreeParts,
  baseline: Baseline,
  urns: readonly string[],
): Promise<number> {
  let ended = 0;
  for (const some of chunks(urns, FOLDERS_AT_ONCE)) {
    ended += await parts.writer.write(async (draft) => {
      const gone = await openUnchanged(draft, parts, baseline, some);
      for (const urn of gone) {
        for (const slot of [feedSlot(TREE_FEED), FILE, FILE_BENEATH])
          draft.entity(urn).setClaim(draft.sign(slot), null);
      }
      await deleteFolders(draft.trx, [...gone]);
      return gone.size;
    });
  }
  return ended;
}

/**
 * Opens the entities whose stored copy is still the baseline's, and returns their URNs. Stamps have no order,
 * so if another write has replaced a copy, we cannot tell which is newer and leave it alone.
 */
async function openUnchanged(
  draft: Draft,
  parts: TreeParts,
  baseline: Baseline,
  urns: string[],
): Promise<Set<string>> {
  if (!(await checkLocation(draft.trx, parts.identity))) await setTreeLocation(draft.trx, parts.identity);
  const now = await folderStates(draft.trx, urns);
  const unchanged = urns.filter(
    (urn) => now.get(urn)?.storedAt.getTime() === baseline.get(urn)?.storedAt.getTime(),
  );
  await draft.open(unchanged);
  return new Set(unchanged);
}

function claimFolder(draft: Draft, folder: FetchedFolder): void {
  const { table, copy, docs, docsBeneath, description, sql, edges } = folder;
  const entity = draft.entity(copy.urn);
  const slot = feedSlot(TREE_FEED);
  const body = {
    type: 'table',
    name: table.name,
    source: 'rat',
    description: description === UNKNOWN ? entity.claim(slot)?.body.description : description,
    sql: sql === UNKNOWN ? entity.claim(slot)?.body.sql : sql,
  };
  entity.setClaim(draft.sign(slot), body, edges === UNKNOWN ? entity.edges(slot) : edges);
  if (docs !== UNKNOWN) entity.setClaim(draft.sign(FILE, folderOf(table) + copy.metaName), docs);
  if (docsBeneath !== UNKNOWN)
    entity.setClaim(draft.sign(FILE_BENEATH, folderOf(table) + SIDECAR_FILE), docsBeneath);
}

/**
 * The identity of the embedded database's own tree. It is not a path, so that the data folder can be moved.
 */
export const IN_DATA_FOLDER = 'the data folder';

/**
 * Refuses a tree other than the one that the stored folders came from: a mistyped `--pipelines` must not look
 * like 500 deleted files. Returns whether any folders are stored.
 */
export async function checkLocation(db: Db, identity: string): Promise<boolean> {
  const known = await treeLocation(db);
  if (known === null || known === identity) return known !== null;
  throw new Refusal(
    'CONFLICT',
    `this catalog's pipeline tree is in ${known}, not in ${identity}; correct --pipelines, or add --pipelines-moved if the tree has moved`,
  );
}
