import { setTimeout as sleep } from "node:timers/promises";
import { dataOf } from "@headgate/client";
import type { FleetPlan, Summary, TenantStatus } from "@headgate/shared/contract";
import type { Command } from "commander";
import { Failure, usage } from "../failure.ts";
import { api } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { type DefaultsFlags, patchFrom } from "../input/drafts.ts";
import { type BlockerLocator, locate, located, type Origin } from "../input/origins.ts";
import { done, show } from "../output/print.ts";
import { type Style, statusText } from "../output/style.ts";
import { showTable } from "../output/table.ts";
import { shortTime } from "../output/text.ts";
import { summaryText } from "../views/changes.ts";
import { advisedRolloutView, rolloutView } from "../views/fleet.ts";
import { readBlueprints } from "../workflows/blueprints.ts";
import { blueprintsLeftOut, settingsLeftOut } from "../workflows/left-out.ts";
import { cancelFleetPlan, newFleetPlan, storedFleetPlan } from "../workflows/planning.ts";
import {
  finishRollout,
  type RolloutFlags,
  reportFleetPlan,
  reviewAndRollOut,
  rolloutCommand,
  watchRollout,
  whoApplies,
} from "../workflows/rollout.ts";
import { fleetHealthCommand } from "./health.ts";
import {
  dirOption,
  exitCodeOption,
  group,
  limitOption,
  markdownOption,
  nameArgument,
  onePath,
  type RecoverFlags,
  recoveryOf,
  refOption,
  refuseBesideStoredPlan,
  repeatable,
  subcommand,
  wavesOption,
  withApplyOptions,
  withRecoverOptions,
} from "./options.ts";
import { complianceCommand } from "./policies.ts";
import { usageCommand } from "./usage.ts";

interface FleetFlags extends DefaultsFlags, RecoverFlags {
  dir?: string;
  prune?: boolean;
  file?: string[];
  name?: string;
  settings?: string;
  where?: string;
  ref?: string;
}

/** How long `status` waits for tenants that are being checked. */
const STATUS_PATIENCE_MS = 20_000;

const DRAFTING = ["dir", "prune", "file", "name", "settings", "var", "label"] as const;

function withDraftOptions(command: Command): Command {
  return withRecoverOptions(command, [...DRAFTING])
    .addOption(dirOption().conflicts(["file", "name", "settings", "var", "label"]))
    .option("--prune", "with --dir: delete the documents that have no file, and offboard such tenants")
    .option("-f, --file <path...>", "a blueprint, a folder of them, or - for stdin (repeatable)")
    .option("--name <name>", "the blueprint's name, in place of its file's; a folder is then one blueprint")
    .option("--settings <path>", "changes to the settings, as YAML or JSON", onePath)
    .addOption(repeatable("--var <key=value>", "a variable of the settings; null removes it"))
    .addOption(repeatable("--label <key=value>", "a default label of the settings; null removes it"))
    .option("--where <cel>", "only the tenants for which this is true")
    .addOption(refOption());
}

export function fleetCommands(program: Command): void {
  const fleet = group(program, "fleet", "Plan and change many tenants at once", [
    "headgate fleet status",
    "headgate fleet plan -f shop.yaml",
    "headgate fleet apply --label env=prod --waves 5,50,100",
  ]);

  const planVerb = subcommand(fleet, "plan", "Plan every tenant, grouped by identical changes", [
    "headgate fleet plan --dir fleet --prune --markdown   # a pull request's comment",
    "headgate fleet plan -f shop.yaml   # what this version of the blueprint changes",
    `headgate fleet plan --where 'vars.tier == "pro"'   # all that is waiting for these tenants`,
  ]);
  withDraftOptions(planVerb)
    .addOption(exitCodeOption())
    .addOption(markdownOption())
    .action(async (flags: FleetFlags & { markdown?: boolean; detailedExitcode?: boolean }) => {
      const { plan, locate } = await planFleet(flags, false);
      await reportFleetPlan(plan, flags, locate);
      if (flags.detailedExitcode && plan.status !== "empty") process.exitCode = 2;
    });

  const applyVerb = subcommand(fleet, "apply", "Plan, show the groups, ask, and roll out", [
    "headgate fleet apply -f shop.yaml --waves 5,50,100",
    "headgate fleet apply --recover   # after a server is lost",
  ]);
  withApplyOptions(withDraftOptions(applyVerb))
    .argument("[plan-id]", "a stored fleet plan, in place of a new one", nameArgument)
    .addOption(wavesOption())
    .action(async (id: string | undefined, flags: FleetFlags & RolloutFlags) => {
      if (id) refuseBesideStoredPlan(id, flags, [...DRAFTING, "where", "ref", "recover", "at"]);
      const { plan, locate } = id ? { plan: await storedFleetPlan(id) } : await planFleet(flags, true);
      await reviewAndRollOut(plan, flags, { stored: id !== undefined, locate });
    });

  subcommand(fleet, "status", "List each tenant's health, reachability, waiting changes, drift and last run")
    .option("--search <text>", "part of a slug or name")
    .action(async ({ search }) => showStatus(search));

  fleetHealthCommand(fleet);
  usageCommand(fleet);
  complianceCommand(fleet);
  storedPlanCommands(fleet);
  rolloutCommands(program);
}

