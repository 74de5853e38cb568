// Tenants and the settings hold the same kind of defaults, and are written the same way.

import { dataOf } from "@headgate/client";
import type { AccountUse, Plan } from "@headgate/shared/contract";
import { mergePatch } from "@headgate/shared/values";
import type { Command } from "commander";
import { usage } from "../failure.ts";
import { api } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { type DefaultsFlags, defaultsPatch, patchFrom } from "../input/drafts.ts";
import { located } from "../input/origins.ts";
import { confirm } from "../output/confirm.ts";
import { done, show } from "../output/print.ts";
import { showTable } from "../output/table.ts";
import { shortTime } from "../output/text.ts";
import { showYaml } from "../output/yaml.ts";
import { accountsView } from "../views/accounts.ts";
import { reviewAndApply } from "../workflows/apply.ts";
import { savingShared } from "../workflows/move-back.ts";
import { reportPlan } from "../workflows/review.ts";
import {
  group,
  nameArgument,
  onePath,
  refOption,
  repeatable,
  subcommand,
  withApplyOptions,
  yesOption,
} from "./options.ts";

interface DocumentFlags extends DefaultsFlags {
  file?: string;
  name?: string;
  blueprint?: string[];
  operator?: string;
}

function withDefaultsOptions(command: Command): Command {
  return command
    .option("-f, --file <path>", "the document as YAML or JSON, or - for stdin", onePath)
    .addOption(repeatable("--var <key=value>", "a variable; null removes it"))
    .addOption(repeatable("--label <key=value>", "a default label; null removes it"));
}

/** The file with the flags over it. A null stays in a patch, where it removes, and is dropped from a whole document. */
async function documentFrom(flags: DocumentFlags, verb: string) {
  const { patch: body, file } = await patchFrom(flags.file, flags);
  for (const [key, values] of Object.entries(verb === "set" ? {} : ((await defaultsPatch(flags)) ?? {}))) {
    body[key] = mergePatch(file?.value[key], values);
  }
  if (flags.name !== undefined) body.name = flags.name;
  if (flags.blueprint) body.blueprints = flags.blueprint;
  if (verb === "put" && !file)
    throw usage("put replaces the whole document, so it needs -f. To change a part, use set.");
  return { body: body as never, file };
}

const TENANT_WRITES = {
  create: "Create a tenant that does not exist yet",
  set: "Create a tenant, or change only what is given",
  put: "Create a tenant, or replace it with a file",
};

