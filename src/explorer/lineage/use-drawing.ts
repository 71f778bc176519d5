import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { cache, revisions } from '../api/client.js';
import { queryOf } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import type { EndsFragment } from '../generated/graphql.js';
import { POLLED } from '../health/mark.js';
import type { Scope } from './address.js';
import { type Drawing, draw, MOST_ARROWS, type Seed } from './drawing.js';
import type { Arrow, Question, Walk } from './walk.js';

graphql(`
  fragment Drawn on Entity {
    ...Listed
    aliases
    UPSTREAM: lineage(direction: UPSTREAM, depth: 1) { totalCount }
    DOWNSTREAM: lineage(direction: DOWNSTREAM, depth: 1) { totalCount }
  }
`);

graphql(`
  fragment Ends on Edge { upstream { urn } downstream { urn } }
`);

const WALK = graphql(`
  query Walk($urn: String!, $asOf: DateTime, $flow: Flow!, $depth: Int, $first: Int!, $arrows: Int!) {
    entity(urn: $urn, asOf: $asOf) {
      ...Drawn
      lineage(direction: $flow, depth: $depth) {
        totalCount
        steps(first: $first) { nodes { distance entity { ...Drawn } via { ...Ends } } }
        edges(first: $arrows) { nodes { ...Ends } pageInfo { hasNextPage } }
      }
    }
  }
`);

/** An answer is kept for less time than lies between two polls, so that each poll brings fresh health. */
const KEPT_MS = POLLED.everyMs * 0.75;

async function fetchWalk({ depth, ...question }: Question): Promise<Walk> {
  const query = queryOf(WALK, { ...question, depth: depth === 'all' ? null : depth, arrows: MOST_ARROWS });
  // With the revision in its key, one more expansion asks only for that side, and a change asks for all.
  const queryKey = [...query.queryKey, revisions.last];
  const { entity } = await cache.fetchQuery({ ...query, queryKey, staleTime: KEPT_MS });
  if (!entity?.lineage) return { total: 0, steps: [], arrows: [], hasMoreArrows: false };
  const { lineage, ...start } = entity;
  return {
    start,
    total: lineage.totalCount,
    steps: lineage.steps.nodes.map((step) => ({ ...step, via: arrowOf(step.via) })),
    arrows: lineage.edges.nodes.map(arrowOf),
    hasMoreArrows: lineage.edges.pageInfo.hasNextPage,
  };
}

function arrowOf({ upstream, downstream }: EndsFragment): Arrow {
  return { from: upstream?.urn ?? '', to: downstream?.urn ?? '' };
}

interface Result {
  /** While the next drawing loads, or if it fails, this is still the last one. */
  readonly drawing?: Drawing;
  readonly isLoading: boolean;
  readonly error: Error | null;
  readonly refetch: () => void;
}

/** Waits for `isReady`, so that a path and its surroundings appear together. */
export function useDrawing(
  { root, depths, opened, whole, foldsJobs, asOf }: Scope,
  seed: Seed | undefined,
  isReady: boolean,
): Result {
  const scope = { root, depths, opened, whole, foldsJobs, asOf };
  const { data, error, isPending, refetch } = useQuery({
    queryKey: ['drawing', scope, seed],
    queryFn: () => draw(scope, fetchWalk, seed),
    enabled: isReady,
    refetchInterval: asOf ? false : POLLED.everyMs,
  });
  const [last, setLast] = useState(data);
  if (isReady && data && data !== last) setLast(data);
  return { drawing: last, isLoading: isPending || !isReady, error, refetch };
}
