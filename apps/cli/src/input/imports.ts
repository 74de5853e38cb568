// Loaded on demand, like documents.ts.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { ImportResult } from "@headgate/shared/contract";
import { type FileImportRequest, type ImportedContext, importContext, importFiles } from "@headgate/shared/importers";
import { listSome } from "@headgate/shared/values";
import { invalid } from "../failure.ts";
import { variable } from "../globals.ts";
import { warn } from "../output/print.ts";
import { readFilled } from "./documents.ts";
import { everyFileIn, filesAt, isFolder, readText, STDIN, shownName } from "./files.ts";

/** Converts here, so that a state file, which may hold secrets, is sent nowhere. */
export async function convertFiles(paths: string[], request: FileImportRequest): Promise<ImportResult> {
  const files = (await Promise.all(paths.map(request.format === "terraform" ? statesAt : filesAt))).flat();
  const content = [];
  for (const file of files) content.push(await readFilled(file));
  const converted = importFiles({ ...request, content, names: files.map(shownName) });
  if (converted.ok) return converted.value;
  throw invalid(
    converted.issues.map(({ pointer, line, detail }) => {
      const file = files[Number(/^\/content\/(\d+)/.exec(pointer)?.[1] ?? (files.length === 1 ? 0 : -1))];
      return { file: file && shownName(file), line, detail };
    }),
  );
}

/** Beside its state, a Terraform folder holds JSON of other kinds: variables, policies, configuration. */
async function statesAt(path: string): Promise<string[]> {
  const files = isFolder(path) ? await everyFileIn(path) : [];
  const states = files.filter((file) => file.endsWith(".tfstate"));
  if (states.length === 0) return filesAt(path);
  const others = files.filter((file) => file.endsWith(".json"));
  if (others.length > 0) warn(`Only the .tfstate files of ${path} are read, and so not ${listSome(others, 10)}.`);
  return states;
}

/** A context of the `nats` command, by its file or its name. */
export async function readContext(given: string): Promise<ImportedContext> {
  const folder = join(variable("XDG_CONFIG_HOME") ?? join(homedir(), ".config"), "nats", "context");
  const isName = given !== STDIN && !/[\\/]|\.json$/.test(given) && !existsSync(given);
  const path = isName ? join(folder, `${given}.json`) : given;
  // "-" in a context is a file of that name.
  const readFile = (named: string) => readText(resolve(named));
  const read = await importContext(await readFilled(path), { readFile, env: process.env });
  if (read.ok) return read.value;
  throw invalid(read.issues.map(({ line, detail }) => ({ file: shownName(path), line, detail })));
}
