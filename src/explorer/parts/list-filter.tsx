import type { ReactNode } from 'react';

/** A shorter list is quicker to read than to filter. */
const FILTERED_FROM = 12;

interface Props {
  /** What the list has, such as "columns". */
  readonly of: string;
  readonly size: number;
  readonly text: string;
  readonly onChange: (text: string) => void;
}

/** The box in a card's head that narrows its list as one types. */
export function ListFilter({ of, size, text, onChange }: Props): ReactNode {
  // The box stays while it has text, since the list may shrink meanwhile.
  if (size < FILTERED_FROM && text === '') return null;
  return (
    <input
      type="search"
      aria-label={`Filter the ${of}`}
      placeholder="Filter"
      value={text}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
