import { LOOSE } from '../../model/claim.js';
import { chunks } from '../../model/collections.js';
import { unseenLooseEdges } from '../../store/edges.js';
import type { Catalog } from '../catalog.js';
import { feedSlot } from './apply.js';
import { BATCH } from './intake.js';

/**
 * Ends a feed's claims about these entities, and its loose edges, unless seen since a time. That is checked
 * again under the lock, so whatever is reported meanwhile stays. Gives how many claims ended.
 */
export async function endUnseen(
  catalog: Catalog,
  feed: string,
  since: Date,
  urns: readonly string[],
): Promise<number> {
  const { db, writer } = catalog;
  const slot = feedSlot(feed);
  let ended = 0;
  for (const some of chunks(urns, BATCH.records)) {
    ended += await writer.writeAhead(async (draft) => {
      await draft.open(some);
      const unseen = some
        .map((urn) => draft.subject(urn))
        .filter((subject) => !subject.wasSeenSince(slot, since));
      return unseen.filter((subject) => subject.setClaim(draft.sign(slot), null)).length;
    });
  }
  for (const edges of chunks(await unseenLooseEdges(db, feed, since), BATCH.records)) {
    await writer.writeAhead(async (draft) => {
      await draft.open(edges.map((edge) => edge.sourceUrn));
      for (const edge of edges) draft.subject(edge.sourceUrn).removeEdge(feedSlot(feed, LOOSE), edge, since);
    });
  }
  await writer.shown();
  return ended;
}
