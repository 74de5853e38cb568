import type {
  FleetAgainRequest,
  FleetPlan,
  FleetPlanRequest,
  Plan,
  PlanRequest,
  RestoreRequest,
} from "@headgate/shared/contract";
import { queryOptions, useMutation, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { api, unwrap } from "./api.ts";
import { createPlan, planQuery } from "./queries.ts";
import { passUnsavedOn } from "./unsaved.ts";

/** A fleet plan that takes longer than this many seconds shows its progress on its own page. */
export const BRIEFLY = { query: { wait: 2 } };

/** Goes to the page of the plan or fleet plan that `store` makes. */
export function useOpenStored<Input = void>(store: (input: Input) => Promise<unknown>) {
  const client = useQueryClient();
  const navigate = useNavigate();
  return useMutation({
    mutationFn: (input: Input) => store(input) as Promise<Plan | FleetPlan>,
    onSuccess(plan) {
      const id = String(plan.id);
      // A plan that holds an editor's draft loses no unsaved changes.
      const page = { params: { id }, ignoreBlocker: plan.draft !== undefined };
      if ("groups" in plan) {
        client.setQueryData(fleetPlanQuery(id).queryKey, plan);
        return navigate({ to: "/fleet/plans/$id", ...page });
      }
      client.setQueryData(planQuery(id).queryKey, plan);
      void client.invalidateQueries({ queryKey: ["tenants", plan.tenant, "plans"], refetchType: "none" });
      return navigate({ to: "/plans/$id", ...page });
    },
  });
}

export function useOpenPlan(slug: string) {
  return useOpenStored((request: PlanRequest) => createPlan(slug, request));
}

export function fleetPlanQuery(id: string) {
  return queryOptions({
    queryKey: ["fleet", "plans", id],
    queryFn: () => unwrap(api.GET("/fleet/plans/{id}", { params: { path: { id } } })) as Promise<FleetPlan>,
  });
}

export function useOpenFleetPlan() {
  return useOpenStored((body: FleetPlanRequest) => unwrap(api.POST("/fleet/plans", { params: BRIEFLY, body })));
}

export function restorePlan(id: string, body: RestoreRequest = {}) {
  return unwrap(api.POST("/snapshots/{id}/restore", { params: { path: { id } }, body }));
}

/** A plan that is made from the plan `id` carries the same edits. */
async function successor<T extends { id: string | null }>(id: string, making: Promise<T>): Promise<T> {
  const plan = await making;
  passUnsavedOn(id, String(plan.id));
  return plan;
}

export function planAgain(id: string) {
  return successor(id, unwrap(api.POST("/plans/{id}/again", { params: { path: { id } } })));
}

export function planFleetAgain(id: string, body: FleetAgainRequest = {}) {
  return successor(id, unwrap(api.POST("/fleet/plans/{id}/again", { params: { path: { id }, ...BRIEFLY }, body })));
}

export function planMigration(id: string, address: string) {
  return successor(id, unwrap(api.POST("/plans/{id}/migrate", { params: { path: { id } }, body: { address } })));
}
