import { BaseEdge, type Edge, EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import type { ReactNode } from 'react';
import { TypeIcon } from '../parts/type-icon.js';
import type { Point } from './layout.js';
import type { Line } from './picture.js';
import { useView } from './view.js';

export type ArrowEdge = Edge<{ line: Line }, 'arrow'>;

export const EDGE_TYPES = { arrow: RoutedArrow };

/**
 * An edge that follows the layout's route. React Flow's own edges go straight, and pass behind other nodes.
 */
function RoutedArrow({ data, markerEnd }: EdgeProps<ArrowEdge>): ReactNode {
  if (!data) return null;
  const { path, middle, job } = data.line;
  return (
    <>
      <BaseEdge path={path} markerEnd={markerEnd} interactionWidth={0} />
      {job && <FoldedJob {...job} at={middle} />}
    </>
  );
}

/** Choosing a folded job draws it as a node again, for as long as it is chosen. */
function FoldedJob({ urn, name, at }: { urn: string; name: string; at: Point }): ReactNode {
  const { choose } = useView();
  return (
    <EdgeLabelRenderer>
      <button
        type="button"
        className="folded-job"
        style={{ left: at.x, top: at.y }}
        aria-label={`Job ${name}`}
        title={name}
        onClick={() => choose(urn)}
      >
        <TypeIcon type="job" />
      </button>
    </EdgeLabelRenderer>
  );
}
