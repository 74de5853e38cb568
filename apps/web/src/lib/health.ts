import type { HealthFinding } from "@headgate/shared/contract";
import { queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "./api.ts";

export interface Health {
  /** Silenced ones too. */
  items: HealthFinding[];
  unchecked: number;
}

/** Of one tenant, or of all. */
export function healthQuery(slug?: string) {
  function read(cursor?: string) {
    const query = { limit: 10_000, silenced: "true", cursor } as const;
    return unwrap(
      slug
        ? api.GET("/tenants/{slug}/health", { params: { path: { slug }, query } })
        : api.GET("/fleet/health", { params: { query } }),
    );
  }
  return queryOptions({
    queryKey: slug ? ["tenants", slug, "health"] : ["fleet", "health"],
    staleTime: 0,
    async queryFn(): Promise<Health> {
      const pages = [await read()];
      for (let cursor = pages[0]?.nextCursor; cursor; cursor = pages.at(-1)?.nextCursor) pages.push(await read(cursor));
      return { items: pages.flatMap(({ items }) => items), unchecked: pages[0]?.unchecked ?? 0 };
    },
    refetchInterval: ({ state }) => (state.data?.unchecked ? 2000 : 10_000),
  });
}

export const ownBackupsQuery = queryOptions({
  queryKey: ["fleet", "backups", "own"],
  queryFn: () => unwrap(api.GET("/installation/backups")),
  staleTime: 0,
});
