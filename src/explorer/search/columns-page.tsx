import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { usePages } from '../api/hooks.js';
import { useNames } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import { pageOf } from '../parts/addresses.js';
import { columnExcerpt, counted } from '../parts/format.js';
import { EntityWithPlace, TagLink } from '../parts/links.js';
import { useParams, useTypingInto } from '../parts/params.js';
import { ListFooter } from '../parts/states.js';
import { useDebounced } from '../parts/use-debounced.js';
import { useTitle } from '../parts/use-title.js';
import { Wrapped } from '../parts/wrapped.js';
import { FlowLink } from '../tags/flow-link.js';
import { FilterChips, filterOf, WITHOUT_PEOPLE } from './filter.js';

const COLUMNS = graphql(`
  query ColumnList($filter: ColumnFilter!, $after: String) {
    columns(filter: $filter, after: $after) {
      totalCount
      nodes { ...SchemaColumn tags entity { ...Named location } }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

/** Lists columns across the catalog: by name or tag, or those that lack a description. */
export default function ColumnsPage(): ReactNode {
  const params = useParams();
  const asked = new URLSearchParams(useDebounced(params.toString()));
  const [name, part, tag] = ['name', 'q', 'tag'].map((param) => asked.get(param)?.trim() || undefined);
  const isUndescribed = asked.has('undescribed');
  const filter = {
    ...(isUndescribed
      ? { documented: false }
      : { names: name ? [name] : undefined, nameContains: part, tags: tag ? [tag] : undefined }),
    entity: { ...filterOf(asked), tagsAnywhere: undefined },
  };
  const pages = usePages(COLUMNS, { filter }, ({ columns }) => columns, { keepsLast: true });
  const ownerOf = useNames(params.getAll('owner'));
  const title = isUndescribed
    ? 'Columns without a description of their own'
    : ['Columns', name && `named “${name}”`, tag && `tagged “${tag}”`].filter(Boolean).join(' ');
  useTitle(title);
  return (
    <div className="page">
      <header className="page-head">
        <h1>{title}</h1>
        {tag && !isUndescribed && <FlowLink tag={tag} />}
      </header>
      {!isUndescribed && (
        <div className="column-inputs">
          <FilterInput label="Name contains" param="q" />
          <FilterInput label="Has the tag" param="tag" />
        </div>
      )}
      <div className="row">
        <p className="muted" role="status">
          {pages.first && (pages.total > 0 ? counted(pages.total, 'column') : 'No column matches.')}
        </p>
        <FilterChips
          wording={{
            undescribed: () => 'No description',
            name: (name) => `Named ${name}`,
            owner: (urn) => `Owned by ${ownerOf(urn).name}`,
            source: (source) => `In ${source}`,
            lacks: (what) => `In an entity with no ${what}`,
            health: (status) => `In an entity whose health is ${status}`,
            ...WITHOUT_PEOPLE,
          }}
        />
      </div>
      <div
        className="card"
        hidden={pages.first && pages.total === 0 && !pages.error}
        aria-busy={pages.isBusy}
      >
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
      </div>
    </div>
  );
}

function FilterInput({ label, param }: { label: string; param: string }): ReactNode {
  const { type, finish } = useTypingInto(param);
  return (
    <label>
      {label}
      <input
        value={useParams().get(param) ?? ''}
        onChange={({ currentTarget }) => type(currentTarget.value)}
        onBlur={finish}
        autoCapitalize="none"
        spellCheck={false}
      />
    </label>
  );
}
