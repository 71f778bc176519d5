import type { ReactNode } from 'react';
import { usePages } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import { FailingNow } from '../health/failing-now.js';
import { CoverageTiles } from '../home/share.js';
import { OwnerLink } from '../parts/links.js';
import { Markdown } from '../parts/markdown.js';
import { ListFooter } from '../parts/states.js';
import { Results } from '../search/results.js';
import { Frame } from './frame.js';

const MEMBERSHIPS = graphql(`
  query Memberships($urn: String!, $direction: EdgeDirection, $after: String) {
    entity(urn: $urn) {
      edges(direction: $direction, types: ["member_of", "child_of"], first: 20, after: $after) {
        totalCount
        nodes { id sourceEntity { ...Named } targetEntity { ...Named } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

export default function OwnerPage(): ReactNode {
  return (
    <Frame>
      {({ urn, descriptions: [description] }) => (
        <>
          <div className="about-owner">
            {description && <Markdown text={description.text} />}
            <Memberships urn={urn} direction="OUT" />
            <Memberships urn={urn} direction="IN" />
          </div>
          <FailingNow owner={urn} />
          <CoverageTiles of="owner" urn={urn} />
          <Results text="" owner={urn} />
        </>
      )}
    </Frame>
  );
}

function Memberships({ urn, direction }: { urn: string; direction: 'IN' | 'OUT' }): ReactNode {
  const pages = usePages(MEMBERSHIPS, { urn, direction }, ({ entity }) => entity?.edges);
  if (pages.total === 0 && !pages.error) return null;
  return (
    <div className="row">
      <span className="muted">{direction === 'IN' ? 'Members' : 'Part of'}</span>
      {pages.items.map(({ id, sourceEntity, targetEntity }) => (
        <OwnerLink key={id} owner={direction === 'IN' ? sourceEntity : targetEntity} />
      ))}
      <ListFooter pages={pages} />
    </div>
  );
}
