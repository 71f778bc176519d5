import { Columns3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { address } from '../parts/addresses.js';
import { Breadcrumbs } from '../parts/links.js';
import { useParams } from '../parts/params.js';
import { useDebounced } from '../parts/use-debounced.js';
import { useTitle } from '../parts/use-title.js';
import { Results } from './results.js';
import { useShortcuts } from './shortcuts.js';

export default function SearchPage(): ReactNode {
  const params = useParams();
  const text = useDebounced(params.get('q') ?? '').trim();
  const tag = params.get('tag') ?? undefined;
  const location = params.getAll('in');
  const title = text ? `Results for “${text}”` : (location.at(-1) ?? 'Browse the catalog');
  const shortcuts = useShortcuts(text);
  useTitle(title);
  return (
    <div className="page">
      <header className="page-head">
        {location.length > 0 && <Breadcrumbs location={location} />}
        <h1>{title}</h1>
        <nav className="row shortcuts" aria-label="Owners, tags and columns">
          {shortcuts.map(({ href, icon, label }) => (
            <Link key={href} className="button small" href={href}>
              {icon} <span className="clip">{label}</span>
            </Link>
          ))}
          {!text && (
            <Link className="button small" href={address('/columns', { tag })}>
              <Columns3 aria-hidden />{' '}
              <span className="clip">{tag ? `Columns tagged ${tag}` : 'Find columns'}</span>
            </Link>
          )}
        </nav>
      </header>
      <Results text={text} />
    </div>
  );
}
