// Notices, loading and error states, and the footers of lists.
import { CircleAlert } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { retryFailed, useShownInPlace } from '../api/failures.js';
import type { Pages } from '../api/hooks.js';
import { number } from './format.js';

export function Notice({
  tone,
  children,
}: {
  tone: 'danger' | 'warning' | 'info';
  children: ReactNode;
}): ReactNode {
  return (
    <div className="notice" data-tone={tone} role={tone === 'danger' ? 'alert' : 'note'}>
      <CircleAlert aria-hidden />
      <div>{children}</div>
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <p className="loading" role="status">
      Loading…
    </p>
  );
}

/** Stands in for a query with no data yet: a loading note, or its error with a button to retry. */
export function Waiting({ error, refetch }: { error: Error | null; refetch: () => void }): ReactNode {
  useShownInPlace(error);
  if (!error) return <Loading />;
  return (
    <Notice tone="danger">
      {error.message}{' '}
      <button
        type="button"
        className="link"
        onClick={() => {
          refetch();
          retryFailed();
        }}
      >
        Try again
      </button>
    </Notice>
  );
}

/** Stands in for a whole page whose query has no data yet. */
export function WaitingPage(query: ComponentProps<typeof Waiting>): ReactNode {
  return (
    <div className="page">
      <Waiting {...query} />
    </div>
  );
}

export function ShowMore({ left, onClick }: { left?: number; onClick: () => void }): ReactNode {
  if (left !== undefined && left <= 0) return null;
  return (
    <button type="button" className="link show-more" onClick={onClick}>
      Show more {left && <span className="muted">({number(left)} left)</span>}
    </button>
  );
}

/** The end of a paged list: a loading note, an error, or a button for the next page. */
export function ListFooter({ pages }: { pages: Pages<unknown> }): ReactNode {
  if (pages.error || !pages.first) return <Waiting error={pages.error} refetch={pages.retry} />;
  const left = pages.total - pages.items.length;
  return pages.more && <ShowMore left={left > 0 ? left : undefined} onClick={pages.more} />;
}

export function MessagePage({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="page blank">
      <h1>{title}</h1>
      <p>{children}</p>
    </div>
  );
}
