import { parsePolicy } from "@headgate/shared/policies";
import { type Fault, invalid } from "../failure.ts";
import { readFilled } from "./documents.ts";
import type { DraftFlags } from "./drafts.ts";
import { filesAt, shownName } from "./files.ts";
import { manifestNames } from "./names.ts";

/** Texts by name, each file one policy. All are checked first, so that a fault in one leaves none saved. */
export async function readPolicies({ file = [], name }: DraftFlags): Promise<Map<string, string>> {
  const paths = (await Promise.all(file.map(filesAt))).flat();
  const texts = new Map<string, string>();
  const faults: Fault[] = [];
  for (const [policy, path] of await manifestNames(paths, name, "policy")) {
    const text = await readFilled(path);
    const read = parsePolicy(text);
    if (read.ok) texts.set(policy, text);
    else faults.push(...read.issues.map((issue) => ({ ...issue, file: shownName(path) })));
  }
  if (faults.length > 0) throw invalid(faults);
  return texts;
}
