import type { ClaimBody } from '../../model/claim.js';
import { chunks, groupBy } from '../../model/collections.js';
import { type Edge, edgeId } from '../../model/edge.js';
import type { Observation } from '../../model/observation.js';
import { liveClaims } from '../../store/claims.js';
import { edgesOfSubjects, type StoredEdge } from '../../store/edges.js';
import { readObservations } from '../../store/observations.js';
import type { Db } from '../../store/tables.js';
import { BATCH } from '../reports/intake.js';

/** What a feed last said of an entity. */
export interface LastReport {
  readonly urn: string;
  readonly body: ClaimBody;
  readonly observed?: Observation;
  /** Those that would end with the feed's word, since nobody else has them. */
  readonly edges: readonly (Edge & Pick<StoredEdge, 'part'>)[];
  /** Another feed reports the very same URN, and would keep it alive. */
  readonly isShared: boolean;
}

export async function* lastReports(
  db: Db,
  feed: string,
  entities: readonly { readonly id: number; readonly urn: string }[],
): AsyncGenerator<LastReport> {
  for (const some of chunks(entities, BATCH.records)) {
    const [ids, urns] = [some.map(({ id }) => id), some.map(({ urn }) => urn)];
    const claims = groupBy(await liveClaims(db, ids), (claim) => claim.entityId);
    const edges = groupBy(await edgesOfSubjects(db, ids), (edge) => edge.subjectId);
    const observations = groupBy(await readObservations(db, urns), (row) => row.urn);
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
        observed: observations.get(urn)?.find((row) => row.feed === feed)?.state,
        edges: edges.get(id)?.filter((edge) => !ofOthers.has(edgeId(edge))) ?? [],
        isShared: reported.some((claim) => claim.feed !== feed),
      };
    }
  }
}
