import { pipeline } from "node:stream/promises";
import { dataOf } from "@headgate/client";
import { type Command, Option } from "commander";
import { globals } from "../globals.ts";
import { api } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { showTable } from "../output/table.ts";
import { safeLines, shortTime } from "../output/text.ts";
import { showYaml } from "../output/yaml.ts";
import { group, limitOption, nameArgument, subcommand } from "./options.ts";

export function auditCommands(program: Command): void {
  const audit = group(program, "audit", "Read and export the audit log", [
    "headgate audit list --tenant acme --action manifest --since 2030-01-31",
    "headgate audit export > audit.csv",
  ]);
  const filtered = (name: string, description: string) =>
    subcommand(audit, name, description)
      .option("-t, --tenant <slug>", "only this tenant's entries")
      .option("--actor <name>", "only what this token did, or this user and their tokens")
      .option("--action <name>", "such as manifest.update, or manifest for all of them")
      .option("--target <name>", "such as manifest/orders")
      .option("--since <time>", "a date, or an RFC 3339 time")
      .option("--until <time>", "a date, or an RFC 3339 time");

  filtered("list", "List entries, newest first")
    .addOption(limitOption())
    .action(async ({ limit, ...filter }) => {
      const items = await listed((page) => api().GET("/audit", { params: { query: { ...filter, ...page } } }), limit);
      showTable(items, "entries", {
        id: (entry) => entry.id,
        at: (entry) => shortTime(entry.at),
        actor: ({ actor, tokenId, user }) =>
          tokenId ? `token ${actor.replace(/^token:/, "")}${user ? ` of ${user}` : ""}` : actor,
        action: (entry) => entry.action,
        tenant: (entry) => entry.tenant,
        target: (entry) => entry.target,
        detail: (entry) => entry.detail,
      });
    });

  subcommand(audit, "show", "Print an entry, with its before and after")
    .argument("<id>", "the entry", nameArgument)
    .action(async (id) => showYaml(await dataOf(api().GET("/audit/{id}", { params: { path: { id } } }))));

  filtered("export", "Print every entry as CSV or JSON lines")
    .addOption(new Option("--format <format>", "csv by default, jsonl with --json").choices(["csv", "jsonl"]))
    .action(async ({ format = globals.json ? "jsonl" : "csv", ...filter }) => {
      const query = { ...filter, format };
      const { response } = await api().GET("/audit/export", { params: { query }, parseAs: "stream" });
      if (process.stdout.isTTY) process.stdout.write(safeLines(await response.text()));
      else if (response.body) await pipeline(response.body, process.stdout, { end: false });
    });
}
