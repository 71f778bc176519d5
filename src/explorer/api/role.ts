import { graphql } from '../generated/gql.js';
import type { ViewerRoleQuery } from '../generated/graphql.js';
import { useData } from './hooks.js';

export const ROLE = graphql(`
  query ViewerRole { viewer { role } }
`);

/** The role of whoever is signed in. Undefined until it is known. */
export function useRole(): ViewerRoleQuery['viewer']['role'] | undefined {
  return useData(ROLE, {}).data?.viewer.role;
}
