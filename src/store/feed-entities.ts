import type { Db } from './tables.js';

/** The entities that a feed reports, under the URNs that it wrote. */
export function entitiesOfFeed(db: Db, feed: string): Promise<{ id: number; urn: string }[]> {
  return db
    .selectFrom('sightings')
    .innerJoin('entities', 'entities.id', 'sightings.entity_id')
    .select(['id', 'urn'])
    .distinct()
    .where('feed', '=', feed)
    .execute();
}
