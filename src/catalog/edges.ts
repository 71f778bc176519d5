import { findEdge } from '../graph/edge-lists.js';
import type { GraphEdge } from '../graph/graph.js';
import { type Actor, permit } from '../model/access.js';
import type { Signed } from '../model/claim.js';
import { LOOSE, type Slot } from '../model/claim.js';
import { groupBy } from '../model/collections.js';
import { type Edge, type EdgeKey, edgeId } from '../model/edge.js';
import { badInput, Refusal } from '../model/errors.js';
import { type EdgeDetails, mergeEdge } from '../model/merge-edges.js';
import { MEMBER_OF, OWNED_BY } from '../model/owner.js';
import { claimsOnEdges } from '../store/edges.js';
import { permitEdits, refreshOwners } from './access/ownership.js';
import type { Catalog } from './catalog.js';
import { openGroups } from './group.js';
import type { Subject } from './write/subject.js';

const DRAWN: Slot = { kind: 'EDIT', feed: '', part: LOOSE };

/** Draws an edge, which no feed can end. An end that is not known becomes a placeholder. */
export async function addEdge(catalog: Catalog, actor: Actor, edge: Edge): Promise<GraphEdge> {
  await editEdges(catalog, actor, edge, ([subject], by) => {
    if (edge.type === OWNED_BY)
      throw badInput(`"${OWNED_BY}" edges follow from the owners; set those with updateEntity`);
    subject.addEdge(by, edge);
  });
  return findEdge(catalog.graph, edge) ?? edge;
}

/** Takes back a drawn edge. It stays if a feed reports it too. */
export async function removeEdge(catalog: Catalog, actor: Actor, key: EdgeKey): Promise<GraphEdge> {
  const targets = catalog.graph.urnsOf(key.targetUrn);
  const [removed] = await editEdges(catalog, actor, key, (subjects) =>
    subjects.flatMap((subject) =>
      subject
        .edges(DRAWN)
        .filter(
          (edge) =>
            edge.type === key.type && targets.includes(edge.targetUrn) && subject.removeEdge(DRAWN, edge),
        ),
    ),
  );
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

/** An edge belongs to the entity that it leaves. `change` gets that under the URN as written, then under its others. */
async function editEdges<Result>(
  catalog: Catalog,
  actor: Actor,
  { sourceUrn, type }: EdgeKey,
  change: (subjects: readonly [Subject, ...Subject[]], by: Signed) => Result,
): Promise<Result> {
  if (type === MEMBER_OF) permit(actor, 'change who is in a team');
  await refreshOwners(catalog, actor, [sourceUrn]);
  return catalog.writer.write(async (draft) => {
    await permitEdits(draft.trx, actor, [sourceUrn]);
    draft.author = actor.name;
    const { urns } = (await openGroups(draft, [sourceUrn]))(sourceUrn);
    const others = urns.filter((urn) => urn !== sourceUrn).map((urn) => draft.subject(urn));
    return change([draft.subject(sourceUrn), ...others], draft.sign(DRAWN, actor.name));
  });
}

/** In the order of the keys. An edge that has just ended is given as it last stood. */
export async function readEdgeDetails(
  { db, graph }: Catalog,
  keys: readonly EdgeKey[],
): Promise<EdgeDetails[]> {
  const idOf = (key: EdgeKey): string => edgeId(graph.withMainEnds(key));
  const asWritten = keys.flatMap(({ sourceUrn: from, type, targetUrn: to }) =>
    graph
      .urnsOf(from)
      .flatMap((sourceUrn) => graph.urnsOf(to).map((targetUrn) => ({ sourceUrn, type, targetUrn }))),
  );
  const claims = groupBy(await claimsOnEdges(db, asWritten), idOf);
  return keys.map((key) => {
    const byEnd = groupBy(claims.get(idOf(key)) ?? [], (claim) => claim.endedAt ?? Number.POSITIVE_INFINITY);
    return mergeEdge(byEnd.get(Math.max(...byEnd.keys())) ?? []);
  });
}
