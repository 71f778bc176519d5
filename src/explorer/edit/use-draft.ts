import { useState } from 'react';

export interface Draft {
  readonly text: string;
  /** The value when the editing began. */
  readonly before: string;
}

/** What is being typed. The tab keeps it, so it outlasts a reload or a look at another page. */
export function useDraft(key: string): [Draft | null, (draft: Draft | null) => void] {
  const [draft, setDraft] = useState<Draft | null>(() => JSON.parse(sessionStorage.getItem(key) ?? 'null'));
  const keep = (next: Draft | null): void => {
    setDraft(next);
    try {
      if (next) sessionStorage.setItem(key, JSON.stringify(next));
      else sessionStorage.removeItem(key);
    } catch {
      // With no room there, it lasts as long as the page.
    }
  };
  return [draft, keep];
}
