import { chunks } from '../../model/collections.js';
import type { Catalog } from '../catalog.js';
import { type Entity, readEntities } from '../read.js';
import { BATCH } from '../reports/intake.js';

/** What the feeds outside an input have to do with an entity, under any of its URNs. */
export interface OtherFeeds {
  readonly names: readonly string[];
  readonly buildIt: boolean;
}

/** Only for the entities that have any. */
export async function otherFeeds(
  catalog: Catalog,
  urns: ReadonlySet<string>,
  feeds: ReadonlySet<string>,
): Promise<Map<string, OtherFeeds>> {
  const others = new Map<string, OtherFeeds>();
  for (const some of chunks([...urns], BATCH.records)) {
    for (const [urn, entity] of await readEntities(catalog, some)) {
      const names = entity.claims.flatMap(({ kind, feed }) =>
        kind === 'FEED' && !feeds.has(feed) ? feed : [],
      );
      if (names.length > 0)
        others.set(urn, { names: [...new Set(names)], buildIt: isBuiltElsewhere(entity, feeds) });
    }
  }
  return others;
}

/** Its query is another feed's, as a dbt model's is for the warehouse. That will run again whatever the input says. */
export function isBuiltElsewhere({ claims }: Entity, feeds: ReadonlySet<string>): boolean {
  const builders = claims.filter(({ body }) => body.sql);
  return builders.length > 0 && !builders.some(({ feed }) => feeds.has(feed));
}
