import { focusManager, QueryClient } from '@tanstack/react-query';
import type { TypedDocumentString } from '../generated/graphql.js';
import { renew } from '../session/renew.js';
import { demandSignIn, type ProviderInfo, storedToken } from '../session/session.js';

export type Operation<Result, Variables> = TypedDocumentString<Result, Variables>;

interface Answer<Result> {
  readonly data?: Result | null;
  readonly errors?: readonly {
    readonly message: string;
    readonly extensions?: { readonly code?: string; readonly oidc?: ProviderInfo };
  }[];
}

export class ApiError extends Error {
  constructor(
    message: string,
    readonly code: string = 'UNAVAILABLE',
  ) {
    super(message.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, '.'));
  }
}

// Send requests even when the browser thinks that it is offline: the server may be on this machine.
export const cache = new QueryClient({
  defaultOptions: {
    queries: { staleTime: 5000, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

// The library refreshes when a tab comes back into sight. A window that was in sight all along needs that too.
focusManager.setEventListener((refresh) => {
  const leaving = new AbortController();
  for (const event of ['visibilitychange', 'focus'])
    addEventListener(event, () => refresh(), { signal: leaving.signal });
  return () => leaving.abort();
});

export const REVISION = 'Metagraph-Revision';
/**
 * The first and the latest revision that the server has answered with. The latest is sent with each request,
 * so that whichever server answers has seen this page's edits.
 */
export const revisions: { first?: number; last: number } = { last: 0 };

export function post<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: Variables,
  signal?: AbortSignal,
  accept = 'application/json',
): Promise<Response> {
  return call('/graphql', {
    method: 'POST',
    headers: { Accept: accept, 'Content-Type': 'application/json' },
    body: JSON.stringify({ query: operation.toString(), variables }),
    signal,
  });
}

/** Gets a file from one of the server's routes. */
export async function downloadFile(path: string): Promise<Blob> {
  const response = await call(path);
  if (response.ok) return response.blob();
  const { error } = await response.json().catch(() => ({}));
  throw new ApiError(error?.message ?? `the server answered with status ${response.status}`, error?.code);
}

async function call(path: string, init: RequestInit = {}): Promise<Response> {
  const send = (token: string | null): Promise<Response> =>
    fetch(path, {
      ...init,
      headers: {
        ...init.headers,
        [REVISION]: String(revisions.last),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
    }).catch(() => {
      throw new ApiError('the server cannot be reached');
    });
  const token = storedToken();
  let response = await send(token);
  // The server checks the token before it runs anything, so even a mutation is safe to send again.
  if (response.status === 401 && token && (await renew(token))) response = await send(storedToken());
  revisions.last = Math.max(revisions.last, Number(response.headers.get(REVISION)));
  revisions.first ??= revisions.last;
  return response;
}

export async function request<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: Variables,
  signal?: AbortSignal,
): Promise<Result> {
  const response = await post(operation, variables, signal);
  const { data, errors }: Answer<Result> = await response.json().catch(() => ({}));
  if (errors?.[0]) {
    const { message, extensions } = errors[0];
    const error = new ApiError(message, extensions?.code);
    const provider = extensions?.oidc;
    const isKeptOut = response.status === 403 && provider !== undefined;
    if (response.status === 401 || isKeptOut)
      demandSignIn({ reason: storedToken() ? error.message : undefined, provider, isKeptOut });
    throw error;
  }
  if (!data) throw new ApiError(`the server answered with status ${response.status}`);
  return data;
}
