import './home.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import { FailingNow } from '../health/failing-now.js';
import { POLLED } from '../health/mark.js';
import { address, glossaryOf, OWNER_TYPES, tagPage } from '../parts/addresses.js';
import { counted, number, pluralOf, typeLabel } from '../parts/format.js';
import { useParams } from '../parts/params.js';
import { WaitingPage } from '../parts/states.js';
import { TypeIcon } from '../parts/type-icon.js';
import { useTitle } from '../parts/use-title.js';
import { CoverageOverview } from './coverage.js';
import { Feeds } from './feeds.js';
import { Welcome } from './welcome.js';

const HOME = graphql(`
  query Home {
    search(text: "", first: 0) { totalCount types { value count } }
    feeds { ...FeedState }
    viewer { role }
  }
`);

export default function HomePage(): ReactNode {
  useTitle(undefined);
  // A feed's run that fails or changes nothing makes no revision, so live updates do not bring it.
  const query = useData(HOME, {}, POLLED);
  const isAdding = useParams().has('add');
  if (!query.data) return <WaitingPage {...query} />;
  const { search, feeds, viewer } = query.data;
  return (
    <div className="page">
      {search.totalCount === 0 || isAdding ? (
        <Welcome size={search.totalCount} />
      ) : (
        <>
          <header className="page-head">
            <h1>Catalog</h1>
            <p className="muted">
              <Link href="/search">{counted(search.totalCount, 'entity')}</Link> in all. Press <kbd>/</kbd> to
              search, <Link href="/columns">find columns</Link>,{' '}
              <Link href={tagPage('pii')}>follow personal data</Link>, look up{' '}
              <Link href={glossaryOf('term')}>terms</Link> and{' '}
              <Link href={glossaryOf('domain')}>domains</Link>, <Link href="/new">make an entity</Link>, or{' '}
              <Link href="/?add=dbt">add more data</Link>.
            </p>
          </header>
          <ul className="types" aria-label="Types">
            {search.types.map(({ value, count }) => (
              <li key={value}>
                <Link href={address('/search', { type: value })}>
                  <TypeIcon type={value} tile />
                  <strong>{number(count)}</strong>{' '}
                  <span className="clip">{count === 1 ? typeLabel(value) : pluralOf(typeLabel(value))}</span>
                </Link>
              </li>
            ))}
          </ul>
          <FailingNow />
          <CoverageOverview hasPeople={search.types.some(({ value }) => OWNER_TYPES.includes(value))} />
        </>
      )}
      {feeds.length > 0 && <Feeds feeds={feeds} mayRun={viewer.role === 'ADMIN'} />}
    </div>
  );
}
