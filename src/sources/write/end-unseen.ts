import type { Catalog } from '../../core/catalog.js';
import { feedSlot, LOOSE } from '../../core/model/claim.js';
import { type EdgeKey, edgeId } from '../../core/model/edge.js';
import { guardReason } from '../../core/model/feed.js';
import { endUnseenChecks } from '../../core/store/checks.js';
import { unseenLooseEdges } from '../../core/store/edges.js';
import { unseenUrns } from '../../core/store/report-states.js';
import { endUnseenRuns } from '../../core/store/runs.js';
import { BATCH } from '../../core/write/writer.js';
import { chunks } from '../../plumbing/collections.js';
import { deletePartialStates } from '../store.js';
import { endUnconfirmedEdges, unconfirmedEdges } from './end-edges.js';

export interface Sweep {
  readonly feed: string;
  readonly since: Date;
  /** How many entities the feed had. */
  readonly before: number;
  /** Set if the feed has reported nothing at all. It is the reason given for removing nothing. */
  readonly silence?: string;
  readonly force?: boolean;
  /** For a dry run: the URNs and edge ids that a real one would have marked as seen. */
  readonly seenInDryRun?: ReadonlySet<string>;
}

export interface Removal {
  readonly removed: number;
  /** How many edges were ended, besides those of removed entities. Left out when there are none. */
  readonly removedEdges?: number;
  /** How many checks were ended, besides those of removed entities. Left out when there are none, and by a dry run. */
  readonly removedChecks?: number;
  /** Why nothing was ended. */
  readonly notRemoved?: string;
  /** What a dry run would end. */
  readonly wouldRemove?: readonly string[];
  readonly wouldRemoveEdges?: readonly EdgeKey[];
}

/**
 * Ends what a feed has not reported since a given time. Unless forced, it ends nothing if that looks like a mistake.
 */
export async function endUnseen(catalog: Catalog, sweep: Sweep): Promise<Removal> {
  const { feed, since, before, silence, force, seenInDryRun } = sweep;
  const urns = (await unseenUrns(catalog.db, feed, since)).filter((urn) => !seenInDryRun?.has(urn));
  const loose = (await unseenLooseEdges(catalog.db, feed, since))
    .filter((edge) => !seenInDryRun?.has(edgeId(edge)))
    .map(({ sourceUrn, type, targetUrn }) => ({ sourceUrn, type, targetUrn }));
  // The edges of an entity that is removed go with it.
  const removing = new Set(urns);
  const unconfirmed = (await unconfirmedEdges(catalog, feed, since)).filter(
    (edge) => !removing.has(edge.sourceUrn) && !seenInDryRun?.has(edgeId(edge)),
  );
  const edges = [...loose, ...unconfirmed];

  const listed = seenInDryRun && {
    wouldRemove: urns,
    wouldRemoveEdges: edges.length > 0 ? edges : undefined,
  };
  const guard = !force && (silence ?? guardReason(urns.length, before));
  if (guard) return { removed: 0, notRemoved: `${guard}; use force if that is meant`, ...listed };
  if (listed) return { removed: urns.length, removedEdges: edges.length || undefined, ...listed };

  const removed = await endClaims(catalog, sweep, urns);
  const removedEdges =
    (await endEdges(catalog, sweep, loose)) +
      (await endUnconfirmedEdges(catalog, feed, since, unconfirmed)) || undefined;
  const removedChecks = (await endResults(catalog, sweep)) || undefined;
  await catalog.writer.awaitIndexed();
  return { removed, removedEdges, removedChecks };
}

function endResults({ writer }: Catalog, { feed, since }: Sweep): Promise<number> {
  return writer.commit(async ({ trx, moment }) => {
    await endUnseenRuns(trx, moment.at, feed, since);
    return endUnseenChecks(trx, moment.at, feed, since);
  });
}

// Claims and edges are checked again under the write lock, so that whatever is reported meanwhile stays.

async function endClaims(
  { writer }: Catalog,
  { feed, since }: Sweep,
  urns: readonly string[],
): Promise<number> {
  const slot = feedSlot(feed);
  let ended = 0;
  for (const some of chunks(urns, BATCH.records)) {
    ended += await writer.commit(async (draft) => {
      await draft.open(some);
      const unseen = some
        .map((urn) => draft.entity(urn))
        .filter((entity) => !entity.wasSeenSince(slot, since));
      await deletePartialStates(
        draft.trx,
        unseen.map(({ urn }) => ({ feed, urn })),
      );
      return unseen.filter((entity) => entity.setClaim(draft.sign(slot), null)).length;
    });
  }
  return ended;
}

async function endEdges(
  { writer }: Catalog,
  { feed, since }: Sweep,
  edges: readonly EdgeKey[],
): Promise<number> {
  const slot = feedSlot(feed, LOOSE);
  let ended = 0;
  for (const some of chunks(edges, BATCH.records)) {
    ended += await writer.commit(async (draft) => {
      await draft.looseEdges.open(some);
      return some.filter((edge) => draft.looseEdges.remove(slot, edge, since)).length;
    });
  }
  return ended;
}
