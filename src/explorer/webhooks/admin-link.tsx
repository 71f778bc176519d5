import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useRole } from '../api/role.js';

interface Props {
  readonly href: string;
  readonly className: string;
  readonly children: ReactNode;
}

/** A link that only admins see. */
export function AdminLink(props: Props): ReactNode {
  return useRole() === 'ADMIN' && <Link {...props} />;
}
