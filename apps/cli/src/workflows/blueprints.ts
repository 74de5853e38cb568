import { basename, resolve } from "node:path";
import { savedBlueprints } from "../http/lists.ts";
import { type DraftFlags, readDrafts } from "../input/drafts.ts";
import { filesAt, isFolder } from "../input/files.ts";
import { note } from "../output/print.ts";

/** Each file is a blueprint. A folder is one only under `--name`, or if tenants list a blueprint of its name. */
export async function readBlueprints({ file: paths = [], name }: DraftFlags) {
  const file: string[] = [];
  for (const path of paths) {
    if (name !== undefined || !isFolder(path)) file.push(path);
    else if (await isListed(basename(resolve(path)))) {
      note(`${path} is read as one blueprint, since tenants list one of that name.`);
      file.push(path);
    } else file.push(...(await filesAt(path)));
  }
  return readDrafts("blueprint", { file, name });
}

async function isListed(name: string): Promise<boolean> {
  return (await savedBlueprints()).some((saved) => saved.name === name && saved.usedBy.length > 0);
}
