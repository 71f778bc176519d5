import { isDropped } from '../../ingest/openlineage/fold.js';
import { type ObservationKey, readObservations } from '../../store/observations.js';
import type { Writer } from '../write/writer.js';
import { feedSlot } from './set-claim.js';

/**
 * Ends the claims of datasets that events have dropped. It is a write of its own, after the one that stored their
 * last word: a table whose drop is heard of first must end up `REMOVED` like any other, and not unknown.
 */
export async function endDropped(writer: Writer, keys: readonly ObservationKey[]): Promise<void> {
  if (keys.length === 0) return;
  const urns = keys.map(({ urn }) => urn);
  await writer.writeAhead(async (draft) => {
    await draft.open(urns);
    for (const { feed, urn, state } of await readObservations(draft.trx, urns)) {
      if (state.format === 'openlineage' && isDropped(state))
        draft.subject(urn).setClaim(draft.sign(feedSlot(feed)), null);
    }
  });
}
