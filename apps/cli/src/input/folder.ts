// Reads the folder that holds a whole installation. It loads the YAML parser, so it is imported on demand.
import { readdirSync } from "node:fs";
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

export interface Folder extends Required<FolderPart> {
  /** By the path that the server knows a file under. */
  origins: Map<string, Origin>;
  /** The file or folder that each is on disk, by that path. */
  places: Map<string, string>;
  faults: Fault[];
  /** The paths of the documents that those are in. */
  unread: string[];
  /** Secrets whose variable is not set. Only applying needs them. */
  unset: Fault[];
}

/** The paths of the documents within it, with forward slashes. */
function documentsIn(root: string, within = ""): string[] {
  const entries = readdirSync(join(root, within), { withFileTypes: true }).filter(({ name }) => !IGNORED.test(name));
  return entries.flatMap((entry) => {
    const path = within ? `${within}/${entry.name}` : entry.name;
    if (!(entry.isSymbolicLink() ? isFolder(join(root, path)) : entry.isDirectory())) return path;
    const inner = documentsIn(root, path);
    return ONE_DOCUMENT.test(path) && inner.length > 0 ? `${path}/` : inner;
  });
}

export async function readFolder(root: string): Promise<Folder> {
  if (!isFolder(root))
    throw invalid([{ file: root, detail: "There is no such folder. Write one with: headgate export --dir FOLDER" }]);
  const folder: Folder = {
    files: {},
    secrets: {},
    origins: new Map(),
    places: new Map(),
    faults: [],
    unread: [],
    unset: [],
  };
  const found = documentsIn(root).sort(compareText);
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
    folder.places.set(path, file);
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
  for (const written of found) await read(written).catch(keepFaults);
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
