import { dataOf } from "@headgate/client";
import type { ImportFormat, ImportRequest, ImportResult, ImportWarning } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Argument, type Command, Option } from "commander";
import { usage } from "../failure.ts";
import { api } from "../http/client.ts";
import { writeFiles } from "../input/files.ts";
import { done, showText, warn } from "../output/print.ts";
import { shellWord } from "../output/text.ts";
import { forceOption, optionalTenant, repeatable, subcommand } from "./options.ts";

const FORMATS: ImportFormat[] = ["live", "nack", "terraform", "nats-cli"];

type ImportFlags = Omit<ImportRequest, "format"> & { tenant?: string; file?: string[]; out?: string; force?: boolean };

export function importCommand(program: Command): void {
  subcommand(program, "import", "Make a manifest from a live account, or from another tool's files", [
    "headgate import live --tenant acme --out streams.yaml",
    "terraform state pull | headgate import terraform - --out streams.yaml",
    "headgate import nack k8s/jetstream/ > streams.yaml",
  ])
    .addArgument(new Argument("<format>", "where it comes from").choices(FORMATS))
    .argument("[path...]", "the other tool's files or folders, or - for stdin")
    .option("-f, --file <path...>", "the same, as plan takes it")
    .addOption(optionalTenant())
    .option("--connection <profile>", "the profile that the resources use, and that live reads")
    .addOption(repeatable("--only <address>", "take only this address or glob"))
    .option("--from <account>", "of several accounts, namespaces or modules, the one to take")
    .option("--stream <name>", "for nats-cli: the stream of consumers that name none")
    .addOption(
      new Option("--controller <kind>", "for nack: the controller that ran").choices(["legacy", "control-loop"]),
    )
    .option("-o, --out <file>", "write the manifest there, in place of stdout")
    .addOption(forceOption())
    .action(
      async (format: ImportFormat, paths: string[], { tenant, file = [], out, force, ...request }: ImportFlags) => {
        const result = await convert({ ...request, format }, [...paths, ...file], tenant);
        showWarnings(result.warnings);
        if (out === undefined) return showText(result, result.yaml);
        await writeFiles([[out, result.yaml]], force);
        const count = formatCount(result.manifest.resources?.length ?? 0, "resource");
        done(`Wrote ${count} to ${out}. Next: headgate plan --tenant ${tenant ?? "SLUG"} -f ${shellWord(out)}`, result);
      },
    );
}

export function showWarnings(warnings: ImportWarning[]): void {
  for (const { address, detail } of warnings)
    warn(address && !detail.includes(address) ? `${address}: ${detail}` : detail);
}

async function convert(request: ImportRequest, paths: string[], slug: string | undefined): Promise<ImportResult> {
  const { format } = request;
  if (format !== "live") {
    if (paths.length === 0) throw usage(`Name the files to import, or - for stdin: headgate import ${format} FILE`);
    return (await import("../input/imports.ts")).convertFiles(paths, { ...request, format });
  }
  if (!slug || paths.length > 0)
    throw usage("A live import takes a tenant and no file: headgate import live --tenant SLUG");
  const call = api().POST("/tenants/{slug}/import", { params: { path: { slug } }, body: request });
  return (await dataOf(call)) as ImportResult;
}
