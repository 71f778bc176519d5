// Keeps the right part of the picture in sight.
import { getViewportForBounds, useReactFlow } from '@xyflow/react';
import {
  type FocusEvent,
  type KeyboardEvent,
  type RefObject,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from 'react';
import { type Box, boundsOf, nextBox, type Point, type Size } from './layout.js';
import type { Picture } from './picture.js';
import { nodeButton } from './view.js';

export const ZOOM = { least: 0.01, overview: 0.3, tiny: 0.55, readable: 0.7, fitted: 1.1, most: 2 } as const;
const MOTION = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 250;
const ARROW_KEYS: ReadonlyMap<string, Point> = new Map([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);
/** The room round the nodes for their expanders. */
const MARGIN = 18;
/** The corner at the bottom right that the zoom buttons cover. */
const BUTTONS: Size = { width: 92, height: 50 };

interface Camera {
  fit(): void;
  /** Brings one node close. */
  goTo(id: string): void;
  onFocus(event: FocusEvent): void;
  onKeyDown(event: KeyboardEvent): void;
}

/** Fits the picture to its frame whenever either changes, and follows the keyboard and the chosen node. */
export function useCamera(
  frame: RefObject<HTMLElement | null>,
  room: Size,
  { boxes, style }: Picture,
  chosen: string | undefined,
): Camera {
  const { getViewport, setViewport, setCenter, screenToFlowPosition } = useReactFlow();
  const before = useRef<Picture['boxes']>(undefined);

  const viewportFor = (shown: readonly Box[], least: number): ReturnType<typeof getViewport> => {
    const { x, y, width, height } = boundsOf(shown);
    const bounds = { x: x - MARGIN, y, width: width + 2 * MARGIN, height };
    const above = (bottom: number): ReturnType<typeof getViewport> =>
      getViewportForBounds(bounds, room.width, room.height, least, ZOOM.fitted, {
        x: '6px',
        top: '14px',
        bottom: `${bottom}px`,
      });
    const full = above(14);
    const isCovered = (box: Box): boolean =>
      full.x + full.zoom * (box.x + box.width) > room.width - BUTTONS.width &&
      full.y + full.zoom * (box.y + box.height) > room.height - BUTTONS.height;
    return shown.some(isCovered) ? above(BUTTONS.height) : full;
  };
  const fit = (duration = 0): void => {
    if (boxes.size > 0) setViewport(viewportFor([...boxes.values()], ZOOM.least), { duration });
  };
  /** Moves only if the element is out of sight, or too small to read. */
  const show = (element: Element, least: number = ZOOM.readable): void => {
    const [box, sight] = [element.getBoundingClientRect(), frame.current?.getBoundingClientRect()];
    const { zoom } = getViewport();
    const isInSight =
      sight &&
      box.left >= sight.left &&
      box.right <= sight.right &&
      box.top >= sight.top &&
      box.bottom <= sight.bottom;
    if (isInSight && zoom >= least) return;
    const { x, y } = screenToFlowPosition({ x: box.left + box.width / 2, y: box.top + box.height / 2 });
    setCenter(x, y, { zoom: zoom >= least ? zoom : 1 });
  };

  const onPicture = useEffectEvent((next: Picture['boxes']) => {
    const known = before.current;
    before.current = next;
    if (known && JSON.stringify([...known]) === JSON.stringify([...next])) return;
    // After one expansion in a picture that is too large to read whole, show only what it added.
    const expanded = document.activeElement?.matches('.expander') && idAt(document.activeElement);
    const added = [...next].filter(([id]) => !known?.has(id) || id === expanded).map(([, box]) => box);
    const isTooLarge = viewportFor([...next.values()], ZOOM.least).zoom < ZOOM.tiny;
    if (expanded && added.length > 1 && isTooLarge) setViewport(viewportFor(added, ZOOM.least));
    else fit(known?.size ? MOTION : 0);
  });
  useEffect(() => onPicture(boxes), [boxes]);

  const onResize = useEffectEvent((_: Size) => fit());
  useEffect(() => onResize(room), [room]);

  // A click on a node that is too small to read brings it close. A reload still shows the whole picture.
  const onChoice = useEffectEvent((id: string | undefined) => {
    const node = id && nodeButton(id);
    if (!node || node !== document.activeElement) return;
    show(node, ZOOM.tiny);
    // On a phone the panel covers the lower half of the window.
    frame.current?.scrollIntoView({ block: 'start' });
  });
  useEffect(() => onChoice(chosen), [chosen]);

  return {
    fit: () => fit(MOTION),
    goTo(id) {
      const node = nodeButton(id);
      if (node) show(node);
    },
    onFocus({ target }) {
      if (target.matches('.react-flow__viewport :focus-visible')) show(target);
    },
    onKeyDown(event) {
      const way = ARROW_KEYS.get(event.key);
      const id = event.target instanceof Element && idAt(event.target);
      if (!way || !id || event.altKey || event.metaKey) return;
      event.preventDefault();
      const next = nextBox(boxes, id, way, style?.isDownward);
      if (next) nodeButton(next)?.focus({ preventScroll: true });
    },
  };
}

export function useSize(frame: RefObject<HTMLElement | null>): Size {
  const [size, setSize] = useState<Size>({ width: 1, height: 1 });
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [frame]);
  return size;
}

function idAt(element: Element): string | undefined {
  return element.closest<HTMLElement>('.react-flow__node')?.dataset.id;
}
