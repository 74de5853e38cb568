import { ApiError, dataOf } from "@headgate/client";
import type { Plan, Run } from "@headgate/shared/contract";
import { equal, formatCount, type Json, mergePatch } from "@headgate/shared/values";
import { Failure } from "../failure.ts";
import { globals } from "../globals.ts";
import { AS_YAML, api } from "../http/client.ts";
import { follow, orFailed, type Work } from "../http/follow.ts";
import type { Origins } from "../input/origins.ts";
import { show } from "../output/print.ts";
import { planView } from "../views/plan.ts";
import { outcomeView, runProgress } from "../views/run.ts";
import { type ApplyFlags, asFlagged, consent, present, runFlags } from "./consent.ts";
import { refuseBlocked, withTodaysCounts } from "./review.ts";

/** Shows a plan, asks, applies it and follows the run to its end. */
export async function reviewAndApply(
  plan: Plan,
  flags: ApplyFlags,
  { stored = false, origins = new Map() }: { stored?: boolean; origins?: Origins } = {},
): Promise<void> {
  const id = plan.id ?? "";
  const command = `headgate apply ${id}${runFlags(flags)}`;
  const shown = stored ? await withTodaysCounts(plan) : plan;
  present({ ...shown, changes: asFlagged(shown.changes, flags) }, planView, flags);
  refuseBlocked(plan, origins);
  if (plan.status === "stale") {
    throw new Failure("plan-stale", `The plan is out of date. ${plan.staleReason} Plan again.`, { members: { plan } });
  }
  // A pipeline that is run again picks up the run that it started.
  if (plan.runId) return finish(await watchRun(plan.runId), plan);
  if (plan.status === "empty" && !stored && (await isSaved(plan))) {
    if (globals.json)
      show({ id: null, planId: id, tenant: plan.tenant, status: "succeeded", steps: [], plan }, () => "");
    return;
  }

  const count = formatCount(plan.changes.length, "change");
  const body = await consent(
    {
      changes: plan.changes,
      stored,
      question: plan.status === "empty" ? `Save the draft to ${plan.tenant}?` : `Apply ${count} to ${plan.tenant}?`,
      word: plan.tenant,
      command,
      approveCommand: `headgate approve ${id}`,
      plan,
    },
    flags,
  );
  const start: Work<Run>["first"] = (wait, signal) =>
    orFailed("run", api().POST("/plans/{id}/apply", { params: { path: { id }, query: { wait } }, body, signal }));
  finish(await follow(runWork(start, command)), plan);
}

function readRun(id: string): Work<Run>["first"] {
  return (wait, signal) => dataOf(api().GET("/runs/{id}", { params: { path: { id }, query: { wait } }, signal }));
}

function runWork(first: Work<Run>["first"], again: string): Work<Run> {
  return {
    first,
    next: (run) => readRun(run.id),
    hasEnded: (run) => run.endedAt !== null,
    progress: runProgress,
    resume: (run) => (run ? [`headgate runs watch ${run.id}`, `headgate runs cancel ${run.id}`] : [again]),
  };
}

export async function watchRun(id: string): Promise<Run> {
  // A wrong address should fail at once, and not be waited out like a restart.
  const run = await dataOf(api().GET("/runs/{id}", { params: { path: { id } } }));
  return follow(runWork(async () => run, `headgate runs watch ${id}`));
}

export function finish(run: Run, plan?: Plan): void {
  show(globals.json ? { ...run, plan } : run, outcomeView);
  if (run.status === "succeeded") return;
  const detail = run.error?.detail ?? "";
  if (run.status === "stale") throw new Failure("plan-stale", `The plan is out of date. ${detail} Plan again.`);
  throw new Failure(
    "run-failed",
    `The run ${run.status === "cancelled" ? "was cancelled" : "failed"}. ${detail}`.trim(),
  );
}

/** Whether a plan's draft is what Headgate holds already, as when the same file is applied twice. */
async function isSaved({ tenant: slug, draft }: Plan): Promise<boolean> {
  for (const [name, text] of Object.entries(draft?.manifests ?? {})) {
    const saved = await dataOf(
      api().GET("/tenants/{slug}/manifests/{name}", { params: { path: { slug, name } }, ...AS_YAML }),
    ).catch((error) => (error instanceof ApiError && error.status === 404 ? null : Promise.reject(error)));
    if (saved !== text) return false;
  }
  if (!draft?.tenant) return true;
  const tenant = (await dataOf(api().GET("/tenants/{slug}", { params: { path: { slug } } }))) as Json;
  return equal(tenant, mergePatch(tenant, draft.tenant));
}
