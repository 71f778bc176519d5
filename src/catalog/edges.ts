import { findEdge } from '../graph/edge-lists.js';
import type { GraphEdge } from '../graph/graph.js';
import { LOOSE, type Slot } from '../model/claim.js';
import { groupBy } from '../model/collections.js';
import { type Edge, type EdgeKey, edgeId } from '../model/edge.js';
import { badInput, Refusal } from '../model/errors.js';
import { type EdgeDetails, mergeEdge } from '../model/merge-edges.js';
import { OWNED_BY } from '../model/owner.js';
import { claimsOnEdges } from '../store/edges.js';
import type { Actor, Catalog } from './catalog.js';

const DRAWN: Slot = { kind: 'EDIT', feed: '', part: LOOSE };

/** Draws an edge, which no feed can end. An end that is not known becomes a placeholder. */
export async function addEdge(catalog: Catalog, actor: Actor, edge: Edge): Promise<GraphEdge> {
  if (edge.type === OWNED_BY)
    throw badInput(`"${OWNED_BY}" edges follow from the owners; set those with updateEntity`);
  await catalog.writer.write(async (draft) => {
    draft.author = actor.name;
    await draft.open([edge.sourceUrn]);
    draft.subject(edge.sourceUrn).addEdge(draft.sign(DRAWN, actor.name), edge);
  });
  return findEdge(catalog.graph, edge) ?? edge;
}

/** Takes back a drawn edge. It stays if a feed reports it too. */
export async function removeEdge(catalog: Catalog, actor: Actor, key: EdgeKey): Promise<GraphEdge> {
  const removed = await catalog.writer.write(async (draft) => {
    draft.author = actor.name;
    await draft.open([key.sourceUrn]);
    const subject = draft.subject(key.sourceUrn);
    const drawn = subject.edges(DRAWN).find((edge) => edgeId(edge) === edgeId(key));
    subject.removeEdge(DRAWN, key);
    return drawn;
  });
  const remaining = findEdge(catalog.graph, key);
  if (removed) return remaining ?? removed;

  const edge = `the edge ${key.sourceUrn} ${key.type} ${key.targetUrn}`;
  if (!remaining) throw new Refusal('NOT_FOUND', `${edge} does not exist`);
  throw new Refusal(
    'CONFLICT',
    key.type === OWNED_BY
      ? `${edge} follows from the owners; set those with updateEntity`
      : `${edge} was not drawn by a person; it ends when its feeds stop reporting it`,
  );
}

/** In the order of the keys. An edge that has just ended is given as it last stood. */
export async function readEdgeDetails({ db }: Catalog, keys: readonly EdgeKey[]): Promise<EdgeDetails[]> {
  const claims = groupBy(await claimsOnEdges(db, keys), edgeId);
  return keys.map((key) => {
    const byEnd = groupBy(
      claims.get(edgeId(key)) ?? [],
      (claim) => claim.endedAt ?? Number.POSITIVE_INFINITY,
    );
    return mergeEdge(byEnd.get(Math.max(...byEnd.keys())) ?? []);
  });
}
