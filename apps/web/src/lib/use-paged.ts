import { type QueryKey, useInfiniteQuery } from "@tanstack/react-query";
import { type PageCall, unwrap } from "./api.ts";

/** A list that grows a page at a time; `data` is the items so far. See `ShowOlder`. */
export function usePaged<T>(
  queryKey: QueryKey,
  page: (cursor?: string) => PageCall<T>,
  refetchInterval?: number | ((items: T[]) => number),
) {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => unwrap(page(pageParam)),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    staleTime: 0,
    refetchInterval: ({ state }) =>
      typeof refetchInterval === "function"
        ? refetchInterval(state.data?.pages.flatMap(({ items }) => items) ?? [])
        : refetchInterval,
  });
}
