// The filter by health, which an address writes as `health=failing`.
import type { ReactNode } from 'react';
import type { HealthStatus } from '../generated/graphql.js';
import { Facet } from '../parts/facet.js';
import { HEALTH_LOOKS, LookIcon } from './mark.js';

export const WORST_FIRST: readonly HealthStatus[] = ['FAILING', 'WARNING', 'HEALTHY', 'UNKNOWN'];

export function healthIn(params: URLSearchParams): HealthStatus[] | undefined {
  if (!params.has('health')) return undefined;
  return WORST_FIRST.filter((status) => params.has('health', status.toLowerCase()));
}

/** It has no counts, since each would take a search of its own. */
export function HealthFacet(): ReactNode {
  const values = WORST_FIRST.map((status) => ({
    value: status.toLowerCase(),
    label: HEALTH_LOOKS[status].label,
    icon: <LookIcon look={HEALTH_LOOKS[status]} />,
  }));
  return <Facet title="Own health" param="health" values={values} />;
}
