// Places boxes from left to right along their arrows, and finds each arrow a way between the boxes. A picture
// that runs downward is laid out in the same way, with x and y swapped.
import { Graph, layout } from '@dagrejs/dagre';
import type { Arrow } from './walk.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Point, Size {}

export interface Route {
  /** An SVG path. */
  readonly path: string;
  readonly middle: Point;
}

export interface Layout {
  /** From left to right, the boxes of one column are all as wide as its widest. */
  readonly boxes: ReadonlyMap<string, Box>;
  /**
   * `depths` are how far below the tops of its two boxes the arrow leaves and arrives. In a downward picture,
   * a deeper arrow is further to the right.
   */
  route(arrow: Arrow, depths: readonly [number, number]): Route;
}

export interface Options {
  /** The room between two columns. */
  readonly gap: number;
  /** The width that a tall picture is stretched to, as a multiple of its height. */
  readonly aspect: number;
  /** Put every box as far left as it can be, so that sources and each layer built on them form columns. */
  readonly linesUpSources: boolean;
  /** The arrows run from top to bottom. */
  readonly isDownward?: boolean;
}

/** An arrow that points backwards runs this much lower, to stay clear of the forward arrow. */
const BACK = 10;
/** An arrow ends with a straight stretch of this length, for its head. */
const HEAD = 6;

/** The room above and below a box, and for an arrow that passes between the boxes of a packed column. */
const SPACE = { box: 8, lane: 3 } as const;
/** A picture that is taller than this is packed tightly, and its columns are moved apart. */
const TALL = 1500;
/** More dead ends than this at one box are spread over several columns. */
const FAN = 30;

/** A box, or the place where an arrow crosses a column. Dagre gives the position of its centre. */
interface Slot {
  x: number;
  y: number;
  readonly width?: number;
  readonly height?: number;
}

export function arrange(
  sizes: ReadonlyMap<string, Size>,
  all: readonly Arrow[],
  { gap, aspect, linesUpSources, isDownward }: Options,
): Layout {
  const turn = isDownward ? swapped : (box: Box): Box => box;
  const arrows = all.filter(({ from, to }) => from !== to);
  const lengths = fanLengths(arrows);
  // Dagre's longest-path ranker lines up the ends of the arrows, so it is given the graph from right to left.
  const graph = new Graph().setGraph({
    rankdir: 'RL',
    ranker: linesUpSources && lengths.size === 0 ? 'longest-path' : 'network-simplex',
    ranksep: gap,
    nodesep: SPACE.box,
    edgesep: SPACE.box,
  });
  for (const [id, size] of sizes) graph.setNode(id, { ...turn({ x: 0, y: 0, ...size }) });
  // Add the edges in reverse, since dagre stacks siblings from the bottom up.
  for (const arrow of arrows.toReversed())
    graph.setEdge(arrow.to, arrow.from, { minlen: lengths.get(arrow) ?? 1 });
  layout(graph);

  const lanesOf = ({ from, to }: Arrow): Slot[] => graph.edge(to, from).points.slice(1, -1).reverse();
  const slots = new Set<Slot>([...[...sizes.keys()].map((id) => graph.node(id)), ...arrows.flatMap(lanesOf)]);
  const columns = columnsOf([...slots], aspect);
  /** The stretch of a column at this height. Between the columns there is none. */
  const across = ({ x, y }: Slot): Box[] => {
    const column = columns.get(Math.round(x));
    return column ? [{ ...column, y, height: 0 }] : [];
  };
  const boxes = new Map(
    [...sizes.keys()].flatMap((id) => {
      const slot = graph.node(id);
      return across(slot).map(({ x, y, width }): [string, Box] => [
        id,
        turn({ x, y: y - slot.height / 2, width: isDownward ? slot.width : width, height: slot.height }),
      ]);
    }),
  );
  return {
    boxes,
    route({ from, to }, [leaves, arrives]) {
      const [start, end] = [boxes.get(from), boxes.get(to)];
      if (!start || !end) throw new Error(`an arrow from ${from} to ${to} was not laid out`);
      if (from === to) return loop(start);
      const drop = turn(end).x < turn(start).x ? BACK : 0;
      const port = (id: string, box: Box, depth: number): Port => {
        // The corners are left to the expanders.
        const offset = isDownward ? box.width * (0.25 + depth / box.height / 2) : depth;
        const own = { ...turn(box), y: turn(box).y + offset + drop };
        return { own, column: { ...own, ...columns.get(Math.round(graph.node(id).x)) } };
      };
      const lanes = lanesOf({ from, to }).flatMap(across);
      return through(port(from, start, leaves), lanes, port(to, end, arrives), turn);
    },
  };
}

function swapped({ x, y, width, height }: Box): Box {
  return { x: y, y: x, width: height, height: width };
}

