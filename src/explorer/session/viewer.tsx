import { LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import { signOut, storedToken } from './session.js';

const VIEWER = graphql(`
  query Viewer {
    viewer { name role }
  }
`);

/** Who is signed in. A server with one user shows nothing here. */
export function Viewer(): ReactNode {
  const viewer = useData(VIEWER, {}, { enabled: storedToken() !== null }).data?.viewer;
  if (!viewer) return null;
  return (
    <>
      <span className="viewer">
        <span className="clip">{viewer.name}</span> <span className="badge">{viewer.role.toLowerCase()}</span>
      </span>
      <button
        type="button"
        className="icon-button"
        aria-label="Sign out"
        title={`Sign out ${viewer.name}`}
        onClick={signOut}
      >
        <LogOut aria-hidden />
      </button>
    </>
  );
}
