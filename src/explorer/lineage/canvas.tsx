import '@xyflow/react/style.css';
import {
  Background,
  Controls,
  type Edge,
  MarkerType,
  Panel,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
} from '@xyflow/react';
import { type FocusEvent, type ReactNode, useEffect, useRef } from 'react';
import { Notice } from '../parts/states.js';
import { type Drawing, undrawn, useDrawing } from './drawing.js';
import { NODE, place } from './layout.js';
import { type EntityNode, type HubNode, NODE_TYPES } from './nodes.js';
import { sideId, useView } from './view.js';

const FIT = { padding: '40px', maxZoom: 1, minZoom: 0.5 } as const;
const ARROW = { markerEnd: { type: MarkerType.ArrowClosed, width: 14, height: 14 } } as const;
const MOTION = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 250;

export default function Canvas(): ReactNode {
  return (
    <ReactFlowProvider>
      <Flow />
    </ReactFlowProvider>
  );
}

function Flow(): ReactNode {
  const view = useView();
  const drawing = useDrawing(view);
  const nodes = nodesOf(drawing);
  const nameOf = (id: string): string => drawing.entities.find(({ urn }) => urn === id)?.name ?? 'more';
  const edges = drawing.arrows.map(([source, target]): Edge => {
    const isLit = [source, target].includes(view.chosen ?? '');
    return {
      id: `${source} ${target}`,
      source,
      target,
      className: isLit ? 'lit' : undefined,
      ariaRole: 'img',
      ariaLabel: `${nameOf(source)} flows into ${nameOf(target)}`,
    };
  });
  const follow = useCamera(nodes, drawing.isLoading);
  return (
    <section className="canvas" aria-label="Lineage canvas" aria-busy={drawing.isLoading} onFocus={follow}>
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        nodeOrigin={[0.5, 0.5]}
        defaultEdgeOptions={ARROW}
        defaultMarkerColor="var(--line-strong)"
        minZoom={0.15}
        maxZoom={1.5}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        zoomOnDoubleClick={false}
        panActivationKeyCode={null}
      >
        <Background gap={18} />
        <Controls showInteractive={false} fitViewOptions={{ padding: FIT.padding, maxZoom: 1 }} />
        <Panel position="top-center">
          {drawing.error && <Notice tone="danger">{drawing.error.message}</Notice>}
          {!drawing.isLoading && nodes.length === 1 && (
            <Notice tone="info">No data is known to flow into or out of this.</Notice>
          )}
        </Panel>
      </ReactFlow>
    </section>
  );
}

function nodesOf(drawing: Drawing): (EntityNode | HubNode)[] {
  const { entities, hubs, arrows } = drawing;
  const places = place([...entities.map(({ urn }) => urn), ...hubs.map(sideId)], arrows);
  // With its size given, a node need not be measured again each time that it is made.
  const at = (id: string): Pick<EntityNode, 'id' | 'position' | 'width' | 'height' | 'measured'> => {
    return { id, position: places.get(id) ?? { x: 0, y: 0 }, ...NODE, measured: NODE };
  };
  return [
    ...entities.map((entity): EntityNode => {
      const counts = {
        UPSTREAM: undrawn(drawing, entity, 'UPSTREAM'),
        DOWNSTREAM: undrawn(drawing, entity, 'DOWNSTREAM'),
      };
      return { ...at(entity.urn), type: 'entity', data: { entity, undrawn: counts } };
    }),
    ...hubs.map(({ rest, ...side }): HubNode => ({ ...at(sideId(side)), type: 'hub', data: { side, rest } })),
  ];
}

/** Keeps in view what has just been drawn. Gives the handler that does the same for what the keyboard reaches. */
function useCamera(nodes: readonly { id: string }[], isLoading: boolean): (event: FocusEvent) => void {
  const { fitView, getZoom, screenToFlowPosition, setCenter } = useReactFlow();
  const before = useRef<ReadonlySet<string>>(new Set());
  useEffect(() => {
    const known = before.current;
    const added = nodes.filter(({ id }) => !known.has(id));
    if (isLoading || (added.length === 0 && nodes.length === known.size)) return;
    before.current = new Set(nodes.map(({ id }) => id));
    const duration = known.size > 0 ? MOTION : 0;
    // When all of it would be too small to read, the new part is what matters.
    fitView({ ...FIT, duration }).then(() => {
      if (getZoom() <= FIT.minZoom && added.length > 0 && known.size > 0)
        fitView({ ...FIT, maxZoom: 0.7, nodes: added, duration });
    });
  });
  return ({ target, currentTarget }) => {
    if (!target.matches('.node :focus-visible')) return;
    const [box, frame] = [target.getBoundingClientRect(), currentTarget.getBoundingClientRect()];
    if (
      box.left >= frame.left &&
      box.right <= frame.right &&
      box.top >= frame.top &&
      box.bottom <= frame.bottom
    )
      return;
    const { x, y } = screenToFlowPosition({ x: box.left + box.width / 2, y: box.top + box.height / 2 });
    setCenter(x, y, { zoom: getZoom() });
  };
}
