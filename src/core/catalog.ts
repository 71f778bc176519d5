import type { Logger } from 'pino';
import type { Database } from '../db/database.js';
import type { Db } from '../db/tables.js';
import { Follower } from './follower.js';
import type { Graph } from './graph/graph.js';
import { HealthIndex } from './health/health-index.js';
import type { PipelineTables } from './pipeline-tables.js';
import type { ClaimCache } from './read/cache.js';
import { PresentView, type View } from './read/view.js';
import { releaseAllLeases } from './store/leases.js';
import type { SearchIndexer } from './store/projection.js';
import { finishRebuild } from './write/rebuild.js';
import { Writer } from './write/writer.js';

/** The parts that every catalog function works with. A feature keeps its own parts with `perCatalog`. */
export interface Catalog {
  readonly db: Db;
  readonly graph: Graph;
  readonly view: View;
  /** Set if `graph` and `view` show a past time: the catalog as it is now. */
  readonly present?: Catalog;
  readonly cache: ClaimCache;
  readonly follower: Follower;
  readonly health: HealthIndex;
  readonly writer: Writer;
  readonly pipelineTables: PipelineTables;
  readonly log: Logger;
  /** The properties that are taken out of every report before it is stored. */
  readonly droppedProperties: readonly string[];
  /** The keys of the tags that flow down column lineage. */
  readonly flowingTags: readonly string[];
  /** Aborted when the server begins to stop, so that subscriptions and background loops end. */
  readonly stopping: AbortController;
  /** Registers work to do when the catalog closes, before its last writes are awaited. */
  onClose(close: () => Promise<void>): void;
  close(): Promise<void>;
}

export interface CatalogParts {
  readonly database: Database;
  readonly searchIndexer: SearchIndexer;
  readonly pipelineTables: (writer: Writer) => PipelineTables;
  readonly droppedProperties?: readonly string[];
  readonly flowingTags?: readonly string[];
  readonly log: Logger;
}

export async function openCatalog({
  database,
  searchIndexer,
  pipelineTables,
  droppedProperties = [],
  flowingTags = [],
  log,
}: CatalogParts): Promise<Catalog> {
  const { db } = database;
  // When no other server can use the database, any lease was left by a process that was killed.
  if (database.exclusive) await releaseAllLeases(db);
  const follower = new Follower(database, log);
  const writer = new Writer(database, follower, searchIndexer);
  await finishRebuild(db, writer, log);
  await follower.start();
  const health = new HealthIndex(db, follower, writer);
  await health.catchUp();
  const closers: (() => Promise<void>)[] = [];
  const tables = pipelineTables(writer);
  return {
    db,
    view: new PresentView(db, follower, writer, tables),
    cache: follower.cache,
    follower,
    health,
    writer,
    pipelineTables: tables,
    log,
    droppedProperties,
    flowingTags,
    stopping: new AbortController(),
    get graph() {
      return follower.graph;
    },
    onClose: (close) => closers.push(close),
    async close() {
      for (const close of closers.toReversed()) await close();
      await writer.drain();
      await follower.stop();
    },
  };
}

/**
 * Lets a feature keep something, such as a queue or a worker, for as long as a catalog is open. The function that it
 * returns creates that part on its first call for a catalog, and returns the same one from then on.
 */
export function perCatalog<Part extends object>(
  create: (catalog: Catalog) => Part,
): (catalog: Catalog) => Part {
  const parts = new WeakMap<Catalog, Part>();
  return (asked) => {
    const catalog = asked.present ?? asked;
    const part = parts.get(catalog) ?? create(catalog);
    parts.set(catalog, part);
    return part;
  };
}
