import { ApiError, request } from '../api/client.js';
import { graphql } from '../generated/gql.js';
import { OWNER_TYPES } from '../parts/addresses.js';
import { itemsOf, writtenOwner } from './fields.js';

const NAMESAKES = graphql(`
  query Namesakes($name: String!, $types: [String!]) {
    search(text: $name, filter: { types: $types, statuses: [ACTIVE, PLACEHOLDER] }) {
      nodes { entity { ...Named } }
    }
  }
`);

/** A typed name that is in the catalog means that owner, and not a new team of the same name. */
export async function withKnownOwners(text: string, before: string): Promise<string> {
  const had = itemsOf(before);
  const owners = await Promise.all(
    itemsOf(text).map((item) => (had.includes(item) || /^urn:|@/.test(item) ? item : ownerNamed(item))),
  );
  return [...new Set(owners)].join('\n');
}

async function ownerNamed(name: string): Promise<string> {
  const { search } = await request(NAMESAKES, { name, types: [...OWNER_TYPES] });
  const namesakes = search.nodes
    .filter(({ entity }) => entity.name.toLowerCase() === name.toLowerCase())
    .map(({ entity }) => writtenOwner(entity.urn));
  if (namesakes.includes(name)) return name;
  if (namesakes.length > 1)
    throw new ApiError(
      `several owners are called “${name}”; choose one of the suggestions`,
      'BAD_USER_INPUT',
    );
  return namesakes[0] ?? name;
}
