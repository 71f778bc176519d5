import { ChevronRight } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useId, useState } from 'react';
import { Link } from 'wouter';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import type { LeafFragment, SchemaColumnFragment } from '../generated/graphql.js';
import { pageOf } from '../parts/addresses.js';
import { columnExcerpt } from '../parts/format.js';
import { ShowMore, Waiting } from '../parts/states.js';
import { TypeIcon } from '../parts/type-icon.js';
import { Wrapped } from '../parts/wrapped.js';

graphql(`
  fragment Leaf on Entity { ...Named columns { __typename } }
`);

graphql(`
  fragment SchemaColumn on Column { id name dataType descriptions { text origin { kind } } }
`);

const SCHEMA = graphql(`
  query Schema($urn: String!) {
    entity(urn: $urn) { columns { ...SchemaColumn } }
  }
`);

const COLUMNS_AT_ONCE = 200;

function reveal(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'nearest' });
}

export function Leaf({ entity, isCurrent }: { entity: LeafFragment; isCurrent: boolean }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <li>
      <div className="tree-row leaf" ref={isCurrent ? reveal : undefined}>
        {entity.columns.length > 0 && (
          <button
            type="button"
            aria-label={`Columns of ${entity.name}`}
            aria-expanded={isOpen}
            onClick={() => setIsOpen(!isOpen)}
          >
            <ChevronRight className="chevron" aria-hidden />
          </button>
        )}
        <Link href={pageOf(entity)} aria-current={isCurrent && 'page'}>
          <TypeIcon type={entity.type} />
          <Wrapped name={entity.name} />
        </Link>
      </div>
      {isOpen && <Columns entity={entity} />}
    </li>
  );
}

function Columns({ entity }: { entity: LeafFragment }): ReactNode {
  const query = useData(SCHEMA, { urn: entity.urn });
  const [most, setMost] = useState(COLUMNS_AT_ONCE);
  const columns = query.data?.entity?.columns ?? [];
  return (
    <div className="branch">
      {!query.data && <Waiting {...query} />}
      <ul>
        {columns.slice(0, most).map((column) => (
          <ColumnRow key={column.id} column={column} href={pageOf(entity, column.name)} />
        ))}
      </ul>
      <ShowMore left={columns.length - most} onClick={() => setMost(most + COLUMNS_AT_ONCE)} />
    </div>
  );
}

function ColumnRow({ column, href }: { column: SchemaColumnFragment; href: string }): ReactNode {
  const id = useId();
  const [place, setPlace] = useState<DOMRect>();
  const show = ({ currentTarget }: SyntheticEvent): void => setPlace(currentTarget.getBoundingClientRect());
  const hide = (): void => setPlace(undefined);
  return (
    <li
      onPointerEnter={show}
      onPointerLeave={hide}
      onFocus={show}
      onBlur={hide}
      onKeyDown={({ key }) => key === 'Escape' && hide()}
    >
      <Link className="tree-row column" href={href} aria-describedby={place && id}>
        <Wrapped name={column.name} /> <span className="count clip">{column.dataType}</span>
      </Link>
      {place && (
        <div id={id} role="tooltip" className="tooltip" style={beside(place)}>
          <strong>{column.name}</strong> <code>{column.dataType}</code>
          <p>{columnExcerpt(column.descriptions) || 'No description yet.'}</p>
        </div>
      )}
    </li>
  );
}

/** Places a tooltip to the right of a row if there is room, extending towards the middle of the window. */
function beside({ left, right, top, bottom }: DOMRect): { left: number; top?: number; bottom?: number } {
  const fits = innerWidth - right > 320;
  const x = fits ? right : left;
  return top < innerHeight / 2
    ? { left: x, top: fits ? top : bottom }
    : { left: x, bottom: innerHeight - (fits ? bottom : top) };
}
