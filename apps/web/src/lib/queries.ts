import type { Blocker, Plan, PlanRequest, Resource, Warning } from "@headgate/shared/contract";
import { type QueryClient, queryOptions } from "@tanstack/react-query";

import { allPages, api, unwrap } from "./api.ts";

// The key of everything about one tenant starts with ["tenants", slug].

export function invalidateTenant(client: QueryClient, slug: string): Promise<unknown> {
  return Promise.all([
    client.invalidateQueries({ queryKey: ["tenants", slug] }),
    client.invalidateQueries({ queryKey: fleetStatusQuery.queryKey }),
  ]);
}

export const fleetStatusQuery = queryOptions({
  queryKey: ["fleet", "status"],
  staleTime: 0,
  queryFn: () => allPages((cursor) => api.GET("/fleet/status", { params: { query: { limit: 1000, cursor } } })),
});

export function tenantQuery(slug: string) {
  return queryOptions({
    queryKey: ["tenants", slug, "tenant"],
    queryFn: () => unwrap(api.GET("/tenants/{slug}", { params: { path: { slug } } })),
  });
}

export interface TenantResources {
  items: Resource[];
  blockers: Blocker[];
  unread: Blocker[];
  warnings: Warning[];
}

/** Why the list may lack something, each cause once. */
export function outagesIn({ blockers, unread }: TenantResources): Blocker[] {
  const blocking = blockers.filter(({ code }) => code === "unreachable" || code === "unauthorized");
  return [...blocking, ...unread.filter(({ detail }) => !blockers.some((blocker) => blocker.detail === detail))];
}

export function resourcesQuery(slug: string) {
  return queryOptions({
    queryKey: ["tenants", slug, "resources"],
    queryFn: (): Promise<TenantResources> =>
      unwrap(api.GET("/tenants/{slug}/resources", { params: { path: { slug } } })),
  });
}

export function planQuery(id: string) {
  return queryOptions({
    queryKey: ["plans", id],
    queryFn: () => unwrap(api.GET("/plans/{id}", { params: { path: { id } } })) as Promise<Plan>,
  });
}

export function createPlan(slug: string, body: PlanRequest, signal?: AbortSignal): Promise<Plan> {
  return unwrap(api.POST("/tenants/{slug}/plans", { params: { path: { slug } }, body, signal })) as Promise<Plan>;
}

/** The drafts of shared documents that tenants follow. */
export const draftVersionsQuery = queryOptions({
  queryKey: ["fleet", "versions"],
  staleTime: 0,
  queryFn: async () => (await unwrap(api.GET("/fleet/versions"))).items,
});

export function allManifests(slug: string) {
  return allPages((cursor) => api.GET("/tenants/{slug}/manifests", { params: { path: { slug }, query: { cursor } } }));
}

export function manifestsQuery(slug: string) {
  return queryOptions({ queryKey: ["tenants", slug, "manifests"], queryFn: () => allManifests(slug) });
}

export function connectionsQuery(slug: string) {
  return queryOptions({
    queryKey: ["tenants", slug, "connections"],
    queryFn: () =>
      allPages((cursor) => api.GET("/tenants/{slug}/connections", { params: { path: { slug }, query: { cursor } } })),
  });
}

export const blueprintsQuery = queryOptions({
  queryKey: ["blueprints"],
  queryFn: () => allPages((cursor) => api.GET("/blueprints", { params: { query: { cursor } } })),
});

export const operatorsQuery = queryOptions({
  queryKey: ["operators"],
  queryFn: () => allPages((cursor) => api.GET("/operators", { params: { query: { cursor } } })),
});

export const settingsQuery = queryOptions({ queryKey: ["settings"], queryFn: () => unwrap(api.GET("/settings")) });

export function namesOf(items: readonly { name: string }[] = []): string[] {
  return items.map(({ name }) => name);
}
