import type { ReactNode } from 'react';
import { ago } from './format.js';

export function Time({ at, wording = ago }: { at: string; wording?: (time: string) => string }): ReactNode {
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {wording(at)}
    </time>
  );
}
