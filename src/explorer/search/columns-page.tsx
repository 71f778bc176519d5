import type { ReactNode } from 'react';
import { useNames } from '../api/names.js';
import { MeaningFilters } from '../meaning/facets.js';
import { counted } from '../parts/format.js';
import { useParams, useTypingInto } from '../parts/params.js';
import { useDebounced } from '../parts/use-debounced.js';
import { useTitle } from '../parts/use-title.js';
import { FlowLink } from '../tags/flow-link.js';
import { ColumnList, useColumnList } from './column-list.js';
import { FilterChips, filterOf, WITHOUT_PEOPLE } from './filter.js';

/** Lists columns across the catalog: by name, tag or term, or those that lack a description. */
export default function ColumnsPage(): ReactNode {
  const params = useParams();
  const asked = new URLSearchParams(useDebounced(params.toString()));
  const [name, part, tag] = ['name', 'q', 'tag'].map((param) => asked.get(param)?.trim() || undefined);
  const isUndescribed = asked.has('undescribed');
  const { terms, ...entity } = { ...filterOf(asked), tagsAnywhere: undefined };
  // Coverage counts the columns of the entities that have a term, and its links must list just those.
  const pages = useColumnList(
    isUndescribed
      ? { documented: false, entity: { ...entity, terms } }
      : {
          names: name ? [name] : undefined,
          nameContains: part,
          tags: tag ? [tag] : undefined,
          terms,
          entity,
        },
  );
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
      <MeaningFilters />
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
        <ColumnList pages={pages} />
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
