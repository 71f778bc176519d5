import {
  keepPreviousData,
  type QueryFunctionContext,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from '@tanstack/react-query';
import { type Operation, request } from './client.js';

interface Options {
  readonly enabled?: boolean;
  /** Keep showing the previous result while the next one loads. */
  readonly keepsLast?: boolean;
  /** Ask again this often while the page is in sight. */
  readonly everyMs?: number;
}

export function queryOf<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: Variables,
): { queryKey: unknown[]; queryFn: (context: QueryFunctionContext) => Promise<Result> } {
  return {
    queryKey: [operation.toString(), variables],
    queryFn: ({ signal }) => request(operation, variables, signal),
  };
}

export function useData<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  { enabled, keepsLast, everyMs }: Options = {},
): UseQueryResult<Result> {
  return useQuery({
    ...queryOf(operation, variables),
    enabled,
    refetchInterval: everyMs,
    placeholderData: keepsLast ? keepPreviousData : undefined,
  });
}

interface Connection<Item> {
  readonly totalCount?: number;
  readonly nodes: readonly Item[];
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor?: string | null };
}

export interface Pages<Item, Result = unknown> {
  /** The whole response that held the first page. Undefined until it arrives. */
  readonly first?: Result;
  readonly items: readonly Item[];
  readonly total: number;
  readonly error: Error | null;
  readonly isBusy: boolean;
  /** With `keepsLast`: this is still the answer to the previous variables. */
  readonly isOld: boolean;
  /** Loads the next page. Undefined on the last page. */
  readonly more?: () => void;
  readonly retry: () => void;
}

/** Reads a connection a page at a time. The operation must take an `$after` variable. */
export function usePages<Result, Variables, Item>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  pick: (result: Result) => Connection<Item> | null | undefined,
  { keepsLast, everyMs }: Options = {},
): Pages<Item, Result> {
  const query = useInfiniteQuery({
    queryKey: [operation.toString(), variables, 'pages'],
    queryFn: ({ pageParam, signal }) => request(operation, { ...variables, after: pageParam }, signal),
    initialPageParam: '',
    refetchInterval: everyMs,
    getNextPageParam(last: Result) {
      const pageInfo = pick(last)?.pageInfo;
      return pageInfo?.hasNextPage ? pageInfo.endCursor : undefined;
    },
    placeholderData: keepsLast ? keepPreviousData : undefined,
  });
  const pages = query.data?.pages.flatMap((page) => pick(page) ?? []) ?? [];
  return {
    first: query.data?.pages[0],
    items: pages.flatMap((page) => page.nodes),
    total: pages.at(-1)?.totalCount ?? 0,
    error: query.error,
    isBusy: query.isFetching,
    isOld: query.isPlaceholderData,
    more: query.hasNextPage ? () => query.fetchNextPage({ cancelRefetch: false }) : undefined,
    retry: () => query.refetch(),
  };
}
