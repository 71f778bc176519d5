import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import { type Pages, usePages } from '../api/hooks.js';
import type { Named } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import type { JoinFragment } from '../generated/graphql.js';
import { pageOf } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { EntityLink } from '../parts/links.js';
import { ListFooter } from '../parts/states.js';
import './joins.css';

graphql(`
  fragment Join on Edge {
    id
    sourceEntity { ...Named }
    targetEntity { ...Named }
    foreignKeys { columns { name } referencedColumns { name } }
  }
`);

const JOINS = graphql(`
  query Joins($urn: String!, $direction: EdgeDirection, $after: String) {
    entity(urn: $urn) {
      primaryKey { name }
      edges(direction: $direction, types: ["references"], first: 12, after: $after) {
        totalCount
        nodes { ...Join }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

/** Shows an entity's primary key, and the columns on which it joins to others. It is left out if there are none. */
export function Joins({ entity }: { entity: Named }): ReactNode {
  const { urn } = entity;
  const out = usePages(JOINS, { urn, direction: 'OUT' }, (data) => data.entity?.edges);
  const into = usePages(JOINS, { urn, direction: 'IN' }, (data) => data.entity?.edges);
  const primaryKey = out.first?.entity?.primaryKey ?? [];
  if (primaryKey.length === 0 && !isShown(out) && !isShown(into)) return null;
  return (
    <Card title="Keys and joins">
      <dl className="details joins">
        {primaryKey.length > 0 && (
          <div>
            <dt>Primary key</dt>
            <dd>
              <KeyColumns entity={entity} columns={primaryKey} />
            </dd>
          </div>
        )}
        <Direction heading="Joins to" pages={out} other="targetEntity" />
        <Direction heading="Joined from" pages={into} other="sourceEntity" />
      </dl>
    </Card>
  );
}

/** An edge without keys, such as one page's link to another, is no join. The card "Related" lists it. */
function isShown({ items, more }: Pages<JoinFragment>): boolean {
  return !!more || items.some(({ foreignKeys }) => foreignKeys.length > 0);
}

interface DirectionProps {
  readonly heading: string;
  readonly pages: Pages<JoinFragment>;
  readonly other: 'sourceEntity' | 'targetEntity';
}

function Direction({ heading, pages, other }: DirectionProps): ReactNode {
  if (!isShown(pages) && !pages.error) return null;
  return (
    <div>
      <dt>{heading}</dt>
      {pages.items.flatMap((edge) =>
        edge.foreignKeys.map(({ columns, referencedColumns }) => (
          <dd key={JSON.stringify([edge.id, columns, referencedColumns])}>
            <EntityLink entity={edge[other]} /> <span className="muted">on</span>{' '}
            <KeyColumns entity={edge.sourceEntity} columns={columns} isQualified />{' '}
            <span className="muted">=</span>{' '}
            <KeyColumns entity={edge.targetEntity} columns={referencedColumns} isQualified />
          </dd>
        )),
      )}
      {(pages.more || pages.error) && (
        <dd>
          <ListFooter pages={pages} />
        </dd>
      )}
    </div>
  );
}

interface KeyProps {
  readonly entity: Named;
  readonly columns: readonly { readonly name: string }[];
  /** Puts the entity's name first, as in `orders.id` or `orders(region, id)`. */
  readonly isQualified?: boolean;
}

function KeyColumns({ entity, columns, isQualified }: KeyProps): ReactNode {
  const [open, close] = columns.length > 1 ? ['(', ')'] : ['.', ''];
  return (
    <span className="mono">
      {isQualified && <span className="muted">{entity.name + open}</span>}
      {columns.map(({ name }, at) => (
        <Fragment key={name}>
          {at > 0 && ', '}
          <Link href={pageOf(entity, name)}>{name}</Link>
        </Fragment>
      ))}
      {isQualified && <span className="muted">{close}</span>}
    </span>
  );
}
