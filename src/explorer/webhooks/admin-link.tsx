import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';

export const ROLE = graphql(`
  query ViewerRole { viewer { role } }
`);

interface Props {
  readonly href: string;
  readonly className: string;
  readonly children: ReactNode;
}

/** A link that only admins see. */
export function AdminLink(props: Props): ReactNode {
  return useData(ROLE, {}).data?.viewer.role === 'ADMIN' && <Link {...props} />;
}
