// Reads a source from its URL into the NDJSON that `readInput` and the ingest route take.
import { badInput, messageOf } from '../plumbing/errors.js';
import { SOURCES } from './index.js';
import type { Reading, Source, UrlFormat } from './source.js';
import { type Patterns, TableFilter } from './table-filter.js';

const CHUNK_CHARACTERS = 64 * 1024;
/** A slow source's records are passed on at least this often, so that the receiver does not take it for dead. */
const CHUNK_MS = 1000;

export interface UrlOptions extends Patterns {
  readonly scope?: string;
  readonly signal?: AbortSignal;
  warn(message: string): void;
  readonly progress?: Reading['progress'];
}

export interface OpenedUrl {
  /** Names the source in messages. It holds nothing secret. */
  readonly label: string;
  /** The feed to use unless the user names one. */
  readonly feed: string;
  /** Whether the records are to be ingested as a full report. */
  readonly full: boolean;
  /**
   * Connects, and resolves once there is something to ingest. It rejects if the source fails before that. A later
   * failure, like anything that the source could not see, ends the input with a line that says why it is incomplete.
   */
  read(): Promise<AsyncIterable<Buffer>>;
}

/** The source that reads a URL, if there is one. */
export function sourceOfUrl(url: string): (Source & { readonly url: UrlFormat }) | undefined {
  return SOURCES.find((source): source is Source & { url: UrlFormat } =>
    prefixesOf(source).some((prefix) => url.toLowerCase().startsWith(prefix)),
  );
}

/** Checks a URL and the patterns, without connecting. No error shows the URL, which may hold a password in any place. */
export async function openUrl(url: string, options: UrlOptions): Promise<OpenedUrl> {
  const source = sourceOfUrl(url);
  if (!source)
    throw badInput(`the only URLs that can be read start with ${SOURCES.flatMap(prefixesOf).join(' or ')}`);
  const { scope, warn, signal = new AbortController().signal, progress = () => {} } = options;
  const filter = new TableFilter(options);
  const remote = await source.url.open(url, warn);

  async function* lines(): AsyncGenerator<object> {
    const gaps = new Set<string>();
    const missed = (reason: string): void => void gaps.add(reason);
    let hasRecords = false;
    try {
      signal.throwIfAborted();
      for await (const record of remote.read({ scope, filter, signal, warn, progress, missed })) {
        signal.throwIfAborted();
        hasRecords = true;
        yield record;
      }
      for (const pattern of filter.unmatched()) warn(`the pattern ${pattern} matches no schema or table`);
    } catch (error) {
      signal.throwIfAborted();
      if (!hasRecords) throw error;
      missed(messageOf(error));
    }
    for (const incomplete of gaps) yield { incomplete };
  }

  return {
    label: remote.label,
    feed: `${source.name}:${remote.label}`,
    full: !source.url.isNeverFull,
    read: () => started(ndjson(lines())),
  };
}

function prefixesOf({ url }: Source): string[] {
  return url?.schemes.map((scheme) => `${scheme}://`) ?? [];
}

async function* ndjson(values: AsyncIterable<object>): AsyncGenerator<Buffer> {
  let text = '';
  let due = 0;
  for await (const value of values) {
    text += `${JSON.stringify(value)}\n`;
    if (text.length < CHUNK_CHARACTERS && performance.now() < due) continue;
    yield Buffer.from(text);
    text = '';
    due = performance.now() + CHUNK_MS;
  }
  if (text) yield Buffer.from(text);
}

/** Waits for the first chunk, and returns them all. */
async function started(chunks: AsyncGenerator<Buffer>): Promise<AsyncIterable<Buffer>> {
  const first = await chunks.next();
  return (async function* () {
    try {
      if (!first.done) yield first.value;
      yield* chunks;
    } finally {
      await chunks.return(undefined);
    }
  })();
}
