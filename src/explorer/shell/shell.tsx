import './shell.css';
import { PanelLeft } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Link, useLocation } from 'wouter';
import logo from '../logo.svg';
import { useParams } from '../parts/params.js';
import { SearchBox } from '../search/search-box.js';
import { Viewer } from '../session/viewer.js';
import { Tree } from '../tree/tree.js';
import { Pages } from './pages.js';
import { ThemeButton } from './theme-button.js';
import { useArrival } from './use-arrival.js';

const WIDE = matchMedia('(width > 60rem)');

export function Shell(): ReactNode {
  const [path] = useLocation();
  const params = useParams();
  const page = `${path} ${params.get('urn')}`;
  const main = useRef<HTMLElement>(null);

  // The lineage needs the room. On a phone the tree covers the page, so it closes on the way to another.
  const scope = WIDE.matches ? String(path === '/lineage') : `${path}?${params}`;
  const [choice, setChoice] = useState<{ scope: string; isOpen: boolean }>();
  const showsTree = choice?.scope === scope ? choice.isOpen : WIDE.matches && path !== '/lineage';

  useArrival(page, main);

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
        <a className="api-link" href="/graphql">
          GraphQL
        </a>
        <ThemeButton />
        <Viewer />
      </header>
      {showsTree && <Tree />}
      <main ref={main} tabIndex={-1}>
        <Pages key={page} />
      </main>
    </div>
  );
}
