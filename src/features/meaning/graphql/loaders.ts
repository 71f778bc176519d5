import DataLoader from 'dataloader';
import type { Merged } from '../../../core/model/merge.js';
import { type Documented, termsOf } from '../../../core/model/merge-fields.js';
import { uniqueBy } from '../../../plumbing/collections.js';
import { type Context, perRequest } from '../../../server/graphql/context.js';
import type { EntityHandle } from '../../../server/graphql/refs.js';
import { type Certification, certificationsOf } from '../certification.js';

/** A file or a feed may name a term or a domain that is not defined yet, or no longer. */
export async function ifDefined(
  { catalog, loaders }: Context,
  type: string,
  urn: string,
): Promise<EntityHandle | undefined> {
  if (catalog.graph.idOf(urn) === undefined) return undefined;
  const entity = loaders.entityAtHand(urn) ?? (await loaders.entity.load(urn));
  return entity?.status === 'ACTIVE' && entity.type === type ? { urn: entity.urn } : undefined;
}

/** A resolver that goes through all of an entity's claims, and pays for that. A wide table may have very many. */
export function fromClaims<Value>(
  pick: (entity: Merged, context: Context) => Value | Promise<Value>,
): (handle: EntityHandle, args: object, context: Context) => Promise<Value> {
  return async ({ urn }, _, context) => {
    const entity = await context.loaders.knownEntity(urn);
    context.budget.meter(entity.statements.length);
    return pick(entity, context);
  };
}

/** The defined terms on an entity or a column. */
export function termsAmong(context: Context, carrier: Documented): EntityHandle[] | Promise<EntityHandle[]> {
  const urns = termsOf(carrier);
  // Terms that are not defined take work too, and add nothing to the answer.
  context.budget.meter(carrier.statements.length + urns.length);
  if (urns.length === 0) return [];
  return Promise.all(urns.map((urn) => ifDefined(context, 'term', urn))).then((terms) =>
    uniqueBy(
      terms.filter((term) => term !== undefined),
      ({ urn }) => urn,
    ),
  );
}

const certifications = perRequest(
  ({ catalog }) => new DataLoader((entities: readonly Merged[]) => certificationsOf(catalog, entities)),
);

export async function readCertification(context: Context, urn: string): Promise<Certification | undefined> {
  const entity = await context.loaders.knownEntity(urn);
  return entity.certification && certifications(context).load(entity);
}
