// Works out what has happened since a webhook last looked, among the entities that it is about.

import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { HealthStatus } from '../../core/model/health/judge.js';
import { compareKeys } from '../../plumbing/page.js';
import { checksOf, type EntityCheck, type EntityRun, failedRunIn, runsOf } from '../health/read.js';
import { columnChangeOf } from '../history/column-change.js';
import type { Change } from '../history/compare.js';
import { pageReader } from '../history/page-reader.js';
import { scanChanges } from '../history/scan.js';
import { readHorizon } from '../history/store/expiry.js';
import type { Span } from '../history/store/revisions.js';
import { reachOf } from './reach.js';
import { idsChangedIn, idsThatMayBreak } from './store/changed.js';
import type { Covered, Settings } from './store/webhooks.js';

/** The first few of a list, and how long all of it is. */
export interface Some<Item> {
  readonly items: readonly Item[];
  readonly count: number;
}

export interface Failing {
  readonly urn: string;
  /** Nothing upstream of it is failing. */
  readonly isCause: boolean;
  readonly checks: readonly EntityCheck[];
  /** Its last run, if that failed. */
  readonly run?: EntityRun;
}

export interface News {
  readonly failing: Some<Failing>;
  readonly recovered: Some<{ readonly urn: string; readonly health: HealthStatus }>;
  readonly breaking: Some<Change>;
  /** Other changes. Working all of a load's out would take long, so `count` is that of the entities that it touched. */
  readonly changed: Some<Change>;
  /** The URNs of the watched entities that any of this reaches. */
  readonly reaches: Some<string>;
  /** Some changes had expired from history before the webhook could hear of them. */
  readonly hasGap: boolean;
}

/** Of each kind of news. Stated in docs/webhooks.md. */
const MOST_LISTED = 10;

/** No request is waiting for this work, and it follows the size of what has been written. */
const UNCOUNTED: Meter = () => {};

/** Gives undefined if nothing has happened that the webhook wants to hear of. */
export async function gatherNews(
  catalog: Catalog,
  settings: Settings,
  covered: Covered,
  toRevision: number,
): Promise<News | undefined> {
  const { db, graph } = catalog;
  const span: Span = { from: covered.fromRevision, to: toRevision };
  const hearsAll = settings.events.includes('ANY_CHANGE');
  const hearsHealth = hearsAll || settings.events.includes('HEALTH');
  const hearsBreaks = hearsAll || settings.events.includes('BREAKING_CHANGE');

  const { began = [], ceased = [] } = hearsHealth ? covered : {};
  const touched = hearsBreaks ? await idsChangedIn(db, span) : [];
  const suspects = touched.length > 0 ? await idsThatMayBreak(db, touched, span) : [];
  const changedIds = (hearsAll ? touched : suspects).map((id) => graph.mainOf(id));
  const reach = await reachOf(catalog, settings, [...began, ...ceased, ...changedIds], span.from);
  const concerned = (ids: readonly number[]): number[] =>
    ids.filter((id) => reach.concerns(graph.mainOf(id)));

  const breaking = await breakingChanges(catalog, span, concerned(suspects));
  const others = hearsAll ? await otherChanges(catalog, span, concerned(touched)) : [];
  const changed = others.length > 0 ? [...new Set(concerned(changedIds))] : [];
  const [failing, recovered] = [concerned(began), concerned(ceased)];
  const hasGap = hearsBreaks && span.from <= span.to && (await readHorizon(db)).revision >= span.from;
  const starts = [...failing, ...breaking.ids, ...recovered, ...changed];
  if (starts.length === 0 && !hasGap) return undefined;

  return {
    failing: await describeFailing(catalog, failing),
    recovered: firstOf(recovered, (id) => ({
      urn: graph.urnOf(id),
      health: catalog.health.verdicts.own(graph.urnOf(id)),
    })),
    breaking,
    changed: { items: others, count: changed.length },
    reaches: firstOf(reach.watchedFrom(starts), (id) => graph.urnOf(id)),
    hasGap,
  };
}

function firstOf<Item>(ids: readonly number[], convert: (id: number) => Item): Some<Item> {
  return { items: ids.slice(0, MOST_LISTED).map(convert), count: ids.length };
}

/** The causes come first, so that a failed job is listed before the 500 tables that it writes. */
async function describeFailing(catalog: Catalog, ids: readonly number[]): Promise<Some<Failing>> {
  const { verdicts } = catalog.health;
  const all = ids
    .map((id) => catalog.graph.urnOf(id))
    .map((urn) => ({ urn, isCause: verdicts.isCause(urn, UNCOUNTED) }));
  const listed = all
    .sort((a, b) => compareKeys([Number(b.isCause), a.urn], [Number(a.isCause), b.urn]))
    .slice(0, MOST_LISTED);
  const urns = listed.map(({ urn }) => urn);
  const [checks, runs] = [await checksOf(catalog, urns, UNCOUNTED), await runsOf(catalog, urns, UNCOUNTED)];
  const items = listed.map((entity, at) => {
    const failed = checks[at]?.filter(({ status }) => status === 'FAILED' || status === 'ERRORED') ?? [];
    return { ...entity, checks: failed, run: failedRunIn(runs[at]) };
  });
  return { items, count: all.length };
}

async function breakingChanges(
  catalog: Catalog,
  span: Span,
  ids: readonly number[],
): Promise<Some<Change> & { readonly ids: ReadonlySet<number> }> {
  const items: Change[] = [];
  const broken = new Set<number>();
  let count = 0;
  for await (const change of changesIn(catalog, span, ids)) {
    if (!isBreaking(change)) continue;
    if (++count <= MOST_LISTED) items.push(change);
    broken.add(catalog.graph.mainOf(change.key[1]));
  }
  return { items, count, ids: broken };
}

async function otherChanges(catalog: Catalog, span: Span, ids: readonly number[]): Promise<Change[]> {
  const items: Change[] = [];
  for await (const change of changesIn(catalog, span, ids))
    if (!isBreaking(change) && items.push(change) === MOST_LISTED) break;
  return items;
}

async function* changesIn(catalog: Catalog, span: Span, ids: readonly number[]): AsyncGenerator<Change> {
  if (ids.length === 0) return;
  const scanned = new Set(ids);
  const reader = pageReader(catalog, { size: Number.POSITIVE_INFINITY }, UNCOUNTED);
  for await (const { changes } of scanChanges(reader, {
    ...span,
    order: 'asc',
    isScanned: (id) => scanned.has(id),
  })) {
    catalog.stopping.signal.throwIfAborted();
    yield* changes;
  }
}

/** A table removed or deprecated, or a column dropped or retyped. */
function isBreaking(change: Change): boolean {
  const { field, before, after } = change;
  if (field === 'status') return before === 'ACTIVE' && after === 'REMOVED';
  if (field === 'deprecation') return before === null;
  const kind = columnChangeOf(change)?.kind;
  return (
    kind === 'dropped' || (kind === 'retyped' && String(before).toLowerCase() !== String(after).toLowerCase())
  );
}
