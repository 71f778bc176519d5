import { useState } from 'react';
import type { Entity } from '../entity/entity.js';
import type { Field } from './fields.js';

export interface Draft {
  readonly text: string;
  /** The value when the editing began. */
  readonly before: string;
}

/** What is being typed. The tab keeps it, so it outlasts a reload or a look at another page. */
export function useDraft(entity: Entity, field: Field): [Draft | null, (draft: Draft | null) => void] {
  const [draft, setDraft] = useState(() => storedDraft(entity, field));
  const keep = (next: Draft | null): void => {
    setDraft(next);
    try {
      for (const urn of urnsOf(entity)) sessionStorage.removeItem(keyOf(urn, field));
      if (next) sessionStorage.setItem(keyOf(entity.urn, field), JSON.stringify(next));
    } catch {
      // With no room there, it lasts as long as the page.
    }
  };
  return [draft, keep];
}

export function storedDraft(entity: Entity, field: Field): Draft | null {
  const stored = urnsOf(entity).map((urn) => sessionStorage.getItem(keyOf(urn, field)));
  return JSON.parse(stored.find(Boolean) ?? 'null');
}

/** A link may give an entity another URN while it is being edited. */
function urnsOf({ urn, aliases }: Entity): string[] {
  return [urn, ...aliases];
}

function keyOf(urn: string, { label }: Field): string {
  return `${label} ${urn}`;
}
