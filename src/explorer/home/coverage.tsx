import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { useData } from '../api/hooks.js';
import { useNames } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import type { CoveredFragment } from '../generated/graphql.js';
import { MeaningFilters } from '../meaning/facets.js';
import { address, addressWith, OWNER_TYPES, type Params } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { number } from '../parts/format.js';
import { OwnerLink } from '../parts/links.js';
import { useParams } from '../parts/params.js';
import { ShowMore, Waiting } from '../parts/states.js';
import { filterOf } from '../search/filter.js';
import { columnsDescribed, described, NOTHING_COVERED, Share, ShareTile } from './share.js';

graphql(`
  fragment Covered on Coverage { key entities documented columns documentedColumns }
`);

const COVERAGE = graphql(`
  query CoverageOverview($filter: EntityFilter) {
    all: coverage(by: ALL, filter: $filter) { ...Covered }
    bySource: coverage(by: SOURCE, filter: $filter) { ...Covered }
    byOwner: coverage(by: OWNER, filter: $filter) { ...Covered }
  }
`);

/** `hasPeople` says whether the catalog has teams or users, which need no owner or description and so are left out. */
export function CoverageOverview({ hasPeople }: { hasPeople: boolean }): ReactNode {
  const params = useParams();
  const { domains, terms, certified } = filterOf(params);
  const filter = { exceptTypes: [...OWNER_TYPES], domains, terms, certified };
  const query = useData(COVERAGE, { filter }, { keepsLast: true });
  const ownerOf = useNames(query.data?.byOwner.flatMap(({ key }) => key ?? []) ?? []);
  if (!query.data) return <Waiting {...query} />;
  const {
    all: [all = NOTHING_COVERED],
    bySource,
    byOwner,
  } = query.data;
  const unowned = byOwner.find(({ key }) => key === null)?.entities ?? 0;
  // Every link carries the page's filter, so that its list is as long as its count.
  const everything = {
    without: hasPeople ? 'people' : undefined,
    domain: params.getAll('domain'),
    term: params.getAll('term'),
    certified: params.getAll('certified'),
  };
  const rowsOf = (param: 'owner' | 'source', groups: readonly CoveredFragment[]): Row[] =>
    groups.map((counts) => {
      const { key } = counts;
      const group = { ...(key ? { [param]: key } : { lacks: param }), ...everything };
      const owner = key && param === 'owner' ? ownerOf(key) : undefined;
      const name = owner?.name ?? key ?? `No ${param}`;
      const label = owner ? (
        <OwnerLink owner={owner} />
      ) : (
        <Link className="entity-link" href={address('/search', group)}>
          <span className={key ? 'clip' : 'muted'}>{name}</span>
        </Link>
      );
      return { ...counts, name, label, group };
    });
  return (
    <>
      <MeaningFilters />
      <div className="tiles">
        <ShareTile label="Described" {...described(all, everything)} />
        <ShareTile
          label="With an owner"
          part={all.entities - unowned}
          whole={all.entities}
          rest={`${number(unowned)} without an owner`}
          restHref={address('/search', { lacks: 'owner', ...everything })}
        />
        <ShareTile label="Columns described" {...columnsDescribed(all, everything)} />
      </div>
      {hasPeople && <p className="muted footnote">These figures leave out teams and users.</p>}
      <div className="pair">
        <CoverageTable by="Owner" rows={rowsOf('owner', byOwner)} />
        <CoverageTable by="Source" rows={rowsOf('source', bySource)} />
      </div>
    </>
  );
}

interface Row extends CoveredFragment {
  readonly name: string;
  readonly label: ReactNode;
  /** The parameters that list the row's entities. */
  readonly group: Params;
}

/** A group with no columns has none to describe, so it sorts after those that are complete. */
function shareOf(part: number, whole: number): number {
  return whole > 0 ? part / whole : Number.MAX_VALUE;
}

/** The first click on a heading gives this order: the largest group first, or the least described. */
const ORDERS: ReadonlyMap<string, (a: Row, b: Row) => number> = new Map([
  ['name', (a, b) => a.name.localeCompare(b.name)],
  ['size', (a, b) => b.entities - a.entities],
  ['described', (a, b) => shareOf(a.documented, a.entities) - shareOf(b.documented, b.entities)],
  ['columns', (a, b) => shareOf(a.documentedColumns, a.columns) - shareOf(b.documentedColumns, b.columns)],
]);

function CoverageTable({ by, rows }: { by: 'Owner' | 'Source'; rows: readonly Row[] }): ReactNode {
  const [most, setMost] = useState(6);
  // The order is kept in the URL, so that it is still there after following a link and going back.
  const param = `${by.toLowerCase()}s`;
  const asked = useParams().get(param) ?? 'size';
  const [order, sign] = asked.startsWith('-') ? [asked.slice(1), -1] : [asked, 1];
  const sorted = rows.toSorted((a, b) => sign * (ORDERS.get(order)?.(a, b) ?? 0));
  const ascends = (order === 'size') === sign < 0;
  const heading = (own: string, label: string, className?: string): ReactNode => (
    <th className={className} aria-sort={own === order ? (ascends ? 'ascending' : 'descending') : undefined}>
      <button
        type="button"
        title={`Sort by ${label.toLowerCase()}`}
        onClick={() => navigate(addressWith({ [param]: asked === own ? `-${own}` : own }), { replace: true })}
      >
        {label} {own === order && (ascends ? <ArrowUp aria-hidden /> : <ArrowDown aria-hidden />)}
      </button>
    </th>
  );
  return (
    <Card title={`Descriptions by ${by.toLowerCase()}`}>
      <table className="grid coverage">
        <thead>
          <tr>
            {heading('name', by)}
            {heading('size', 'Entities', 'figure')}
            {heading('described', 'Described')}
            {heading('columns', 'Columns')}
          </tr>
        </thead>
        <tbody>
          {sorted.slice(0, most).map((row) => (
            <tr key={row.key ?? ''}>
              <th scope="row">{row.label}</th>
              <td className="figure">
                <Link href={address('/search', row.group)}>{number(row.entities)}</Link>
              </td>
              <td>
                <Share {...described(row, row.group)} />
              </td>
              <td>
                <Share {...columnsDescribed(row, row.group)} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <ShowMore left={rows.length - most} onClick={() => setMost(most + 50)} />
    </Card>
  );
}
