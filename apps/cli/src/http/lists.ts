import { allItems } from "@headgate/client";
import { api } from "./client.ts";

type PageQuery = { limit: number; cursor: string | undefined };
type Page<T> = Promise<{ data?: { items: T[]; nextCursor: string | null } }>;

/** A list's items, or its first `most`. */
export function listed<T>(page: (query: PageQuery) => Page<T>, most = Infinity): Promise<T[]> {
  let left = most;
  return allItems(async (cursor) => {
    const { data } = await page({ limit: Math.min(left, 1000), cursor });
    left -= data?.items.length ?? 0;
    return { data: data && (left > 0 ? data : { ...data, nextCursor: null }) };
  });
}

export const savedBlueprints = () => listed((query) => api().GET("/blueprints", { params: { query } }));

export const savedManifests = (slug: string) =>
  listed((query) => api().GET("/tenants/{slug}/manifests", { params: { path: { slug }, query } }));
