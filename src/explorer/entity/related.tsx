import type { ReactNode } from 'react';
import { type Pages, usePages } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import type { RelationFragment } from '../generated/graphql.js';
import { isGlossaryType } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { typeLabel } from '../parts/format.js';
import { EntityLink } from '../parts/links.js';
import { ListFooter } from '../parts/states.js';
import type { Entity } from './entity.js';
import { Origin, originLabel } from './origin.js';

graphql(`
  fragment Relation on Edge {
    id type
    sourceEntity { ...Named location }
    targetEntity { ...Named location }
    upstream { urn }
    foreignKeys { __typename }
    origins { ...OriginInfo }
  }
`);

const RELATED = graphql(`
  query Related($urn: String!, $direction: EdgeDirection, $after: String) {
    entity(urn: $urn) {
      edges(direction: $direction, first: 24, after: $after) {
        totalCount
        nodes { ...Relation }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

/** The heading for each type of edge, as seen from the edge's target. */
const BACKWARDS: ReadonlyMap<string, string> = new Map([
  ['owned_by', 'owns'],
  ['member_of', 'members'],
  ['belongs_to', 'contains'],
  ['child_of', 'parent of'],
  ['references', 'referenced by'],
]);

/**
 * Lists an entity's edges. Each direction is paged separately, so that many readers cannot bury its inputs. Foreign
 * keys are left to the card "Keys and joins".
 */
export function Related({ entity: { urn, type, owners, location } }: { entity: Entity }): ReactNode {
  const out = usePages(RELATED, { urn, direction: 'OUT' }, ({ entity }) => entity?.edges);
  const into = usePages(RELATED, { urn, direction: 'IN' }, ({ entity }) => entity?.edges);
  const leaving = out.items.filter((edge) => edge.type !== 'owned_by' && !isJoin(edge));
  const arriving = into.items.filter((edge) => !isJoin(edge));
  const [joinsOut, joinsIn] = [out.items.filter(isJoin).length, into.items.filter(isJoin).length];
  const total = (out.more ? out.total - owners.length - joinsOut : leaving.length) + into.total - joinsIn;
  const isEmpty = out.first && into.first && total === 0 && !out.more;
  if (isEmpty && (joinsOut + joinsIn > 0 || isGlossaryType(type))) return null;
  const groups = Map.groupBy(
    [
      ...leaving.map((edge) => ({ edge, other: edge.targetEntity })),
      ...arriving.map((edge) => ({ edge, other: edge.sourceEntity })),
    ],
    ({ edge, other }) => headingOf(edge, other.urn, other === edge.targetEntity),
  );
  // One footer serves both lists. Its count leaves out the owners and the joins, which have cards of their own.
  const footer: Pages<unknown> = {
    ...([out, into].find(({ error, first }) => error || !first) ?? out),
    items: [...leaving, ...arriving],
    total,
    more: (out.more ?? into.more) && (() => [out.more?.(), into.more?.()]),
  };
  return (
    <Card title="Related">
      {isEmpty && <p className="muted">Nothing is known to be connected to it.</p>}
      <dl className="details related">
        {[...groups].map(([heading, members]) => (
          <div key={heading}>
            <dt>{heading}</dt>
            {members.map(({ edge, other }) => (
              <dd key={edge.id} title={edge.origins.map(originLabel).join(', ')}>
                <EntityLink entity={other} />
                {other.location.join() !== location.join() && (
                  <span className="muted clip">{other.location.join(' / ')}</span>
                )}
                {edge.origins
                  .filter(({ kind }) => kind === 'EDIT')
                  .map((origin) => (
                    <Origin key={origin.name} origin={origin} isBrief />
                  ))}
              </dd>
            ))}
          </div>
        ))}
      </dl>
      <ListFooter pages={footer} />
    </Card>
  );
}

function isJoin({ foreignKeys }: RelationFragment): boolean {
  return foreignKeys.length > 0;
}

function headingOf({ type, upstream }: RelationFragment, other: string, leaves: boolean): string {
  if (upstream) return upstream.urn === other ? 'upstream' : 'downstream';
  return leaves ? typeLabel(type) : (BACKWARDS.get(type) ?? `${typeLabel(type)} this`);
}
