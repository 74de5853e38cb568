import { wholeCompliance } from "@headgate/client";
import { queryOptions } from "@tanstack/react-query";
import { allPages, api, unwrap } from "../../lib/api.ts";

export type WholeCompliance = Awaited<ReturnType<typeof wholeCompliance>>;

export const policiesQuery = queryOptions({
  queryKey: ["policies"],
  queryFn: () => allPages((cursor) => api.GET("/policies", { params: { query: { cursor } } })),
});

/** It asks every tenant's servers, so it is not asked again just because the window has the focus. */
export const complianceQuery = queryOptions({
  queryKey: ["fleet", "compliance"],
  staleTime: 0,
  refetchOnWindowFocus: false,
  queryFn: ({ signal }) =>
    wholeCompliance(async (cursor) => ({
      data: await unwrap(api.GET("/fleet/compliance", { params: { query: { cursor } }, signal })),
    })),
});

export function tryPolicies(policies: Record<string, string>, signal: AbortSignal): Promise<WholeCompliance> {
  return wholeCompliance(async (cursor) => ({
    data: await unwrap(api.POST("/fleet/compliance", { params: { query: { cursor } }, body: { policies }, signal })),
  }));
}
