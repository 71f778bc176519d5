import type { ReactNode } from 'react';

/** Highlights the words of a query in a text. Only literal matches are marked, ignoring case. */
export function Marked({ text, query }: { text: string; query: string }): ReactNode {
  const all = query.slice(0, 200).match(/[\p{L}\p{N}]{2,}/gu) ?? [];
  // The short words of a question, such as "an" and "the", would be marked all over the text.
  const words = all.filter((word) => all.length <= 2 || !/^[a-z]{2,3}$/i.test(word));
  if (words.length === 0) return text;
  let offset = 0;
  return text.split(new RegExp(`(${words.join('|')})`, 'iu')).map((part, at) => {
    offset += part.length;
    return at % 2 === 1 ? <mark key={offset}>{part}</mark> : part;
  });
}
