// Finds the failed requests that nothing on the page tells of, such as a refresh or the subscription to changes.
import type { Query } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { ApiError, cache } from './client.js';

const shownInPlace: Error[] = [];
const changes = new EventTarget();
let lostConnection: { readonly error: Error; readonly reconnect: () => void } | undefined;

/** Notes why the page hears of no changes, or with no argument that it hears of them again. */
export function setLostConnection(lost?: typeof lostConnection): void {
  lostConnection = lost;
  changes.dispatchEvent(new Event('change'));
}

/** Notes that the component shows this error, with a way to try again. */
export function useShownInPlace(error: Error | null): void {
  useEffect(() => {
    if (!error) return;
    shownInPlace.push(error);
    changes.dispatchEvent(new Event('change'));
    return () => {
      shownInPlace.splice(shownInPlace.indexOf(error), 1);
      changes.dispatchEvent(new Event('change'));
    };
  }, [error]);
}

function isUntold({ state: { error, fetchStatus } }: Query): boolean {
  // A question that is refused as bad input, such as a day before the history begins, is explained where it was asked.
  const isRefusal = error instanceof ApiError && error.code === 'BAD_USER_INPUT';
  return error !== null && fetchStatus === 'idle' && !isRefusal && !shownInPlace.includes(error);
}

/** A component needs a moment to show its own error, so the failures are looked at after this delay. */
const SETTLE_MS = 200;

/** The error of a request that the page still needs and that no component shows. */
export function useUntoldFailure(): Error | undefined {
  const [error, setError] = useState<Error>();
  useEffect(() => {
    let timer: number | undefined;
    const look = (): void => {
      timer = undefined;
      const [untold] = cache.getQueryCache().findAll({ type: 'active', predicate: isUntold });
      setError(untold?.state.error ?? lostConnection?.error);
    };
    const lookSoon = (): void => {
      timer ??= window.setTimeout(look, SETTLE_MS);
    };
    const unsubscribe = cache.getQueryCache().subscribe(lookSoon);
    changes.addEventListener('change', lookSoon);
    lookSoon();
    return () => {
      unsubscribe();
      changes.removeEventListener('change', lookSoon);
      clearTimeout(timer);
    };
  }, []);
  return error;
}

/** Sends every failed request of the page again, since they mostly fail together. */
export function retryFailed(): void {
  lostConnection?.reconnect();
  // Without the subscription, any part of the page may be out of date.
  cache.refetchQueries(
    { type: 'active', predicate: ({ state }) => state.error !== null || lostConnection !== undefined },
    { cancelRefetch: false },
  );
}
