import '@xyflow/react/style.css';
import './nodes.css';
import {
  Background,
  ControlButton,
  Controls,
  MarkerType,
  ReactFlow,
  ReactFlowProvider,
  useViewport,
} from '@xyflow/react';
import { Maximize } from 'lucide-react';
import { type ReactNode, use, useMemo, useRef } from 'react';
import { number } from '../parts/format.js';
import { Loading, Notice, Waiting } from '../parts/states.js';
import { sideId } from './address.js';
import { type ArrowEdge, EDGE_TYPES } from './arrow.js';
import { useCamera, useSize, ZOOM } from './camera.js';
import { type Drawing, foldJobs, MOST_ARROWS, MOST_ENTITIES } from './drawing.js';
import { marksOf, standsOut } from './marks.js';
import { type EntityNode, NODE_TYPES, type RestNode } from './nodes.js';
import { bestFor, linesThrough, type Picture, pictureOf, type Style } from './picture.js';
import { useDrawing } from './use-drawing.js';
import { usePaths } from './use-path.js';
import { useView } from './view.js';

const { fontFamily } = getComputedStyle(document.body);
/** The fonts that nodes.css gives to each kind of line. */
const FONTS = {
  name: `600 13px ${fontFamily}`,
  small: `500 11px ${fontFamily}`,
  column: `12px ${fontFamily}`,
};
const RULER = document.createElement('canvas').getContext('2d');
const FONTS_LOADED = document.fonts.ready;

function widthOf(text: string, kind: keyof typeof FONTS): number {
  if (!RULER) return 0;
  RULER.font = FONTS[kind];
  return RULER.measureText(text).width;
}

/** From the roomiest to the narrowest. Narrow nodes are taller, so the frame's shape decides which reads best. */
const STYLES: readonly Style[] = [
  { wrapsAt: 26, gap: 64 },
  { wrapsAt: 16, gap: 40 },
  { wrapsAt: 16, gap: 26, isDense: true },
  { wrapsAt: 14, gap: 26, isDense: true },
  { wrapsAt: 12, gap: 26, isDense: true },
  { wrapsAt: 26, gap: 32, isDownward: true },
  { wrapsAt: 14, gap: 26, isDownward: true, isDense: true },
].map((style) => ({ ...style, aspect: 1.4, widthOf }));
/** Laying out a larger drawing in every style would take too long. */
const MOST_TO_TRY_STYLES = 100;

const NOTHING: Picture = { faces: [], rests: [], boxes: new Map(), lines: [] };
const HEAD = { type: MarkerType.ArrowClosed, width: 20, height: 20 } as const;
const LIT_HEAD = { type: MarkerType.ArrowClosed, width: 15, height: 15, color: 'var(--accent)' } as const;

export default function Canvas(): ReactNode {
  // Names are measured to size their nodes, which needs the font that they will be shown in.
  use(FONTS_LOADED);
  return (
    <ReactFlowProvider>
      <Flow />
    </ReactFlowProvider>
  );
}

