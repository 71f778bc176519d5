// Unsaved text is kept in sessionStorage, so that it survives a reload, a visit to another page or a new sign-in.
import { createContext, useContext, useState } from 'react';
import type { Entity } from '../entity/entity.js';
import { useDropped } from './dropped.js';
import type { Field } from './fields.js';

export interface Draft {
  readonly text: string;
  /** The value when the editing began. */
  readonly before: string;
}

interface Stored extends Draft {
  readonly author: string;
  readonly urn: string;
  readonly column?: string;
  readonly property?: string;
}

const PREFIX = 'draft ';

/** The name of whoever is signed in. A draft is shown only to the person who typed it. */
export const Author = createContext('');

export function useDraft(
  entity: Entity,
  { label, column, property }: Field,
): [Draft | null, (draft: Draft | null) => void] {
  const author = useContext(Author);
  const keyOf = (urn: string): string => PREFIX + JSON.stringify([author, urn, label]);
  const [draft, setDraft] = useState<Draft | null>(() =>
    JSON.parse(
      urnsOf(entity)
        .map((urn) => sessionStorage.getItem(keyOf(urn)))
        .find(Boolean) ?? 'null',
    ),
  );
  const keep = (next: Draft | null): void => {
    setDraft(next);
    try {
      for (const urn of urnsOf(entity)) sessionStorage.removeItem(keyOf(urn));
      const stored: Stored | null = next && { ...next, author, urn: entity.urn, column, property };
      if (stored) sessionStorage.setItem(keyOf(entity.urn), JSON.stringify(stored));
    } catch {
      // If the storage is full, the draft lasts only as long as the page.
    }
  };
  return [draft, keep];
}

/** The columns or properties that have a draft or a dropped edit to restore, whether or not the entity has them. */
export function useUnfinished(entity: Entity, part: 'column' | 'property'): string[] {
  const viewer = useContext(Author);
  const dropped = [...useDropped().edits.values()].map(({ field }) => field);
  const drafts = storedDrafts().filter(
    ({ author, urn }) => author === viewer && urnsOf(entity).includes(urn),
  );
  return [...drafts, ...dropped].flatMap((each) => each[part] ?? []);
}

export function hasUnsavedText(): boolean {
  return storedDrafts().some(({ text, before }) => text.trim() !== before.trim());
}

function storedDrafts(): Stored[] {
  return Object.entries(sessionStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([, stored]) => JSON.parse(stored));
}

/** Drafts are looked up under every URN, since linking may change an entity's main URN during an edit. */
function urnsOf({ urn, aliases }: Entity): string[] {
  return [urn, ...aliases];
}