/** For each arrow of a large fan, how many columns it spans. Hundreds of boxes in one would be a thin line. */
function fanLengths(arrows: readonly Arrow[]): Map<Arrow, number> {
  const ends = Map.groupBy(
    arrows.flatMap(({ from, to }) => [from, to]),
    (id) => id,
  );
  const isDeadEnd = (id: string): boolean => ends.get(id)?.length === 1;
  const fans = [
    ...Map.groupBy(
      arrows.filter(({ to }) => isDeadEnd(to)),
      ({ from }) => from,
    ).values(),
    ...Map.groupBy(
      arrows.filter(({ from }) => isDeadEnd(from)),
      ({ to }) => to,
    ).values(),
  ].filter(({ length }) => length > FAN);
  return new Map(
    fans.flatMap((fan) =>
      fan.map((arrow, at) => [arrow, 1 + (at % Math.ceil(Math.sqrt(fan.length / 5)))] as const),
    ),
  );
}

/** Each column's left edge and width, by dagre's centre of it. In a tall picture, this also moves the slots. */
function columnsOf(slots: readonly Slot[], aspect: number): Map<number, { x: number; width: number }> {
  const columns = [...Map.groupBy(slots, ({ x }) => Math.round(x))]
    .map(([centre, own]) => ({ centre, own, width: Math.max(...own.map(({ width = 0 }) => width)) }))
    .filter(({ width }) => width > 0)
    .sort((a, b) => a.centre - b.centre);
  const lowest = slots.reduce((most, { y }) => Math.max(most, y), 0);
  const height = lowest > TALL ? Math.max(...columns.map(({ own }) => pack(own))) : 0;
  // Arrows between close and tall columns are too steep to follow.
  const extra = Math.max(0, (aspect * height - (columns.at(-1)?.centre ?? 0)) / columns.length);
  return new Map(
    columns.map(({ centre, width }, at) => [centre, { x: centre - width / 2 + at * extra, width }]),
  );
}

/** Closes the holes that dagre leaves in a column to keep arrows straight. Returns the column's height. */
function pack(column: readonly Slot[]): number {
  const roomFor = ({ height }: Slot): number => (height ? height + SPACE.box : SPACE.lane);
  const total = column.reduce((sum, slot) => sum + roomFor(slot), 0);
  let top = -total / 2;
  for (const slot of column.toSorted((a, b) => a.y - b.y)) {
    slot.y = top + roomFor(slot) / 2;
    top += roomFor(slot);
  }
  return total;
}

/** An arrow from a box to itself curls round its top right corner. */
function loop({ x, y, width }: Box): Route {
  return {
    path: `M${x + width},${y + 9} c22,0 14,-16 -2,-16 q-12,0 -14,7`,
    middle: { x: x + width + 12, y },
  };
}

/** A box and its column, which may be wider, at the height where an arrow meets them. */
interface Port {
  readonly own: Box;
  readonly column: Box;
}

/** Runs straight along the lane that dagre keeps free in each column, and bends only between columns. */
function through(start: Port, lanes: readonly Box[], end: Port, turn: (box: Box) => Box): Route {
  const way = Math.sign(end.own.x - start.own.x);
  const entry = ({ x, width }: Box): number => (way > 0 ? x : x + width);
  const exit = ({ x, width }: Box): number => (way > 0 ? x + width : x);
  const point = (x: number, y: number): Point => turn({ x, y, width: 0, height: 0 });
  const xy = (x: number, y: number): string => `${point(x, y).x},${point(x, y).y}`;
  let last = start.column;
  let path = `M${xy(exit(start.own), last.y)}`;
  const bends: Point[] = [];
  for (const next of [...lanes, end.column]) {
    const x = entry(next) - (next === end.column ? way * HEAD : 0);
    const bend = (exit(last) + x) / 2;
    bends.push(point(bend, (last.y + next.y) / 2));
    path += ` L${xy(exit(last), last.y)} C${xy(bend, last.y)} ${xy(bend, next.y)} ${xy(x, next.y)}`;
    last = next;
  }
  return { path: `${path} L${xy(entry(end.own), last.y)}`, middle: bends[0] ?? start.own };
}

export function boundsOf(boxes: readonly Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  return {
    x,
    y,
    width: Math.max(...boxes.map((box) => box.x + box.width)) - x,
    height: Math.max(...boxes.map((box) => box.y + box.height)) - y,
  };
}

/** The nearest box in a direction, such as `{ x: 1, y: 0 }` for right. A move across the arrows stays in its column. */
export function nextBox(
  boxes: Layout['boxes'],
  id: string,
  way: Point,
  isDownward = false,
): string | undefined {
  if (isDownward)
    return nextBox(new Map([...boxes].map(([each, box]) => [each, swapped(box)])), id, {
      x: way.y,
      y: way.x,
    });
  const from = boxes.get(id);
  if (!from) return undefined;
  const offsets = [...boxes].map(([other, { x, y, height }]) => ({
    other,
    x: x - from.x,
    y: y + height / 2 - (from.y + from.height / 2),
  }));
  return offsets
    .filter(({ x, y }) => (way.x === 0 ? Math.abs(x) < 1 && y * way.y > 0 : x * way.x >= 1))
    .sort((a, b) => Math.round(Math.abs(a.x) - Math.abs(b.x)) || Math.abs(a.y) - Math.abs(b.y))[0]?.other;
}
