import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Pages, usePages } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import type { ColumnFilter, ColumnListQuery } from '../generated/graphql.js';
import { CertifiedMark } from '../meaning/marks.js';
import { pageOf } from '../parts/addresses.js';
import { columnExcerpt } from '../parts/format.js';
import { EntityWithPlace, TagLink } from '../parts/links.js';
import { ListFooter } from '../parts/states.js';
import { Wrapped } from '../parts/wrapped.js';

const COLUMNS = graphql(`
  query ColumnList($filter: ColumnFilter!, $after: String) {
    columns(filter: $filter, after: $after) {
      totalCount
      nodes { ...SchemaColumn tags entity { ...Named ...Certified location } }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

type ColumnPages = Pages<ColumnListQuery['columns']['nodes'][number], ColumnListQuery>;

export function useColumnList(filter: ColumnFilter): ColumnPages {
  return usePages(COLUMNS, { filter }, ({ columns }) => columns, { keepsLast: true });
}

export function ColumnList({ pages }: { pages: ColumnPages }): ReactNode {
  return (
    <>
      <table className="grid stacks column-list">
        <thead>
          <tr>
            <th>Column</th>
            <th>Belongs to</th>
            <th>Description</th>
          </tr>
        </thead>
        <tbody>
          {pages.items.map(({ id, name, dataType, descriptions, tags, entity }) => (
            <tr key={id}>
              <td>
                <Link className="mono" href={pageOf(entity, name)}>
                  <Wrapped name={name} />
                </Link>
                <div className="muted mono">{dataType}</div>
              </td>
              <td>
                <EntityWithPlace entity={entity} />
                <CertifiedMark entity={entity} />
              </td>
              <td>
                {columnExcerpt(descriptions)}
                <div className="row">
                  {tags.map((each) => (
                    <TagLink key={each} tag={each} of="/columns" />
                  ))}
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <ListFooter pages={pages} />
    </>
  );
}
