import { useReactFlow } from '@xyflow/react';
import { type FocusEvent, useEffect, useRef } from 'react';
import { IS_COMPACT } from './layout.js';

export const FIT = {
  padding: IS_COMPACT ? '14px' : '40px',
  maxZoom: 1,
  minZoom: IS_COMPACT ? 0.7 : 0.5,
} as const;
const MOTION = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 250;

/** Keeps in view what has just been drawn. Gives the handler that does the same for what the keyboard reaches. */
export function useCamera(
  nodes: readonly { id: string }[],
  /** What matters most, if anything does. */
  centre: string | undefined,
  isLoading: boolean,
): (event: FocusEvent) => void {
  const { fitView, getZoom, screenToFlowPosition, setCenter } = useReactFlow();
  const before = useRef<{ ids: ReadonlySet<string>; centre?: string }>({ ids: new Set() });
  useEffect(() => {
    const { ids: known, centre: lastCentre } = before.current;
    const added = nodes.filter(({ id }) => !known.has(id));
    if (isLoading || (added.length === 0 && nodes.length === known.size && centre === lastCentre)) return;
    before.current = { ids: new Set(nodes.map(({ id }) => id)), centre };
    const duration = known.size > 0 ? MOTION : 0;
    // When all of it would be too small to read, the start or the new part is what matters.
    const part =
      centre && centre !== lastCentre ? [{ id: centre }] : known.size > 0 ? added : nodes.slice(0, 1);
    fitView({ ...FIT, duration }).then(() => {
      if (getZoom() <= FIT.minZoom && part.length > 0)
        fitView({ ...FIT, maxZoom: 0.7, nodes: part, duration });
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
