import { join } from "node:path";
import { dataOf } from "@headgate/client";
import { formatCount, listSome } from "@headgate/shared/values";
import type { Command } from "commander";
import { asFailure, type Fault, invalid, usage } from "../failure.ts";
import { AS_YAML, api } from "../http/client.ts";
import { savedManifests } from "../http/lists.ts";
import { loadReaders } from "../input/drafts.ts";
import { shownName, writeFiles } from "../input/files.ts";
import { done, show, showText } from "../output/print.ts";
import { shellWord } from "../output/text.ts";
import { dirOption, forceOption, nameArgument, optionalTenant, repeatable, subcommand } from "./options.ts";

const STARTER = `# A Headgate manifest. Check it with "headgate validate", and see its effect with "headgate plan".
variables:
  retention: 30d # A default: a tenant's own variable, or --var, outranks it.

resources:
  - kind: stream
    name: INVOICES
    config:
      subjects: ["invoices.>"]
      max_age: \${vars.retention}
      num_replicas: { $env: REPLICAS, default: 1 }
    labels: { team: billing }
    # protect: true # Blocks every change that would discard its messages.

  - kind: consumer
    stream: INVOICES
    name: mailer
    config: { ack_wait: 1m }

  - kind: kv
    name: preferences
    config: { history: 5, ttl: 7d }
`;

export function fileCommands(program: Command): void {
  subcommand(program, "init", "Write a first manifest")
    .argument("[file]", "where to write it", "streams.yaml")
    .addOption(forceOption())
    .action(async (path: string, { force }) => {
      const file = /\.ya?ml$/i.test(path) ? path : join(path, "streams.yaml");
      await writeFiles([[file, STARTER]], force);
      done(`Wrote ${file}. Edit it, then run: headgate plan --tenant SLUG -f ${shellWord(file)}`, { file });
    });

  subcommand(program, "validate", "Check manifests and blueprints, without a server", [
    "headgate validate orders.yaml streams/",
    "headgate validate --dir fleet   # a whole installation's folder",
  ])
    .argument("[path...]", "a file, a folder, or - for stdin")
    .option("-f, --file <path...>", "the same, as plan takes it")
    .addOption(dirOption())
    .action(async (paths: string[], { file = [], dir }) => {
      if (dir === undefined) return validate([...paths, ...file]);
      if (paths.length + file.length > 0) throw usage("Give --dir or files, not both.");
      await (await import("../workflows/folder.ts")).validateFolder(dir);
    });

  subcommand(program, "export", "Write the whole installation to a folder, or print a tenant's manifests", [
    "headgate export --dir fleet",
    "headgate export --tenant acme --manifest orders > orders.yaml",
    "headgate export --tenant acme --out acme && headgate plan --tenant acme -f acme/*.yaml",
  ])
    .addOption(dirOption())
    .addOption(optionalTenant())
    .addOption(repeatable("--manifest <name>", "only this one"))
    .option("-o, --out <folder>", "write NAME.yaml files there")
    .addOption(forceOption())
    .action(async (flags) => {
      if (flags.dir === undefined) return exportManifests(flags);
      if (flags.manifest || flags.out) throw usage("--dir writes everything, and takes no --manifest or --out.");
      await (await import("../workflows/folder.ts")).exportFolder(flags.dir, flags.force);
    });
}

async function validate(paths: string[]): Promise<void> {
  if (paths.length === 0) throw usage("Name the files or folders to check: headgate validate orders.yaml");
  const { readManifest, checkManifest } = await loadReaders();
  const errors: Fault[] = [];
  const items = [];
  for (const path of paths) {
    try {
      const { resources, faults } = checkManifest(await readManifest(path));
      errors.push(...faults);
      items.push({ path: shownName(path), resources });
    } catch (error) {
      const faults = asFailure(error)?.particulars.errors;
      if (!faults) throw error;
      errors.push(...faults);
    }
  }
  if (errors.length > 0) throw invalid(errors);
  show({ items, errors }, (safe, style) =>
    safe.items.map(
      ({ path, resources }) => `${style.green("✓")} ${path} is valid: ${formatCount(resources, "definition")}.`,
    ),
  );
}

async function exportManifests(flags: { tenant: string; manifest?: string[]; out?: string; force?: boolean }) {
  const { tenant: slug, out } = flags;
  if (!slug) throw usage("Name a tenant with --tenant, or write the whole installation with --dir FOLDER.");
  const names = flags.manifest?.map(nameArgument) ?? (await savedManifests(slug)).map(({ name }) => name);
  const items = [];
  for (const name of names) {
    const params = { path: { slug, name } };
    items.push({ name, yaml: await dataOf(api().GET("/tenants/{slug}/manifests/{name}", { params, ...AS_YAML })) });
  }
  if (items.length === 0) throw usage(`${slug} has no manifest. For what is on its server, run: headgate import live`);
  if (out === undefined) {
    const documents = items.map(({ name, yaml }) => `--- # manifest/${name}\n${yaml.replace(/\n?$/, "\n")}`);
    return showText({ items }, items.length > 1 ? documents.join("") : (items[0]?.yaml ?? ""));
  }
  const files = items.map(({ name, yaml }): [string, string] => [join(out, `${name}.yaml`), yaml]);
  await writeFiles(files, flags.force);
  const paths = files.map(([path]) => path);
  done(`Wrote ${listSome(paths)}.`, { files: paths });
}
