import type { Key, Page, PageRequest } from '../../plumbing/page.js';
import type { Catalog } from '../catalog.js';
import { HEALTH_STATUSES, type HealthStatus } from '../model/health/judge.js';
import { GLOSSARY_TYPES, type GlossaryType, referredUrn } from '../model/made.js';
import { ownerUrn } from '../model/owner.js';
import { type EntityFilter, listUrns } from '../store/entity-lists.js';
import { DEFAULT_ORDER, type EntityOrder } from '../store/entity-orders.js';
import type { Entity } from './entities.js';
import { entitiesInParts } from './in-parts.js';

export interface ListFilter extends Omit<EntityFilter, 'ownerUrns' | 'ids' | 'exceptIds'> {
  /** By their own health. */
  readonly health?: readonly HealthStatus[];
  /** Names, addresses or URNs, as an edit would give them. */
  readonly owners?: readonly string[];
}

/** Health is only known in memory, so the database is given the ids of the entities that have it. */
export async function parseFilter(catalog: Catalog, filter: ListFilter): Promise<EntityFilter> {
  const { terms, domains, parents } = filter;
  const parsed = {
    ...filter,
    ownerUrns: filter.owners?.map((owner) => ownerUrn(owner.trim())),
    terms: terms && urnsMeant(catalog, 'term', terms),
    domains: domains && urnsMeant(catalog, 'domain', domains),
    parents: parents && GLOSSARY_TYPES.flatMap((type) => urnsMeant(catalog, type, parents)),
  };
  const { health } = filter;
  if (!health) return parsed;
  await catalog.health.catchUp();
  const { verdicts } = catalog.health;
  // The index has no list of the entities that nothing is known of.
  if (!health.includes('UNKNOWN')) return { ...parsed, ids: verdicts.idsWith(health) };
  return {
    ...parsed,
    exceptIds: verdicts.idsWith(HEALTH_STATUSES.filter((status) => !health.includes(status))),
  };
}

/** Every URN of the terms or domains that are given by name or by URN. */
export function urnsMeant({ graph }: Catalog, type: GlossaryType, written: readonly string[]): string[] {
  return written.map((text) => referredUrn(type, text)).flatMap((urn) => [urn, ...graph.urnsOf(urn)]);
}

/** The URNs of the entities that match, in order. */
export async function listEntities(
  catalog: Catalog,
  filter: ListFilter,
  page: PageRequest,
  order: EntityOrder = DEFAULT_ORDER,
): Promise<Page<string>> {
  return listUrns(catalog.db, await parseFilter(catalog, filter), order, page);
}

const READ_AT_ONCE = 500;

/** Yields every entity that matches, in order and in batches. It is no snapshot: writes may land between batches. */
export async function* allEntities(catalog: Catalog, filter: ListFilter): AsyncGenerator<Entity[]> {
  for (let after: Key | undefined, hasNext = true; hasNext; ) {
    const page = await listEntities(catalog, filter, { size: READ_AT_ONCE, after });
    const urns = page.items.map(({ item }) => item);
    for await (const part of entitiesInParts(catalog, urns)) yield [...part.values()];
    [after, hasNext] = [page.items.at(-1)?.key, page.hasNext];
  }
}