export function tenantCommands(program: Command): void {
  const tenants = group(program, "tenants", "List, create, change and delete tenants", [
    'headgate tenants set acme --name "Acme" --var tier=pro --blueprint shop',
    "headgate tenants create acme --operator prod --blueprint customer",
    "headgate tenants move acme --to dedicated",
    "headgate tenants get acme > acme.yaml && headgate tenants put acme -f acme.yaml",
  ]);

  subcommand(tenants, "list", "List the tenants")
    .option("--search <text>", "part of a slug or name")
    .action(async ({ search }) => {
      const items = await listed((page) => api().GET("/tenants", { params: { query: { ...page, search } } }));
      showTable(items, "tenants", {
        slug: (tenant) => tenant.slug,
        name: (tenant) => tenant.name,
        blueprints: (tenant) => tenant.blueprints.join(", "),
        tags: ({ tags = {} }) =>
          Object.entries(tags)
            .map(([key, value]) => `${key}=${value}`)
            .join(", "),
        updated: (tenant) => shortTime(tenant.updatedAt),
      });
    });

  subcommand(tenants, "get", "Print a tenant")
    .argument("<slug>", "the tenant", nameArgument)
    .action(async (slug) => showYaml(await dataOf(api().GET("/tenants/{slug}", { params: { path: { slug } } }))));

  subcommand(tenants, "limits", "Show the limits of a tenant's account beside its use")
    .argument("<slug>", "the tenant", nameArgument)
    .action(async (slug) => {
      const answer = await dataOf(api().GET("/tenants/{slug}/accounts", { params: { path: { slug } } }));
      show(answer as { items: AccountUse[] }, accountsView);
    });

  for (const [verb, description] of Object.entries(TENANT_WRITES)) {
    const command = subcommand(tenants, verb, description).argument("<slug>", "the tenant", nameArgument);
    if (verb === "create")
      command.option("--operator <name>", "give it the profile default, under this operator", nameArgument);
    withDefaultsOptions(command)
      .option("--name <name>", "the name that people see")
      .addOption(repeatable("--tag <key=value>", "a tag, which policies read; null removes it"))
      .addOption(repeatable("--blueprint <name>", "a blueprint to follow; together they replace the list"))
      .action(async (slug: string, flags: DocumentFlags) => {
        const { body, file } = await documentFrom(flags, verb);
        const { operator } = flags;
        // A misspelt operator must not leave a tenant behind that cannot be created again.
        if (operator) await api().GET("/operators/{name}", { params: { path: { name: operator } } });
        const request = {
          params: { path: { slug } },
          body,
          headers: verb === "create" ? { "if-none-match": "*" } : {},
        };
        const call = verb === "set" ? api().PATCH("/tenants/{slug}", request) : api().PUT("/tenants/{slug}", request);
        const { data, response } = await located(call, file);
        if (operator) {
          const params = { path: { slug, name: "default" } };
          await api().PUT("/tenants/{slug}/connections/{name}", { params, body: { operator } });
        }
        const under = operator ? `, under the operator ${operator}` : "";
        done(`${response.status === 201 ? "Created" : "Saved"} the tenant ${slug}${under}.`, data);
      });
  }

  withApplyOptions(subcommand(tenants, "move", "Move a tenant to another server, while it publishes and consumes"))
    .argument("<slug>", "the tenant", nameArgument)
    .requiredOption("--to <profile>", "the connection that its resources go to", nameArgument)
    .option("--from <profile>", "the connection that they leave; by default the tenant's default one", nameArgument)
    .option("--plan", "only make the plan")
    .addOption(refOption())
    .action(async (slug: string, flags) => {
      const body = { to: flags.to, from: flags.from, ref: flags.ref };
      const plan = (await dataOf(api().POST("/tenants/{slug}/move", { params: { path: { slug } }, body }))) as Plan;
      if (flags.plan) reportPlan(plan, {});
      else await reviewAndApply(plan, flags);
    });

  subcommand(tenants, "delete", "Delete a tenant that manages nothing, with its documents and secrets")
    .argument("<slug>", "the tenant", nameArgument)
    .option("--erase-snapshots", "erase its snapshots too, which otherwise stay until they expire")
    .addOption(yesOption())
    .action(async (slug: string, { yes, eraseSnapshots }) => {
      if (!yes)
        await confirm(
          `Delete ${slug}, with its documents${eraseSnapshots ? ", secrets and snapshots" : " and secrets"}?`,
        );
      const query = { snapshots: eraseSnapshots ? "erase" : "keep" } as const;
      await api().DELETE("/tenants/{slug}", { params: { path: { slug }, query } });
      const kept = eraseSnapshots ? "" : " Any snapshots stay until they expire: headgate snapshots left-behind";
      done(`Deleted the tenant ${slug}.${kept}`, { deleted: slug });
    });
}

export function settingsCommands(program: Command): void {
  const settings = group(program, "settings", "Read and change the defaults for every tenant", [
    "headgate settings set --label managed_by=headgate --var tier=free",
  ]);

  subcommand(settings, "get", "Print the settings").action(async () => showYaml(await dataOf(api().GET("/settings"))));

  for (const [verb, description] of Object.entries({
    set: "Change only what is given",
    put: "Replace them with a file",
  })) {
    withDefaultsOptions(subcommand(settings, verb, description)).action(async (flags: DocumentFlags) => {
      const { body, file } = await documentFrom(flags, verb);
      const saving = savingShared((query) => {
        const request = { params: { query }, body };
        return dataOf(verb === "set" ? api().PATCH("/settings", request) : api().PUT("/settings", request));
      });
      const keys = Object.keys(body);
      const isAtOnce = verb === "set" && keys.every((key) => key === "defaultBackup" || key === "defaultAlerts");
      const effect = isAtOnce ? "They take effect at once." : "NATS changes with the next apply.";
      done(`Saved the settings. ${effect}`, await located(saving, file));
    });
  }
}
