import { skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { request } from '../api/client.js';
import { graphql } from '../generated/gql.js';
import type { ColumnFlowKind, DrawnFragment, Flow } from '../generated/graphql.js';
import type { ColumnAddress, State } from './address.js';
import { type Path, pathOf, type Trace } from './path.js';

graphql(`
  fragment ColumnStep on ColumnStep {
    distance
    column { name entity { urn } }
    via { kind column { name entity { urn } } }
  }
`);

graphql(`
  fragment Touched on Entity {
    ...Drawn
    owners { ...Named }
    back: lineage(direction: $back, depth: 1) { steps(first: 100) { nodes { entity { urn } } } }
  }
`);

// The pages are small, since each column may have hundreds of links and each entity a hundred neighbours.
const TRACE = graphql(`
  query Trace(
    $urn: String!, $asOf: DateTime, $column: String!, $flow: Flow!, $back: Flow!, $kinds: [ColumnFlowKind!],
    $steps: String, $reached: String, $unknown: String
  ) {
    entity(urn: $urn, asOf: $asOf) {
      ...Drawn
      column(name: $column) {
        name
        lineage(direction: $flow, kinds: $kinds) {
          steps(first: 250, after: $steps) { nodes { ...ColumnStep } pageInfo { hasNextPage endCursor } }
          reached: entities(first: 150, after: $reached) { nodes { ...Touched } pageInfo { hasNextPage endCursor } }
          unknown(first: 150, after: $unknown) { nodes { ...Touched } pageInfo { hasNextPage endCursor } }
        }
      }
    }
  }
`);

interface Asked extends ColumnAddress {
  readonly asOf?: string;
  readonly kinds?: ColumnFlowKind[];
}

export interface Paths {
  /** Where the column's values come from, and everything that it affects. */
  readonly usual: Path;
  /** This also has the upstream columns that only decide which rows there are. */
  readonly widest: Path;
}

/** The paths of the chosen column. The data is null if there is no such column. */
export function usePaths({ traced, asOf }: State): UseQueryResult<Paths | null> {
  return useQuery({
    queryKey: ['path', traced, asOf],
    queryFn: traced ? ({ signal }) => fetchPaths({ ...traced, asOf }, signal) : skipToken,
  });
}

async function fetchPaths(asked: Asked, signal: AbortSignal): Promise<Paths | null> {
  const [values, up, down] = await Promise.all([
    fetchTrace({ ...asked, kinds: ['COPY', 'COMPUTED'] }, 'UPSTREAM', signal),
    fetchTrace(asked, 'UPSTREAM', signal),
    fetchTrace(asked, 'DOWNSTREAM', signal),
  ]);
  if (!values || !up || !down) return null;
  const { home, column } = up;
  return { usual: pathOf(home, column, [values, down]), widest: pathOf(home, column, [up, down]) };
}

/** Pages through the three lists of one direction together. */
async function fetchTrace(
  asked: Asked,
  flow: Flow,
  signal: AbortSignal,
): Promise<(Trace & { home: DrawnFragment; column: string }) | null> {
  const back: Flow = flow === 'UPSTREAM' ? 'DOWNSTREAM' : 'UPSTREAM';
  const after = { steps: '', reached: '', unknown: '' };
  let trace: Trace = { flow, steps: [], reached: [], unknown: [] };
  for (;;) {
    const { entity } = await request(TRACE, { ...asked, flow, back, ...after }, signal);
    if (!entity?.column?.lineage) return null;
    const { column, ...home } = entity;
    const { steps, reached, unknown } = entity.column.lineage;
    trace = {
      flow,
      steps: [...trace.steps, ...steps.nodes],
      reached: [...trace.reached, ...reached.nodes],
      unknown: [...trace.unknown, ...unknown.nodes],
    };
    if (![steps, reached, unknown].some(({ pageInfo }) => pageInfo.hasNextPage))
      return { ...trace, home, column: column.name };
    after.steps = steps.pageInfo.endCursor ?? after.steps;
    after.reached = reached.pageInfo.endCursor ?? after.reached;
    after.unknown = unknown.pageInfo.endCursor ?? after.unknown;
  }
}
