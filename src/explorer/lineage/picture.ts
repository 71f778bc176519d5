// Turns a drawing into what the canvas shows: the words and the size of each node, and the route of each arrow.

import type { Mark } from '../health/mark.js';
import { counted } from '../parts/format.js';
import { type ColumnAddress, sideId } from './address.js';
import type { Drawing, Drawn, Rest } from './drawing.js';
import { arrange, type Box, boundsOf, type Options, type Route, type Size } from './layout.js';
import { FATE_MARKS, marksOf } from './marks.js';
import { distinctions, placeOf, splitPrefix, wrap } from './names.js';
import { columnsByEntity, type Path, type Stop } from './path.js';
import { type Arrow, arrowId } from './walk.js';

/** The heights in pixels that nodes.css gives to a line of text and to a column's row. */
const LINE = { name: 16, small: 13, column: 20 } as const;
const PADDING = 10;
const MOST_ROWS = 8;

export interface Style extends Pick<Options, 'gap' | 'aspect' | 'isDownward'> {
  /** The number of characters after which a name wraps. */
  readonly wrapsAt: number;
  /** A node shows its type as a coloured edge, which takes less room than an icon. */
  readonly isDense?: boolean;

  widthOf(text: string, kind: keyof typeof LINE): number;
}

/** The lines of an entity's node, from top to bottom. */
export interface Face {
  readonly entity: Drawn;
  readonly place: readonly string[];
  readonly prefix: readonly string[];
  readonly name: readonly string[];
  readonly marks: readonly Mark[];
  /** The rows for its columns on the path. One more row counts the `otherColumns`, which do not fit. */
  readonly columns: readonly string[];
  readonly otherColumns?: string;
  readonly headHeight: number;
  readonly standing?: 'on-path' | 'unknown' | 'dimmed';
}

export interface Line extends Arrow, Route {
  readonly id: string;
  readonly label: string;
  readonly className?: string;
}

export interface Picture {
  readonly faces: readonly Face[];
  readonly rests: readonly Rest[];
  /** By URN, or for a rest by the id of its side. */
  readonly boxes: ReadonlyMap<string, Box>;
  readonly lines: readonly Line[];
  readonly style?: Style;
}

export interface Highlight {
  readonly path: Path;
  /** The path through joins and filters too. What is on it is never dimmed, even if `path` leaves it out. */
  readonly widest: Path;
}

const REST: Size = { width: 104, height: PADDING + LINE.name + LINE.small };

export function pictureOf(drawing: Drawing, style: Style, highlight?: Highlight): Picture {
  const { entities, rests } = drawing;
  const faces = facesOf(entities, style, highlight);
  const byUrn = new Map(faces.map((face) => [face.entity.urn, face]));
  const links =
    highlight?.path.links.filter(({ from, to }) => byUrn.has(from.urn) && byUrn.has(to.urn)) ?? [];
  const linked = new Map(
    links.map(({ from, to }) => ({ from: from.urn, to: to.urn })).map((arrow) => [arrowId(arrow), arrow]),
  );
  const arrows: Arrow[] = [
    ...drawing.arrows,
    ...rests.map((rest) =>
      rest.flow === 'DOWNSTREAM'
        ? { from: rest.urn, to: sideId(rest) }
        : { from: sideId(rest), to: rest.urn },
    ),
  ];

  const sizes = new Map([
    ...faces.map((face): [string, Size] => [face.entity.urn, sizeOf(face, style)]),
    ...rests.map((rest): [string, Size] => [sideId(rest), REST]),
  ]);
  const fed = new Set(arrows.map(({ to }) => to));
  const linesUpSources = entities.every(({ urn, undrawn }) => fed.has(urn) || undrawn.UPSTREAM === 0);
  const { boxes, route } = arrange(sizes, [...arrows, ...linked.values()], {
    ...style,
    linesUpSources,
  });

  const nameOf = (id: string): string => byUrn.get(id)?.entity.name ?? 'more';
  const middleOf = (id: string): number => (byUrn.get(id)?.headHeight ?? REST.height) / 2;
  // Where two entities' columns are linked, those arrows stand in for the one between the entities.
  const entityLines = arrows
    .filter((arrow) => arrow.job || !linked.has(arrowId(arrow)))
    .map((arrow): Line => {
      const { from, to, fate, job } = arrow;
      const isDimmed = [from, to].some((id) => byUrn.get(id)?.standing === 'dimmed');
      const notes = [job && ` through ${job.name}`, fate && ` (${FATE_MARKS[fate].label.toLowerCase()})`];
      return {
        ...arrow,
        ...route(arrow, [middleOf(from), middleOf(to)]),
        id: arrowId(arrow),
        label: `${nameOf(from)} flows into ${nameOf(to)}${notes.join('')}`,
        className: fate ?? (isDimmed ? 'dimmed' : undefined),
      };
    });

  const rowOf = ({ urn, column }: ColumnAddress): { label: string; depth: number } => {
    const { columns = [], headHeight = 0 } = byUrn.get(urn) ?? {};
    const row = columns.includes(column) ? columns.indexOf(column) : columns.length;
    const label = row < columns.length ? `${nameOf(urn)}.${column}` : `other columns of ${nameOf(urn)}`;
    return { label, depth: headHeight + LINE.column * (row + 0.5) };
  };
  // Many links may join the same two rows. They get one arrow, which is solid if any of them carries values.
  const columnLines = new Map<string, Line>();
  for (const { from, to, carriesValues } of links) {
    const arrow = { from: from.urn, to: to.urn };
    const [start, end] = [rowOf(from), rowOf(to)];
    const id = JSON.stringify([arrow, start.depth, end.depth]);
    if (!carriesValues && columnLines.has(id)) continue;
    columnLines.set(id, {
      ...arrow,
      ...route(arrow, [start.depth, end.depth]),
      id,
      label: `${start.label} flows into ${end.label}`,
      className: carriesValues ? 'lit' : 'lit indirect',
    });
  }
  return { faces, rests, boxes, lines: [...entityLines, ...columnLines.values()], style };
}

