// Reads the folder that holds a whole installation. It loads the YAML parser, so it is imported on demand.
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { FolderPart } from "@headgate/shared/contract";
import { readYaml } from "@headgate/shared/documents";
import { documentAt, isSecretAt, secretVariablesIn } from "@headgate/shared/folder";
import { compareText } from "@headgate/shared/values";
import { asFailure, type Fault, invalid } from "../failure.ts";
import { variable } from "../globals.ts";
import { readManifest } from "./documents.ts";
import { fillEnvironment } from "./environment.ts";
import { isFolder, readText } from "./files.ts";
import type { Origin } from "./origins.ts";

/** What repositories and operating systems keep beside the documents. */
const IGNORED = /^\.|\.(md|rst|adoc)$|^(readme|licen[cs]e|notice|codeowners)(\.txt)?$|^(thumbs\.db|desktop\.ini)$/i;
const EXTENSION = /\.(ya?ml|json)$/i;
/** A folder here is one document, made of all its files. */
const ONE_DOCUMENT = /^(blueprints|tenants\/[^/]+\/manifests)\/[^/]+$/;
const FILES_AT_ONCE = 64;

export interface Folder extends Required<FolderPart> {
  /** By the path that the server knows a file under. */
  origins: Map<string, Origin>;
  faults: Fault[];
  /** The paths of the documents that those are in. */
  unread: string[];
  /** Secrets whose variable is not set. Only applying needs them. */
  unset: Fault[];
}

/** The paths of the documents within it, with forward slashes. */
async function documentsIn(root: string, within = ""): Promise<string[]> {
  const entries = (await readdir(join(root, within), { withFileTypes: true })).filter(
    ({ name }) => !IGNORED.test(name),
  );
  const found = entries.map(async (entry) => {
    const path = within ? `${within}/${entry.name}` : entry.name;
    const isDirectory = entry.isDirectory() || (entry.isSymbolicLink() && (await isFolder(join(root, path))));
    if (!isDirectory) return [path];
    const inner = await documentsIn(root, path);
    return ONE_DOCUMENT.test(path) && inner.length > 0 ? [`${path}/`] : inner;
  });
  return (await Promise.all(found)).flat().sort(compareText);
}

export async function readFolder(root: string): Promise<Folder> {
  if (!(await stat(root).catch(() => undefined))?.isDirectory())
    throw invalid([{ file: root, detail: "There is no such folder. Write one with: headgate export --dir FOLDER" }]);
  const folder: Folder = { files: {}, secrets: {}, origins: new Map(), faults: [], unread: [], unset: [] };
  const found = await documentsIn(root);
  const spellings = new Map<string, string>();

  async function read(written: string): Promise<void> {
    const file = join(root, written);
    const path = written.endsWith("/") ? `${written.slice(0, -1)}.yaml` : written.replace(EXTENSION, ".yaml");
    const named = documentAt(path);
    const twin = spellings.get(path.toLowerCase());
    spellings.set(path.toLowerCase(), file);
    if (typeof named === "string") throw invalid([{ file, line: 1, detail: named }]);
    if (twin) throw invalid([{ file, line: 1, detail: `${twin} is the same document. Keep one.` }]);
    folder.unread.push(path);
    if (named.kind === "manifest" || named.kind === "blueprint") {
      const manifest = await readManifest(file);
      folder.files[path] = manifest.text;
      folder.origins.set(path, manifest);
      return;
    }
    const text = fillEnvironment(await readText(file), file, named.kind === "connection" ? isSecretAt : undefined);
    folder.files[path] = text;
    const lineOf = (pointer: string) => readYaml(text).documents[0]?.lineOf(pointer);
    folder.origins.set(path, { locate: ({ pointer = "", line = lineOf(pointer) ?? 1 }) => ({ file, line }) });
    for (const { secret, variable: name, line } of named.kind === "connection" ? secretVariablesIn(text) : []) {
      const value = variable(name);
      if (value !== undefined) folder.secrets[path] = { ...folder.secrets[path], [secret]: value };
      else
        folder.unset.push({
          file,
          line,
          detail: `The variable ${name} is not set, or is empty. Set it, or take this secret out to keep the stored one.`,
        });
    }
  }

  const keepFaults = (error: unknown) => {
    const faults = asFailure(error)?.particulars.errors;
    if (!faults) throw error;
    folder.faults.push(...faults);
  };
  for (let at = 0; at < found.length; at += FILES_AT_ONCE)
    await Promise.all(found.slice(at, at + FILES_AT_ONCE).map((written) => read(written).catch(keepFaults)));
  if (found.length === 0)
    throw invalid([
      {
        file: root,
        detail: "The folder has no document. Check its path, or write it with: headgate export --dir FOLDER",
      },
    ]);
  folder.unread = folder.unread.filter((path) => !(path in folder.files));
  return folder;
}

/** A fault at its file and line. `document` is the path that the server knows. */
export function inFolder(root: string, { origins }: Folder, fault: Fault): Fault {
  const { document } = fault;
  if (!document) return fault;
  const origin = origins.get(document)?.locate(fault) ?? { file: join(root, document), line: 1 };
  return { ...fault, file: origin.file, line: origin.line ?? 1 };
}
