import { useMutation } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { ApiError, cache, request } from '../api/client.js';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import type { FeedStateFragment } from '../generated/graphql.js';
import { address } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { fromNow, number, secondsSince } from '../parts/format.js';
import { Time } from '../parts/time.js';

graphql(`
  fragment FeedState on Feed { name entityCount lastReportedAt lastError lastSucceededAt nextRunAt }
`);

const RUN_FEED = graphql(`
  mutation RunFeed($name: String!) {
    runFeed(name: $name) { created updated removed }
  }
`);

/** A feed is stale after two days, which allows for a daily run that is late. */
const FRESH_SECONDS = 2 * 86_400;

/** Feeds are listed in the order of `rank`. */
const STATES = {
  failed: { rank: 0, label: 'Has errors', tone: 'danger' },
  stale: { rank: 1, label: 'Stale', tone: 'warning' },
  unread: { rank: 2, label: 'Not read yet', tone: undefined },
  fresh: { rank: 3, label: 'Fresh', tone: 'good' },
} as const;

/** A scheduled source counts from when it is due, so that a weekly one is not stale between its runs. */
function stateOf(feed: FeedStateFragment): (typeof STATES)[keyof typeof STATES] {
  const { lastError, lastReportedAt, lastSucceededAt, nextRunAt } = feed;
  if (lastError) return STATES.failed;
  if (secondsSince(nextRunAt ?? lastReportedAt) > FRESH_SECONDS) return STATES.stale;
  return nextRunAt && !lastSucceededAt ? STATES.unread : STATES.fresh;
}

/** Lists the feeds, with those that have errors or are stale first. */
export function Feeds({
  feeds,
  mayRun,
}: {
  feeds: readonly FeedStateFragment[];
  mayRun: boolean;
}): ReactNode {
  return (
    <Card title="Feeds">
      <table className="grid">
        <thead>
          <tr>
            <th>Feed</th>
            <th className="figure">Entities</th>
            <th>Last report</th>
            <th>State</th>
          </tr>
        </thead>
        <tbody>
          {feeds
            .toSorted((a, b) => stateOf(a).rank - stateOf(b).rank)
            .map((feed) => (
              <tr key={feed.name}>
                <th scope="row">
                  {feed.name}
                  {feed.lastError && <div className="feed-error">{feed.lastError}</div>}
                  <Schedule feed={feed} mayRun={mayRun} />
                </th>
                <td className="figure">
                  <FeedSize feed={feed.name} />
                </td>
                <td>
                  {feed.nextRunAt && feed.entityCount === 0 && !feed.lastSucceededAt ? (
                    'never'
                  ) : (
                    <Time at={feed.lastReportedAt} />
                  )}
                </td>
                <td>
                  <span className="badge" data-tone={stateOf(feed).tone}>
                    {stateOf(feed).label}
                  </span>
                </td>
              </tr>
            ))}
        </tbody>
      </table>
    </Card>
  );
}

const FEED_SIZES = graphql(`
  query FeedSizes {
    coverage(by: FEED) { key entities }
  }
`);

/** How many entities a feed reports. `Feed.entityCount` would count a linked entity once for each of its URNs. */
function FeedSize({ feed }: { feed: string }): ReactNode {
  const { data } = useData(FEED_SIZES, {});
  const size = data?.coverage.find(({ key }) => key === feed)?.entities;
  if (size) return <Link href={address('/search', { feed })}>{number(size)}</Link>;
  // A zero would look like a fault in a feed that sends only the results of checks and runs.
  return (
    data && (
      <span className="muted" title="This feed reports no entities of its own">
        –
      </span>
    )
  );
}

function Schedule({ feed, mayRun }: { feed: FeedStateFragment; mayRun: boolean }): ReactNode {
  const { name, lastError, lastSucceededAt, nextRunAt } = feed;
  // This is not `useWrite`, which gives up waiting long before a large source has been read.
  const run = useMutation({
    mutationFn: () => request(RUN_FEED, { name }),
    // A run that fails changes the feed too.
    onSettled: () => cache.invalidateQueries(),
  });
  if (!nextRunAt) return null;
  const result = run.data?.runFeed;
  const isShownAsLastError = lastError && run.error instanceof ApiError && run.error.code === 'UNAVAILABLE';
  return (
    <div className="feed-schedule">
      <span className="muted">
        {lastSucceededAt ? (
          <>
            Last success <Time at={lastSucceededAt} />
          </>
        ) : (
          'No success yet'
        )}
        , next run <Time at={nextRunAt} wording={fromNow} />
      </span>
      {mayRun && (
        <button
          type="button"
          className="button small"
          aria-label={`Run now: ${name}`}
          aria-disabled={run.isPending}
          onClick={() => run.isPending || run.mutate()}
        >
          <RefreshCw aria-hidden /> Run now
        </button>
      )}
      <span role="status">
        {run.isPending && 'Reading…'}
        {result &&
          `${number(result.created)} created, ${number(result.updated)} updated, ${number(result.removed)} removed`}
        {run.error && (isShownAsLastError ? 'The run failed' : run.error.message)}
      </span>
    </div>
  );
}