function facesOf(entities: readonly Drawn[], { wrapsAt }: Style, highlight?: Highlight): Face[] {
  const distinct = distinctions(entities);
  const columns = highlight && columnsByEntity(highlight.path);
  const [stops, widest] = [highlight?.path, highlight?.widest].map(stopsByEntity);
  return entities.map((entity) => {
    const { urn } = entity;
    const [prefix, rest] = splitPrefix(entity.name);
    const own = [...(columns?.get(urn) ?? [])];
    const isOnlyJoined = widest?.has(urn) && !stops?.has(urn) && own.length === 0;
    const lines = {
      // A prefix takes the line of the place, unless the place is needed to tell two entities apart.
      place: wrap(distinct.get(urn) ?? (prefix ? '' : placeOf(entity)), wrapsAt + 4),
      prefix: wrap(prefix, wrapsAt + 4),
      name: wrap(rest, wrapsAt),
      marks: marksOf(entity, stops?.get(urn), isOnlyJoined),
    };
    const small = lines.place.length + lines.prefix.length + lines.marks.length;
    return {
      entity,
      ...lines,
      ...rowsOf(own),
      headHeight: PADDING + LINE.small * small + LINE.name * lines.name.length,
      standing: highlight && standingOf(widest?.get(urn) ?? [], own.length > 0),
    };
  });
}

/** Where not all columns fit, those that share values with the start get the rows. */
function rowsOf(
  own: readonly [name: string, sharesValues: boolean][],
): Pick<Face, 'columns' | 'otherColumns'> {
  if (own.length <= MOST_ROWS) return { columns: own.map(([name]) => name) };
  const sharing = own.filter(([, sharesValues]) => sharesValues).map(([name]) => name);
  const columns = sharing.slice(0, MOST_ROWS - 1);
  const others = counted(own.length - columns.length, columns.length > 0 ? 'more column' : 'column');
  return {
    columns,
    otherColumns: sharing.length > columns.length ? others : `${others} via joins or filters`,
  };
}

function stopsByEntity(path: Path | undefined): Map<string, Stop[]> {
  return Map.groupBy(path?.stops ?? [], ({ entity }) => entity.urn);
}

function standingOf(stops: readonly Stop[], hasColumns: boolean): Face['standing'] {
  if (hasColumns || stops.some(({ isReached }) => isReached)) return 'on-path';
  return stops.length > 0 ? 'unknown' : 'dimmed';
}

/** A column's name is clipped where it would make its node wider than this. */
const WIDEST_ROW = 320;
const ROW_MARGINS = 22;
const MARK_SIGN = 13;
/** The width of a node beside its text. */
const MARGINS = { withIcon: 44, dense: 18 } as const;

function sizeOf(face: Face, { widthOf, isDense }: Style): Size {
  const margins = isDense ? MARGINS.dense : MARGINS.withIcon;
  const texts = [
    ...[...face.place, ...face.prefix].map((line) => widthOf(line, 'small')),
    ...face.name.map((line) => widthOf(line, 'name')),
    ...face.marks.map(({ label }) => widthOf(label, 'small') + MARK_SIGN),
  ];
  const rows = [...face.columns, ...(face.otherColumns ? [face.otherColumns] : [])].map((row) =>
    Math.min(widthOf(row, 'column') + ROW_MARGINS, WIDEST_ROW),
  );
  return {
    // An even width keeps the centres of the columns on whole pixels.
    width: 2 * Math.ceil(Math.max(Math.max(...texts) + margins, ...rows) / 2),
    height: face.headHeight + LINE.column * rows.length,
  };
}

/** Of several pictures of one drawing, the first that is about as large as any when it is fitted to the room. */
export function bestFor(room: Size, pictures: readonly Picture[]): Picture | undefined {
  const zooms = pictures.map(({ boxes }) => {
    const { width, height } = boundsOf([...boxes.values()]);
    return Math.min(1, room.width / width, room.height / height);
  });
  return pictures[zooms.findIndex((zoom) => zoom >= 0.95 * Math.max(...zooms))];
}

/** The ids of the arrows on every way into and out of one node. */
export function linesThrough(lines: readonly Line[], id: string): Set<string> {
  const follow = (near: 'from' | 'to', far: 'from' | 'to'): Line[] => {
    const leaving = Map.groupBy(lines, (line) => line[near]);
    // Iterating a Set also visits the items that are added on the way.
    const reached = new Set([id]);
    for (const node of reached) for (const line of leaving.get(node) ?? []) reached.add(line[far]);
    return lines.filter((line) => reached.has(line[near]));
  };
  return new Set([...follow('from', 'to'), ...follow('to', 'from')].map((line) => line.id));
}
