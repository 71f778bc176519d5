// The bar at the top of every page.
import { LogOut, Moon, PanelLeft, Sun, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import logo from '../logo.svg';
import { SearchBox } from '../search/search-box.js';
import { signOut, storedToken } from '../session/session.js';
import { AdminLink } from '../webhooks/admin-link.js';

interface Props {
  readonly showsTree: boolean;
  readonly onToggleTree: () => void;
  readonly onSkip: () => void;
}

export function Masthead({ showsTree, onToggleTree, onSkip }: Props): ReactNode {
  return (
    <header className="masthead">
      <button type="button" className="button skip" onClick={onSkip}>
        Skip to the content
      </button>
      <button
        type="button"
        className="icon-button"
        aria-label="Catalog tree"
        aria-expanded={showsTree}
        onClick={onToggleTree}
      >
        <PanelLeft aria-hidden />
      </button>
      <Link href="/" className="brand" aria-label="Metagraph">
        <img src={logo} alt="" width="26" height="26" />
        <span>Metagraph</span>
      </Link>
      <SearchBox />
      <Link className="top-link" href="/glossary">
        Glossary
      </Link>
      <Link className="top-link" href="/columns">
        Columns
      </Link>
      <AdminLink className="top-link" href="/webhooks">
        Webhooks
      </AdminLink>
      <a className="top-link" href="/graphql">
        GraphQL
      </a>
      <ThemeButton />
      <Viewer />
    </header>
  );
}

const THEME_KEY = 'metagraph-theme';
const SYSTEM_IS_DARK = matchMedia('(prefers-color-scheme: dark)');
const { dataset } = document.documentElement;
dataset.theme = localStorage.getItem(THEME_KEY) ?? '';

function ThemeButton(): ReactNode {
  const [isDark, setIsDark] = useState(dataset.theme ? dataset.theme === 'dark' : SYSTEM_IS_DARK.matches);
  const other = isDark ? 'light' : 'dark';
  const change = (): void => {
    // Choosing the system's own theme goes back to following the system.
    dataset.theme = isDark === SYSTEM_IS_DARK.matches ? other : '';
    localStorage.setItem(THEME_KEY, dataset.theme);
    setIsDark(!isDark);
  };
  return (
    <button type="button" className="icon-button" aria-label={`Use the ${other} theme`} onClick={change}>
      {isDark ? <Sun aria-hidden /> : <Moon aria-hidden />}
    </button>
  );
}

const VIEWER = graphql(`
  query Viewer {
    viewer { name role caveat }
  }
`);

/** Tells an editor why they may find no Edit button on what they own. */
function Caveat({ text }: { text: string }): ReactNode {
  const label = `You may be unable to edit what you own: ${text}.`;
  return (
    <span role="img" aria-label={label} title={label}>
      <TriangleAlert aria-hidden />
    </span>
  );
}

/** Shows who is signed in, and nothing if no token is stored. */
function Viewer(): ReactNode {
  const viewer = useData(VIEWER, {}, { enabled: storedToken() !== null }).data?.viewer;
  if (!viewer) return null;
  return (
    <>
      <span className="viewer">
        <span className="clip">{viewer.name}</span> <span className="badge">{viewer.role.toLowerCase()}</span>
      </span>
      {viewer.role === 'EDITOR' && viewer.caveat && <Caveat text={viewer.caveat} />}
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
