import type { ClaimBody } from '../../core/model/claim.js';
import { type Edge, edgeId } from '../../core/model/edge.js';
import { liveClaims } from '../../core/store/claims.js';
import { edgesCarriedBy, type StoredEdge } from '../../core/store/edges.js';
import { BATCH } from '../../core/write/writer.js';
import type { Db } from '../../db/tables.js';
import { chunks, groupBy } from '../../plumbing/collections.js';
import type { PartialState } from '../../sources/report.js';
import { readPartialStates } from '../../sources/store.js';

/** What a feed last reported about an entity. */
export interface LastReport {
  readonly urn: string;
  readonly body: ClaimBody;
  readonly partialState?: PartialState;
  /** The edges that would end with the feed's claim, since no other feed reports them. */
  readonly edges: readonly (Edge & Pick<StoredEdge, 'part'>)[];
  /** The other feeds that report the very same URN. */
  readonly sharedWith: readonly string[];
}

export async function* lastReports(
  db: Db,
  feed: string,
  entities: readonly { readonly id: number; readonly urn: string }[],
): AsyncGenerator<LastReport> {
  for (const some of chunks(entities, BATCH.records)) {
    const [ids, urns] = [some.map(({ id }) => id), some.map(({ urn }) => urn)];
    const claims = groupBy(await liveClaims(db, ids), (claim) => claim.entityId);
    const edges = groupBy(await edgesCarriedBy(db, ids), (edge) => edge.carrierId);
    const states = groupBy(await readPartialStates(db, urns), (row) => row.urn);
    for (const { id, urn } of some) {
      const reported = claims.get(id)?.filter((claim) => claim.kind === 'FEED') ?? [];
      const own = reported.find((claim) => claim.feed === feed);
      if (!own) continue;
      const ofOthers = new Set(
        edges
          .get(id)
          ?.filter((edge) => edge.feed !== feed)
          .map(edgeId),
      );
      yield {
        urn,
        body: own.body,
        partialState: states.get(urn)?.find((row) => row.feed === feed)?.state,
        edges: edges.get(id)?.filter((edge) => !ofOthers.has(edgeId(edge))) ?? [],
        sharedWith: reported.map((claim) => claim.feed).filter((other) => other !== feed),
      };
    }
  }
}
