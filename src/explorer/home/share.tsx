import './home.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import type { CoveredFragment } from '../generated/graphql.js';
import { address, type Params } from '../parts/addresses.js';
import { counted, number } from '../parts/format.js';
import { Waiting } from '../parts/states.js';

/** How much of something is done, and where the rest is listed. */
export interface Progress {
  readonly part: number;
  readonly whole: number;
  /** The words for the rest, such as "3 without an owner". */
  readonly rest: string;
  readonly restHref: string;
}

export const NOTHING_COVERED: CoveredFragment = {
  key: null,
  entities: 0,
  documented: 0,
  columns: 0,
  documentedColumns: 0,
};

/** `group` has the parameters that list the row's entities. */
export function described({ documented, entities }: CoveredFragment, group: Params): Progress {
  return {
    part: documented,
    whole: entities,
    rest: `${number(entities - documented)} without a description`,
    restHref: address('/search', { ...group, lacks: [group.lacks ?? [], 'description'].flat() }),
  };
}

export function columnsDescribed({ documentedColumns, columns }: CoveredFragment, group: Params): Progress {
  return {
    part: documentedColumns,
    whole: columns,
    rest: `${counted(columns - documentedColumns, 'column')} without a description`,
    restHref: address('/columns', { ...group, undescribed: 'yes' }),
  };
}

/** Rounds down, so that 100% is shown only when nothing is missing. */
function percent({ part, whole }: Progress): string {
  return whole === 0 ? '–' : `${Math.floor((100 * part) / whole)}%`;
}

function Bar({ part, whole }: Progress): ReactNode {
  return (
    <span className="bar" aria-hidden>
      <span style={{ width: `${(100 * part) / Math.max(1, whole)}%` }} />
    </span>
  );
}

export function Share(progress: Progress): ReactNode {
  const { part, whole, rest, restHref } = progress;
  const content = (
    <>
      {whole > 0 && <Bar {...progress} />}
      <span>{percent(progress)}</span>
    </>
  );
  if (part === whole) return <span className="share">{content}</span>;
  return (
    <Link className="share" href={restHref} title={rest} aria-label={`${percent(progress)}, ${rest}`}>
      {content}
    </Link>
  );
}

export function ShareTile({ label, ...progress }: Progress & { readonly label: string }): ReactNode {
  const { part, whole, rest, restHref } = progress;
  return (
    <div className="card share-tile">
      <span className="muted">{label}</span>
      <strong>{percent(progress)}</strong>
      <span className="muted">{whole > 0 && `${number(part)} of ${number(whole)}`}</span>
      <Bar {...progress} />
      {part < whole ? (
        <Link href={restHref}>{rest}</Link>
      ) : (
        <span className="muted">{whole > 0 ? 'None is missing' : 'There are none'}</span>
      )}
    </div>
  );
}

const GROUP_COVERAGE = graphql(`
  query GroupCoverage($filter: EntityFilter) {
    coverage(by: ALL, filter: $filter) { ...Covered }
  }
`);

/** How much is described of what an owner has, or of what belongs to a domain. */
export function CoverageTiles({ of, urn }: { of: 'owner' | 'domain'; urn: string }): ReactNode {
  const query = useData(GROUP_COVERAGE, { filter: of === 'owner' ? { owners: [urn] } : { domains: [urn] } });
  if (!query.data) return <Waiting {...query} />;
  const [covered] = query.data.coverage;
  if (!covered) return null;
  return (
    <div className="tiles">
      <ShareTile label="Described" {...described(covered, { [of]: urn })} />
      <ShareTile label="Columns described" {...columnsDescribed(covered, { [of]: urn })} />
    </div>
  );
}
