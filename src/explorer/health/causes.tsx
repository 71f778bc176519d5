// Why an entity cannot be trusted now: the banner on its page, and the card beside its history.
import type { ReactNode } from 'react';
import { type Pages, usePages } from '../api/hooks.js';
import type { Named } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import type { CausesQuery, FaultyFragment } from '../generated/graphql.js';
import { Card } from '../parts/card.js';
import { typeLabel } from '../parts/format.js';
import { ListFooter } from '../parts/states.js';
import { Faults, FaultyList, OwnersToAsk } from './faults.js';
import { HEALTH_LOOKS, type Look, POLLED, SPOILT } from './mark.js';

const CAUSES = graphql(`
  query Causes($urn: String!, $after: String) {
    entity(urn: $urn) {
      ...Faulty
      health {
        own
        upstream
        causes(first: 3, after: $after) { totalCount nodes { ...Faulty } pageInfo { hasNextPage endCursor } }
      }
    }
  }
`);

function useCauses(urn: string): Pages<FaultyFragment, CausesQuery> {
  return usePages(CAUSES, { urn }, ({ entity }) => entity?.health.causes, POLLED);
}

export function HealthBanners({ entity: { urn, type } }: { entity: Named }): ReactNode {
  const pages = useCauses(urn);
  const entity = pages.first?.entity;
  if (!entity) return pages.error && <ListFooter pages={pages} />;
  const { own, upstream } = entity.health;
  const subject = `This ${type === 'unknown' ? 'entity' : typeLabel(type)}`;
  return (
    <>
      {(own === 'FAILING' || own === 'WARNING') && (
        <Banner
          look={HEALTH_LOOKS[own]}
          title={`${subject} ${own === 'FAILING' ? 'is failing' : 'has a warning'}`}
          aside={<OwnersToAsk entity={entity} />}
        >
          <Faults entity={entity} />
        </Banner>
      )}
      {upstream === 'FAILING' && (
        <Banner
          look={SPOILT}
          title={`${subject} may be wrong or late, because something upstream is failing`}
        >
          <FaultyList entities={pages.items} />
          <ListFooter pages={pages} />
        </Banner>
      )}
    </>
  );
}

interface BannerProps {
  readonly look: Look;
  readonly title: string;
  readonly aside?: ReactNode;
  readonly children: ReactNode;
}

function Banner({ look, title, aside, children }: BannerProps): ReactNode {
  return (
    <section
      className="notice health-banner"
      data-tone={look.tone}
      data-spoilt={look === SPOILT}
      aria-label={title}
    >
      <look.Icon aria-hidden />
      <div>
        <div className="row">
          <h2>{title}</h2> {aside}
        </div>
        {children}
      </div>
    </section>
  );
}

/** Results are not in the history, so this stands beside it. */
export function CausesCard({ urn }: { urn: string }): ReactNode {
  const pages = useCauses(urn);
  return (
    <Card title="Where it fails now">
      <FaultyList entities={pages.items} />
      {pages.first && pages.total === 0 && (
        <p className="muted">Nothing here or upstream is known to fail.</p>
      )}
      <ListFooter pages={pages} />
    </Card>
  );
}
