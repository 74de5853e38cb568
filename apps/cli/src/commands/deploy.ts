import { dataOf } from "@headgate/client";
import type { Plan, PlanMode, PlanRequest } from "@headgate/shared/contract";
import type { Command } from "commander";
import { usage } from "../failure.ts";
import { api } from "../http/client.ts";
import { defaultsPatch, readDrafts } from "../input/drafts.ts";
import { manifestNames } from "../input/names.ts";
import { located, type Origins } from "../input/origins.ts";
import { done } from "../output/print.ts";
import { reviewAndApply } from "../workflows/apply.ts";
import type { ApplyFlags } from "../workflows/consent.ts";
import { manifestsLeftOut } from "../workflows/left-out.ts";
import { applyCommand, refuseUnmatched, reportPlan } from "../workflows/review.ts";
import {
  exitCodeOption,
  markdownOption,
  nameArgument,
  optionalTenant,
  type RecoverFlags,
  recoveryOf,
  refOption,
  refuseBesideStoredPlan,
  repeatable,
  subcommand,
  tenantOption,
  withApplyOptions,
  withRecoverOptions,
} from "./options.ts";

interface PlanFlags extends RecoverFlags {
  tenant: string;
  file?: string[];
  name?: string;
  manifest?: string[];
  var?: string[];
  only?: string[];
  ref?: string;
}

const DRAFTING = ["file", "name", "var"];

function withPlanOptions(command: Command, files = "a manifest: a file, a folder, or - for stdin"): Command {
  return command
    .option("-f, --file <path...>", `${files} (repeatable)`)
    .option("--name <name>", "the manifest's name, in place of its file's")
    .addOption(repeatable("--manifest <name>", "a stored manifest to limit the plan to"))
    .addOption(repeatable("--var <key=value>", "a tenant variable, saved when the plan is applied"))
    .addOption(repeatable("--only <address>", "limit the plan to an address or glob, and what depends on it"))
    .addOption(refOption());
}

export function deployCommands(program: Command): void {
  const planVerb = subcommand(program, "plan", "Show what would change, and store that as a plan", [
    "headgate plan --tenant acme -f orders.yaml",
    "headgate plan --tenant acme -f streams/ --var tier=pro --markdown > comment.md",
    "headgate plan --tenant acme --detailed-exitcode   # is anything pending, or drifted?",
  ]);
  withRecoverOptions(withPlanOptions(planVerb.addOption(tenantOption())), DRAFTING)
    .addOption(exitCodeOption())
    .addOption(markdownOption())
    .action(async (flags: PlanFlags & { markdown?: boolean; detailedExitcode?: boolean }) => {
      const { plan, origins } = await planDraft(flags);
      reportPlan(plan, flags, origins);
      if (flags.detailedExitcode && plan.changes.length > 0) process.exitCode = 2;
    });

  const applyVerb = subcommand(program, "apply", "Plan, show the diff, ask, and apply", [
    "headgate apply --tenant acme -f orders.yaml",
    "headgate apply --tenant acme -f orders.yaml --yes --ack data-loss:stream/SCRATCH",
    "headgate apply 0b6f2c1e-5d0a-4c57-9d43-7a1f3e8b2c90 --yes",
  ]);
  withApplyOptions(withRecoverOptions(withPlanOptions(applyVerb.addOption(optionalTenant())), DRAFTING))
    .argument("[plan-id]", "a stored plan, in place of a new one", nameArgument)
    .action(async (id: string | undefined, flags: PlanFlags & ApplyFlags) => {
      if (id) return reviewAndApply(await storedPlan(id, flags), flags, { stored: true });
      if (!flags.tenant) throw usage("Name the tenant with --tenant SLUG, or give a stored plan's id.");
      const { plan, origins } = await planDraft(flags);
      await reviewAndApply(plan, flags, { origins });
    });

  const destroyVerb = subcommand(
    program,
    "destroy",
    "Delete a tenant's resources, or some manifests', and their definitions",
    [
      "headgate destroy --tenant acme -f orders.yaml",
      "headgate destroy --tenant preview-42 --yes --ack 'data-loss:*'",
      "headgate destroy --tenant acme --forget",
    ],
  );
  withApplyOptions(withPlanOptions(destroyVerb.addOption(tenantOption()), "a manifest, by its file"))
    .option("--forget", "leave the resources on the server, and only stop managing them")
    .action(async (flags: PlanFlags & ApplyFlags & { forget?: boolean }) => {
      const names = (await manifestNames(flags.file ?? [], flags.name)).keys();
      const mode: PlanMode = flags.forget ? "forget" : "destroy";
      await reviewAndApply(await createPlan(flags, { mode, names: [...names] }), flags);
    });

  subcommand(program, "approve", "Approve someone else's plan")
    .argument("<plan-id>", "read it first with: headgate plans show ID", nameArgument)
    .option("--no-snapshot", "also allow applying it with no snapshot")
    .action(async (id: string, { snapshot }) => {
      const plan = (await dataOf(
        api().POST("/plans/{id}/approve", { params: { path: { id } }, body: { snapshot } }),
      )) as Plan;
      done(`Approved. To apply it: ${applyCommand(plan)}`, plan);
    });
}

async function planDraft(flags: PlanFlags) {
  const { texts, origins } = await readDrafts("manifest", flags);
  const plan = await createPlan(flags, { names: Object.keys(texts ?? {}), texts, origins });
  if (texts && plan.status === "empty") plan.warnings.push(...(await manifestsLeftOut(plan)));
  return { plan, origins };
}

interface PlanSubject {
  names: string[];
  texts?: Record<string, string>;
  origins?: Origins;
  mode?: PlanMode;
}

async function createPlan(flags: PlanFlags, { names, texts, origins, mode }: PlanSubject): Promise<Plan> {
  const manifests = [...new Set([...names, ...(flags.manifest ?? [])])];
  const tenant = await defaultsPatch(flags);
  const body: PlanRequest = {
    draft: texts || tenant ? { manifests: texts, tenant } : undefined,
    scope: manifests.length > 0 ? { manifests } : undefined,
    only: flags.only,
    ref: flags.ref,
    mode,
    ...recoveryOf(flags),
  };
  const call = api().POST("/tenants/{slug}/plans", { params: { path: { slug: flags.tenant } }, body });
  return refuseUnmatched((await located(dataOf(call), origins)) as Plan);
}

async function storedPlan(id: string, flags: PlanFlags): Promise<Plan> {
  refuseBesideStoredPlan(id, flags, ["file", "name", "manifest", "var", "only", "ref", "recover", "at"]);
  const plan = (await dataOf(api().GET("/plans/{id}", { params: { path: { id } } }))) as Plan;
  if (flags.tenant && flags.tenant !== plan.tenant)
    throw usage(`That plan is for ${plan.tenant}, not ${flags.tenant}.`);
  return plan;
}
