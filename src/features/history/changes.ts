import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { Graph } from '../../core/graph/graph.js';
import { flowEnds } from '../../core/model/edge.js';
import { readEntity, tablesAmong } from '../../core/read/entities.js';
import { currentPosition } from '../../core/store/revisions.js';
import { badInput, type Refusal } from '../../plumbing/errors.js';
import { LIMITS, STEPS_IN_UNIT } from '../../plumbing/limits.js';
import {
  compareKeys,
  courseOf,
  type Key,
  type Keyed,
  type Page,
  type PageRequest,
  toPage,
} from '../../plumbing/page.js';
import { type Change, lengthOf } from './compare.js';
import { STEPS } from './cost.js';
import { pageReader } from './page-reader.js';
import { type Scan, scanChanges } from './scan.js';
import { type Horizon, readHorizon } from './store/expiry.js';
import { readMembers } from './store/members.js';
import { edgesDuring, revisionAt, type Span } from './store/revisions.js';

/** The types of the parts of `Change.key`, by which a cursor or an id is checked. */
export const CHANGE_KEY = ['number', 'number', 'number'] as const;

export interface ChangeFilter {
  readonly urn?: string;
  readonly upstreamOf?: string;
  readonly since?: Date;
  readonly until?: Date;
}

export interface ChangePage extends Page<Change> {
  /** Set if the list reaches into expired history. Before this time it holds only the edits. */
  readonly completeSince?: Date;
}

/** A page ends, even if it is not full, once it reaches one of these. docs/api.md states them. */
const MOST_COMPARED = 2000;
export const MOST_STEPS: number = (LIMITS.queryWork / 5) * STEPS_IN_UNIT;
const MOST_CHARACTERS = 16_000_000;

/** Lists changes, newest first. With no `since` the list goes on into expired history, where only the edits remain. */
export async function listChanges(
  catalog: Catalog,
  filter: ChangeFilter,
  page: PageRequest,
  meter: Meter,
): Promise<ChangePage> {
  const { db, follower } = catalog;
  const { urn, upstreamOf, since, until } = filter;
  if (urn !== undefined && upstreamOf !== undefined) throw badInput('give "urn" or "upstreamOf", not both');
  if (since && until && since > until) throw badInput('"since" is later than "until"');
  const asked = urn ?? upstreamOf;
  if (asked !== undefined) await checkEntity(catalog, asked, meter);

  const [horizon, { revision }] = await Promise.all([readHorizon(db), currentPosition(db)]);
  await follower.reach(revision);
  if (horizon.at && [since, until].some((time) => time && horizon.at && time <= horizon.at))
    throw expired(horizon);
  const span = {
    from: since ? (await revisionAt(db, new Date(since.getTime() - 1))) + 1 : 1,
    to: until ? await revisionAt(db, until) : revision,
  };
  let ids: number[] | undefined;
  if (upstreamOf !== undefined)
    ids = idsOf(catalog.graph, await upstreamDuring(catalog, upstreamOf, span, meter));
  if (urn !== undefined) ids = idsOf(catalog.graph, [urn]);

  const scan: Scan = {
    from: Math.max(span.from, Number(page.before?.[0] ?? span.from)),
    to: Math.min(span.to, Number(page.after?.[0] ?? span.to)),
    ids,
    editsThrough: horizon.revision,
    order: page.backward ? 'asc' : 'desc',
    after: courseOf(page).from,
  };
  return {
    ...(await fillPage(catalog, scan, page, meter)),
    completeSince: since ? undefined : firstKept(horizon),
  };
}

/** Throws for an unknown URN, and commits any change to a table's `.meta.yaml`, so that the list has it. */
async function checkEntity(catalog: Catalog, urn: string, meter: Meter): Promise<void> {
  const isIndexed = catalog.follower.isCurrent && catalog.graph.idOf(urn) !== undefined;
  if (isIndexed && tablesAmong(catalog, [urn]).length === 0) return;
  meter((await readEntity(catalog, urn)).claims.length * STEPS.row);
}

async function fillPage(
  catalog: Catalog,
  scan: Scan,
  page: PageRequest,
  meter: Meter,
): Promise<Page<Change>> {
  const items: Keyed<Change>[] = [];
  let [steps, compared, characters] = [0, 0, 0];
  const counting: Meter = (more) => {
    steps += more;
    meter(more);
  };
  const reader = pageReader(catalog, page, counting);
  const { from, to, sign } = courseOf(page);
  // Looking for a change behind the cursor could take as long as a page. A cursor comes from a page, so one is assumed.
  const whole = (): Page<Change> =>
    toPage({ items, hasBehind: from !== undefined }, page, () => items.length);
  const cutAt = (key: Key | undefined): Page<Change> =>
    page.backward ? { ...whole(), start: key, hasPrevious: true } : { ...whole(), end: key, hasNext: true };

  // One change more than the page holds shows that the list goes on.
  for await (const stretch of scanChanges(reader, scan, page.size + 1)) {
    for (const change of stretch.changes) {
      // The newest change is first, so the keys fall along the list.
      if (to && sign * compareKeys(change.key, to) <= 0) return whole();
      if (characters > MOST_CHARACTERS) return cutAt(items.at(-1)?.key);
      if (items.push({ item: change, key: change.key }) > page.size) return whole();
      characters += lengthOf(change);
    }
    compared += stretch.compared;
    if (compared >= MOST_COMPARED || steps > MOST_STEPS) return cutAt(stretch.end);
  }
  return whole();
}

/** The earliest time that may be asked for, if any history has expired. */
export async function completeSince({ db }: Catalog): Promise<Date | undefined> {
  return firstKept(await readHorizon(db));
}

function firstKept({ at }: Horizon): Date | undefined {
  return at ? new Date(at.getTime() + 1) : undefined;
}

export function expired(horizon: Horizon): Refusal {
  return badInput(
    `the feeds' history before ${firstKept(horizon)?.toISOString()} has expired (--history-days); ask for that time or a later one`,
  );
}

/** The ids of all the URNs of these entities, since each URN had changes of its own before it was linked. */
export function idsOf(graph: Graph, urns: readonly string[]): number[] {
  const mains = new Set(urns.flatMap((urn) => graph.idOf(urn) ?? []));
  return [...mains].flatMap((id) => graph.membersOf(id));
}

/**
 * Walks the database and not the index, which lacks ended edges and links. An input that was removed is often the cause
 * of a fault. Two URNs that were one entity had the same inputs, so each counts as an input of the other.
 */
async function upstreamDuring(
  { db, graph }: Catalog,
  start: string,
  span: Span,
  meter: Meter,
): Promise<string[]> {
  const reached = new Set([graph.mainUrn(start)]);
  for (let level = [...reached]; level.length > 0; ) {
    const ids = level.flatMap((urn) => graph.urnsOf(urn)).flatMap((urn) => graph.ownIdOf(urn) ?? []);
    const [edges, members] = await Promise.all([edgesDuring(db, ids, span), readMembers(db, ids, span)]);
    meter(STEPS.row * (1 + edges.length + members.length));
    const flows = edges.flatMap((edge) => flowEnds(graph.withMainEnds(edge)) ?? []);
    const inputs = flows.filter(({ downstream }) => reached.has(downstream)).map(({ upstream }) => upstream);
    const next = new Set([...inputs, ...members.map(({ urn }) => graph.mainUrn(urn))]);
    level = [...next].filter((urn) => !reached.has(urn));
    for (const urn of level) reached.add(urn);
  }
  return [...reached];
}
