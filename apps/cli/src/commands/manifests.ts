// Manifests and blueprints are the same document, in two places.

import type { Schemas } from "@headgate/client";
import { dataOf } from "@headgate/client";
import type { Command } from "commander";
import { invalid } from "../failure.ts";
import { globals } from "../globals.ts";
import { AS_YAML, api, yamlBody } from "../http/client.ts";
import { savedBlueprints, savedManifests } from "../http/lists.ts";
import { type DraftFlags, draftFlags, loadReaders, readDrafts } from "../input/drafts.ts";
import { located } from "../input/origins.ts";
import { done, showText } from "../output/print.ts";
import { showTable } from "../output/table.ts";
import { shortTime } from "../output/text.ts";
import { readBlueprints } from "../workflows/blueprints.ts";
import { savingShared } from "../workflows/move-back.ts";
import { group, nameArgument, repeatable, subcommand, tenantOption } from "./options.ts";

const ROUTES = { manifest: "/tenants/{slug}/manifests", blueprint: "/blueprints" } as const;

const DELETES = {
  manifest: "Delete a manifest; the next plan deletes its resources",
  blueprint: "Delete an unused blueprint",
};

type Listed = Schemas["ManifestSummary"] & { usedBy?: string[] };

export function manifestCommands(program: Command): void {
  const manifests = group(program, "manifests", "Read, save and delete a tenant's manifests, without touching NATS", [
    "headgate manifests put --tenant acme -f orders.yaml",
  ]);
  addVerbs(manifests, "manifest");
  for (const verb of manifests.commands) verb.addOption(tenantOption());

  const blueprints = group(program, "blueprints", "Read, save and delete the manifests that tenants share", [
    "headgate blueprints put -f shop.yaml && headgate tenants set acme --blueprint shop",
    "headgate fleet plan -f shop.yaml   # to see its effect before saving",
  ]);
  addVerbs(blueprints, "blueprint");
}

function addVerbs(parent: Command, kind: keyof typeof ROUTES): void {
  const route = `${ROUTES[kind]}/{name}` as const;
  const at = (slug: string, name: string) => ({ params: { path: { slug, name } } });

  subcommand(parent, "list", `List the ${kind}s`).action(async ({ tenant: slug }) => {
    const items: Listed[] = await (kind === "blueprint" ? savedBlueprints() : savedManifests(slug));
    showTable(items, `${kind}s`, {
      name: (item) => item.name,
      definitions: (item) => item.resourceCount,
      ...(kind === "blueprint" && { tenants: (item) => item.usedBy?.length }),
      updated: (item) => shortTime(item.updatedAt),
      description: (item) => item.description,
    });
  });

  const get = subcommand(parent, "get", `Print a ${kind} as it was typed`)
    .argument("<name>", `the ${kind}`, nameArgument)
    .action(async (name: string, { tenant, followedBy }) => {
      const params = { ...at(tenant, name).params, query: { tenant: followedBy } };
      if (globals.json) showText(await dataOf(api().GET(route, { params })), "");
      else showText(undefined, await dataOf(api().GET(route, { params, ...AS_YAML })));
    });
  if (kind === "blueprint")
    get.option("--followed-by <slug>", "as this tenant has it, which may be a rollout's draft", nameArgument);

  subcommand(parent, "put", `Create or replace ${kind}s`)
    .argument("[name...]", "the name of one, in place of its file's")
    .addOption(repeatable("-f, --file <path>", "a file, a folder, or - for stdin").makeOptionMandatory())
    .option("--name <name>", "the same as the argument")
    .action(async (words: string[], flags) => put(kind, flags.tenant, draftFlags(words, flags)));

  subcommand(parent, "delete", DELETES[kind])
    .argument("<name>", `the ${kind}`, nameArgument)
    .action(async (name: string, { tenant }) => {
      await api().DELETE(route, at(tenant, name));
      done(`Deleted the ${kind} ${name}.`, { deleted: name });
    });
}

async function put(kind: keyof typeof ROUTES, slug: string, flags: DraftFlags): Promise<void> {
  const { origins } = await (kind === "blueprint" ? readBlueprints(flags) : readDrafts(kind, flags));
  // A fault in one file must not leave the ones before it saved.
  const { checkManifest } = await loadReaders();
  const faults = [...origins.values()].flatMap((origin) => checkManifest(origin).faults);
  if (faults.length > 0) throw invalid(faults);

  const items = [];
  for (const [document, origin] of origins) {
    const name = document.slice(kind.length + 1);
    const save = (query = {}) =>
      dataOf(
        api().PUT(`${ROUTES[kind]}/{name}`, { params: { path: { slug, name }, query }, ...yamlBody(origin.text) }),
      );
    items.push(await located(kind === "blueprint" ? savingShared(save) : save(), origin));
    if (!globals.json) done(`Saved the ${kind} ${name}. NATS changes with the next apply.`, undefined);
  }
  if (globals.json) showText(items.length === 1 ? items[0] : { items }, "");
}
