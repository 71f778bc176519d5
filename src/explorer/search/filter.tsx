// The filter that a list's address describes. The lists of entities and of columns share its parameters.

import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { EntityFilter } from '../generated/graphql.js';
import { healthIn } from '../health/facet.js';
import { addressWith, OWNER_TYPES } from '../parts/addresses.js';
import { listIn, useParams } from '../parts/params.js';

export function filterOf(params: URLSearchParams): EntityFilter {
  const lacks = (what: string): false | undefined => (params.has('lacks', what) ? false : undefined);
  return {
    types: listIn(params, 'type'),
    exceptTypes: params.has('without', 'people') ? [...OWNER_TYPES] : undefined,
    sources: listIn(params, 'source'),
    feeds: listIn(params, 'feed'),
    owners: listIn(params, 'owner'),
    tagsAnywhere: listIn(params, 'tag'),
    domains: listIn(params, 'domain'),
    terms: listIn(params, 'term'),
    certified: params.has('certified') || undefined,
    location: listIn(params, 'in'),
    health: healthIn(params),
    documented: lacks('description'),
    owned: lacks('owner'),
    sourced: lacks('source'),
  };
}

/** The words for a value of a parameter. */
export type Wording = Readonly<Record<string, (value: string) => string>>;

export const WITHOUT_PEOPLE: Wording = { without: () => 'Without teams and users' };

/** Shows the filters in force that have no control of their own, each as a link that takes it off. */
export function FilterChips({ wording }: { wording: Wording }): ReactNode {
  const params = useParams();
  return Object.entries(wording).flatMap(([param, word]) => {
    const values = [...new Set(params.getAll(param))];
    return values.map((value) => (
      <Link
        key={`${param} ${value}`}
        className="chip"
        href={addressWith({ [param]: values.filter((other) => other !== value) })}
        aria-label={`Remove the filter: ${word(value)}`}
      >
        <span className="clip">{word(value)}</span> <X aria-hidden />
      </Link>
    ));
  });
}
