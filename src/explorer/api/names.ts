import { graphql } from '../generated/gql.js';
import type { NamedFragment } from '../generated/graphql.js';
import { OWNER_TYPES } from '../parts/addresses.js';
import { useData } from './hooks.js';

graphql(`
  fragment Named on Entity { urn type name }
`);

export type Named = NamedFragment;

const NAMES = graphql(`
  query Names($urns: [String!]) {
    entities(filter: { urns: $urns, statuses: [ACTIVE, PLACEHOLDER, REMOVED] }, first: 1000) {
      nodes { ...Named }
    }
  }
`);

/**
 * Adds the type, or else the URN, to the name of each owner that shares it with another of these. Two tools may
 * each make an owner of one name, and the server keeps those apart because linking them would share their rights.
 */
export function ownersToldApart(entities: readonly Named[]): Named[] {
  const owners = entities.filter(({ type }) => OWNER_TYPES.includes(type));
  const byName = Map.groupBy(owners, ({ name }) => name);
  return entities.map((entity) => {
    const twins = byName.get(entity.name) ?? [];
    if (twins.length < 2 || !twins.includes(entity)) return entity;
    const typeTells = twins.every((twin) => twin === entity || twin.type !== entity.type);
    return { ...entity, name: `${entity.name} (${typeTells ? entity.type : entity.urn})` };
  });
}

/**
 * Looks up names for the URNs in facets, coverage and changes. Until a name loads, the URN's last part is
 * used.
 */
export function useNames(urns: readonly string[]): (urn: string) => Named {
  const { data } = useData(
    NAMES,
    { urns: urns.slice(0, 1000) },
    { enabled: urns.length > 0, keepsLast: true },
  );
  const known = new Map(ownersToldApart(data?.entities.nodes ?? []).map((entity) => [entity.urn, entity]));
  return (urn) => known.get(urn) ?? { urn, type: '', name: lastPartOf(urn) };
}

export function lastPartOf(urn: string): string {
  return urn.slice(urn.lastIndexOf(':') + 1);
}
