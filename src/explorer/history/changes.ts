import { graphql } from '../generated/gql.js';
import type { ChangedFragment } from '../generated/graphql.js';

graphql(`
  fragment Changed on Change { id at urn field before after linked unlinked isWritten origin { ...OriginInfo } entity { ...Named location } }
`);

export const CHANGES = graphql(`
  query Changes($filter: ChangeFilter, $after: String) {
    changes(filter: $filter, first: 200, after: $after) {
      completeSince
      nodes { ...Changed }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

export type Change = ChangedFragment;

export interface ChangedField {
  readonly kind: 'text' | 'code' | 'word' | 'words' | 'urns' | 'column' | 'links' | 'value';
  /** The last part of the field's name, such as `description` in `columns.id.description`. */
  readonly aspect: string;
  readonly column?: string;
  readonly property?: string;
}

const KINDS: ReadonlyMap<string, ChangedField['kind']> = new Map([
  ['description', 'text'],
  ['deprecation', 'text'],
  ['sql', 'code'],
  ['tags', 'words'],
  ['removedTags', 'words'],
  ['aliases', 'links'],
  ['owners', 'urns'],
  ['terms', 'urns'],
  ['domain', 'urns'],
  ['parent', 'urns'],
  ['synonyms', 'words'],
  ['certification', 'text'],
]);

/**
 * Parses a change's `field`. A column's name may contain dots and even end in `.description`, so the value
 * settles it: only a change to a whole column has an object as its value.
 */
export function changedFieldOf({ field, before, after }: Change): ChangedField {
  const value = before ?? after;
  const [, group, rest = ''] = /^(columns|edges|properties)\.(.*)$/s.exec(field) ?? [];
  if (group === 'edges') return { kind: 'urns', aspect: rest };
  if (group === 'properties') return { kind: 'value', aspect: 'property', property: rest };
  if (!group) return { kind: KINDS.get(field) ?? 'word', aspect: field };
  if (typeof value === 'object' && !Array.isArray(value))
    return { kind: 'column', aspect: 'column', column: rest };
  const aspect = rest.slice(rest.lastIndexOf('.') + 1);
  return { kind: KINDS.get(aspect) ?? 'word', aspect, column: rest.slice(0, -aspect.length - 1) };
}

/** A value as a list of texts, whether it is one, several or none. */
export function textsOf(value: unknown): string[] {
  return [value ?? []].flat().map(String);
}