function Flow(): ReactNode {
  const view = useView();
  const { root, chosen, foldsJobs } = view;
  const paths = usePaths(view);
  const { usual, widest } = paths.data ?? {};
  const path = view.followsRows ? widest : usual;
  const drawn = useDrawing(view, path?.seed, !paths.isLoading);
  const { drawing, isLoading } = drawn;
  const failed = [drawn, paths].find(({ error }) => error);
  // Only the choice of a folded job changes the layout, so no other choice may make it run again.
  const unfolded =
    foldsJobs && drawing?.entities.some(({ urn, type }) => urn === chosen && type === 'job') && chosen;

  const frame = useRef<HTMLDivElement>(null);
  const room = useSize(frame);
  const isTall = room.height > room.width;
  const pictures = useMemo(() => {
    if (!drawing) return [];
    // A job with a mark that stands out stays a node, so that a failed run is never folded out of sight.
    const folded = foldJobs(
      drawing,
      (job) => foldsJobs && job.urn !== root && job.urn !== unfolded && !marksOf(job).some(standsOut),
    );
    const styles =
      folded.entities.length > MOST_TO_TRY_STYLES
        ? STYLES.slice(0, 1)
        : STYLES.filter(({ isDownward }) => isTall || !isDownward);
    return styles.map((style) => pictureOf(folded, style, path && widest ? { path, widest } : undefined));
  }, [drawing, foldsJobs, root, unfolded, path, widest, isTall]);
  const picture = bestFor(room, pictures) ?? NOTHING;
  const nodes = useMemo(() => nodesOf(picture), [picture]);
  const edges = useMemo(() => edgesOf(picture, path ? undefined : chosen), [picture, path, chosen]);

  const camera = useCamera(frame, room, picture, chosen);
  return (
    <section
      className="canvas"
      data-dense={picture.style?.isDense}
      data-downward={picture.style?.isDownward}
      aria-label="Lineage canvas"
      aria-busy={isLoading}
      onFocus={camera.onFocus}
      onKeyDown={camera.onKeyDown}
    >
      <div className="canvas-notes">
        {failed && <Waiting {...failed} />}
        {drawing && <Remark drawing={drawing} />}
      </div>
      <div className="canvas-frame" ref={frame}>
        {isLoading && <Loading />}
        <ReactFlow
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          defaultMarkerColor="var(--line-strong)"
          minZoom={ZOOM.least}
          maxZoom={ZOOM.most}
          nodesDraggable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          zoomOnDoubleClick={false}
          panActivationKeyCode={null}
        >
          <Background gap={18} />
          <OverviewHint onStart={() => camera.goTo(root)} />
          <Controls
            position="bottom-right"
            orientation="horizontal"
            showInteractive={false}
            showFitView={false}
          >
            <ControlButton aria-label="Fit to the window" title="Fit to the window" onClick={camera.fit}>
              <Maximize aria-hidden />
            </ControlButton>
          </Controls>
        </ReactFlow>
      </div>
    </section>
  );
}

/** Shows while names are too small to read. nodes.css then draws each node as a block of its type's colour. */
function OverviewHint({ onStart }: { onStart: () => void }): ReactNode {
  if (useViewport().zoom >= ZOOM.overview) return null;
  return (
    <p className="overview-hint">
      Zoom in to read the names, or{' '}
      <button type="button" className="link" onClick={onStart}>
        go to the start
      </button>
    </p>
  );
}

/** Says which limit the drawing has reached, or that there is nothing to draw. */
function Remark({ drawing: { entities, arrows, leftOut } }: { drawing: Drawing }): ReactNode {
  const isAlone =
    arrows.length === 0 && entities.every(({ undrawn }) => undrawn.UPSTREAM + undrawn.DOWNSTREAM === 0);
  const sentences = [
    leftOut.includes('entities') &&
      `The canvas holds ${number(MOST_ENTITIES)} entities, so only the nearest are drawn. The list has them all.`,
    leftOut.includes('arrows') &&
      !leftOut.includes('entities') &&
      `The canvas holds ${number(MOST_ARROWS)} arrows, so some are left out.`,
    leftOut.includes('changes') && 'More may have been added or gone since that day than is marked.',
    isAlone && 'No source has reported data flowing into or out of this.',
  ].filter(Boolean);
  return sentences.length > 0 && <Notice tone="info">{sentences.join(' ')}</Notice>;
}

function nodesOf({ faces, rests, boxes }: Picture): (EntityNode | RestNode)[] {
  // Give each node its size, so that React Flow need not measure it again on every render.
  const placed = (id: string): Pick<EntityNode, 'id' | 'position' | 'width' | 'height' | 'measured'> => {
    const { x = 0, y = 0, width, height } = boxes.get(id) ?? {};
    return { id, position: { x, y }, width, height, measured: { width, height } };
  };
  return [
    ...faces.map(
      (face): EntityNode => ({
        ...placed(face.entity.urn),
        type: 'entity',
        className: face.standing,
        data: { face },
      }),
    ),
    ...rests.map((rest): RestNode => ({ ...placed(sideId(rest)), type: 'rest', data: { rest } })),
  ];
}

function edgesOf({ lines }: Picture, chosen: string | undefined): ArrowEdge[] {
  const lit = chosen ? linesThrough(lines, chosen) : undefined;
  return lines.map((line) => {
    const className = line.className ?? (lit?.has(line.id) ? 'lit' : undefined);
    return {
      id: line.id,
      type: 'arrow',
      source: line.from,
      target: line.to,
      data: { line },
      ariaRole: 'img',
      ariaLabel: line.label,
      className,
      markerEnd: className?.startsWith('lit') ? LIT_HEAD : HEAD,
    };
  });
}
