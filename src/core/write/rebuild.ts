// Match keys, groups and the rows of `entities` are stored, but follow from the claims. When a new version works them
// out differently, its migration asks for a rebuild, which makes them all again. No claim or edge is touched.

import type { Logger } from 'pino';
import { isOutage } from '../../db/database.js';
import type { Db } from '../../db/tables.js';
import { sameJson } from '../../plumbing/json.js';
import { parseLastRun } from '../model/last-run.js';
import { readNodes } from '../store/entities.js';
import { readEntityClaims, readOwnClaims } from '../store/entity-claims.js';
import { deleteMatchKeys, holdersOf, insertMatchKeys, versionGroupings } from '../store/match-keys.js';
import {
  clearFingerprints,
  entitiesAfter,
  type Identified,
  idsWithUnrecordedGroups,
  ownersAmong,
  readRebuildProgress,
  saveRebuildProgress,
} from '../store/rebuild.js';
import { lockCatalog, recordRevision, startGeneration } from '../store/revisions.js';
import { reportedLastRuns } from '../store/runs.js';
import type { Draft } from './draft.js';
import { keyHolderOf } from './project.js';
import { regroup, replaceRows } from './relink.js';
import { recordResults } from './results.js';
import { BATCH, type Writer } from './writer.js';

/** The author that history gives for the links that a rebuild makes or ends. */
const AUTHOR = 'upgrade';

type Step = (draft: Draft, entities: readonly Identified[]) => Promise<void>;

/** Each step is done for every entity before the next begins, because the next relies on the others' results too. */
const STEPS: readonly Step[] = [
  async function replaceMatchKeys({ trx }, entities) {
    const ids = idsOf(entities);
    await deleteMatchKeys(trx, ids);
    await insertMatchKeys(trx, (await readOwnClaims(trx, urnsOf(entities))).map(keyHolderOf));
    await clearFingerprints(trx, ids);
  },
  async function replaceGroups(draft, entities) {
    const { trx } = draft;
    const withLinked = await readNodes(trx, idsOf(entities));
    await regroup(draft, [], await holdersOf(trx, urnsOf(withLinked)));
  },
  // An entity's row holds the main URNs and the names of its owners, so the owners' own rows come first.
  async function projectOwners(draft, entities) {
    await projectAgain(draft, await ownersAmong(draft.trx, idsOf(entities)));
  },
  async function projectAll(draft, entities) {
    await projectAgain(draft, urnsOf(entities));
  },
  // The first release kept only an entity's last run, and no history of them.
  async function recordLastRuns(draft, entities) {
    const reported = await reportedLastRuns(draft.trx, idsOf(entities));
    await recordResults(
      draft,
      reported.map(({ urn, feed, run }) => ({ urn, feed, runs: [parseLastRun(run) ?? []].flat() })),
    );
  },
];

/**
 * Does what is left of a rebuild, if one is due. Each batch commits together with the progress, so a server that is
 * killed loses one batch, and servers that start together take turns.
 */
export async function finishRebuild(db: Db, writer: Writer, log: Logger): Promise<void> {
  let progress = await readRebuildProgress(db);
  if (!progress) return;
  log.info('rebuilding links and lists for this version');
  while (progress) {
    const failure = await writer.commit(rebuildBatch).then(
      () => undefined,
      (error: unknown) => error,
    );
    const before = progress;
    progress = await readRebuildProgress(db);
    // Waiting too long for the lock is no fault if other servers have been doing the work meanwhile.
    if (failure && (!isOutage(failure) || sameJson(progress, before))) throw failure;
  }
  log.info('the rebuild is done');
}

/** Does a whole rebuild in the draft's transaction. */
export async function rebuildAtOnce(draft: Draft): Promise<void> {
  await saveRebuildProgress(draft.trx, { step: 0, through: 0 });
  while (await rebuildBatch(draft));
}

/** Tells whether there is more to do. */
async function rebuildBatch(draft: Draft): Promise<boolean> {
  const { trx } = draft;
  const progress = await readRebuildProgress(trx);
  if (!progress) return false;
  const step = STEPS[progress.step];
  if (!step) {
    await conclude(draft);
    return false;
  }
  const entities = await entitiesAfter(trx, progress.through, BATCH.records);
  const last = entities.at(-1)?.id;
  if (last) await step(draft, entities);
  draft.otherRows += entities.length;
  await saveRebuildProgress(trx, { step: progress.step + (last ? 0 : 1), through: last ?? 0 });
  return true;
}

/** History hears only of the groups that have come out different, and of none that held between two batches. */
async function conclude({ trx }: Draft): Promise<void> {
  // The draft's own moment is out of date if a restore has just replaced the catalog's revision and clock.
  const moment = await lockCatalog(trx);
  const ids = await idsWithUnrecordedGroups(trx);
  await versionGroupings(trx, moment, ids);
  if (ids.length > 0) await recordRevision(trx, moment, ids, AUTHOR);
  await startGeneration(trx, moment.at);
  await saveRebuildProgress(trx, undefined);
}

function idsOf(entities: readonly Identified[]): number[] {
  return entities.map(({ id }) => id);
}

function urnsOf(entities: readonly Identified[]): string[] {
  return entities.map(({ urn }) => urn);
}

/** Unlike `reproject`, this does not go on to what the entities own, which could make one batch as large as the catalog. */
async function projectAgain(draft: Draft, urns: readonly string[]): Promise<void> {
  await replaceRows(draft, await readEntityClaims(draft.trx, urns));
}
