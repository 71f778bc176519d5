import { once } from 'node:events';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { readConfig, type ServeFlags } from '../config.js';
import { badInput } from '../plumbing/errors.js';
import { inputFile } from './paths.js';

/** The process exits after this long, a little more than requests get to finish. See docs/operating.md. */
const STOP_MS = 9500;

/** Roughly how much garbage the heap may gather between two full collections. */
const GARBAGE_BYTES = 100e6;

/**
 * V8 would let the heap grow to several times what is live before it collects, which wastes gigabytes on a large catalog.
 * A fixed percentage would not do either, because a small heap would then be collected again and again during a load.
 */
function limitHeapGrowth(): void {
  const percent = Math.round((100 * GARBAGE_BYTES) / getHeapStatistics().used_heap_size);
  setFlagsFromString(`--heap-growing-percent=${Math.min(Math.max(percent, 5), 200)}`);
}

function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export const serveCommand: Command = new Command('serve')
  .description('start the server')
  .option('--port <port>', 'the port to listen on; 0 picks a free one (default: 8080)')
  .option('--host <host>', 'the address to listen on (default: 127.0.0.1)')
  .option(
    '--data <folder>',
    'where the embedded database and the default pipeline tree live (default: .metagraph)',
  )
  .option('--database-url <url>', 'use PostgreSQL 15 or later, not the embedded database')
  .option(
    '--pipelines <location>',
    'the pipeline tree: a folder or s3://bucket/prefix (default: inside --data)',
  )
  .option('--pipelines-moved', 'accept that the tree is not where the database last saw it')
  .option('--s3-path-style', "put the bucket in the path of S3's URLs (default: chosen for the endpoint)")
  .option('--no-s3-path-style', 'put the bucket in the host name')
  .option(
    '--file-ttl <seconds>',
    'how old the copy of a .meta.yaml may get before it is checked (default: 5)',
  )
  .option('--history-days <days>', "how long feeds' old versions are kept (default: 400)")
  .option('--sources <file>', 'read the sources that this YAML file lists, each on its schedule')
  .option('--load <file>', 'ingest this file before serving; may be repeated', repeated)
  .option(
    '--drop-property <name>',
    'never store this property, whoever reports it; may be repeated',
    repeated,
  )
  .option(
    '--flowing-tag <tag>',
    'let this tag flow down column lineage, as pii does; may be repeated',
    repeated,
  )
  .option('--example', 'load the example catalog, by default into .metagraph-example')
  .option(
    '--cors-origin <origin>',
    'let web pages from this origin use the server; may be repeated',
    repeated,
  )
  .option('--admin-token <token>', 'turn authentication on, with this as an admin; better as its variable')
  .option('--oidc-issuer <url>', 'turn authentication on, and accept the tokens of this identity provider')
  .option('--oidc-audience <audience>', 'the "aud" that those tokens must have')
  .option('--oidc-client-id <id>', "the Explorer's client at the provider (default: the audience)")
  .option('--oidc-role-claim <name>', 'the claim that gives the role (default: roles)')
  .option('--oidc-groups-claim <name>', 'the claim that gives the teams (default: groups)')
  .option('--oidc-email-claim <name>', 'a claim to trust as the address (default: email, if it is verified)')
  .option(
    '--oidc-scope <scope>',
    'a scope to sign in with, besides openid and email; may be repeated',
    repeated,
  )
  .option('--oidc-default-role <role>', 'for someone with no role; "none" keeps them out (default: reader)')
  .option('--public-url <origin>', 'the address at which people reach the server, such as that of its proxy')
  .option('--rate-limit <count>', 'requests a second for each caller, with authentication on (default: 3000)')
  .option('--allow-unauthenticated', 'listen beyond loopback with no authentication')
  .option('--mcp-edits', 'let assistants edit documentation through /mcp')
  .option('--federation', 'also serve /graphql as a subgraph of Apollo Federation')
  .option('--log-level <level>', 'debug, info, warn or error; debug logs every request (default: info)')
  .addHelpText('after', '\nEach flag has a variable: METAGRAPH_PORT, METAGRAPH_DATABASE_URL and so on.')
  .action(async (flags: ServeFlags) => {
    const config = readConfig(flags, process.env);
    if (config.load.includes('-'))
      throw badInput('--load takes a file; for standard input use "metagraph ingest -"');
    await Promise.all(config.load.concat(config.sources ?? []).map(inputFile));

    limitHeapGrowth();
    setInterval(limitHeapGrowth, 1000).unref();

    // The server is imported only here, so that the other commands start quickly.
    const [{ startApp }, { createLog }] = await Promise.all([
      import('../app.js'),
      import('../server/log.js'),
    ]);
    const log = createLog(config.logLevel, process.stderr);
    // One request's stray promise is a bug, but no reason to drop all the others.
    process.on('unhandledRejection', (err) =>
      log.error({ err }, 'a promise failed with nobody waiting for it'),
    );
    // While starting, it is safe to quit at once. A container's first process ignores SIGTERM unless it has a handler.
    const quit = (): never => process.exit();
    process.once('SIGTERM', quit);
    const app = await startApp(config, log);
    const stopped = Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
    process.off('SIGTERM', quit);
    console.log(process.stdout.isTTY ? `Metagraph is ready at ${app.url} (Ctrl-C stops it)` : app.url);
    await stopped;
    // A hanging database or log must not keep the process alive. Every acknowledged write is already durable.
    setTimeout(quit, STOP_MS).unref();
    await app.close();
  });
