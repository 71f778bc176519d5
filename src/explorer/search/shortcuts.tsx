// The owners, tags and columns that a search's words name. Each leads straight to its own page or list.
import { Columns3, Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import { address, OWNER_TYPES } from '../parts/addresses.js';
import { counted } from '../parts/format.js';
import { TypeIcon } from '../parts/type-icon.js';

const SHORTCUTS = graphql(`
  query Shortcuts($text: String!, $name: String!, $ownerTypes: [String!]) {
    owners: search(text: $text, filter: { types: $ownerTypes, statuses: [ACTIVE, PLACEHOLDER] }, first: 5) {
      nodes { entity { ...Named } }
    }
    search(text: $text, first: 0) { tagsAnywhere { value } }
    named: columns(filter: { nameContains: $name }, first: 0) { totalCount }
    tagged: columns(filter: { tags: [$text] }, first: 0) { totalCount }
  }
`);

export interface Shortcut {
  readonly href: string;
  readonly icon: ReactNode;
  readonly label: string;
}

const MOST_OF_A_KIND = 2;

/** Whether a name has the typed text in it, whatever their case and punctuation. */
export function nameHas(name: string, typed: string): boolean {
  const fold = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return fold(typed) !== '' && fold(name).includes(fold(typed));
}

/** One letter is in nearly every name, so it has no shortcuts. */
export function useShortcuts(text: string): Shortcut[] {
  const name = text.replace(/\s+/g, '_');
  const { data } = useData(
    SHORTCUTS,
    { text, name, ownerTypes: [...OWNER_TYPES] },
    { enabled: text.length > 1 },
  );
  if (!data) return [];
  const owners = data.owners.nodes.filter(({ entity }) => nameHas(entity.name, text));
  const tags = data.search.tagsAnywhere.filter(({ value }) => nameHas(value, text));
  const columns = [
    { count: data.tagged.totalCount, which: `tagged ${text}`, params: { tag: text } },
    { count: data.named.totalCount, which: `with “${name}” in the name`, params: { q: name } },
  ].filter(({ count }) => count > 0);
  return [
    ...owners.slice(0, MOST_OF_A_KIND).map(({ entity }) => ({
      href: address('/owner', { urn: entity.urn }),
      icon: <TypeIcon type={entity.type} />,
      label: `Owned by ${entity.name}`,
    })),
    ...tags.slice(0, MOST_OF_A_KIND).map(({ value }) => ({
      href: address('/search', { tag: value }),
      icon: <Tag aria-hidden />,
      label: `Tagged ${value}`,
    })),
    ...columns.map(({ count, which, params }) => ({
      href: address('/columns', params),
      icon: <Columns3 aria-hidden />,
      label: `${counted(count, 'column')} ${which}`,
    })),
  ];
}
