// The tables on a tag's page. Each row is an entity, with its tagged columns or the reason why they are not known.
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Pages } from '../api/hooks.js';
import { ownersToldApart } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import type { GapsFragment, PlacedFragment, TaggedColumnsFragment } from '../generated/graphql.js';
import { pageOf } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { EntityWithPlace, OwnerLink } from '../parts/links.js';
import { ListFooter } from '../parts/states.js';
import { Wrapped } from '../parts/wrapped.js';
import { TagOrigin } from './tag-origin.js';

graphql(`
  fragment Placed on Entity { ...Named location owners { ...Named } }
`);

graphql(`
  fragment TaggedColumns on ColumnConnection {
    totalCount
    nodes { id ...FlowingTags entity { ...Placed } }
    pageInfo { hasNextPage endCursor }
  }
`);

graphql(`
  fragment Gaps on EntityConnection {
    totalCount
    nodes { ...Placed unknownTags { tag reason } }
    pageInfo { hasNextPage endCursor }
  }
`);

type Gap = GapsFragment['nodes'][number];

interface TableProps {
  readonly title: string;
  readonly count?: string;
  /** The heading of the middle column. */
  readonly heading: string;
  readonly pages: Pages<unknown>;
  readonly children: ReactNode;
}

export function TagTable({ title, count, heading, pages, children }: TableProps): ReactNode {
  return (
    <Card title={title} aside={count && <span className="muted nowrap">{count}</span>}>
      <table className="grid stacks tag-list">
        <thead>
          <tr>
            <th>Entity</th>
            <th>{heading}</th>
            <th>Owners</th>
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
      <ListFooter pages={pages} />
    </Card>
  );
}

interface ColumnRowsProps {
  readonly columns: readonly TaggedColumnsFragment['nodes'][number][];
  readonly tag: string;
  /** The row of an entity that is among these also says why it may have more such columns. */
  readonly gaps?: readonly Gap[];
}

export function ColumnRows({ columns, tag, gaps }: ColumnRowsProps): ReactNode {
  return [...Map.groupBy(columns, ({ entity }) => entity.urn)].map(
    ([urn, own]) =>
      own[0] && (
        <Row key={urn} entity={own[0].entity}>
          {own.map((column) => (
            <div key={column.id} className="tagged-column">
              <Link className="mono" href={pageOf(column.entity, column.name)}>
                <Wrapped name={column.name} />
              </Link>
              <TagOrigin column={column} tag={tag} />
            </div>
          ))}
          <Reason gap={gaps?.find((gap) => gap.urn === urn)} tag={tag} />
        </Row>
      ),
  );
}

export function GapRows({ gaps, tag }: { gaps: readonly Gap[]; tag: string }): ReactNode {
  return gaps.map((gap) => (
    <Row key={gap.urn} entity={gap}>
      <Reason gap={gap} tag={tag} />
    </Row>
  ));
}

function Reason({ gap, tag }: { gap?: Gap; tag: string }): ReactNode {
  const reason = gap?.unknownTags.find((each) => each.tag === tag)?.reason;
  return reason && <span className="sentence">{reason}.</span>;
}

function Row({ entity, children }: { entity: PlacedFragment; children: ReactNode }): ReactNode {
  return (
    <tr>
      <td>
        <EntityWithPlace entity={entity} />
      </td>
      <td>{children}</td>
      <td>
        <div className="row">
          {ownersToldApart(entity.owners).map((owner) => (
            <OwnerLink key={owner.urn} owner={owner} />
          ))}
          {entity.owners.length === 0 && <span className="muted">No owner</span>}
        </div>
      </td>
    </tr>
  );
}
