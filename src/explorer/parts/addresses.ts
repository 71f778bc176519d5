// The URL of each view. The server must know these paths too: see src/server/explorer.ts.
import type { Named } from '../api/names.js';

export type Params = Readonly<Record<string, string | readonly string[] | undefined>>;

export function address(path: string, params: Params): string {
  const pairs = Object.entries(params).flatMap(([key, value]) =>
    [value || []].flat().map((item) => [key, item]),
  );
  // A colon needs no escape in a query, and URNs are full of them.
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs).toString().replaceAll('%3A', ':')}` : path;
}

/** The current URL, with these parameters changed. */
export function addressWith(changes: Params): string {
  const present = new URLSearchParams(location.search);
  const kept = Object.fromEntries([...present.keys()].map((key) => [key, present.getAll(key)]));
  return address(location.pathname, { ...kept, ...changes });
}

export const OWNER_TYPES: readonly string[] = ['team', 'user'];

export type GlossaryType = 'term' | 'domain';

export function isGlossaryType(type: string): type is GlossaryType {
  return type === 'term' || type === 'domain';
}

export function glossaryOf(type: GlossaryType): string {
  return address('/glossary', { of: type === 'domain' ? 'domains' : undefined });
}

export function pageOf({ urn, type }: Named, column?: string): string {
  return address(OWNER_TYPES.includes(type) ? '/owner' : '/entity', { urn, column });
}

/** The page that follows a flowing tag. */
export function tagPage(tag: string): string {
  return address('/tag', { tag: tag.toLowerCase() });
}
