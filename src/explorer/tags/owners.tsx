// Who owns the entities that a tag reaches or may reach, and which of them one owner has.
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { usePages } from '../api/hooks.js';
import { ownersToldApart, useNames } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import { addressWith } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { counted } from '../parts/format.js';
import { OwnerLink } from '../parts/links.js';
import { useParams } from '../parts/params.js';
import { ListFooter } from '../parts/states.js';
import { ColumnRows, GapRows, TagTable } from './tag-table.js';

const OWNERS = graphql(`
  query TagOwners($tag: String!, $after: String) {
    tagFlow(tag: $tag) {
      owners(first: 20, after: $after) {
        totalCount
        nodes { count owner { ...Named } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

const OWNED_COLUMNS = graphql(`
  query TagOwnedColumns($filter: ColumnFilter!, $after: String) {
    columns(filter: $filter, after: $after) { ...TaggedColumns }
  }
`);

const OWNED_GAPS = graphql(`
  query TagOwnedGaps($filter: ColumnFilter!, $after: String) {
    columns(filter: $filter, first: 0) { unknown(first: 20, after: $after) { ...Gaps } }
  }
`);

/** An owner's count opens the list of those entities below the card, and closes it again. */
export function Owners({ tag }: { tag: string }): ReactNode {
  const chosen = useParams().get('owner');
  const pages = usePages(OWNERS, { tag }, ({ tagFlow }) => tagFlow?.owners);
  if (pages.total === 0 && !pages.error) return null;
  const owners = ownersToldApart(pages.items.map(({ owner }) => owner));
  return (
    <>
      <Card title="Owners">
        <ul className="row tag-owners">
          {owners.map((owner, at) => (
            <li key={owner.urn} className="row">
              <OwnerLink owner={owner} />{' '}
              <Link
                className="link"
                href={addressWith({ owner: owner.urn === chosen ? undefined : owner.urn })}
                aria-current={owner.urn === chosen}
              >
                {counted(pages.items[at]?.count ?? 0, 'entity')}
              </Link>
            </li>
          ))}
        </ul>
        <ListFooter pages={pages} />
      </Card>
      {chosen && <OwnedBy owner={chosen} tag={tag} />}
    </>
  );
}

function OwnedBy({ owner, tag }: { owner: string; tag: string }): ReactNode {
  const filter = { tags: [tag], inherited: true, entity: { owners: [owner] } };
  const columns = usePages(OWNED_COLUMNS, { filter }, (data) => data.columns);
  const gaps = usePages(OWNED_GAPS, { filter }, (data) => data.columns.unknown);
  const { name } = useNames([owner])(owner);
  // An entity may have tagged columns and be a gap too. It gets one row, so the gaps wait for the last of the columns.
  const hasAllColumns = columns.first && !columns.more && !columns.error;
  const listed = new Set(columns.items.map(({ entity }) => entity.urn));
  return (
    <TagTable
      title={`Owned by ${name}`}
      heading="Columns, or why they are not known"
      pages={hasAllColumns ? gaps : columns}
    >
      <ColumnRows columns={columns.items} gaps={gaps.items} tag={tag} />
      {hasAllColumns && <GapRows gaps={gaps.items.filter(({ urn }) => !listed.has(urn))} tag={tag} />}
    </TagTable>
  );
}
