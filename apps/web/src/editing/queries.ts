import { queryOptions, useQuery } from "@tanstack/react-query";
import { allPages, api, unwrap } from "../lib/api.ts";
import { tenantQuery } from "../lib/queries.ts";
import type { Known } from "./yaml/suggest.ts";

export function manifestsQuery(slug: string) {
  return queryOptions({
    queryKey: ["tenants", slug, "manifests"],
    queryFn: () =>
      allPages((cursor) =>
        unwrap(api.GET("/tenants/{slug}/manifests", { params: { path: { slug }, query: { cursor } } })),
      ),
  });
}

export function connectionsQuery(slug: string) {
  return queryOptions({
    queryKey: ["tenants", slug, "connections"],
    queryFn: () =>
      allPages((cursor) =>
        unwrap(api.GET("/tenants/{slug}/connections", { params: { path: { slug }, query: { cursor } } })),
      ),
  });
}

export const blueprintsQuery = queryOptions({
  queryKey: ["blueprints"],
  queryFn: () => allPages((cursor) => unwrap(api.GET("/blueprints", { params: { query: { cursor } } }))),
});

export const settingsQuery = queryOptions({ queryKey: ["settings"], queryFn: () => unwrap(api.GET("/settings")) });

export function namesOf(items: readonly { name: string }[] = []): string[] {
  return items.map(({ name }) => name);
}

/** The names that a document can refer to: a tenant's, or without one those that all tenants have. */
export function useKnown(slug = ""): Known {
  const enabled = slug !== "";
  const settings = useQuery(settingsQuery).data;
  const tenant = useQuery({ ...tenantQuery(slug), enabled }).data;
  const connections = useQuery({ ...connectionsQuery(slug), enabled }).data;
  return {
    variables: Object.keys({ ...settings?.variables, ...tenant?.variables }),
    connections: namesOf(connections),
  };
}
