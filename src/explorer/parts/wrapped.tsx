import { createElement, type ReactNode } from 'react';

/** A name that is never cut. A long one goes on to the next line, if possible after an underscore or a dot. */
export function Wrapped({ name }: { name: string }): ReactNode {
  const parts = name.split(/(?<=[_./])(?=[^_./])/).flatMap((part) => [part, createElement('wbr')]);
  // Passed as separate children, the parts need no keys.
  return createElement('span', { className: 'wrapped' }, ...parts.slice(0, -1));
}
