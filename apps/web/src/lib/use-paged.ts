import { type QueryKey, useInfiniteQuery } from "@tanstack/react-query";

interface PageOf<T> {
  items: T[];
  nextCursor?: string | null;
}

/** A list that grows a page at a time; `data` is the items so far. See `ShowOlder`. */
export function usePaged<T>(
  queryKey: QueryKey,
  page: (cursor?: string) => Promise<PageOf<T>>,
  refetchInterval?: number | ((items: T[]) => number),
) {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => page(pageParam),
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
