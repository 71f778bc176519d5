// Fetches the page's data again when the catalog changes. Drafts are kept apart from that data, and survive.
import { graphql } from '../generated/gql.js';
import { ApiError, cache, post, REVISION, revisions } from './client.js';
import { setLostConnection } from './failures.js';

const ANY_CHANGE = graphql(`
  subscription AnyChange { revision }
`);

/** The least time between two refreshes, so that a bulk load does not keep every open page busy. */
const PAUSE_MS = 1500;
const RETRY_MS = 5000;

export async function stayLive(): Promise<never> {
  let shown: number | undefined;
  for (;;) {
    // A hidden tab does not subscribe, since a browser allows only six connections to a server across all
    // tabs.
    while (document.hidden) await nextVisibilityChange();
    const since = performance.now();
    try {
      await untilChange((revision) => {
        setLostConnection();
        const isStale = revision > (shown ?? revisions.first ?? revision);
        shown = revision;
        return isStale ? cache.invalidateQueries() : undefined;
      });
      await new Promise((resolve) => setTimeout(resolve, since + PAUSE_MS - performance.now()));
    } catch (cause) {
      if (document.hidden) continue;
      const error = new Error(
        `It no longer refreshes itself. ${cause instanceof Error ? cause.message : ''}`,
      );
      await new Promise<void>((reconnect) => {
        setLostConnection({ error, reconnect });
        setTimeout(reconnect, RETRY_MS);
      });
    }
  }
}

/**
 * Subscribes until the first change, which is enough to need a refresh. `onListening` gets the revision at
 * which the subscription starts. Throws if the server cannot be reached or refuses the subscription.
 */
async function untilChange(onListening: (revision: number) => unknown): Promise<void> {
  const leaving = new AbortController();
  document.addEventListener('visibilitychange', () => leaving.abort(), { signal: leaving.signal });
  try {
    const response = await post(ANY_CHANGE, {}, leaving.signal, 'text/event-stream');
    const reader = response.ok && response.body?.pipeThrough(new TextDecoderStream()).getReader();
    if (!reader) throw new ApiError(`the server answered with status ${response.status}`);
    await onListening(Number(response.headers.get(REVISION)));
    if ((await nextEvent(reader)).includes('"errors"'))
      throw new ApiError('the server ended the subscription');
  } finally {
    leaving.abort();
  }
}

/** Skips keep-alive comments. Gives an empty text if the stream ends or breaks, since proxies cut long connections. */
async function nextEvent(reader: ReadableStreamDefaultReader<string>): Promise<string> {
  for (;;) {
    const text = (await reader.read().catch(() => undefined))?.value ?? '';
    if (!/^[:\s]+$/.test(text)) return text;
  }
}

function nextVisibilityChange(): Promise<unknown> {
  return new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
}
