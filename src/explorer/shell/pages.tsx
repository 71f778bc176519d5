import { lazy, type ReactNode, Suspense } from 'react';
import { Link, Route, Switch } from 'wouter';
import { Loading, MessagePage } from '../parts/states.js';
import { ErrorBoundary } from './error-boundary.js';

const HomePage = lazy(() => import('../home/home-page.js'));
const SearchPage = lazy(() => import('../search/search-page.js'));
const EntityPage = lazy(() => import('../entity/entity-page.js'));
const OwnerPage = lazy(() => import('../entity/owner-page.js'));
const ColumnsPage = lazy(() => import('../search/columns-page.js'));
const TagPage = lazy(() => import('../tags/tag-page.js'));
const GlossaryPage = lazy(() => import('../meaning/glossary-page.js'));
const NewPage = lazy(() => import('../meaning/new-page.js'));
const HistoryPage = lazy(() => import('../history/history-page.js'));
const WebhooksPage = lazy(() => import('../webhooks/webhooks-page.js'));
const LineagePage = lazy(() => import('../lineage/lineage-page.js'));

export function Pages(): ReactNode {
  return (
    <ErrorBoundary>
      <Suspense fallback={<Loading />}>
        <Switch>
          <Route path="/" component={HomePage} />
          <Route path="/search" component={SearchPage} />
          <Route path="/columns" component={ColumnsPage} />
          <Route path="/tag" component={TagPage} />
          <Route path="/glossary" component={GlossaryPage} />
          <Route path="/new" component={NewPage} />
          <Route path="/entity" component={EntityPage} />
          <Route path="/lineage" component={LineagePage} />
          <Route path="/history" component={HistoryPage} />
          <Route path="/owner" component={OwnerPage} />
          <Route path="/webhooks" component={WebhooksPage} />
          <Route>
            <MessagePage title="There is no such page">
              Check the address, search above, or <Link href="/">go to the start</Link>.
            </MessagePage>
          </Route>
        </Switch>
      </Suspense>
    </ErrorBoundary>
  );
}
