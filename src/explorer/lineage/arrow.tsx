import { BaseEdge, type Edge, type EdgeProps } from '@xyflow/react';
import type { ReactNode } from 'react';

export type Arrow = Edge<{ route: string }, 'arrow'>;

export const EDGE_TYPES = { arrow: RoutedArrow };

/** React Flow's own edges take the shortest way, behind whatever is in it. */
function RoutedArrow({ data, markerEnd }: EdgeProps<Arrow>): ReactNode {
  return <BaseEdge path={data?.route ?? ''} markerEnd={markerEnd} interactionWidth={0} />;
}
