import type { IndexUpdate } from '../graph/update.js';
import { endClaims, insertClaims } from '../store/claims.js';
import { endEdges, insertEdges, seeEdges } from '../store/edges.js';
import { touchEntities } from '../store/entities.js';
import { passOnUpdates } from '../store/entity-orders.js';
import { entityWrites } from '../store/projection.js';
import { deleteReportStates, saveReportStates } from '../store/report-states.js';
import { recordRevision } from '../store/revisions.js';
import type { Draft } from './draft.js';
import { load } from './load.js';
import { type Plan, planCommit } from './plan.js';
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
  const loaded = await load(draft);
  const plan = planCommit(loaded);
  await flush(draft, plan);
  await saveColumns(draft, loaded.differences);
  await endResultsOfRemoved(draft, loaded.differences);

  const rows =
    1 + draft.otherRows + 3 * (draft.entities.size + loaded.loose.length) + plan.edges.added.length;
  if (!plan.index) return { rows, changedIds: plan.changedIds };

  const { links, index, grownIds } = await joinTwins(draft, plan.links, plan.index);
  const { update, regroupedIds } = await relink(draft, links, index);
  const changedIds = [...plan.changedIds, ...grownIds];
  const revisedIds = [...new Set([...update.nodes.map(({ id }) => id), ...changedIds])];
  const aliasIds = update.nodes.filter(({ id, mainId }) => (mainId ?? id) !== id).map(({ id }) => id);
  await passOnUpdates(draft.trx, draft.moment.at, aliasIds);
  await recordRevision(draft.trx, draft.moment, revisedIds, draft.author);
  return { rows, changedIds: [...changedIds, ...regroupedIds], update };
}

/** Writes a plan. The steps run side by side, so statements whose order matters share a step. */
function flush({ overlap, moment, searchIndexer }: Draft, plan: Plan): Promise<void> {
  const { edges, claims, entities, reportStates } = plan;
  return overlap([
    // The edges go first: they are slow to store, and the other rows are made in that time.
    async (db) => {
      await endEdges(db, moment, edges.ended);
      await seeEdges(db, moment, edges.seen);
      await insertEdges(db, moment, edges.added);
    },
    async (db) => {
      await endClaims(db, moment, claims.ended);
      await insertClaims(db, moment, claims.added);
      await insertClaims(db, moment, claims.late, { areEnded: true });
    },
    ...entityWrites(entities, searchIndexer),
    (db) => touchEntities(db, moment.at, plan.touchedIds),
    async (db) => {
      await deleteReportStates(db, reportStates.deleted);
      await saveReportStates(db, moment.at, reportStates.saved);
    },
  ]);
}
