import { ownerUrn } from '../model/owner.js';
import type { Count, Page, PageRequest } from '../model/page.js';
import { countFolders, type EntityFilter, listUrns } from '../store/entity-lists.js';
import type { Catalog } from './catalog.js';

export interface ListFilter extends Omit<EntityFilter, 'ownerUrns'> {
  /** Written as in an edit. */
  readonly owners?: readonly string[];
}

/** The URNs of the entities that match, in order. */
export function listEntities({ db }: Catalog, filter: ListFilter, page: PageRequest): Promise<Page<string>> {
  return listUrns(db, { ...filter, ownerUrns: filter.owners?.map((owner) => ownerUrn(owner.trim())) }, page);
}

export function browse({ db }: Catalog, location: readonly string[]): Promise<Count[]> {
  return countFolders(db, location);
}
