import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import { chunks } from '../../plumbing/collections.js';
import { messageOf, quote, Refusal } from '../../plumbing/errors.js';
import { RequestFailure } from '../api-client.js';
import type { Reading, Remote } from '../source.js';
import { type Address, parseAddress } from './address.js';
import { Names, pathOf } from './names.js';
import { isCompactedOnly, tableRecord, viewRecord } from './records.js';
import type { Identifier } from './replies.js';
import { RestCatalog } from './rest-catalog.js';

/** These limits are stated in docs/limits.md. */
const REQUESTS_AT_ONCE = 16;
/** One table may be broken, but if this many requests in a row fail, the catalog is down. */
const FAILURES_IN_A_ROW = 16;
/** No more than this many records wait for their receiver. */
const TABLES_AHEAD = 500;

interface Listed extends Identifier {
  readonly isView: boolean;
}

export function openIceberg(url: string): Remote {
  const address = parseAddress(url);
  return { label: address.label, read: (reading) => readCatalog(address, reading) };
}

async function* readCatalog(address: Address, reading: Reading): AsyncGenerator<object> {
  // However the reading ends, the requests that are still under way end with it.
  const requests = new AbortController();
  const stop = (): void => requests.abort();
  setMaxListeners(0, requests.signal);
  reading.signal.addEventListener('abort', stop);
  try {
    const catalog = await RestCatalog.connect(address, requests.signal);
    yield* new Walk(catalog, reading).records(reading.scope ?? address.label);
  } catch (error) {
    throw new Refusal(
      'UNAVAILABLE',
      `cannot read the Iceberg catalog at ${address.label}: ${messageOf(error)}`,
    );
  } finally {
    reading.signal.removeEventListener('abort', stop);
    stop();
  }
}

/** Goes through a catalog once. It lists all the names first, since a view's SQL may use any of them. */
class Walk {
  readonly #limit = pLimit(REQUESTS_AT_ONCE);
  #failures = 0;

  constructor(
    private readonly catalog: RestCatalog,
    private readonly reading: Reading,
  ) {}

  async *records(scope: string): AsyncGenerator<object> {
    const { filter, progress } = this.reading;
    const listed = await this.#list();
    const names = new Names(scope, listed);
    const wanted = listed.filter((table) => filter.takes(pathOf(table)));
    let done = 0;
    progress(done, wanted.length);
    for (const some of chunks(wanted, TABLES_AHEAD)) {
      const loads = some.map((table) => this.#attempt('read', pathOf(table), () => this.#load(table, names)));
      // After one has failed nobody awaits the rest, and their failures must not count as unhandled.
      void Promise.allSettled(loads);
      for (const load of loads) {
        const record = await load;
        done += 1;
        progress(done, wanted.length);
        if (record) yield record;
      }
    }
  }

  async #list(): Promise<Listed[]> {
    const { catalog, reading } = this;
    const seen = new Set<string>();
    const listed = new Map<string, Listed>();
    const visit = async (namespace: readonly string[]): Promise<void> => {
      const key = JSON.stringify(namespace);
      if (seen.has(key) || reading.filter.skipsSchema(namespace)) return;
      seen.add(key);
      const [children = [], tables = [], views = []] = await Promise.all([
        this.#attempt('list the namespaces in', namespace, () => catalog.namespaces(namespace)),
        this.#attempt('list the tables in', namespace, () => catalog.tables(namespace)),
        this.#attempt('list the views in', namespace, () => catalog.views(namespace)),
      ]);
      for (const table of tables) listed.set(JSON.stringify(pathOf(table)), { ...table, isView: false });
      for (const view of views) listed.set(JSON.stringify(pathOf(view)), { ...view, isView: true });
      await Promise.all(children.map(visit));
    };
    await Promise.all((await catalog.namespaces()).map(visit));
    return [...listed.values()];
  }

  async #load(table: Listed, names: Names): Promise<object> {
    const { catalog } = this;
    if (table.isView) return viewRecord(table, await catalog.view(table), names);
    const latest = await catalog.table(table, 'refs');
    return tableRecord(table, isCompactedOnly(latest) ? await catalog.table(table, 'all') : latest, names);
  }

  /**
   * Gives undefined, and notes the gap, if only this part of the catalog cannot be read. A part that is not found is a
   * gap too: it may have been renamed after it was listed, and some catalogs answer so for what they do not let us see.
   */
  #attempt<Result>(
    action: string,
    path: readonly string[],
    request: () => Promise<Result>,
  ): Promise<Result | undefined> {
    return this.#limit(async () => {
      try {
        const result = await request();
        this.#failures = 0;
        return result;
      } catch (error) {
        const isAborted = error instanceof Error && error.name === 'AbortError';
        const failure = error instanceof RequestFailure ? error : undefined;
        if (failure?.mayPass) this.#failures += 1;
        if (isAborted || failure?.isUnauthenticated || this.#failures >= FAILURES_IN_A_ROW) throw error;
        this.reading.missed(`cannot ${action} ${quote(path.join('.'))}: ${messageOf(error)}`);
        return undefined;
      }
    });
  }
}
