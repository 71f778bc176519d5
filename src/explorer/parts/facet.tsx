import { X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { Link } from 'wouter';
import { addressWith } from './addresses.js';
import { number } from './format.js';
import { useParams } from './params.js';
import { ShowMore } from './states.js';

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
  /** Shown once all the values are. */
  readonly rest?: ReactNode;
}

const AT_FIRST = 6;

/** Counts that narrow a list. Choosing the chosen value again widens it. */
export function Facet({ title, param, values, rest }: Props): ReactNode {
  const id = useId();
  const chosen = useParams().get(param);
  const [showsAll, setShowsAll] = useState(false);
  const all: readonly FacetValue[] =
    !chosen || values.some(({ value }) => value === chosen)
      ? values
      : [{ value: chosen, label: chosen }, ...values];
  const shown = all.filter(({ value }, at) => showsAll || at < AT_FIRST || value === chosen);
  if (all.length === 0) return null;
  return (
    <div className="facet">
      <h3 id={id}>{title}</h3>
      <ul aria-labelledby={id}>
        {shown.map(({ value, label, count, icon }) => (
          <li key={value}>
            <Link
              href={addressWith({ [param]: value === chosen ? undefined : value })}
              aria-current={value === chosen}
            >
              {icon}
              <span className="clip">{label}</span>{' '}
              <span className="count">{count !== undefined && number(count)}</span>
              {value === chosen && <X aria-hidden />}
            </Link>
          </li>
        ))}
      </ul>
      {shown.length < all.length ? (
        <ShowMore left={all.length - shown.length} onClick={() => setShowsAll(true)} />
      ) : (
        rest
      )}
    </div>
  );
}
