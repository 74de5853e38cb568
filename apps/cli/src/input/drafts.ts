import { type JsonObject, listSome } from "@headgate/shared/values";
import { usage } from "../failure.ts";
import type { ManifestText } from "./documents.ts";
import { manifestNames } from "./names.ts";

export const loadReaders = () => import("./documents.ts");

export interface DraftFlags {
  file?: string[];
  name?: string;
}

/** A glob after -f leaves its other files among the arguments. */
export function draftFlags(words: string[], { file = [], name }: DraftFlags): DraftFlags {
  const isPath = (word: string) => /\.(ya?ml|json)$|[\\/]/i.test(word);
  const names = [...new Set([...words.filter((word) => !isPath(word)), ...(name === undefined ? [] : [name])])];
  if (names.length > 1) throw usage(`Give one name, not ${listSome(names)}. Put -f before each folder.`);
  return { file: [...file, ...words.filter(isPath)], name: names[0] };
}

/** The texts of the manifests or blueprints that `-f` names. */
export async function readDrafts(kind: "manifest" | "blueprint", flags: DraftFlags) {
  const texts: Record<string, string> = {};
  const origins = new Map<string, ManifestText>();
  for (const [name, path] of await manifestNames(flags.file ?? [], flags.name, kind)) {
    const manifest = await (await loadReaders()).readManifest(path);
    texts[name] = manifest.text;
    origins.set(`${kind}/${name}`, manifest);
  }
  return { texts: origins.size > 0 ? texts : undefined, origins };
}

export interface DefaultsFlags {
  var?: string[];
  label?: string[];
  tag?: string[];
}

/** `--var`, `--label` and `--tag`, as a merge patch of a tenant or of the settings. */
export async function defaultsPatch(flags: DefaultsFlags): Promise<JsonObject | undefined> {
  const patch: JsonObject = {};
  if (flags.var) {
    const { readValue } = await loadReaders();
    patch.variables = Object.fromEntries(pairs("--var", flags.var).map(([key, text]) => [key, readValue(key, text)]));
  }
  if (flags.label) {
    const read = (text: string) => (text === "null" ? null : text !== "false" && text);
    patch.defaultLabels = Object.fromEntries(pairs("--label", flags.label).map(([key, text]) => [key, read(text)]));
  }
  if (flags.tag)
    patch.tags = Object.fromEntries(
      pairs("--tag", flags.tag).map(([key, text]) => [key, text === "null" ? null : text]),
    );
  return flags.var || flags.label || flags.tag ? patch : undefined;
}

/** A file's document with `--var` and `--label` over it. Their nulls stay, and so remove. */
export async function patchFrom(path: string | undefined, flags: DefaultsFlags) {
  const file = path === undefined ? undefined : await (await loadReaders()).readDocument(path);
  const patch = { ...file?.value };
  for (const [key, values] of Object.entries((await defaultsPatch(flags)) ?? {})) {
    patch[key] = { ...(patch[key] as JsonObject), ...(values as JsonObject) };
  }
  return { patch, file };
}

function pairs(flag: string, texts: string[]): [string, string][] {
  return texts.map((text) => {
    const at = text.indexOf("=");
    if (at < 1) throw usage(`${flag} takes KEY=VALUE, such as ${flag} tier=pro.`);
    return [text.slice(0, at), text.slice(at + 1)];
  });
}
