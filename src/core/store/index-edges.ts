// What the graph index reads of the edges. After a change it reads only the claims that decide the changed edges.

import { sql } from 'kysely';
import { anyOf, integers } from '../../db/arrays.js';
import type { Db, Transaction } from '../../db/tables.js';
import { groupBy, uniqueBy } from '../../plumbing/collections.js';
import type { Slot } from '../model/claim.js';
import { type EdgeEnds, edgesBetween, IS_OWNING } from './edges.js';
import { linkedIds } from './entities.js';

export interface OutgoingEdge extends Slot, EdgeEnds {
  readonly type: string;
  readonly source?: string;
}

/**
 * The edges of some nodes that may have changed, besides their `owned_by` edges, which always may. An id stands for its
 * whole entity.
 */
export interface EdgeScope {
  /** Every edge from the one end to the other. */
  readonly ends: readonly EdgeEnds[];
  /** Every edge that leaves or reaches one of these. */
  readonly wholeIds: readonly number[];
}

export interface EdgesInScope {
  readonly scope: EdgeScope;
  /** Every live claim on an edge in the scope. */
  readonly edges: readonly (OutgoingEdge & { readonly id: number })[];
}

export const COLUMNS = sql`source_id as "sourceId", target_id as "targetId", type, kind, feed, part, coalesce(source, '') as source`;

/** For an entity with more URNs than this, reading all its edges is quicker than trying each URN with each other end. */
const MOST_URNS_PAIRED = 30;

interface AlikeEdges extends Omit<OutgoingEdge, keyof EdgeEnds> {
  readonly sourceIds: readonly number[];
  readonly targetIds: readonly number[];
}

/**
 * All the edges that leave these entities. Those that differ only in their ends come in one row, because the driver
 * takes longer to parse a row than the index takes to store an edge.
 */
export async function outgoingEdges(db: Db, sourceIds: readonly number[]): Promise<OutgoingEdge[]> {
  if (sourceIds.length === 0) return [];
  const { rows } = await sql<AlikeEdges>`
    select type, kind, feed, part, coalesce(source, '') as source,
      to_json(array_agg(source_id)) as "sourceIds", to_json(array_agg(target_id)) as "targetIds"
    from edges where ${anyOf('source_id', sourceIds)} and valid_to is null
    group by type, kind, feed, part, edges.source
  `.execute(db);
  const edges: OutgoingEdge[] = [];
  for (const { type, kind, feed, part, source, sourceIds, targetIds } of rows) {
    for (const [at, sourceId] of sourceIds.entries())
      edges.push({ sourceId, targetId: targetIds[at] ?? 0, type, kind, feed, part, source });
  }
  return edges;
}

export async function liveClaimsBetween(db: Db, ends: readonly EdgeEnds[]): Promise<OutgoingEdge[]> {
  if (ends.length === 0) return [];
  const { rows } = await sql<OutgoingEdge>`
    select ${COLUMNS} from ${edgesBetween(ends)} edges where valid_to is null
  `.execute(db);
  return rows;
}

/** `nodeIds` must have all the URNs of their entities. The scope that is given back may be wider than the one asked for. */
export async function edgesInScope(
  db: Db,
  nodeIds: readonly number[],
  asked: EdgeScope,
): Promise<EdgesInScope> {
  if (nodeIds.length === 0) return { scope: asked, edges: [] };
  const endIds = asked.ends.flatMap(({ sourceId, targetId }) => [sourceId, targetId]);
  const mainIds = await linkedIds(db, [...new Set([...endIds, ...asked.wholeIds])]);
  const groups = groupBy(mainIds.keys(), (id) => mainIds.get(id));
  const mainOf = (id: number): number => mainIds.get(id) ?? id;
  const membersOf = (id: number): number[] => groups.get(mainOf(id)) ?? [id];

  const crowded = endIds.filter((id) => membersOf(id).length > MOST_URNS_PAIRED);
  const whole = new Set([...asked.wholeIds, ...crowded].map(mainOf));
  const ends = uniqueBy(
    asked.ends.filter(
      ({ sourceId, targetId }) => !whole.has(mainOf(sourceId)) && !whole.has(mainOf(targetId)),
    ),
    ({ sourceId, targetId }) => `${mainOf(sourceId)} ${mainOf(targetId)}`,
  );
  const memberEnds = ends.flatMap((pair) =>
    membersOf(pair.sourceId).flatMap((sourceId) =>
      membersOf(pair.targetId).map((targetId) => ({ sourceId, targetId })),
    ),
  );
  const wholeMembers = [...whole].flatMap(membersOf);
  const { rows } = await sql<EdgesInScope['edges'][number]>`
    select id, ${COLUMNS} from edges where source_id = any(${integers(nodeIds)}) and ${IS_OWNING} and valid_to is null
    union select id, ${COLUMNS} from ${edgesBetween(memberEnds)} edges where valid_to is null
    union select id, ${COLUMNS} from edges
      where (${anyOf('source_id', wholeMembers)} or ${anyOf('target_id', wholeMembers)}) and valid_to is null
  `.execute(db);
  return { scope: { ends, wholeIds: [...whole] }, edges: rows };
}

/**
 * The ends of the edges that any entity has lost since a revision, and of those that these entities have gained. It
 * leaves out the edges that came with one of `joinedIds`, since the index shows them already as those of its twin.
 */
export async function endsChangedSince(
  trx: Transaction,
  revision: number,
  sourceIds: readonly number[],
  joinedIds: readonly number[],
): Promise<EdgeEnds[]> {
  // Edges get their ids in the order of their revisions, so an entity's new edges come after the last of its older ones.
  // The planner expects an entity to have few edges, and would sort them all instead of reading the index backwards.
  await sql`select set_config('enable_sort', 'off', true)`.execute(trx);
  const { rows } = await sql<EdgeEnds>`
    select source_id as "sourceId", target_id as "targetId" from edges where valid_to > ${revision}
    union select source_id, target_id from unnest(${integers(sourceIds)}) as asked (id), lateral (
      select source_id, target_id, at from edges where source_id = asked.id and id > coalesce((
        select id from edges where source_id = asked.id and valid_from <= ${revision} order by id desc limit 1
      ), 0) offset 0
    ) added
    where (target_id, at) not in (select id, created_at from entities where ${anyOf('id', joinedIds)})
  `.execute(trx);
  return rows;
}
