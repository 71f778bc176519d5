// Checks typed owners before they are saved, since a typo would make a new team and give the entity to it.
import { ApiError, request } from '../api/client.js';
import type { Named } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import { OWNER_TYPES } from '../parts/addresses.js';
import { isAddress, itemsOf, writtenOwner } from './fields.js';

const NAMESAKES = graphql(`
  query Namesakes($name: String!, $types: [String!]) {
    search(text: $name, filter: { types: $types, statuses: [ACTIVE, PLACEHOLDER] }) {
      nodes { entity { ...Named } }
    }
  }
`);

const KNOWN = graphql(`
  query KnownOwner($urn: String!) {
    entity(urn: $urn) { urn }
  }
`);

const RIGHTS = graphql(`
  query RightsAfter($urn: String!, $owners: [String!]) {
    entity(urn: $urn) { viewerCanEdit(ifOwnedBy: $owners) }
  }
`);

export const LOCKS_OUT =
  'You are not one of these owners, so you will not be able to edit this again, or to undo it.';

export interface TypedOwner {
  /** What to save: a name that a team or user has is replaced by that owner, so that no duplicate is made. */
  readonly written: string;
  readonly isUnknown?: boolean;
  /** The known owner whose name is most like an unknown one. */
  readonly nearest?: Named;
}

/** Saving these owners may be a slip, so the viewer is asked first. */
export class OwnerDoubt extends Error {
  constructor(
    readonly unknown: readonly TypedOwner[],
    readonly locksOut: boolean,
  ) {
    super('These owners may be a slip.');
  }
}

/** Gives the owners to save. Unless the viewer `isSure`, it throws an `OwnerDoubt` if they look like a slip. */
export async function checkedOwners(
  urn: string,
  { text, before }: { text: string; before: string },
  isSure: boolean,
  signal: AbortSignal,
): Promise<string> {
  const had = itemsOf(before);
  const typed = await Promise.all(
    itemsOf(text).map((written): TypedOwner | Promise<TypedOwner> =>
      had.includes(written) || (isAddress(written) && !written.startsWith('urn:'))
        ? { written }
        : lookUp(written, signal),
    ),
  );
  const owners = [...new Set(typed.map(({ written }) => written))];
  const wanted = owners.join('\n');
  if (isSure || wanted === before) return wanted;
  const unknown = typed.filter(({ isUnknown }) => isUnknown);
  const locksOut = await wouldLockOut(urn, owners, signal);
  if (unknown.length > 0 || locksOut) throw new OwnerDoubt(unknown, locksOut);
  return wanted;
}

export async function wouldLockOut(urn: string, owners: string[], signal: AbortSignal): Promise<boolean> {
  return (await request(RIGHTS, { urn, owners }, signal)).entity?.viewerCanEdit === false;
}

async function lookUp(name: string, signal: AbortSignal): Promise<TypedOwner> {
  if (name.startsWith('urn:'))
    return { written: name, isUnknown: !(await request(KNOWN, { urn: name }, signal)).entity };
  const { search } = await request(NAMESAKES, { name, types: [...OWNER_TYPES] }, signal);
  const namesakes = search.nodes
    .filter(({ entity }) => entity.name.toLowerCase() === name.toLowerCase())
    .map(({ entity }) => writtenOwner(entity.urn));
  if (namesakes.includes(name)) return { written: name };
  if (namesakes.length > 1)
    throw new ApiError(
      `several owners are called “${name}”; choose one of the suggestions`,
      'BAD_USER_INPUT',
    );
  const [written] = namesakes;
  return written ? { written } : { written: name, isUnknown: true, nearest: search.nodes[0]?.entity };
}
