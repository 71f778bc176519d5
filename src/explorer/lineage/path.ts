// A column's path: the columns that it comes from and goes into, and the entities that it touches.
import type { ColumnStepFragment, DrawnFragment, Flow, TouchedFragment } from '../generated/graphql.js';
import type { ColumnAddress } from './address.js';
import { MOST_ENTITIES, type Seed } from './drawing.js';

/** All the pages of a column's lineage in one direction. */
export interface Trace {
  readonly flow: Flow;
  readonly steps: readonly ColumnStepFragment[];
  readonly reached: readonly TouchedFragment[];
  readonly unknown: readonly TouchedFragment[];
}

export interface ColumnLink {
  readonly from: ColumnAddress;
  readonly to: ColumnAddress;
  /** It is part of a chain of links that passes values to or from the start, with no join or filter in it. */
  readonly carriesValues: boolean;
}

export interface PathColumn {
  readonly name: string;
  readonly distance: number;
  readonly sharesValues: boolean;
}

/** An entity on the path. A job, or a reader that only names the column, has no columns on it. */
export interface Stop {
  readonly entity: TouchedFragment;
  readonly flow: Flow;
  /** Those that share values with the start come before those that only a join or a filter reaches. */
  readonly columns: readonly PathColumn[];
  readonly isReached: boolean;
  /** Its column lineage is missing or in doubt, so it may have more to do with the column than is known. */
  readonly isUnknown: boolean;
}

export interface Path {
  readonly start: ColumnAddress;
  /** Nearest first. */
  readonly stops: readonly Stop[];
  readonly links: readonly ColumnLink[];
  readonly seed: Seed;
}

export function pathOf(home: DrawnFragment, column: string, traces: readonly Trace[]): Path {
  const parts = traces.map((trace) => {
    const sharesValues = valueTest(trace);
    return { stops: stopsOf(trace, sharesValues), links: linksOf(trace, sharesValues) };
  });
  const stops = parts.flatMap((part) => part.stops).sort((a, b) => nearness(a) - nearness(b));
  // One more than fits is enough for the canvas to notice that some are left out.
  const drawn = new Set([...new Set(stops.map(({ entity }) => entity.urn))].slice(0, MOST_ENTITIES + 1));
  const near = stops.filter(({ entity }) => drawn.has(entity.urn));
  const arrows = near.flatMap(({ flow, entity: { urn, back } }) =>
    (back?.steps.nodes ?? []).map(({ entity: other }) =>
      flow === 'DOWNSTREAM' ? { from: other.urn, to: urn } : { from: urn, to: other.urn },
    ),
  );
  return {
    start: { urn: home.urn, column },
    stops,
    links: parts.flatMap((part) => part.links),
    seed: { entities: [home, ...near.map(({ entity }) => entity)], arrows },
  };
}

type Column = ColumnStepFragment['column'];
type ValueTest = (column: Column) => boolean;

/** Makes a test of whether values pass between the start and a column, by links that are no join or filter. */
function valueTest({ steps }: Trace): ValueTest {
  const idOf = ({ name, entity }: Column): string => JSON.stringify([entity.urn, name]);
  const links = steps.flatMap(({ column, via }) =>
    via
      .filter(({ kind }) => kind !== 'INDIRECT')
      .map((link) => ({ near: idOf(link.column), far: idOf(column) })),
  );
  const leaving = Map.groupBy(links, ({ near }) => near);
  // The start and its nested fields are the columns that are no step. Iterating a Set also visits the items
  // that are added on the way.
  const sharing = new Set(leaving.keys());
  for (const { column } of steps) sharing.delete(idOf(column));
  for (const id of sharing) for (const { far } of leaving.get(id) ?? []) sharing.add(far);
  return (column) => sharing.has(idOf(column));
}

function linksOf({ flow, steps }: Trace, sharesValues: ValueTest): ColumnLink[] {
  return steps.flatMap((step) =>
    step.via.map(({ kind, column }) => {
      const [near, far] = [addressOf(column), addressOf(step.column)];
      const carriesValues = kind !== 'INDIRECT' && sharesValues(column);
      return flow === 'DOWNSTREAM'
        ? { from: near, to: far, carriesValues }
        : { from: far, to: near, carriesValues };
    }),
  );
}

function stopsOf({ flow, steps, reached, unknown }: Trace, sharesValues: ValueTest): Stop[] {
  const stepsIn = Map.groupBy(steps, ({ column }) => column.entity.urn);
  const columnsOf = (urn: string): PathColumn[] =>
    (stepsIn.get(urn) ?? [])
      .map(({ column, distance }) => ({ name: column.name, distance, sharesValues: sharesValues(column) }))
      .sort((a, b) => Number(b.sharesValues) - Number(a.sharesValues));
  const [sure, doubted] = [new Set(reached.map(({ urn }) => urn)), new Set(unknown.map(({ urn }) => urn))];
  return [...reached, ...unknown.filter(({ urn }) => !sure.has(urn))].map((entity) => ({
    entity,
    flow,
    columns: columnsOf(entity.urn),
    isReached: sure.has(entity.urn),
    isUnknown: doubted.has(entity.urn),
  }));
}

/** An entity with no columns on the path has no distance. It comes after those that do, and the unknown last. */
function nearness({ columns, isReached }: Stop): number {
  const far = Number.MAX_SAFE_INTEGER - Number(isReached);
  return columns.reduce((least, { distance }) => Math.min(least, distance), far);
}

function addressOf({ name, entity }: Column): ColumnAddress {
  return { urn: entity.urn, column: name };
}

/**
 * Each entity's columns on the path by URN, with whether each shares values with the start. The start and its
 * nested fields are among them.
 */
export function columnsByEntity({ start, stops, links }: Path): Map<string, Map<string, boolean>> {
  const columns = new Map<string, Map<string, boolean>>();
  const add = ({ urn, column }: ColumnAddress, sharesValues: boolean): void => {
    const own = columns.get(urn) ?? new Map<string, boolean>();
    columns.set(urn, own.set(column, own.get(column) || sharesValues));
  };
  add(start, true);
  for (const { entity, columns } of stops)
    for (const { name, sharesValues } of columns) add({ urn: entity.urn, column: name }, sharesValues);
  for (const { from, to, carriesValues } of links) for (const end of [from, to]) add(end, carriesValues);
  return columns;
}

export interface Filter {
  readonly types?: readonly string[];
  readonly owners?: readonly string[];
}

export function passing(stops: readonly Stop[], { types, owners }: Filter): Stop[] {
  return stops.filter(
    ({ entity }) =>
      (types?.includes(entity.type) ?? true) &&
      (!owners || entity.owners.some(({ urn }) => owners.includes(urn))),
  );
}

/** Counts the items that share a key, the most frequent first. */
export function tally<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, number][] {
  return [...Map.groupBy(items, keyOf).values()]
    .flatMap((alike) => alike.slice(0, 1).map((item): [Item, number] => [item, alike.length]))
    .sort(([, a], [, b]) => b - a);
}
