// Every mark that a node, a row or a panel can show on an entity.
import type { ListedFragment } from '../generated/graphql.js';
import { HEALTH_LOOKS, looksOf, type Mark, SPOILT } from '../health/mark.js';
import type { Stop } from './path.js';
import type { Fate } from './walk.js';

/** Whether a mark colours its node. Most nodes may be healthy or spoilt, and the one that fails must stand out. */
export function standsOut(mark: Mark): boolean {
  return mark !== HEALTH_LOOKS.HEALTHY && mark !== SPOILT;
}

export const FATE_MARKS: Readonly<Record<Fate, Mark>> = {
  come: { label: 'Added since', tone: 'good' },
  gone: { label: 'Gone since', tone: 'danger' },
};

/**
 * The first mark that stands out gives a node its colour. `stops` are the entity's places on the path that is shown,
 * and `isOnlyJoined` says that it is on the path only through the joins and filters that are hidden.
 */
export function marksOf(
  entity: ListedFragment & { fate?: Fate },
  stops: readonly Stop[] = [],
  isOnlyJoined = false,
): Mark[] {
  const { status, deprecation, health, fate } = entity;
  const doubt = stops.find(({ isUnknown }) => isUnknown);
  const marks: (Mark | false | undefined)[] = [
    fate && FATE_MARKS[fate],
    ...looksOf(health),
    status === 'REMOVED' && { label: 'Removed', tone: 'danger' },
    deprecation !== null && { label: 'Deprecated', tone: 'warning' },
    doubt && { label: doubtLabel(doubt), tone: 'warning' },
    stops.some(({ isReached, columns }) => isReached && columns.length === 0) && {
      label: 'Uses the column',
      tone: 'info',
    },
    isOnlyJoined && { label: 'By a join or filter', tone: 'info' },
  ];
  return marks.filter((mark) => !!mark);
}

function doubtLabel({ isReached, flow }: Stop): string {
  if (isReached) return 'Partly traced';
  return flow === 'DOWNSTREAM' ? 'May be affected' : 'May be a source';
}
