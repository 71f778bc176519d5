import { ApiError, cache, mutate, request } from '../api/client.js';
import { ENTITY } from '../entity/entity.js';
import { graphql } from '../generated/gql.js';
import type { Field } from './fields.js';

const UPDATE = graphql(`
  mutation Save($input: UpdateEntityInput!) {
    updateEntity(input: $input) { version }
  }
`);

/** The value is no longer the one that the edit set out from. */
export class Conflict extends Error {
  constructor(readonly theirs: string) {
    super('Someone else has changed this meanwhile.');
  }
}

/** An entity has one version for all its fields, so only a change of this very field counts as a conflict. */
export async function save(
  urn: string,
  field: Field,
  text: string,
  before: string,
  triesLeft = 3,
): Promise<void> {
  const { entity } = await request(ENTITY, { urn });
  if (!entity) throw new ApiError('this entity no longer exists', 'NOT_FOUND');
  const present = field.read(entity);
  // Tags are added and removed one by one, so others' changes to them stand beside ours.
  if (field.kind !== 'tags' && present !== before && present !== text) {
    await cache.invalidateQueries();
    throw new Conflict(present);
  }
  try {
    await mutate(UPDATE, { input: { urn, ifVersion: entity.version, ...field.change(text, before) } });
  } catch (error) {
    const code = error instanceof ApiError && error.code;
    // The page offered what is no longer allowed.
    if (code === 'FORBIDDEN') await cache.invalidateQueries();
    if (code !== 'CONFLICT' || triesLeft === 0) throw error;
    await save(urn, field, text, before, triesLeft - 1);
  }
}
