// Reads from the database what the graph index must be told: whole entities, or only what has changed about them.

import type { Transaction } from '../../db/tables.js';
import { chunks, groupBy } from '../../plumbing/collections.js';
import { nextSlice } from '../../plumbing/give-way.js';
import { readAliases, readNodes, type StoredNode } from '../store/entities.js';
import { edgesInScope, endsChangedSince, type OutgoingEdge, outgoingEdges } from '../store/index-edges.js';
import type { Graph } from './graph.js';
import { type IndexUpdate, setEdges } from './update.js';

/** The most entities that one statement reads. */
export const ENTITIES_AT_ONCE = 5000;

/** Reads entities into the index. Reading one twice does no harm, so a failure half-way needs no undoing. */
export async function reread(trx: Transaction, graph: Graph, ids: readonly number[]): Promise<void> {
  const owners = new Map<number, StoredNode['owners']>();
  const mains = new Set<number>();
  // All the nodes are read first, since an edge may lead to a node in a later chunk.
  for await (const nodes of readAhead(ids, (some) => readNodes(trx, some))) {
    for (const node of nodes) {
      graph.setNode(node);
      if (node.owners) owners.set(node.id, node.owners);
      mains.add(node.mainId ?? node.id);
    }
  }
  const withEdges = async (some: readonly number[]): Promise<[number[], OutgoingEdge[]]> => {
    const linked = some.flatMap((id) => graph.membersOf(id));
    return [linked, await outgoingEdges(trx, linked)];
  };
  for await (const [linked, edges] of readAhead([...mains], withEdges)) {
    const members = linked.map((id) => ({ id, owners: owners.get(id) ?? null }));
    setEdges(graph, members, edges);
  }
}

/** Reads in chunks. The database works on the next chunk while the caller works on the one that it was given. */
async function* readAhead<Result>(
  ids: readonly number[],
  read: (some: readonly number[]) => Promise<Result>,
): AsyncGenerator<Result> {
  let earlier: Result[] = [];
  for (const some of chunks(ids, ENTITIES_AT_ONCE)) {
    const reading = read(some);
    // A failure is thrown below. Until then it must not count as unhandled.
    reading.catch(() => {});
    // The statement is only sent once this task pauses.
    await nextSlice();
    yield* earlier;
    earlier = [await reading];
  }
  yield* earlier;
}

/** Reads what has changed about these entities since the revision that the index shows, and none of their other edges. */
export async function readUpdate(
  trx: Transaction,
  graph: Graph,
  revision: number,
  ids: readonly number[],
): Promise<IndexUpdate> {
  const joined = await readJoined(trx, graph, ids);
  const joinedIds = joined.map(({ id }) => id);
  const settled = new Set([...joinedIds, ...joined.map(({ mainId }) => mainId)]);
  const nodes = await readNodes(
    trx,
    ids.filter((id) => !settled.has(graph.mainOf(id))),
  );
  const moved = nodes.filter(({ id, mainId }) => id >= graph.size || (mainId ?? id) !== graph.mainOf(id));
  // A URN that moves takes its edges away from one entity and brings them to another.
  const whole = new Set(moved.flatMap(({ id }) => [id, graph.mainOf(id)]));
  const nodeIds = nodes.map(({ id }) => id);
  const ends = await endsChangedSince(
    trx,
    revision,
    nodeIds.filter((id) => !whole.has(id)),
    joinedIds,
  );
  return {
    nodes: [...nodes, ...joined],
    ...(await edgesInScope(trx, nodeIds, { ends, wholeIds: [...whole] })),
  };
}

/**
 * Reads the new partitions of the tables that have changed in no other way (see write/twins.ts). Revisions list only a
 * few of such a table's URNs, and all of them after any other change.
 */
function readJoined(trx: Transaction, graph: Graph, ids: readonly number[]): Promise<StoredNode[]> {
  const listedInPart = [...groupBy(ids, (id) => graph.mainOf(id))]
    .filter(([mainId, listed]) => listed.length < graph.membersOf(mainId).length)
    .map(([mainId]) => mainId);
  return readAliases(
    trx,
    ids.filter((id) => id >= graph.size),
    listedInPart,
  );
}
