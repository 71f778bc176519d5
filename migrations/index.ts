import type { Migration } from 'kysely';
import * as catalog from './0001-catalog.js';
import * as linkedPlaces from './0002-linked-places.js';
import * as boundedWork from './0003-bounded-work.js';
import * as sortedLists from './0004-sorted-lists.js';
import * as searchSignals from './0005-search-signals.js';
import * as columnSlices from './0006-column-slices.js';
import * as schedules from './0007-schedules.js';
import * as health from './0008-health.js';
import * as webhooks from './0009-webhooks.js';
import * as meaning from './0010-meaning.js';
import * as revisionOrigins from './0011-revision-origins.js';

/** Migrations only go forward. Add a new one at the end, and never change one that was released. */
export const migrations: Readonly<Record<string, Migration>> = {
  '0001-catalog': catalog,
  '0002-linked-places': linkedPlaces,
  '0003-bounded-work': boundedWork,
  '0004-sorted-lists': sortedLists,
  '0005-search-signals': searchSignals,
  '0006-column-slices': columnSlices,
  '0007-schedules': schedules,
  '0008-health': health,
  '0009-webhooks': webhooks,
  '0010-meaning': meaning,
  '0011-revision-origins': revisionOrigins,
};
