import type { IndexUpdate } from '../graph/update.js';
import { endClaims, insertClaims } from '../store/claims.js';
import { endEdges, insertEdges, seeEdges } from '../store/edges.js';
import { touchEntities } from '../store/entities.js';
import { passOnUpdates } from '../store/entity-orders.js';
import { writeEntities } from '../store/projection.js';
import { deleteReportStates, saveReportStates } from '../store/report-states.js';
import { recordRevision } from '../store/revisions.js';
import { trackCertifications } from './certifications.js';
import type { Draft } from './draft.js';
import { load } from './load.js';
import { type ClaimPlan, planClaims, planProjections } from './plan.js';
import { relink } from './relink.js';
import { endResultsOfRemoved } from './results.js';
import { joinTwins } from './twins.js';
import { saveColumns } from './wide-tables.js';

export interface Committed {
  /** What the graph index must be told. It is undefined if the commit made no revision. */
  readonly update?: IndexUpdate;
  /** The entities that existed before and now read differently, which the cache must forget. */
  readonly changedIds: readonly number[];
  /** Roughly how many rows were written. */
  readonly rows: number;
}

/** Stores what a draft changed. The number of statements does not depend on how many claims and edges that is. */
export async function commit(draft: Draft): Promise<Committed> {
  const { outbox, moment } = draft;
  const loaded = await load(draft);
  const claimPlan = planClaims(loaded);
  // The database stores the claims and edges while the entities are merged.
  await writeClaims(draft, claimPlan);
  const plan = planProjections(loaded, claimPlan);
  await writeEntities(outbox, plan.entities, draft.searchIndexer);
  await touchEntities(outbox, moment.at, plan.touchedIds);
  await saveColumns(draft, loaded.differences);
  await endResultsOfRemoved(draft, loaded.differences);
  await trackCertifications(draft, loaded, plan);

  const rows =
    1 + draft.otherRows + 3 * (draft.entities.size + loaded.loose.length) + claimPlan.edges.added.length;
  if (!plan.index) return { rows, changedIds: plan.changedIds };

  const { links, index, grownIds } = await joinTwins(draft, plan.links, plan.index);
  const { update, regroupedIds } = await relink(draft, links, index);
  const changedIds = [...plan.changedIds, ...grownIds];
  const revisedIds = [...new Set([...update.nodes.map(({ id }) => id), ...changedIds])];
  const aliasIds = update.nodes.filter(({ id, mainId }) => (mainId ?? id) !== id).map(({ id }) => id);
  await passOnUpdates(outbox, moment.at, aliasIds);
  await recordRevision(outbox, moment, revisedIds, draft.author);
  return { rows, changedIds: [...changedIds, ...regroupedIds], update };
}

async function writeClaims(
  { outbox, moment }: Draft,
  { edges, claims, reportStates }: ClaimPlan,
): Promise<void> {
  await endEdges(outbox, moment, edges.ended);
  await seeEdges(outbox, moment, edges.seen);
  await insertEdges(outbox, moment, edges.added);
  await endClaims(outbox, moment, claims.ended);
  await insertClaims(outbox, moment, claims.added);
  await insertClaims(outbox, moment, claims.late, { areEnded: true });
  await deleteReportStates(outbox, reportStates.deleted);
  await saveReportStates(outbox, moment.at, reportStates.saved);
}
