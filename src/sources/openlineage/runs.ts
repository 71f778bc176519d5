// A job's edges add up within a run. A newer completed run that names inputs replaces the inputs of older runs. No run
// ends an edge to an output, since many jobs write a table only when they have rows for it.

import { type LastRun, RUN_STATUSES } from '../../core/model/last-run.js';
import { groupBy } from '../../plumbing/collections.js';
import { compareText } from '../../plumbing/text.js';
import { isoTime } from '../parsing/times.js';
import { mergedBy, newer, newerValue } from './merged.js';
import { foldScripts, queriesFor, runsWithSql } from './script.js';
import type { JobRun, Runs, Use } from './state.js';

/**
 * How many runs of a job are kept apart, so that their later events can be added to them. Stated in docs/limits.md.
 */
const KEPT_RUNS = 20;

/** How many outputs of older runs are kept, and how many drops. Stated in docs/limits.md. */
export const KEPT_OUTPUTS = 1000;

/** If a change here lets one dataset bear on another in a new way, `suffices` in slices.ts must learn of it. */
export function foldRuns(first: Runs, second: Runs): Runs {
  const [a, b] = [upgraded(first, second), upgraded(second, first)];
  const all = mergedBy([...a.runs, ...b.runs], ({ id }) => id, foldRun).sort((x, y) => y.at - x.at);
  const statedAt = newer(a.statedAt, b.statedAt);
  const replacedAt = newer(a.replacedAt, b.replacedAt);
  const { latest, completed } = runsWithSql(all);
  const isKept = (run: JobRun, position: number): boolean =>
    position < KEPT_RUNS || run === latest || run === completed;
  const runs = all.filter(isKept);
  const retired = all.filter((run, position) => !isKept(run, position));

  const drops = mergedBy(
    [...(a.drops ?? []), ...(b.drops ?? [])],
    ({ urn }) => urn,
    (x, y) => (x.at >= y.at ? x : y),
  );
  const limits = { statedAt, replacedAt: newer(replacedAt, inputsReplacedAt(all)) };
  const uses = foldUses([...a.uses, ...b.uses, ...retired.flatMap(usesOf)]).filter(isCurrent(limits));
  const outputs = uses.filter(isOutput);
  return {
    runs,
    uses: [...uses.filter((use) => !isOutput(use)), ...fairShare(outputs)],
    ...limits,
    drops: fairShare(drops),
    hasOlderOutputs: a.hasOlderOutputs || b.hasOlderOutputs || outputs.length > KEPT_OUTPUTS || undefined,
    queries: queriesFor(runs, [...(a.queries ?? []), ...(b.queries ?? [])]),
    unread: a.unread ?? b.unread,
  };
}

/** The edges that a job has now. */
export function currentUses(state: Runs): Pick<Use, 'type' | 'urn'>[] {
  const { runs, uses, drops = [], statedAt, replacedAt } = upgraded(state);
  const droppedAt = new Map(drops.map(({ urn, at }) => [urn, at]));
  const current = foldUses(uses.concat(runs.flatMap(usesOf)))
    .filter(isCurrent({ statedAt, replacedAt: newer(replacedAt, inputsReplacedAt(runs)) }))
    .filter((use) => !isOutput(use) || use.at > (droppedAt.get(use.urn) ?? -Infinity));
  // An output that the latest run did not write is still made from the inputs that its column lineage names.
  const sources = current
    .filter(({ at, madeFrom }) => madeFrom?.at === at)
    .flatMap(
      ({ at, madeFrom }) => madeFrom?.value.map((urn): Use => ({ type: 'derived_from', urn, at })) ?? [],
    );
  return sources.length > 0 ? foldUses([...current, ...sources]) : current;
}

/** Forgets the edges that no event has confirmed since a time, in milliseconds on the catalog's clock. */
export function withoutUnseen<State extends Runs>(state: State, since: number): State {
  const isSeen = ({ seenAt = since }: JobRun | Use): boolean => seenAt >= since;
  const runs = state.runs.map((run) => (isSeen(run) ? run : { ...run, uses: [] }));
  const uses = state.uses.filter(isSeen);
  return {
    ...state,
    runs,
    uses,
    hasOlderOutputs: uses.length < state.uses.length ? undefined : state.hasOlderOutputs,
  };
}

export function lastRunIn({ runs }: Runs): LastRun | undefined {
  const [last] = runs.flatMap(({ state }) => state ?? []).sort((a, b) => b.at - a.at || rank(b) - rank(a));
  return last && { status: last.status, at: isoTime(last.at) };
}

