import './shell.css';
import { CircleAlert, LogOut, Moon, PanelLeft, Sun, TriangleAlert } from 'lucide-react';
import { type ReactNode, type RefObject, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { Link, useLocation } from 'wouter';
import { retryFailed, useUntoldFailure } from '../api/failures.js';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import logo from '../logo.svg';
import { useParams } from '../parts/params.js';
import { SearchBox } from '../search/search-box.js';
import { signOut, storedToken } from '../session/session.js';
import { Tree } from '../tree/tree.js';
import { AdminLink } from '../webhooks/admin-link.js';
import { Pages } from './pages.js';

/** The pages that are lists, whose whole address says what is listed. */
const LISTS: readonly string[] = ['/search', '/columns'];

export function Shell(): ReactNode {
  const [path] = useLocation();
  const params = useParams();
  const page = `${path} ${params.get('urn')}`;
  const main = useRef<HTMLElement>(null);
  const [isWide, isPhone] = [useMedia('(width > 60rem)'), useMedia('(width <= 46rem)')];

  // The choice to show the tree holds within one scope. The lineage page needs the room, so it has its own.
  // On a phone the tree covers the page, so each URL has its own, and following a link closes the tree.
  const scope = isPhone ? `${path}?${params}` : String(path === '/lineage');
  const [choice, setChoice] = useState<{ scope: string; isOpen: boolean }>();
  const showsTree = choice?.scope === scope ? choice.isOpen : isWide && path !== '/lineage';

  useResetOnNavigation(LISTS.includes(path) ? `${path}?${params}` : page, main);

  return (
    <div className="shell" data-tree={showsTree}>
      <header className="masthead">
        <button type="button" className="button skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        <button
          type="button"
          className="icon-button"
          aria-label="Catalog tree"
          aria-expanded={showsTree}
          onClick={() => setChoice({ scope, isOpen: !showsTree })}
        >
          <PanelLeft aria-hidden />
        </button>
        <Link href="/" className="brand" aria-label="Metagraph">
          <img src={logo} alt="" width="26" height="26" />
          <span>Metagraph</span>
        </Link>
        <SearchBox />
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
      {showsTree && <Tree />}
      <main ref={main} tabIndex={-1}>
        <Pages key={page} />
      </main>
      <FailureBar />
    </div>
  );
}

function useMedia(query: string): boolean {
  return useSyncExternalStore(onResize, () => matchMedia(query).matches);
}

function onResize(listener: () => void): () => void {
  addEventListener('resize', listener);
  return () => removeEventListener('resize', listener);
}

function FailureBar(): ReactNode {
  const error = useUntoldFailure();
  return (
    <div className="failure-bar" aria-live="assertive">
      {error && (
        <div className="notice" data-tone="danger">
          <CircleAlert aria-hidden />
          <div>Part of this page is missing or out of date. {error.message}</div>
          <button type="button" className="link" onClick={retryFailed}>
            Load it again
          </button>
        </div>
      )}
    </div>
  );
}

let isGoingBack = false;
addEventListener('popstate', () => {
  isGoingBack = true;
});
addEventListener('pushState', () => {
  isGoingBack = false;
});

/** Resets the scroll position and the focus when the page changes, as a browser does when it loads one. */
function useResetOnNavigation(page: string, main: RefObject<HTMLElement | null>): void {
  const shown = useRef(page);
  useEffect(() => {
    if (shown.current === page) return;
    shown.current = page;
    if (!isGoingBack) scrollTo(0, 0);
    // If the link that was followed is gone, focus the content, or tabbing would start again from the top.
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [page, main]);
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
