// What the feeds that are not part of an input say about its entities.

import type { Catalog } from '../../core/catalog.js';
import type { ClaimBody } from '../../core/model/claim.js';
import { type Entity, readEntities } from '../../core/read/entities.js';
import { BATCH } from '../../core/write/writer.js';
import { chunks } from '../../plumbing/collections.js';
import { sourceNamed } from '../../sources/index.js';

/** The feeds outside an input that report an entity under any of its URNs, and whether they are what builds it. */
export interface OtherFeeds {
  readonly names: readonly string[];
  readonly buildIt: boolean;
}

/** Returns an entry only for the entities that other feeds report. */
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

/**
 * Whether only other feeds have the query that builds an entity, as a modelling tool has for a warehouse's table. That
 * query will run again whatever the input says.
 */
export function isBuiltElsewhere({ claims }: Entity, feeds: ReadonlySet<string>): boolean {
  const builders = claims.filter(({ body }) => isDefinition(body));
  return builders.length > 0 && !builders.some(({ feed }) => feeds.has(feed));
}

/** Whether a report has the query that builds its table, and not only a database's account of an existing view. */
export function isDefinition(body: ClaimBody): boolean {
  return body.sql !== undefined && !isKnownToFit(body);
}

export function isKnownToFit(body: ClaimBody): boolean {
  return !!sourceNamed(body.source)?.impact?.isKnownToFit?.(body);
}
