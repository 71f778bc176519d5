import type { ReactNode } from 'react';

/** A text, with the words of a query marked where they stand as typed. */
export function Marked({ text, query }: { text: string; query: string }): ReactNode {
  const words = query.slice(0, 200).match(/[\p{L}\p{N}]{2,}/gu);
  if (!words) return text;
  let offset = 0;
  return text.split(new RegExp(`(${words.join('|')})`, 'iu')).map((part, at) => {
    offset += part.length;
    return at % 2 === 1 ? <mark key={offset}>{part}</mark> : part;
  });
}
