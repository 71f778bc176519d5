// The choices above a list beside the canvas: which direction, which type and which owner.
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Pages } from '../api/hooks.js';
import { type Named, ownersToldApart } from '../api/names.js';
import type { Flow } from '../generated/graphql.js';
import { addressWith } from '../parts/addresses.js';
import { Facet, TypeFacet } from '../parts/facet.js';
import { number } from '../parts/format.js';
import { listIn, useParams } from '../parts/params.js';
import { TypeIcon } from '../parts/type-icon.js';
import { FLOWS, TITLES, WAY } from './address.js';
import { NO_FILTER } from './view.js';

/** How many entities each direction's list has without a filter. */
export type Totals = Readonly<Record<Flow, number>>;

export interface Choice {
  readonly flow: Flow;
  readonly types?: string[];
  readonly owners?: string[];
}

/** Unless the URL says which, the list is of what is downstream, or of what is upstream if there is only that. */
export function useChoice(totals: Totals): Choice {
  const params = useParams();
  const usual = totals.DOWNSTREAM === 0 && totals.UPSTREAM > 0 ? 'UPSTREAM' : 'DOWNSTREAM';
  return {
    flow: FLOWS.find((flow) => params.has('list', WAY[flow])) ?? usual,
    types: listIn(params, 'type'),
    owners: listIn(params, 'owner'),
  };
}

interface Props {
  readonly flow: Flow;
  readonly totals: Totals;
  /** The counts within the chosen owner. A count is left out while it loads. */
  readonly types: readonly { value: string; count?: number }[];
  /** The counts within the chosen type. */
  readonly owners: readonly { owner: Named; count?: number }[];
  readonly ownerPages?: Pages<unknown>;
}

export function Filters({ flow, totals, types, owners, ownerPages }: Props): ReactNode {
  return (
    <>
      <div className="segments">
        {FLOWS.map((each) => (
          <Link key={each} href={addressWith({ list: WAY[each], ...NO_FILTER })} aria-current={each === flow}>
            {TITLES[each]} <span className="count">{number(totals[each])}</span>
          </Link>
        ))}
      </div>
      <TypeFacet title="By type" counts={types} />
      <Facet
        title={flow === 'DOWNSTREAM' ? 'Whom to tell' : 'Whom to ask'}
        param="owner"
        values={ownersToldApart(owners.map(({ owner }) => owner)).map(({ urn, name, type }, at) => ({
          value: urn,
          count: owners[at]?.count,
          label: name,
          icon: <TypeIcon type={type} />,
        }))}
        pages={ownerPages}
      />
    </>
  );
}
