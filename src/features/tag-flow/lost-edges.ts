// When a feed drops a model or a job, the edges in its record end, but the data that went along them stays where it is.
import { type Flow, flowEnds } from '../../core/model/edge.js';
import type { LineageView } from '../column-lineage/view.js';
import { STEPS } from '../column-lineage/work.js';
import { edgesOfDroppedRecords } from './store.js';

/**
 * The entities that were one such edge away from these. An edge does not count if its reader is still in use and has
 * other inputs, since those then tell how it is built, as they do after a job is renamed.
 */
export async function formerNeighbours(
  view: LineageView,
  urns: readonly string[],
  flow: Flow,
): Promise<string[]> {
  const { db, graph, view: stored } = view.catalog;
  const ids = urns.flatMap((urn) => graph.idOf(urn) ?? []).flatMap((id) => graph.membersOf(id));
  const edges = await edgesOfDroppedRecords(db, ids, flow, stored.asOf);
  view.meter(ids.length + edges.length * STEPS.entity);

  const asked = new Set(urns);
  const found = await Promise.all(
    edges
      .flatMap((edge) => flowEnds(edge) ?? [])
      .map(async ({ upstream, downstream }) => {
        const [input, reader] = [view.mainUrn(upstream), view.mainUrn(downstream)];
        const [near, far] = flow === 'UPSTREAM' ? [reader, input] : [input, reader];
        return asked.has(near) && (await isLost(view, input, reader)) ? far : [];
      }),
  );
  return [...new Set(found.flat())];
}

async function isLost(view: LineageView, input: string, reader: string): Promise<boolean> {
  const inputs = view.next(reader, 'UPSTREAM');
  if (input === reader || inputs.includes(input)) return false;
  return inputs.length === 0 || (await view.entity(reader))?.status === 'REMOVED';
}
