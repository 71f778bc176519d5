import { ApiError, cache, request } from '../api/client.js';
import { ENTITY, type Entity } from '../entity/entity.js';
import { graphql } from '../generated/gql.js';
import { type Field, itemsOf, OWNERS } from './fields.js';
import { LOCKS_OUT, wouldLockOut } from './owners.js';

const UPDATE = graphql(`
  mutation Save($input: UpdateEntityInput!) {
    updateEntity(input: $input) { version }
  }
`);

/** Someone else changed the value after this edit began. */
export class Conflict extends Error {
  constructor(readonly theirs: string) {
    super('Someone else has changed this meanwhile.');
  }
}

/**
 * Saves one field. An entity has a single version for all its fields, so a version conflict is retried unless
 * this same field has changed.
 */
export async function save(
  urn: string,
  field: Field,
  text: string,
  before: string,
  signal: AbortSignal,
  triesLeft = 3,
): Promise<void> {
  const { entity } = await request(ENTITY, { urn }, signal);
  if (!entity) throw new ApiError('this entity no longer exists', 'NOT_FOUND');
  const present = field.read(entity);
  // Tags cannot conflict: they are added and removed one by one, which keeps other people's changes.
  if (field.kind !== 'tags' && present !== before && present !== text) {
    await cache.invalidateQueries();
    throw new Conflict(present);
  }
  try {
    await request(
      UPDATE,
      { input: { urn, ifVersion: entity.version, ...field.change(text, before) } },
      signal,
    );
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== 'CONFLICT' || triesLeft === 0) throw error;
    await save(urn, field, text, before, signal, triesLeft - 1);
  }
}

/** Puts an earlier text in place of the one that shows, with no form. An empty text drops the edit. */
export async function revert(entity: Entity, field: Field, text: string, signal: AbortSignal): Promise<void> {
  if (field === OWNERS) {
    const owners = text ? itemsOf(text) : (field.sources(entity).others[0]?.text.split(', ') ?? []);
    if ((await wouldLockOut(entity.urn, owners, signal)) && !confirm(`${LOCKS_OUT} Go on?`)) return;
  }
  await save(entity.urn, field, text, field.read(entity), signal);
}
