// How an entity's health is put in a word or two. Each state has its own words and icon, so none relies on colour.
import './health.css';
import {
  CircleCheck,
  CircleDashed,
  CircleX,
  CornerDownRight,
  type LucideIcon,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '../generated/gql.js';
import type { HealthStatus, JudgedFragment } from '../generated/graphql.js';

graphql(`
  fragment Judged on Entity { health { own upstream } }
`);

/** Results make no revision, so live updates do not bring them. What shows health asks again this often. */
export const POLLED = { everyMs: 20_000 } as const;

export interface Look {
  readonly label: string;
  readonly tone?: 'danger' | 'warning' | 'good' | 'info';
  readonly Icon: LucideIcon;
}

/** What a badge shows: a look that need not have an icon. */
export type Mark = Omit<Look, 'Icon'> & Partial<Look>;

export const HEALTH_LOOKS: Readonly<Record<HealthStatus, Look>> = {
  FAILING: { label: 'Failing', tone: 'danger', Icon: CircleX },
  WARNING: { label: 'Warning', tone: 'warning', Icon: TriangleAlert },
  HEALTHY: { label: 'Healthy', tone: 'good', Icon: CircleCheck },
  UNKNOWN: { label: 'No results', Icon: CircleDashed },
};

export const SPOILT: Look = { label: 'Spoilt upstream', tone: 'danger', Icon: CornerDownRight };

/** An entity without results has no mark. One that is spoilt is not called healthy, however good its own results. */
export function looksOf({ own, upstream }: JudgedFragment['health']): Look[] {
  const isSpoilt = upstream === 'FAILING';
  const showsOwn = own !== 'UNKNOWN' && !(own === 'HEALTHY' && isSpoilt);
  return [...(showsOwn ? [HEALTH_LOOKS[own]] : []), ...(isSpoilt ? [SPOILT] : [])];
}

export function Badge({ look }: { look: Mark }): ReactNode {
  return (
    <span className="badge health-badge" data-tone={look.tone} data-spoilt={look === SPOILT}>
      {look.Icon && <look.Icon aria-hidden />} {look.label}
    </span>
  );
}

export function LookIcon({ look: { Icon, tone } }: { look: Look }): ReactNode {
  return <Icon aria-hidden className="health-icon" data-tone={tone} />;
}

export function HealthMarks({ health }: JudgedFragment): ReactNode {
  return looksOf(health).map((look) => <Badge key={look.label} look={look} />);
}