export function isOutput({ type }: Pick<Use, 'type'>): boolean {
  return type === 'generates';
}

/** When the newest run that lists inputs completed. */
function inputsReplacedAt(runs: readonly JobRun[]): number | undefined {
  return runs
    .filter(({ uses }) => uses.some((use) => !isOutput(use) && !use.isFromSql))
    .map(({ completedAt }) => completedAt)
    .reduce(newer, undefined);
}

export function isCurrent(
  limits: Pick<Runs, 'statedAt' | 'replacedAt'>,
): (use: Pick<Use, 'type' | 'at'>) => boolean {
  const { statedAt, replacedAt } = limits;
  return (use) => use.at >= ((isOutput(use) ? statedAt : newer(statedAt, replacedAt)) ?? use.at);
}

/** A run reads its inputs until it ends. An output keeps the time of its own event, since a drop may follow in the run. */
function usesOf({ uses, completedAt, at, seenAt }: JobRun): Use[] {
  return uses.map((use) =>
    isOutput(use)
      ? { ...use, seenAt, madeFrom: use.madeFrom && { ...use.madeFrom, at: use.at } }
      : { ...use, seenAt, at: completedAt ?? at },
  );
}

/**
 * Keeps a bounded number of datasets, and takes the room from those whose names differ only in their numbers. So a job
 * that writes a new partition in each run forgets its oldest partitions, and not a table that it writes once a year.
 */
function fairShare<Item extends Pick<Use, 'urn' | 'at'>>(items: readonly Item[]): readonly Item[] {
  if (items.length <= KEPT_OUTPUTS) return items;
  const families = groupBy(
    items.toSorted((a, b) => b.at - a.at),
    ({ urn }) => urn.replace(/[\da-f-]{32,}|\d+/gi, '0'),
  );
  const ranked = [...families]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([, members]) => members.map((item, age) => ({ item, age })))
    .sort((a, b) => a.age - b.age);
  const surplus = new Set(ranked.slice(KEPT_OUTPUTS).map(({ item }) => item));
  return items.filter((item) => !surplus.has(item));
}

/**
 * In version 0.1.0 a completed run replaced the outputs too. A state from then keeps exactly the edges that it had, as
 * if a job event had stated them. They count as seen when the `next` event was.
 */
function upgraded(state: Runs, next?: Runs): Runs {
  if (state.drops) return state;
  const statedAt = state.runs
    .map(({ completedAt, uses }) => (uses.length > 0 ? completedAt : undefined))
    .reduce(newer, undefined);
  const seenAt = next?.runs.map((run) => run.seenAt).reduce(newer, undefined);
  return {
    runs: state.runs.map((run) => ({
      ...run,
      seenAt,
      uses: run.uses.map((use) => ({ ...use, at: run.completedAt ?? run.at })),
    })),
    uses: state.uses.map((use) => ({ ...use, seenAt })),
    statedAt,
    drops: [],
  };
}

function foldRun(a: JobRun, b: JobRun): JobRun {
  // A run that has ended stays ended, even though Spark may send RUNNING afterwards.
  const [state] = [a.state ?? [], b.state ?? []]
    .flat()
    .sort((x, y) => Math.sign(rank(y)) - Math.sign(rank(x)) || y.at - x.at || rank(y) - rank(x));
  return {
    id: a.id,
    at: Math.max(a.at, b.at),
    seenAt: newer(a.seenAt, b.seenAt),
    completedAt: newer(a.completedAt, b.completedAt),
    state,
    uses: foldUses([...a.uses, ...b.uses]),
    script: foldScripts(a.script, b.script),
  };
}

function rank({ status }: Pick<LastRun, 'status'>): number {
  return RUN_STATUSES.indexOf(status);
}

export function foldUses(uses: readonly Use[]): Use[] {
  const [inputs, outputs] = [uses.filter((use) => !isOutput(use)), uses.filter(isOutput)];
  return mergedBy(inputs, ({ urn }) => urn, foldUse).concat(mergedBy(outputs, ({ urn }) => urn, foldUse));
}

function foldUse(a: Use, b: Use): Use {
  return {
    type: a.type,
    urn: a.urn,
    at: Math.max(a.at, b.at),
    seenAt: newer(a.seenAt, b.seenAt),
    isFromSql: a.isFromSql && b.isFromSql,
    madeFrom: newerValue(a.madeFrom, b.madeFrom),
  };
}
