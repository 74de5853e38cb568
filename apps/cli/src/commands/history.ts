import { dataOf } from "@headgate/client";
import { type Plan, type Summary, shownStatus } from "@headgate/shared/contract";
import type { Command } from "commander";
import { api } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { done, show } from "../output/print.ts";
import { statusText } from "../output/style.ts";
import { showTable } from "../output/table.ts";
import { shortTime } from "../output/text.ts";
import { summaryText } from "../views/changes.ts";
import { runView } from "../views/run.ts";
import { finish, watchRun } from "../workflows/apply.ts";
import { refuseUnmatched, reportPlan, withTodaysCounts } from "../workflows/review.ts";
import { group, limitOption, markdownOption, nameArgument, subcommand, tenantOption } from "./options.ts";

export function historyCommands(program: Command): void {
  const plans = group(program, "plans", "List and read stored plans", ["headgate plans list --tenant acme"]);

  subcommand(plans, "list", "List a tenant's plans, newest first")
    .addOption(tenantOption())
    .addOption(limitOption())
    .action(async ({ tenant: slug, limit }) => {
      const items = await listed(
        (query) => api().GET("/tenants/{slug}/plans", { params: { path: { slug }, query } }),
        limit,
      );
      showTable(items, "plans", {
        id: (plan) => plan.id,
        status: (plan, style) => statusText(shownStatus(plan), style),
        made: (plan) => shortTime(plan.createdAt),
        author: (plan) => plan.author,
        changes: (plan, style) => summaryText({ ...(plan.summary as Summary), unchanged: 0 }, style),
        ref: (plan) => plan.ref,
      });
    });

  subcommand(plans, "show", "Show a plan's diff")
    .argument("<id>", "the plan", nameArgument)
    .addOption(markdownOption())
    .action(async (id: string, flags) => {
      const plan = (await dataOf(api().GET("/plans/{id}", { params: { path: { id } } }))) as Plan;
      reportPlan(await withTodaysCounts(plan), flags);
    });

  subcommand(plans, "again", "Plan a stored plan's request once more")
    .argument("<id>", "the plan", nameArgument)
    .addOption(markdownOption())
    .action(async (id: string, flags) => {
      const plan = (await dataOf(api().POST("/plans/{id}/again", { params: { path: { id } } }))) as Plan;
      reportPlan(refuseUnmatched(plan), flags);
    });

  const runs = group(program, "runs", "List, follow and cancel runs", ["headgate runs list --tenant acme"]);
  const verb = (name: string, description: string) =>
    subcommand(runs, name, description).argument("<id>", "the run", nameArgument);

  subcommand(runs, "list", "List a tenant's runs, newest first")
    .addOption(tenantOption())
    .addOption(limitOption())
    .action(async ({ tenant: slug, limit }) => {
      const items = await listed(
        (query) => api().GET("/tenants/{slug}/runs", { params: { path: { slug }, query } }),
        limit,
      );
      showTable(items, "runs", {
        id: (run) => run.id,
        status: (run, style) => statusText(run.status, style),
        steps: ({ progress }) => `${progress.done}/${progress.total}`,
        made: (run) => shortTime(run.createdAt),
        author: (run) => run.author,
        ref: (run) => run.ref,
      });
    });

  verb("show", "Show a run and its steps").action(async (id: string) =>
    show(await dataOf(api().GET("/runs/{id}", { params: { path: { id } } })), runView),
  );

  verb("watch", "Wait for a run's end, and exit as apply would").action(async (id: string) =>
    finish(await watchRun(id)),
  );

  verb("cancel", "Cancel a run; steps that have begun are finished").action(async (id: string) => {
    const run = await dataOf(api().POST("/runs/{id}/cancel", { params: { path: { id } } }));
    const outcome = run.status === "cancelled" ? "is cancelled" : `had ended already: ${run.status}`;
    done(`The run ${run.endedAt ? outcome : "stops after the steps that have begun"}.`, run);
  });
}
