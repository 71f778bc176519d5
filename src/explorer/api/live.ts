// Fetches the page's data again when the catalog changes. Drafts are kept apart from that data, and survive.
import { graphql } from '../generated/gql.js';
import { cache, post, REVISION, revisions } from './client.js';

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
    const pause = await untilChange((revision) => {
      const isStale = revision > (shown ?? revisions.first ?? revision);
      shown = revision;
      return isStale ? cache.invalidateQueries() : undefined;
    }).catch(() => (document.hidden ? 0 : RETRY_MS));
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/**
 * Subscribes until the first change, which is enough to need a refresh. `onListening` gets the revision at
 * which the subscription starts. Returns how many milliseconds to wait before subscribing again.
 */
async function untilChange(onListening: (revision: number) => unknown): Promise<number> {
  const leaving = new AbortController();
  document.addEventListener('visibilitychange', () => leaving.abort(), { signal: leaving.signal });
  const since = performance.now();
  try {
    const response = await post(ANY_CHANGE, {}, leaving.signal, 'text/event-stream');
    const reader = response.ok && response.body?.pipeThrough(new TextDecoderStream()).getReader();
    if (!reader) return RETRY_MS;
    await onListening(Number(response.headers.get(REVISION)));
    // Skip the stream's keep-alive comments. Anything else is a change, or the end of the stream.
    while (/^[:\s]+$/.test((await reader.read()).value ?? ''));
    return Math.max(0, since + PAUSE_MS - performance.now());
  } finally {
    leaving.abort();
  }
}

function nextVisibilityChange(): Promise<unknown> {
  return new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
}
