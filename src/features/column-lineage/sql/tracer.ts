import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Logger } from 'pino';
import { perCatalog } from '../../../core/catalog.js';
import { allSourceRules, rulesOfSource } from '../../../core/model/source-rules.js';
import { messageOf, Refusal } from '../../../plumbing/errors.js';
import { megabytes } from '../../../plumbing/limits.js';
import { type Query, SELF, type Trace } from './trace.js';
import { OPAQUE } from './value.js';

/** These limits are stated in docs/limits.md. */
const MAX_SQL_LENGTH = 1_000_000;
const MAX_TRACE_BYTES = 8 * 1024 * 1024;
const TIME_LIMIT_MS = 5000;
const CACHE_BYTES = 32 * 1024 * 1024;
const HEAP_MB = 512;
/** A trace may have failed only because the machine was busy, so a failure is cached for just this long. */
export const RETRY_MS = 600_000;

const UNTRACED: Trace = { ...OPAQUE, read: [], named: [], positional: [], unexplained: [] };

/** Traces queries one at a time in a worker thread, which starts when the first query arrives. */
export class Tracer {
  readonly #cache = new LRUCache<string, Trace>({ maxSize: CACHE_BYTES });
  readonly #queue = pLimit(1);
  readonly #lanes = new WeakMap<object, LimitFunction>();
  #worker?: Worker;
  #closed = false;

  constructor(
    private readonly log: Logger,
    private readonly timeLimitMs = TIME_LIMIT_MS,
  ) {}

  /**
   * Traces a query, or answers from the cache. `urn` names the entity in the log if tracing fails. Requests take turns:
   * each has one query in the shared queue, so a request with thousands delays another by one trace at a time.
   */
  async trace(query: Query, urn: string, request: object = this): Promise<Trace> {
    if (query.sql.text.length > MAX_SQL_LENGTH) return UNTRACED;
    const key = createHash('sha256').update(JSON.stringify(query)).digest('base64');
    const cached = (): Trace | undefined => this.#cache.get(key);
    const known = cached();
    if (known) return known;
    const lane = this.#lanes.get(request) ?? pLimit(1);
    this.#lanes.set(request, lane);
    return lane(() => cached() ?? this.#queue(() => cached() ?? this.#run(key, query, urn)));
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#queue(() => this.#worker?.terminate());
  }

  async #run(key: string, query: Query, urn: string): Promise<Trace> {
    if (this.#closed) throw new Refusal('UNAVAILABLE', 'the server is stopping');
    this.#worker ??= await this.#start();
    const worker = this.#worker;
    const deadline = new AbortController();
    // Abort through setImmediate, so that a reply which arrived while this thread was busy is read first.
    const timer = setTimeout(() => setImmediate(() => deadline.abort()), this.timeLimitMs);
    try {
      worker.postMessage(JSON.stringify(withSourceRules(query)));
      const [reply] = await once(worker, 'message', { signal: deadline.signal });
      if (reply.length > MAX_TRACE_BYTES)
        throw new Error(`its links take over ${megabytes(MAX_TRACE_BYTES)}`);
      const trace: Trace = JSON.parse(reply);
      this.#cache.set(key, trace, { size: key.length + reply.length });
      return trace;
    } catch (error) {
      const cause = deadline.signal.aborted ? `it took over ${this.timeLimitMs} ms` : messageOf(error);
      this.log.warn(`the SQL of ${urn} could not be traced: ${cause}`);
      this.#cache.set(key, UNTRACED, { size: key.length, ttl: RETRY_MS });
      this.#worker = undefined;
      await worker.terminate();
      return UNTRACED;
    } finally {
      clearTimeout(timer);
    }
  }

  async #start(): Promise<Worker> {
    const worker = await startWorker();
    return worker.once('exit', () => {
      if (this.#worker === worker) this.#worker = undefined;
    });
  }
}

/** Adds what the sources know about the SQL, since the worker does not load them. */
export function withSourceRules(query: Query): Query {
  const { sql, inputs } = query;
  return {
    ...query,
    inlinedPrefixes: allSourceRules().flatMap((rules) => rules.sql?.inlinedPrefix ?? []),
    variants: rulesOfSource(sql.template)?.sql?.variantsOf?.(sql.text, inputs[SELF]?.names[0] ?? []),
  };
}

async function startWorker(): Promise<Worker> {
  // Resolve through package.json's imports, to get the built worker even when this file runs as TypeScript.
  const script = createRequire(import.meta.url).resolve('#sql-worker');
  const worker = new Worker(script, { resourceLimits: { maxOldGenerationSizeMb: HEAP_MB } });
  await once(worker, 'message');
  return worker.on('error', () => {});
}

export const tracerOf = perCatalog((catalog) => {
  const tracer = new Tracer(catalog.log);
  catalog.onClose(() => tracer.close());
  return tracer;
});
