import { useLocationProperty } from 'wouter/use-browser-location';

/** The query of the present address. The router's own is decoded once already, which breaks a URN with `%` in it. */
export function useParams(): URLSearchParams {
  return new URLSearchParams(useLocationProperty(() => location.search));
}

/** For a filter, where an empty list would match nothing. */
export function listIn(params: URLSearchParams, name: string): string[] | undefined {
  return params.has(name) ? params.getAll(name) : undefined;
}
