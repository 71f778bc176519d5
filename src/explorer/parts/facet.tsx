import { X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { Link } from 'wouter';
import type { Pages } from '../api/hooks.js';
import { addressWith } from './addresses.js';
import { number, typeLabel } from './format.js';
import { useParams } from './params.js';
import { ListFooter, ShowMore } from './states.js';
import { TypeIcon } from './type-icon.js';

export interface FacetValue {
  readonly value: string;
  readonly label: string;
  readonly count?: number;
  readonly icon?: ReactNode;
}

interface Props {
  readonly title: string;
  /** The query parameter that holds the chosen value. */
  readonly param: string;
  readonly values: readonly FacetValue[];
  /** Whether a choice is added to the others. Otherwise it replaces them. */
  readonly combines?: boolean;
  /** The paged query that the values come from, if there is one. */
  readonly pages?: Pages<unknown>;
}

const AT_FIRST = 6;

export function TypeFacet({
  title,
  counts,
}: {
  title: string;
  counts: readonly { value: string; count?: number }[];
}): ReactNode {
  const values = counts.map(({ value, count }) => ({
    value,
    count,
    label: typeLabel(value),
    icon: <TypeIcon type={value} />,
  }));
  return <Facet title={title} param="type" values={values} />;
}

/**
 * Values with counts, each a link that filters a list. Choosing the selected value again clears the filter.
 */
export function Facet({ title, param, values, combines, pages }: Props): ReactNode {
  const id = useId();
  const chosen = useParams().getAll(param);
  const [showsAll, setShowsAll] = useState(false);
  const unlisted = chosen.filter((choice) => !values.some(({ value }) => value === choice));
  const all: readonly FacetValue[] = [...unlisted.map((value) => ({ value, label: value })), ...values];
  const shown = all.filter(({ value }, at) => showsAll || at < AT_FIRST || chosen.includes(value));
  const toggled = (value: string): string[] =>
    chosen.includes(value) ? chosen.filter((other) => other !== value) : [...(combines ? chosen : []), value];
  const unread = pages ? pages.total - pages.items.length : 0;
  if (all.length === 0) return null;
  return (
    <div className="facet">
      <h3 id={id}>{title}</h3>
      <ul aria-labelledby={id}>
        {shown.map(({ value, label, count, icon }) => (
          <li key={value}>
            <Link
              href={addressWith({ [param]: toggled(value) })}
              aria-current={chosen.includes(value)}
              title={label}
            >
              {icon}
              <span className="clip">{label}</span>{' '}
              <span className="count">{count !== undefined && number(count)}</span>
              {chosen.includes(value) && <X aria-hidden />}
            </Link>
          </li>
        ))}
      </ul>
      {shown.length < all.length ? (
        <ShowMore left={all.length + unread - shown.length} onClick={() => setShowsAll(true)} />
      ) : (
        pages && <ListFooter pages={pages} />
      )}
    </div>
  );
}
