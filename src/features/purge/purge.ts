import type { Catalog } from '../../core/catalog.js';
import { type Actor, permit } from '../../core/model/actor.js';
import { idsOfUrns, readNodes, urnsOfEntities } from '../../core/store/entities.js';
import { readOwnClaims } from '../../core/store/entity-claims.js';
import { type KeyHolder, versionGroupings } from '../../core/store/match-keys.js';
import { currentPosition, recordRevision, startGeneration } from '../../core/store/revisions.js';
import type { Draft } from '../../core/write/draft.js';
import { keyHolderOf } from '../../core/write/project.js';
import { regroup, reproject } from '../../core/write/relink.js';
import type { Transaction } from '../../db/tables.js';
import { chunks } from '../../plumbing/collections.js';
import { badInput, Refusal } from '../../plumbing/errors.js';
import { type Erased, eraseDerived, eraseFeed, eraseUnnamed, eraseUrn } from './store.js';

export interface PurgeTarget {
  readonly urn?: string;
  readonly feed?: string;
}

/** Erases an entity, or all that a feed reported, with its history. Gives the number of entities concerned. */
export async function purge(
  { writer, follower }: Catalog,
  actor: Actor,
  target: PurgeTarget,
): Promise<number> {
  permit(actor, 'purge');
  if ((target.urn === undefined) === (target.feed === undefined))
    throw badInput('give either "urn" or "feed"');
  const { count, revision, generation } = await writer.commit(async (draft) => {
    const { trx, moment } = draft;
    const { describedIds, namedIds } = await erase(trx, target);
    await rebuild(draft, [...namedIds]);
    await eraseDerived(trx);
    await recordRevision(trx, moment, [], actor.name);
    // Every server must rebuild its index, which still holds the erased URNs and names under ids that are now free.
    await startGeneration(trx, moment.at);
    draft.otherRows += 3 * namedIds.size;
    return { count: describedIds.size, ...(await currentPosition(trx)) };
  });
  await follower.reach(revision, generation);
  return count;
}

/** The errors do not quote the URN or the feed, since that text may itself be the secret that is being purged. */
async function erase(trx: Transaction, { urn = '', feed }: PurgeTarget): Promise<Erased> {
  if (feed !== undefined) {
    const erased = await eraseFeed(trx, feed);
    if (!erased) throw new Refusal('NOT_FOUND', 'no feed has that name; "metagraph feeds" lists them');
    return erased;
  }
  const members = await idsOfUrns(trx, (await urnsOfEntities(trx, [urn])).get(urn)?.urns ?? []);
  if (members.length === 0) throw new Refusal('NOT_FOUND', 'no entity has that URN');
  const namedIds = new Set(members.map(({ id }) => id));
  for (const member of members) for (const id of (await eraseUrn(trx, member)).namedIds) namedIds.add(id);
  // Linked URNs count as one entity.
  return { describedIds: new Set(members.slice(0, 1).map(({ id }) => id)), namedIds };
}

async function rebuild(draft: Draft, ids: readonly number[]): Promise<void> {
  const { trx, moment } = draft;
  const nodes = await readNodes(trx, ids);
  const urns = nodes.map(({ urn }) => urn);
  const holders: KeyHolder[] = [];
  for (const some of chunks(urns, 1000)) holders.push(...(await readOwnClaims(trx, some)).map(keyHolderOf));
  const regrouped = await regroup(draft, [], holders);
  await eraseUnnamed(
    trx,
    nodes.map(({ id }) => id),
  );
  await reproject(draft, urns, regrouped);
  await versionGroupings(
    trx,
    moment,
    [...nodes, ...regrouped].map(({ id }) => id),
  );
}
