import { useLocationProperty } from 'wouter/use-browser-location';

/** The query of the present address. The router's own is decoded once already, which breaks a URN with `%` in it. */
export function useParams(): URLSearchParams {
  return new URLSearchParams(useLocationProperty(() => location.search));
}
