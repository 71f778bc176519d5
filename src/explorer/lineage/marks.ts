// Every mark that a node, a row or a panel can show on an entity.
import type { ListedFragment } from '../generated/graphql.js';
import type { Stop } from './path.js';
import type { Fate } from './walk.js';

export interface Mark {
  readonly label: string;
  readonly tone: 'danger' | 'warning' | 'good' | 'info';
}

export const FATE_MARKS: Readonly<Record<Fate, Mark>> = {
  come: { label: 'Added since', tone: 'good' },
  gone: { label: 'Gone since', tone: 'danger' },
};

/**
 * The first mark gives a node its colour. `stops` are the entity's places on the path that is shown, and
 * `isOnlyJoined` says that it is on the path only through the joins and filters that are hidden.
 */
export function marksOf(
  entity: ListedFragment & { fate?: Fate },
  stops: readonly Stop[] = [],
  isOnlyJoined = false,
): Mark[] {
  const { status, deprecation, lastRun, fate } = entity;
  const doubt = stops.find(({ isUnknown }) => isUnknown);
  const marks: (Mark | false | undefined)[] = [
    fate && FATE_MARKS[fate],
    lastRun?.status === 'FAILED' && { label: 'Last run failed', tone: 'danger' },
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
