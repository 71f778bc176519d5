// The filters by domain, term and certification. They have no counts, since each would take a search of its own.
import './meaning.css';
import { type ReactNode, useState } from 'react';
import { usePages } from '../api/hooks.js';
import { useNames } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import type { GlossaryType } from '../parts/addresses.js';
import { Facet } from '../parts/facet.js';
import { useParams } from '../parts/params.js';
import { FilterChips } from '../search/filter.js';

const NAMES = graphql(`
  query GlossaryNames($type: String!, $after: String) {
    entities(filter: { types: [$type] }, after: $after) {
      totalCount
      nodes { ...Named }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

export function MeaningFacets(): ReactNode {
  return (
    <>
      <GlossaryFacet title="Domain" type="domain" />
      <GlossaryFacet title="Term" type="term" />
      <Facet title="Certification" param="certified" values={[{ value: 'yes', label: 'Certified' }]} />
    </>
  );
}

function GlossaryFacet({ title, type }: { title: string; type: GlossaryType }): ReactNode {
  const pages = usePages(NAMES, { type }, ({ entities }) => entities);
  const unlisted = useParams()
    .getAll(type)
    .filter((chosen) => !pages.items.some(({ urn }) => urn === chosen));
  const named = useNames(unlisted);
  const values = [...unlisted.map(named), ...pages.items].map(({ urn, name }) => ({
    value: urn,
    label: name,
  }));
  return <Facet title={title} param={type} values={values} pages={pages} />;
}

/** The same filters for a page with no side for them. They are folded away, but those in force always show. */
export function MeaningFilters(): ReactNode {
  const params = useParams();
  const [isOpen, setIsOpen] = useState(false);
  const named = useNames([...params.getAll('domain'), ...params.getAll('term')]);
  return (
    <div className="meaning-filters">
      <div className="row">
        <button type="button" className="link" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
          Filter by domain, term or certification
        </button>
        <FilterChips
          wording={{
            domain: (urn) => `In the domain ${named(urn).name}`,
            term: (urn) => `With the term ${named(urn).name}`,
            certified: () => 'Certified',
          }}
        />
      </div>
      {isOpen && (
        <div className="card">
          <MeaningFacets />
        </div>
      )}
    </div>
  );
}
