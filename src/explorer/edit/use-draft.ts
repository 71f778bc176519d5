import { useState } from 'react';

export interface Draft {
  readonly text: string;
  /** The value when the editing began. */
  readonly before: string;
}

/**
 * What is being typed. The tab keeps it, so it outlasts a reload or a look at another page. It is found under any of
 * the keys, since a link may give its entity another URN meanwhile.
 */
export function useDraft(
  key: string,
  otherKeys: readonly string[],
): [Draft | null, (draft: Draft | null) => void] {
  const keys = [key, ...otherKeys];
  const [draft, setDraft] = useState<Draft | null>(() =>
    JSON.parse(keys.map((one) => sessionStorage.getItem(one)).find(Boolean) ?? 'null'),
  );
  const keep = (next: Draft | null): void => {
    setDraft(next);
    try {
      for (const one of keys) sessionStorage.removeItem(one);
      if (next) sessionStorage.setItem(key, JSON.stringify(next));
    } catch {
      // With no room there, it lasts as long as the page.
    }
  };
  return [draft, keep];
}
