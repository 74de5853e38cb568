import { revisionsOf } from "@headgate/client";
import type { DocumentRevision } from "@headgate/shared/contract";
import { diffLines } from "@headgate/shared/line-diff";
import type { Command } from "commander";
import { Failure, usage } from "../failure.ts";
import { api } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { show, showText } from "../output/print.ts";
import type { Style } from "../output/style.ts";
import { safeData, shortTime } from "../output/text.ts";
import { group, limitOption, optionalTenant, subcommand } from "./options.ts";

const DOCUMENT = /^(settings|tenant|(blueprint|policy|manifest|connection)\/\w[\w.-]*)$/;
const FORMS = "settings, tenant, or blueprint/, policy/, manifest/ or connection/ and a name";
const CONTEXT_LINES = 2;

export function revisionCommands(program: Command): void {
  const revisions = group(program, "revisions", "Read a document's history, and get an earlier version", [
    "headgate revisions list blueprint/shop",
    "headgate revisions get manifest/orders 41 --tenant acme > orders.yaml",
  ]);
  const verb = (name: string, description: string) =>
    subcommand(revisions, name, description).argument("<document>", FORMS).addOption(optionalTenant());

  verb("list", "Show each save as a diff, newest first")
    .addOption(limitOption())
    .action(async (document: string, { tenant, limit }) => {
      const items = await historyOf(document, tenant, limit);
      // Compared first, since a view is given texts whose line breaks are escaped.
      const saves = items.map((item) => ({ ...item, parts: diffLines(item.previous.trimEnd(), item.text.trimEnd()) }));
      show({ items }, (_, style) =>
        items.length === 0
          ? `${document} has never been saved.`
          : safeData(saves).flatMap((save) => saveLines(save, style)),
      );
    });

  verb("get", "Print one version, to plan it again")
    .argument("<id>", "the revision")
    .action(async (document: string, id: string, { tenant }) => {
      const found = (await historyOf(document, tenant)).find((each) => each.id === id);
      if (!found?.text) {
        const cause = found ? `Revision ${id} deleted ${document}` : `${document} has no revision ${id}`;
        throw new Failure("not-found", `${cause}. Choose another from: headgate revisions list ${document}`);
      }
      showText(found, found.text);
    });
}

function historyOf(document: string, slug: string | undefined, most?: number) {
  if (!DOCUMENT.test(document)) throw usage(`A document is ${FORMS}.`);
  if (!slug && /^(tenant|manifest|connection)/.test(document)) throw usage("Name its tenant with --tenant.");
  return listed((query) => revisionsOf(api(), { document, slug }, query), most);
}

function saveLines(save: DocumentRevision & { parts: ReturnType<typeof diffLines> }, style: Style): string[] {
  const { id, action, at, author, ref, parts } = save;
  const lines = parts.flatMap(({ common = [], buffer1 = [], buffer2 = [] }, index) => {
    const around = [
      ...(index > 0 ? common.slice(0, CONTEXT_LINES) : []),
      "…",
      ...(index < parts.length - 1 ? common.slice(-CONTEXT_LINES) : []),
    ];
    return [
      ...(around.length < common.length ? around : common).map((line) => style.dim(`  ${line}`)),
      ...buffer1.map((line) => style.red(`- ${line}`)),
      ...buffer2.map((line) => style.green(`+ ${line}`)),
    ];
  });
  return [style.bold(`${id}  ${action}d by ${author}, ${shortTime(at)}${ref ? `  ${ref}` : ""}`), ...lines, ""];
}
