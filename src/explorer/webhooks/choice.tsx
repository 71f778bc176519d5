import type { ReactNode } from 'react';

export interface Wording {
  readonly label: string;
  readonly hint?: string;
}

interface Props extends Wording {
  /** The name that radio buttons share. Without it, this is a checkbox. */
  readonly group?: string;
  readonly isChosen: boolean;
  readonly onChange: (isChosen: boolean) => void;
}

export function Choice({ label, hint, group, isChosen, onChange }: Props): ReactNode {
  return (
    <label className="option">
      <input
        type={group ? 'radio' : 'checkbox'}
        name={group}
        checked={isChosen}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span>
        {label} {hint && <small className="muted">{hint}</small>}
      </span>
    </label>
  );
}

export function keysOf<Key extends string>(wordings: Readonly<Record<Key, Wording>>): Key[] {
  return Object.keys(wordings).filter((key): key is Key => key in wordings);
}
