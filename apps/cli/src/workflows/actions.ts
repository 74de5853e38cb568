import { dataOf } from "@headgate/client";
import type { ActionRequest, Plan } from "@headgate/shared/contract";
import type { Command } from "commander";
import { refOption, tenantOption, withApplyOptions } from "../commands/options.ts";
import { api } from "../http/client.ts";
import { reviewAndApply } from "./apply.ts";
import type { ApplyFlags } from "./consent.ts";
import { reportPlan } from "./review.ts";

type ActionFlags = ApplyFlags & { tenant: string; connection?: string; plan?: boolean; ref?: string };

export const withActionOptions = (command: Command) =>
  withApplyOptions(command.addOption(tenantOption()))
    .option("--connection <profile>", "for an unmanaged resource that several connections have: which one")
    .option("--plan", "only make the plan")
    .addOption(refOption());

/** Plans the actions, shows that, asks, and applies. */
export async function act(actions: ActionRequest[], flags: ActionFlags): Promise<void> {
  const { tenant: slug, connection, ref } = flags;
  const body = { actions: actions.map((action) => ({ ...action, connection })), ref };
  const plan = (await dataOf(api().POST("/tenants/{slug}/plans", { params: { path: { slug } }, body }))) as Plan;
  if (!flags.plan) return reviewAndApply(plan, flags);
  reportPlan(plan, {});
}
