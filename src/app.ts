import { createReadStream } from 'node:fs';
import type { Logger } from 'pino';
import type { Config } from './config.js';
import { type Catalog, openCatalog } from './core/catalog.js';
import { ANONYMOUS } from './core/model/actor.js';
import { Connector } from './db/connection/connector.js';
import type { Database, QueryListener } from './db/database.js';
import { migrate } from './db/migrate.js';
import { openPostgres } from './db/postgres.js';
import { Probe } from './db/probe.js';
import { TokenGate } from './features/access/gate.js';
import { tokensOf } from './features/access/tokens.js';
import { asSubgraph } from './features/federation/graphql.js';
import { keepExpiring } from './features/history/expire.js';
import { API } from './features/index.js';
import { loadSources } from './features/schedules/file.js';
import { schedulerOf } from './features/schedules/scheduler.js';
import { searchIndexer } from './features/search/store/vector.js';
import { courierOf } from './features/webhooks/courier.js';
import { openTree, Pipelines, watchTree } from './pipelines/pipelines.js';
import { makeWayForRat } from './pipelines/rat/migrations.js';
import { RowWatcher } from './pipelines/rat/row-watcher.js';
import { inPackage } from './plumbing/package.js';
import { Capacity } from './server/capacity.js';
import { createHandler } from './server/handler.js';
import { Readiness } from './server/health.js';
import { listen } from './server/listen.js';
import { Metrics } from './server/metrics.js';
import { isLoopback } from './server/origin.js';
import { stillStored } from './sources/drop-properties.js';
import { ingest } from './sources/ingest.js';
import { readInput } from './sources/read.js';

export interface App {
  readonly url: string;
  close(): Promise<void>;
}

/** Opens the server's parts and connects them. Returns once the first scan and the `--load` files are done. */
export async function startApp(config: Config, log: Logger, onQuery?: QueryListener): Promise<App> {
  const sources = config.sources === undefined ? [] : await loadSources(config.sources, process.env, log);
  const server = await listen(config.host, config.port);
  const opened: (() => unknown)[] = [];
  let stopping: AbortController | undefined;
  const close = async (): Promise<void> => {
    stopping?.abort();
    const cut = await server.close();
    if (cut > 0) log.warn(`the server stops with ${cut} of its requests unanswered`);
    for (const closePart of opened.toReversed()) await closePart();
  };

  try {
    const tree = await openTree(config, log);
    opened.push(() => tree.close());
    const connector =
      config.databaseUrl === undefined
        ? undefined
        : new Connector(config.databaseUrl, (line) => log.warn(line));
    const database = await (connector
      ? openPostgres(connector, onQuery)
      : openEmbedded(config.data, onQuery));
    opened.push(() => database.close());
    if (!database.exclusive) await makeWayForRat(database.db, log);
    await migrate(database.db);

    const catalog = await openCatalog({
      database,
      searchIndexer,
      droppedProperties: config.droppedProperties,
      flowingTags: config.flowingTags,
      pipelineTables: (writer) => new Pipelines(tree, database, writer, config, log),
      log,
    });
    opened.push(() => catalog.close());
    stopping = catalog.stopping;
    const expiring = keepExpiring(catalog, config.historyMs, log);
    opened.push(() => expiring);
    const delivering = courierOf(catalog).run(config.publicUrl ?? server.url);
    opened.push(() => delivering);
    await watchTree(catalog, config);
    const watchingRows = new RowWatcher(catalog).run(database.exclusive);
    opened.push(() => watchingRows);
    if (config.example) await load(catalog, inPackage('examples/catalog.yaml'));
    for (const file of config.load) await load(catalog, file);
    for (const warning of await stillStored(catalog.db, config.droppedProperties)) log.warn(warning);
    await schedulerOf(catalog).start(sources, config.s3);

    const loopbackOnly = isLoopback(config.host);
    const gate = new TokenGate(config.access, tokensOf(catalog));
    if (!loopbackOnly && gate.isOpen)
      log.warn(`anyone who can reach ${server.url} can read and change the catalog`);
    const probe = connector && new Probe(connector);
    opened.push(() => probe?.close());
    const readiness = new Readiness(catalog, probe);
    const capacity = new Capacity();
    const metrics = new Metrics(catalog, capacity);
    opened.push(() => metrics.close());
    const settings = { ...config, loopbackOnly };
    const api = config.federation ? { ...API, schema: asSubgraph(API.schema) } : API;
    server.serve(createHandler({ api, catalog, gate, readiness, capacity, metrics, settings, log }));
    return { url: server.url, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function openEmbedded(data: string, onQuery?: QueryListener): Promise<Database> {
  // The embedded database is large, so it is loaded only when it is used.
  return (await import('./db/embedded/open.js')).openEmbedded(data, onQuery);
}

async function load(catalog: Catalog, file: string): Promise<void> {
  const { rejected, warnings } = await ingest(catalog, ANONYMOUS, readInput(createReadStream(file)), {});
  for (const { at, reason } of rejected) catalog.log.error(`${file}: ${at}: ${reason}`);
  for (const { at, reason } of warnings) catalog.log.warn(`${file}: ${at}: ${reason}`);
}
