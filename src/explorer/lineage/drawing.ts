import { useQueries } from '@tanstack/react-query';
import { queryOf } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import type { DrawnFragment, NeighboursQuery } from '../generated/graphql.js';
import type { Ends } from './layout.js';
import { FLOWS, type Side, sideId, type View } from './view.js';

graphql(`
  fragment Drawn on Entity {
    ...Named
    location status deprecation
    UPSTREAM: lineage(direction: UPSTREAM, depth: 1) { totalCount }
    DOWNSTREAM: lineage(direction: DOWNSTREAM, depth: 1) { totalCount }
  }
`);

const NEIGHBOURS = graphql(`
  query Neighbours($urn: String!, $flow: Flow!) {
    entity(urn: $urn) {
      ...Drawn
      lineage(direction: $flow, depth: 1) { totalCount steps(first: 8) { nodes { entity { ...Drawn } } } }
    }
    loops: edges(filter: { sourceUrn: $urn, targetUrn: $urn }) { nodes { upstream { urn } } }
  }
`);

/** Of more neighbours than the query asks for, these are drawn, and the rest is one count. */
const DRAWN_OF_HUB = 5;

export interface Drawing {
  readonly entities: readonly DrawnFragment[];
  readonly hubs: readonly (Side & { readonly rest: number })[];
  /** From upstream to downstream, each end a URN or a hub's side. */
  readonly arrows: readonly Ends[];
  readonly isLoading: boolean;
  readonly error?: Error;
}

/** What can be reached from the root through the sides that are open. */
export function useDrawing({ root, opened }: View): Drawing {
  const results = useQueries({ queries: opened.map((side) => queryOf(NEIGHBOURS, side)) });
  const answers = new Map(opened.map((side, at) => [sideId(side), results[at]?.data]));
  return {
    ...draw(root, answers),
    isLoading: results.some(({ isPending }) => isPending),
    error: results.find(({ error }) => error)?.error ?? undefined,
  };
}

function draw(
  root: string,
  answers: ReadonlyMap<string, NeighboursQuery | undefined>,
): Pick<Drawing, 'entities' | 'hubs' | 'arrows'> {
  const start = answers.get(sideId({ urn: root, flow: 'UPSTREAM' }))?.entity;
  const entities = new Map<string, DrawnFragment>(start ? [[root, start]] : []);
  const hubs: Drawing['hubs'][number][] = [];
  const arrows = new Map<string, Ends>();
  // The map grows while it is walked.
  for (const urn of entities.keys()) {
    for (const flow of FLOWS) {
      const answer = answers.get(sideId({ urn, flow }));
      const lineage = answer?.entity?.lineage;
      if (!lineage) continue;
      const connect = (other: string): void => {
        const ends = flow === 'DOWNSTREAM' ? ([urn, other] as const) : ([other, urn] as const);
        arrows.set(JSON.stringify(ends), ends);
      };
      if (answer.loops.nodes.some(({ upstream }) => upstream)) connect(urn);
      const { totalCount, steps } = lineage;
      const isHub = totalCount > steps.nodes.length;
      for (const { entity } of isHub ? steps.nodes.slice(0, DRAWN_OF_HUB) : steps.nodes) {
        entities.set(entity.urn, entity);
        connect(entity.urn);
      }
      if (!isHub) continue;
      hubs.push({ urn, flow, rest: totalCount - DRAWN_OF_HUB });
      connect(sideId({ urn, flow }));
    }
  }
  return { entities: [...entities.values()], hubs, arrows: [...arrows.values()] };
}

/** How many of its neighbours on a side have no arrow yet. */
export function undrawn({ arrows }: Drawing, entity: DrawnFragment, flow: Side['flow']): number {
  const drawn = arrows.filter(
    ([from, to]) => from !== to && (flow === 'DOWNSTREAM' ? from : to) === entity.urn,
  ).length;
  return (entity[flow]?.totalCount ?? 0) - drawn;
}
