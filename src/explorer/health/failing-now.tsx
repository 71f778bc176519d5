// What is failing in the whole catalog, or among what one owner has.
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useData, usePages } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import type { HealthStatus } from '../generated/graphql.js';
import { address } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { number } from '../parts/format.js';
import { EntityLink } from '../parts/links.js';
import { ListFooter, Waiting } from '../parts/states.js';
import { AdminLink } from '../webhooks/admin-link.js';
import { WORST_FIRST } from './facet.js';
import { FaultyList } from './faults.js';
import { HEALTH_LOOKS, LookIcon, POLLED, SPOILT } from './mark.js';

// The counts come from `search`, as the lists that they open do.
const FAILING_NOW = graphql(`
  query FailingNow($owners: [String!]) {
    FAILING: search(text: "", filter: { owners: $owners, health: [FAILING] }, first: 4) {
      totalCount
      nodes { entity { ...Faulty } }
    }
    WARNING: search(text: "", filter: { owners: $owners, health: [WARNING] }, first: 0) { totalCount }
    HEALTHY: search(text: "", filter: { owners: $owners, health: [HEALTHY] }, first: 0) { totalCount }
    UNKNOWN: search(text: "", filter: { owners: $owners, health: [UNKNOWN] }, first: 0) { totalCount }
  }
`);

const WORDS: Readonly<Record<HealthStatus, string>> = {
  FAILING: 'failing',
  WARNING: 'with a warning',
  HEALTHY: 'with good results',
  UNKNOWN: 'without results',
};

export function FailingNow({ owner }: { owner?: string }): ReactNode {
  const query = useData(FAILING_NOW, { owners: owner ? [owner] : undefined }, POLLED);
  const { data } = query;
  const listOf = (status: HealthStatus): string =>
    address('/search', { owner, health: status.toLowerCase() });
  const present = WORST_FIRST.filter((status) => data?.[status].totalCount);
  const aside = (
    <AdminLink className="button small" href={address('/webhooks', { owner })}>
      {owner ? 'Add a webhook' : 'Set up webhooks'}
    </AdminLink>
  );
  return (
    <Card title="Failing now" aside={aside}>
      {owner && <Spoilt owner={owner} />}
      {!data && <Waiting {...query} />}
      {data && (
        <>
          <div className="row health-counts">
            {!present.includes('FAILING') && (
              <span>{owner ? 'None of their own checks or runs' : 'Nothing'} is known to fail.</span>
            )}
            {present.map((status) => (
              <Link key={status} href={listOf(status)}>
                <LookIcon look={HEALTH_LOOKS[status]} /> {number(data[status].totalCount)} {WORDS[status]}
              </Link>
            ))}
          </div>
          <FaultyList entities={data.FAILING.nodes.map(({ entity }) => entity)} />
          {data.FAILING.totalCount > data.FAILING.nodes.length && (
            <Link className="all-failing" href={listOf('FAILING')}>
              See all {number(data.FAILING.totalCount)}
            </Link>
          )}
        </>
      )}
    </Card>
  );
}

const OWNED_HEALTH = graphql(`
  query OwnedHealth($owner: String!, $after: String) {
    entities(filter: { owners: [$owner] }, first: 1000, after: $after) {
      totalCount
      nodes { ...Named ...Judged }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

/** No filter selects by what is upstream, so this looks through all that the owner has, a page at a time. */
function Spoilt({ owner }: { owner: string }): ReactNode {
  const pages = usePages(OWNED_HEALTH, { owner }, ({ entities }) => entities, POLLED);
  const spoilt = pages.items.filter(({ health }) => health.upstream === 'FAILING');
  if (spoilt.length === 0 && !pages.more) return null;
  return (
    <details className="spoilt" open>
      <summary>
        <LookIcon look={SPOILT} /> {number(spoilt.length)} spoilt by a failure upstream
        {pages.more && `, among the first ${number(pages.items.length)} that they own`}
      </summary>
      <ul className="row">
        {spoilt.map((entity) => (
          <li key={entity.urn}>
            <EntityLink entity={entity} />
          </li>
        ))}
      </ul>
      <ListFooter pages={pages} />
      <CausesOf urns={spoilt.map(({ urn }) => urn)} />
    </details>
  );
}

const MOST_TRACED = 20;

const CAUSES_OF = graphql(`
  query CausesOf($urns: [String!]) {
    entities(filter: { urns: $urns }) { nodes { health { causes(first: 3) { totalCount nodes { ...Faulty } } } } }
  }
`);

/** Finding causes takes a walk for each entity, so only the first few are traced. Most will share theirs. */
function CausesOf({ urns }: { urns: readonly string[] }): ReactNode {
  const query = useData(CAUSES_OF, { urns: urns.slice(0, MOST_TRACED) }, POLLED);
  if (!query.data) return <Waiting {...query} />;
  const lists = query.data.entities.nodes.map(({ health }) => health.causes);
  const causes = new Map(lists.flatMap(({ nodes }) => nodes).map((cause) => [cause.urn, cause]));
  const isPartial =
    urns.length > MOST_TRACED || lists.some(({ totalCount, nodes }) => totalCount > nodes.length);
  return (
    causes.size > 0 && (
      <>
        <p className="muted">{isPartial ? 'Some of the causes' : 'Because of'}</p>
        <FaultyList entities={[...causes.values()]} />
      </>
    )
  );
}
