// Manifests and blueprints are the same document, in two places.
import { type Client, dataOf } from "@headgate/client";
import type { Command } from "commander";
import { globals } from "../globals.ts";
import { AS_YAML, connect, yamlBody } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { readDrafts } from "../input/drafts.ts";
import { located } from "../input/origins.ts";
import { done, showText } from "../output/print.ts";
import { showTable } from "../output/table.ts";
import { shortTime } from "../output/text.ts";
import { group, nameArgument, tenantOption } from "./options.ts";

const ROUTES = { manifest: "/tenants/{slug}/manifests", blueprint: "/blueprints" } as const;

export function manifestCommands(program: Command): void {
  const manifests = group(
    program,
    "manifests",
    "Read, save and delete a tenant's manifests, without touching NATS",
    "headgate manifests put --tenant acme -f orders.yaml",
  );
  addVerbs(manifests, "manifest");
  for (const verb of manifests.commands) verb.addOption(tenantOption());

  const blueprints = group(
    program,
    "blueprints",
    "Read, save and delete the manifests that tenants share",
    "headgate blueprints put -f shop.yaml && headgate tenants set acme --blueprint shop",
    "headgate fleet plan -f shop.yaml   # to see its effect before saving",
  );
  addVerbs(blueprints, "blueprint");
}

function addVerbs(parent: Command, kind: keyof typeof ROUTES): void {
  const route = `${ROUTES[kind]}/{name}` as const;
  const at = (slug: string, name: string) => ({ params: { path: { slug, name } } });

  parent
    .command("list")
    .description(`List the ${kind}s`)
    .action(async ({ tenant: slug }) => {
      showTable(await list(await connect(), kind, slug), `${kind}s`, {
        name: (item) => item.name,
        definitions: (item) => item.resourceCount,
        ...(kind === "blueprint" && { tenants: (item) => item.usedBy?.length }),
        updated: (item) => shortTime(item.updatedAt),
        description: (item) => item.description,
      });
    });

  parent
    .command("get")
    .description(`Print a ${kind} as it was typed`)
    .argument("<name>", `the ${kind}`, nameArgument)
    .action(async (name: string, { tenant }) => {
      const client = await connect();
      if (globals.json) showText(await dataOf(client.GET(route, at(tenant, name))), "");
      else showText(undefined, await dataOf(client.GET(route, { ...at(tenant, name), ...AS_YAML })));
    });

  parent
    .command("put")
    .description(`Create or replace a ${kind}`)
    .argument("[name]", "its name, in place of its file's")
    .requiredOption("-f, --file <path>", "a file, a folder, or - for stdin")
    .option("--name <name>", "the same as the argument")
    .action(async (given: string | undefined, flags) => {
      const { texts, origins } = await readDrafts(kind, { file: [flags.file], name: given ?? flags.name });
      const client = await connect();
      for (const [name, text] of Object.entries(texts ?? {})) {
        const call = client.PUT(route, { ...at(flags.tenant, name), ...yamlBody(text) });
        const saved = await located(dataOf(call), origins.get(`${kind}/${name}`));
        done(`Saved the ${kind} ${name}. NATS changes with the next apply.`, saved);
      }
    });

  parent
    .command("delete")
    .description(
      kind === "manifest" ? "Delete a manifest; the next plan deletes its resources" : "Delete an unused blueprint",
    )
    .argument("<name>", `the ${kind}`, nameArgument)
    .action(async (name: string, { tenant }) => {
      await (await connect()).DELETE(route, at(tenant, name));
      done(`Deleted the ${kind} ${name}.`, { deleted: name });
    });
}

type Listed = { name: string; resourceCount: number; updatedAt: string; description?: string; usedBy?: string[] };

function list(client: Client, kind: keyof typeof ROUTES, slug: string): Promise<Listed[]> {
  return kind === "blueprint"
    ? listed((query) => client.GET("/blueprints", { params: { query } }))
    : listed((query) => client.GET("/tenants/{slug}/manifests", { params: { path: { slug }, query } }));
}
