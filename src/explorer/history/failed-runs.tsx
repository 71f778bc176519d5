import type { ReactNode } from 'react';
import { usePages } from '../api/hooks.js';
import type { Entity } from '../entity/entity.js';
import { graphql } from '../generated/gql.js';
import { Card } from '../parts/card.js';
import { counted, number } from '../parts/format.js';
import { EntityLink } from '../parts/links.js';
import { ListFooter } from '../parts/states.js';
import { Time } from '../parts/time.js';

graphql(`
  fragment Ran on Entity { ...Named location lastRun { status at } }
`);

const POLL_MS = 10_000;
const RUNS = graphql(`
  query Runs($urn: String!, $after: String) {
    entity(urn: $urn) {
      ...Ran
      lineage(direction: UPSTREAM) {
        steps(first: 1000, after: $after) {
          totalCount
          nodes { distance entity { ...Ran } }
          pageInfo { hasNextPage endCursor }
        }
      }
    }
  }
`);

/**
 * Lists the failed last runs of an entity and everything upstream. It polls, since a run's result makes no
 * revision, and so appears in neither the history nor live updates.
 */
export function FailedRuns({ entity }: { entity: Entity }): ReactNode {
  const pages = usePages(RUNS, { urn: entity.urn }, ({ entity }) => entity?.lineage?.steps, {
    everyMs: POLL_MS,
  });
  const self = pages.first?.entity;
  const failed = [...(self ? [{ distance: 0, entity: self }] : []), ...pages.items].filter(
    ({ entity }) => entity.lastRun?.status === 'FAILED',
  );
  return (
    <Card title="Failed last runs">
      <ul className="failed-runs">
        {failed.map(({ distance, entity }) => (
          <li key={entity.urn}>
            <EntityLink entity={entity} />{' '}
            <span className="count">{distance > 0 && `${counted(distance, 'step')} up`}</span>
            <p>
              <span data-tone="danger">Failed {entity.lastRun && <Time at={entity.lastRun.at} />}</span>{' '}
              <span className="muted">· {entity.location.join(' / ')}</span>
            </p>
          </li>
        ))}
      </ul>
      {pages.first && (failed.length === 0 || pages.more) && (
        <p className="muted">
          {failed.length === 0 && 'None is known to have failed. '}
          {pages.more && `Only the nearest ${number(pages.items.length)} have been looked at.`}
        </p>
      )}
      <ListFooter pages={pages} />
    </Card>
  );
}
