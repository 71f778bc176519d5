// Reads the page again when the catalog changes. What is being typed is apart from what was read, and stays.
import { graphql } from '../generated/gql.js';
import { cache, post, REVISION, revisions } from './client.js';

const ANY_CHANGE = graphql(`
  subscription AnyChange { changes { id } }
`);

/** Between two refreshes, so that a load does not keep every open page busy. */
const PAUSE_MS = 1500;
const RETRY_MS = 5000;

export async function stayLive(): Promise<never> {
  let shown: number | undefined;
  for (;;) {
    // A browser gives all the tabs of a server six connections.
    while (document.hidden) await nextVisibilityChange();
    const pause = await untilChange((revision) => {
      const isStale = revision > (shown ?? revisions.first ?? revision);
      shown = revision;
      return isStale ? cache.invalidateQueries() : undefined;
    }).catch(() => (document.hidden ? 0 : RETRY_MS));
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/** One change says enough, so it hangs up then. `onListening` gets the revision from which it hears. Gives how long to wait. */
async function untilChange(onListening: (revision: number) => unknown): Promise<number> {
  const leaving = new AbortController();
  document.addEventListener('visibilitychange', () => leaving.abort(), { signal: leaving.signal });
  const since = performance.now();
  try {
    const response = await post(ANY_CHANGE, {}, leaving.signal, 'text/event-stream');
    const reader = response.ok && response.body?.pipeThrough(new TextDecoderStream()).getReader();
    if (!reader) return RETRY_MS;
    await onListening(Number(response.headers.get(REVISION)));
    // Only the comments that keep it open come before that.
    while (/^[:\s]+$/.test((await reader.read()).value ?? ''));
    return Math.max(0, since + PAUSE_MS - performance.now());
  } finally {
    leaving.abort();
  }
}

function nextVisibilityChange(): Promise<unknown> {
  return new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
}
