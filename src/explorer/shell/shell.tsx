import './shell.css';
import { CircleAlert } from 'lucide-react';
import { type ReactNode, type RefObject, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { useLocation } from 'wouter';
import { retryFailed, useUntoldFailure } from '../api/failures.js';
import { useParams } from '../parts/params.js';
import { Tree } from '../tree/tree.js';
import { Masthead } from './masthead.js';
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
      <Masthead
        showsTree={showsTree}
        onToggleTree={() => setChoice({ scope, isOpen: !showsTree })}
        onSkip={() => main.current?.focus()}
      />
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
