import { ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { usePages } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import type { LeafFragment } from '../generated/graphql.js';
import { number } from '../parts/format.js';
import { ListFooter, ShowMore } from '../parts/states.js';
import { Wrapped } from '../parts/wrapped.js';
import { Leaf } from './leaf.js';

const FOLDER = graphql(`
  query Folder($location: [String!]!, $after: String) {
    browse(location: $location) { value count }
    entities(filter: { directlyIn: $location }, orderBy: { field: NAME }, after: $after) {
      totalCount
      nodes { ...Leaf }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

interface Props {
  readonly location: string[];
  /** The entity whose page is shown, if it is in or below this folder. */
  readonly current?: LeafFragment & { readonly location: readonly string[] };
}

const FOLDERS_AT_ONCE = 200;

export function Contents({ location, current }: Props): ReactNode {
  const pages = usePages(FOLDER, { location }, ({ entities }) => entities);
  const [most, setMost] = useState(FOLDERS_AT_ONCE);
  const towards = current?.location[location.length];
  const folders = pages.first?.browse ?? [];
  const shown = folders.filter(({ value }, at) => at < most || value === towards);
  const isUnlisted = current && towards === undefined && !pages.items.some(({ urn }) => urn === current.urn);
  const entities = isUnlisted && pages.first ? [current, ...pages.items] : pages.items;
  if (pages.first && folders.length + entities.length === 0)
    return <p className="muted">Nothing here yet.</p>;
  return (
    <>
      <ul>
        {shown.map(({ value, count }) => (
          <Folder
            key={value}
            location={[...location, value]}
            count={count}
            isOnly={folders.length + entities.length === 1}
            current={value === towards ? current : undefined}
          />
        ))}
        {entities.map((entity) => (
          <Leaf key={entity.urn} entity={entity} isCurrent={entity.urn === current?.urn} />
        ))}
      </ul>
      <ShowMore left={folders.length - shown.length} onClick={() => setMost(most + FOLDERS_AT_ONCE)} />
      <ListFooter pages={pages} />
    </>
  );
}

interface FolderProps extends Props {
  readonly count: number;
  /** A folder with nothing beside it starts open, since there is nowhere else to go. */
  readonly isOnly: boolean;
}

function Folder({ location, count, isOnly, current }: FolderProps): ReactNode {
  const [isOpen, setIsOpen] = useState(isOnly || current !== undefined);
  const urn = current?.urn;
  useEffect(() => {
    if (urn) setIsOpen(true);
  }, [urn]);
  return (
    <li>
      <button
        type="button"
        className="tree-row folder"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
      >
        <ChevronRight className="chevron" aria-hidden />
        <Wrapped name={location.at(-1) ?? ''} /> <span className="count">{number(count)}</span>
      </button>
      {isOpen && (
        <div className="branch">
          <Contents location={location} current={current} />
        </div>
      )}
    </li>
  );
}
