import { dataOf, wholeCompliance } from "@headgate/client";
import { listSome } from "@headgate/shared/values";
import { type Command, Option } from "commander";
import { globals } from "../globals.ts";
import { AS_YAML, api, yamlBody } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { type DraftFlags, draftFlags } from "../input/drafts.ts";
import { done, show, showText } from "../output/print.ts";
import { showTable } from "../output/table.ts";
import { shortTime } from "../output/text.ts";
import { complianceView, type ShownCompliance } from "../views/compliance.ts";
import { nameArgument, repeatable, subcommand } from "./options.ts";

interface ComplianceFlags {
  tenant?: string;
  detailedExitcode?: boolean;
}

const at = (name: string) => ({ params: { path: { name } } });

/** CEL takes longer to load than the rest of the command. */
const readPolicies = async (words: string[], flags: DraftFlags) =>
  (await import("../input/policies.ts")).readPolicies(draftFlags(words, flags));

function withFiles(command: Command): Command {
  return command
    .argument("[name...]", "the name of one, in place of its file's")
    .addOption(repeatable("-f, --file <path>", "a file, a folder of them, or - for stdin").makeOptionMandatory())
    .option("--name <name>", "the same as the argument");
}

/** HEADGATE_TENANT is not read: one that a pipeline has set must not narrow a check of the fleet. */
function withComplianceOptions(command: Command): Command {
  return command
    .addOption(new Option("-t, --tenant <slug>", "only this tenant").argParser(nameArgument))
    .option("--detailed-exitcode", "exit with 2 if there is a breach, or a tenant that could not be checked");
}

function report(compliance: ShownCompliance, { detailedExitcode }: ComplianceFlags): void {
  show(compliance, complianceView);
  if (detailedExitcode && compliance.tenants.some(({ status }) => status !== "compliant")) process.exitCode = 2;
}

export function policyCommands(program: Command): void {
  const policies = subcommand(program, "policies", "Try, save and delete the rules that every plan must keep", [
    "headgate policies check -f production.yaml   # whom it would catch",
    "headgate policies put -f production.yaml",
    "headgate fleet compliance",
  ]).alias("policy");

  subcommand(policies, "list", "List the policies").action(async () => {
    showTable(await listed((query) => api().GET("/policies", { params: { query } })), "policies", {
      name: (item) => item.name,
      rules: (item) => listSome(item.rules),
      updated: (item) => shortTime(item.updatedAt),
      description: (item) => item.description,
    });
  });

  subcommand(policies, "get", "Print a policy as it was typed")
    .argument("<name>", "the policy", nameArgument)
    .action(async (name: string) => {
      if (globals.json) showText(await dataOf(api().GET("/policies/{name}", at(name))), "");
      else showText(undefined, await dataOf(api().GET("/policies/{name}", { ...at(name), ...AS_YAML })));
    });

  withFiles(subcommand(policies, "put", "Create or replace policies")).action(async (words: string[], flags) => {
    const items = [];
    for (const [name, text] of await readPolicies(words, flags)) {
      items.push(await dataOf(api().PUT("/policies/{name}", { ...at(name), ...yamlBody(text) })));
      if (!globals.json) done(`Saved the policy ${name}. It holds for every plan from now on.`, undefined);
    }
    if (globals.json) showText(items.length === 1 ? items[0] : { items }, "");
  });

  subcommand(policies, "delete", "Delete a policy")
    .argument("<name>", "the policy", nameArgument)
    .action(async (name: string) => {
      await api().DELETE("/policies/{name}", at(name));
      done(`Deleted the policy ${name}.`, { deleted: name });
    });

  withComplianceOptions(
    withFiles(subcommand(policies, "check", "List what policies would catch, and save nothing")),
  ).action(async (words: string[], flags: DraftFlags & ComplianceFlags) => {
    const body = { policies: Object.fromEntries(await readPolicies(words, flags)) };
    const page = (cursor?: string) =>
      api().POST("/fleet/compliance", { params: { query: { cursor, tenant: flags.tenant } }, body });
    report(await wholeCompliance(page), flags);
  });
}

export function complianceCommand(fleet: Command): void {
  withComplianceOptions(subcommand(fleet, "compliance", "List every breach of the policies, managed or not"))
    .option("--policy <name>", "only this policy", nameArgument)
    .action(async (flags: ComplianceFlags & { policy?: string }) => {
      const { tenant, policy } = flags;
      const page = (cursor?: string) =>
        api().GET("/fleet/compliance", { params: { query: { cursor, tenant, policy } } });
      report(await wholeCompliance(page), flags);
    });
}
