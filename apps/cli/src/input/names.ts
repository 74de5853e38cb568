import { basename, resolve } from "node:path";
import { DOCUMENT_NAME } from "@headgate/shared/contract";
import { quote } from "@headgate/shared/values";
import { usage } from "../failure.ts";
import { isFolder, STDIN } from "./files.ts";

/** Paths by the name of their manifest: a file's without its ending, a folder's own, or the given one. */
export async function manifestNames(paths: string[], given?: string, kind = "manifest"): Promise<Map<string, string>> {
  if (given !== undefined && paths.length !== 1)
    throw usage(`A name is for one ${kind}, so it needs exactly one file or folder.`);
  const named = new Map<string, string>();
  for (const path of paths) {
    if (path === "") throw usage("A path is empty. Is a shell variable unset?");
    // A default name would let two pipelines overwrite each other.
    if (path === STDIN && given === undefined) throw usage(`A ${kind} from stdin needs a name. Add --name NAME.`);
    const base = basename(resolve(path));
    const name = given ?? (isFolder(path) ? base : base.replace(/\.(ya?ml|json)$/i, ""));
    if (!DOCUMENT_NAME.test(name)) {
      throw usage(
        `${quote(name)} cannot name a ${kind}. Use letters, digits, ".", "-" and "_", or give one with --name.`,
      );
    }
    const other = named.get(name);
    if (other) throw usage(`${other} and ${path} would both be the ${kind} ${quote(name)}. Rename one.`);
    named.set(name, path);
  }
  return named;
}
