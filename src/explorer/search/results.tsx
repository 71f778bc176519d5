import { type ReactNode, useState } from 'react';
import { useData, usePages } from '../api/hooks.js';
import { useNames } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import type { EntityFilter, FacetsFragment } from '../generated/graphql.js';
import { HealthFacet } from '../health/facet.js';
import { POLLED } from '../health/mark.js';
import { MeaningFacets } from '../meaning/facets.js';
import { Facet, type FacetValue, TypeFacet } from '../parts/facet.js';
import { counted } from '../parts/format.js';
import { useParams } from '../parts/params.js';
import { ListFooter, Notice } from '../parts/states.js';
import { FilterChips, filterOf, WITHOUT_PEOPLE } from './filter.js';
import { Hit } from './hit.js';

graphql(`
  fragment Facets on SearchConnection {
    types { value count }
    sources { value count }
    owners { value count }
    tagsAnywhere { value count }
  }
`);

const RESULTS = graphql(`
  query Results($text: String!, $filter: EntityFilter, $after: String) {
    search(text: $text, filter: $filter, after: $after) {
      totalCount
      nodes { ...Hit }
      pageInfo { hasNextPage endCursor }
      ...Facets
    }
  }
`);

const ALTERNATIVES = graphql(`
  query Alternatives($text: String!, $filter: EntityFilter) {
    search(text: $text, filter: $filter, first: 0) { ...Facets }
  }
`);

const LACKS: readonly FacetValue[] = [
  { value: 'description', label: 'No description' },
  { value: 'owner', label: 'No owner' },
  { value: 'source', label: 'No source' },
];

/** The hits and their facets, filtered by the URL. With `owner`, only that owner's entities are searched. */
export function Results({ text, owner }: { text: string; owner?: string }): ReactNode {
  const params = useParams();
  const filter = { ...filterOf(params), ...(owner && { owners: [owner] }) };
  const pages = usePages(RESULTS, { text, filter }, ({ search }) => search, { ...POLLED, keepsLast: true });
  const search = { text, filter, found: pages.first?.search };
  const types = useCounts('types', search);
  const sources = useCounts('sources', search);
  const owners = useCounts('owners', search, !owner);
  const tags = useCounts('tagsAnywhere', search);
  const ownerOf = useNames(owners.map(({ value }) => value));
  const [showsFacets, setShowsFacets] = useState(false);
  const plain = (count: { value: string; count: number }): FacetValue => ({ ...count, label: count.value });
  // Few entities lack a source, so that filter is listed only when a link has chosen it.
  const lacks = LACKS.filter(
    ({ value }) => value === 'description' || (value === 'owner' && !owner) || params.has('lacks', value),
  );
  return (
    <div className="results">
      <section className="facets" aria-label="Filters" data-open={showsFacets}>
        <h2 className="unseen">Filters</h2>
        <button
          type="button"
          className="button"
          aria-expanded={showsFacets}
          onClick={() => setShowsFacets(!showsFacets)}
        >
          Filters
        </button>
        <TypeFacet title="Type" counts={types} />
        <HealthFacet />
        <Facet title="Source" param="source" values={sources.map(plain)} />
        <Facet
          title="Owner"
          param="owner"
          values={owners.map((count) => ({ ...count, label: ownerOf(count.value).name }))}
        />
        <Facet title="Tag" param="tag" values={tags.map(plain)} />
        <MeaningFacets />
        <Facet title="What is missing" param="lacks" values={lacks} combines />
      </section>
      <section className="hits" aria-label="Results" aria-busy={pages.isBusy}>
        <div className="row">
          <p className="muted" role="status">
            {pages.first && (pages.total > 0 ? counted(pages.total, 'result') : nothingFound(text, owner))}
          </p>
          <FilterChips wording={{ ...WITHOUT_PEOPLE, feed: (feed) => `Reported by ${feed}` }} />
        </div>
        {pages.items[0]?.partial && (
          <Notice tone="info">
            No result has all of your words. These have some of them, the closest first.
          </Notice>
        )}
        <ul>
          {pages.items.map((hit) => (
            <Hit key={hit.entity.urn} hit={hit} text={text} />
          ))}
        </ul>
        <ListFooter pages={pages} />
      </section>
    </div>
  );
}

function nothingFound(text: string, owner: string | undefined): string {
  if (text) return 'Nothing matches. Try other words, or fewer filters.';
  return owner ? 'They own nothing that matches.' : 'Nothing matches these filters.';
}

/**
 * The counts of one facet. Choosing a value replaces the one chosen before, so while there is a choice the counts are
 * taken without it. Each is then the size of the list that it opens.
 */
function useCounts(
  facet: 'types' | 'sources' | 'owners' | 'tagsAnywhere',
  { text, filter, found }: { text: string; filter: EntityFilter; found?: FacetsFragment },
  isShown = true,
): readonly { value: string; count: number }[] {
  const isChosen = filter[facet] !== undefined;
  const { data } = useData(
    ALTERNATIVES,
    { text, filter: { ...filter, [facet]: undefined } },
    { enabled: isShown && isChosen, keepsLast: true },
  );
  if (!isShown) return [];
  return ((isChosen && data?.search) || found)?.[facet] ?? [];
}
