// What lies within some steps of an entity on one side, and how that differs between a past day and now.
import type { DrawnFragment } from '../generated/graphql.js';
import type { Depth, Side } from './address.js';

/** What has become of an entity or an arrow since the day that is shown. */
export type Fate = 'come' | 'gone';

/** An arrow runs from upstream to downstream. */
export interface Arrow {
  readonly from: string;
  readonly to: string;
  readonly fate?: Fate;
  /** The job that was folded into it. */
  readonly job?: { readonly urn: string; readonly name: string };
}

export interface Step {
  readonly entity: DrawnFragment;
  readonly distance: number;
  /** The last arrow of a shortest way to it. */
  readonly via: Arrow;
  readonly fate?: Fate;
}

export interface Question extends Side {
  readonly depth: Depth;
  /** How many of the nearest entities to fetch. */
  readonly first: number;
  readonly asOf?: string;
}

export interface Walk {
  /** Undefined if there is no such entity. */
  readonly start?: DrawnFragment;
  /** How many entities it reaches, including those that were not fetched. */
  readonly total: number;
  readonly steps: readonly Step[];
  readonly arrows: readonly Arrow[];
  readonly hasMoreArrows: boolean;
  /** It is of a past day, but was too large to compare with the present. */
  readonly isUncompared?: boolean;
}

export function arrowId({ from, to }: Arrow): string {
  return JSON.stringify([from, to]);
}

/** A past walk with what has gone since marked, and what has come since added. */
export function compared(past: Walk, now: Walk, { urn, flow, depth }: Question): Walk {
  if ([past, now].some(({ total, steps, hasMoreArrows }) => total > steps.length || hasMoreArrows))
    return { ...past, isUncompared: true };

  // An entity that has been linked or unlinked since may go by another of its URNs.
  const pastUrns = new Map(
    entitiesOf(past).flatMap((entity) => urnsOf(entity).map((each) => [each, entity.urn])),
  );
  const renamed = new Map(
    entitiesOf(now).map((entity) => [entity.urn, urnsOf(entity).flatMap((each) => pastUrns.get(each) ?? [])]),
  );
  const asThen = (present: string): string => renamed.get(present)?.[0] ?? present;
  const arrowAsThen = ({ from, to }: Arrow): Arrow => ({ from: asThen(from), to: asThen(to) });
  const presentUrns = new Set(entitiesOf(now).flatMap(urnsOf));
  const isGone = (entity: DrawnFragment): boolean => !urnsOf(entity).some((each) => presentUrns.has(each));
  const come = now.steps.filter(({ entity }) => renamed.get(entity.urn)?.length === 0);

  // Only an entity that both walks went on from has all its arrows in both, so only those are compared.
  const passed = ({ steps }: Walk): string[] =>
    steps.filter(({ distance }) => depth === 'all' || distance < depth).map(({ entity }) => entity.urn);
  const passedNow = new Set(passed(now).map(asThen));
  const comparable = new Set([past.start?.urn ?? urn, ...passed(past).filter((each) => passedNow.has(each))]);
  const lackedBy = (others: readonly Arrow[]): ((arrow: Arrow) => boolean) => {
    const ids = new Set(others.map(arrowId));
    return (arrow) =>
      comparable.has(flow === 'DOWNSTREAM' ? arrow.from : arrow.to) && !ids.has(arrowId(arrow));
  };
  const present = now.arrows.map(arrowAsThen);
  const isLost = lackedBy(present);
  const marked = (arrow: Arrow): Arrow => (isLost(arrow) ? { ...arrow, fate: 'gone' } : arrow);
  const added = (arrow: Arrow): Arrow => ({ ...arrow, fate: 'come' });
  return {
    ...past,
    steps: [
      ...past.steps.map(
        (step): Step => ({ ...step, via: marked(step.via), fate: isGone(step.entity) ? 'gone' : undefined }),
      ),
      ...come.map((step): Step => ({ ...step, via: added(arrowAsThen(step.via)), fate: 'come' })),
    ],
    arrows: [...past.arrows.map(marked), ...present.filter(lackedBy(past.arrows)).map(added)],
  };
}

function entitiesOf({ start, steps }: Walk): DrawnFragment[] {
  return [...(start ? [start] : []), ...steps.map(({ entity }) => entity)];
}

function urnsOf({ urn, aliases }: DrawnFragment): string[] {
  return [urn, ...aliases];
}