async function planFleet(flags: FleetFlags, toApply: boolean): Promise<{ plan: FleetPlan; locate: BlockerLocator }> {
  const { dir } = flags;
  const recovery = recoveryOf(flags);
  if (dir !== undefined) return (await import("../workflows/folder.ts")).planFolder({ ...flags, dir }, toApply);
  if (flags.prune) throw usage("--prune needs --dir.");
  const { texts: blueprints, origins: drafted } = await readBlueprints(flags);
  const origins = new Map<string, Origin>(drafted);
  const { patch, file } = await patchFrom(flags.settings, flags);
  const settings = file || flags.var || flags.label ? patch : undefined;
  if (file)
    origins.set("settings", {
      locate: ({ pointer }) => file.locate({ detail: "", pointer: pointer?.replace("/draft/settings", "") }),
    });
  const draft = (blueprints || settings) && { blueprints, settings };
  const body = { where: flags.where, ref: flags.ref, draft, ...recovery };
  const plan = await newFleetPlan((query) =>
    located(dataOf(api().POST("/fleet/plans", { params: { query }, body })), origins),
  );
  if (file) plan.warnings.push(...(await settingsLeftOut(patch)));
  if (blueprints && plan.status === "empty") plan.warnings.push(...(await blueprintsLeftOut(Object.keys(blueprints))));
  return { plan, locate: (fault) => locate(fault, origins) };
}

async function showStatus(search: string | undefined): Promise<void> {
  const read = () => listed((page) => api().GET("/fleet/status", { params: { query: { ...page, search } } }));
  const began = new Date().toISOString();
  const giveUpAt = Date.now() + STATUS_PATIENCE_MS;
  let items = await read();
  while (items.some(({ outdated, checkedAt }) => outdated && (checkedAt ?? "") < began) && Date.now() < giveUpAt) {
    await sleep(300);
    items = await read();
  }
  showTable(items, "tenants", {
    tenant: (item) => item.tenant,
    health: (item, style) => healthText(item, style),
    nats: ({ reachability }, style) => statusText(reachability, style),
    resources: (item) => item.resources,
    pending: (item) => item.pending,
    drifted: (item) => item.drifted,
    blockers: (item) => item.blockers,
    "last run": ({ lastRun }, style) =>
      lastRun && `${statusText(lastRun.status, style)} ${shortTime(lastRun.createdAt)}`,
    follows: ({ follows }) =>
      follows.map(({ document, revision }) => `${document} draft ${revision.slice(-7)}`).join(", ") || "saved",
    note: ({ outdated, detail, worstFinding: worst }) =>
      detail ?? (worst ? `${worst.address}: ${worst.detail}` : outdated ? "Still being checked." : null),
  });
}

function healthText({ worstFinding, findings, reachability }: TenantStatus, style: Style): string | undefined {
  if (worstFinding) return statusText(worstFinding.severity, style) + (findings > 1 ? ` +${findings - 1}` : "");
  return reachability === "reachable" ? statusText("healthy", style) : undefined;
}

