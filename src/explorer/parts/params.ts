import { useRef } from 'react';
import { navigate, useLocationProperty } from 'wouter/use-browser-location';
import { addressWith } from './addresses.js';

/**
 * The current URL's query. The router's own hook decodes it once too often, which breaks a URN with `%` in
 * it.
 */
export function useParams(): URLSearchParams {
  return new URLSearchParams(useLocationProperty(() => location.search));
}

/**
 * A parameter's values, or undefined if it is absent, since an empty list in a filter would match nothing.
 */
export function listIn(params: URLSearchParams, name: string): string[] | undefined {
  return params.has(name) ? params.getAll(name) : undefined;
}

/**
 * Keeps what is typed in a parameter of the URL. The first key adds an entry to the browser's history and the next
 * ones change that entry, until `finish` is called or the URL changes in another way. So Back undoes one search.
 */
export function useTypingInto(param: string): { type: (value: string) => void; finish: () => void } {
  const written = useRef<string>(undefined);
  return {
    type(value) {
      navigate(addressWith({ [param]: value }), { replace: written.current === location.href });
      written.current = location.href;
    },
    finish() {
      written.current = undefined;
    },
  };
}