function storedPlanCommands(fleet: Command): void {
  const verb = (name: string, description: string) =>
    subcommand(fleet, name, description).argument("<plan-id>", "the fleet plan", nameArgument);

  subcommand(fleet, "list", "List the fleet plans, newest first")
    .addOption(limitOption())
    .action(async ({ limit }) => {
      showTable(await listed((query) => api().GET("/fleet/plans", { params: { query } }), limit), "fleet plans", {
        id: (plan) => plan.id,
        status: (plan, style) => statusText(plan.status, style),
        made: (plan) => shortTime(plan.createdAt),
        author: (plan) => plan.author,
        tenants: ({ tenants }) => `${tenants.ready} of ${tenants.total}`,
        changes: ({ status, progress, summary }, style) =>
          ["planning", "cancelled", "failed"].includes(status)
            ? style.dim(`${progress.done} planned`)
            : summaryText({ ...(summary as Summary), unchanged: 0 }, style),
        ref: (plan) => plan.ref,
      });
    });

  verb("show", "Show a fleet plan's groups, once it is planned")
    .addOption(markdownOption())
    .action(async (id: string, flags) => reportFleetPlan(await storedFleetPlan(id), flags));

  verb("again", "Plan a fleet plan's request once more")
    .option("--all", "for every tenant, whatever its --where was")
    .addOption(markdownOption())
    .action(async (id: string, flags) => {
      const body = { where: flags.all ? null : undefined };
      const plan = await newFleetPlan((query) =>
        dataOf(api().POST("/fleet/plans/{id}/again", { params: { path: { id }, query }, body })),
      );
      // It keeps only a draft that is not saved yet.
      await reportFleetPlan(plan, { ...flags, savesDraft: plan.draft !== undefined && plan.tenants.total > 0 });
    });

  verb("cancel", "Cancel a fleet plan that is still planning").action(async (id: string) => {
    const plan = await cancelFleetPlan(id);
    if (plan.status === "cancelled") return done(`Fleet plan ${id} is cancelled.`, plan);
    const next = plan.rolloutId ? [`headgate rollouts cancel ${plan.rolloutId}`] : undefined;
    throw new Failure("conflict", `Fleet plan ${id} is no longer planning: its status is ${plan.status}.`, { next });
  });

  verb("approve", "Approve someone else's fleet plan")
    .option("--no-snapshot", "also allow applying it with no snapshot")
    .action(async (id: string, { snapshot }) => {
      const lead = await whoApplies();
      const call = api().POST("/fleet/plans/{id}/approve", {
        params: { path: { id } },
        body: { snapshot },
      });
      const plan = (await dataOf(call)) as FleetPlan;
      done(`Approved. ${lead}: ${rolloutCommand(plan)}`, plan);
    });
}

function rolloutCommands(program: Command): void {
  const rollouts = group(program, "rollouts", "List, follow and cancel rollouts", ["headgate rollouts list"]);
  const verb = (name: string, description: string) =>
    subcommand(rollouts, name, description).argument("<id>", "the rollout", nameArgument);

  subcommand(rollouts, "list", "List the rollouts, newest first")
    .addOption(limitOption())
    .action(async ({ limit }) => {
      showTable(await listed((query) => api().GET("/rollouts", { params: { query } }), limit), "rollouts", {
        id: (rollout) => rollout.id,
        status: (rollout, style) => statusText(rollout.status, style),
        made: (rollout) => shortTime(rollout.createdAt),
        author: (rollout) => rollout.author,
        plan: (rollout) => rollout.fleetPlanId,
      });
    });

  verb("show", "Show how each tenant fares").action(async (id: string) =>
    show(await dataOf(api().GET("/rollouts/{id}", { params: { path: { id } } })), advisedRolloutView),
  );

  verb("watch", "Wait for a rollout's end, and exit as fleet apply would").action(async (id: string) =>
    finishRollout(await watchRollout(id)),
  );

  verb("cancel", "Cancel a rollout; steps that have begun are finished").action(async (id: string) =>
    show(await dataOf(api().POST("/rollouts/{id}/cancel", { params: { path: { id } } })), advisedRolloutView),
  );
  verb("move-back", "Move the tenants that follow its draft back to the saved documents").action(async (id: string) =>
    show(await dataOf(api().POST("/rollouts/{id}/move-back", { params: { path: { id } } })), rolloutView),
  );
}
