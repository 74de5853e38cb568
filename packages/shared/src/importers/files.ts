import type { ImportFormat, ImportRequest, ImportResult } from "../contract/index.ts";
import { MAX_ISSUES, MAX_RESOURCES } from "../contract/index.ts";
import { type Checked, readYaml, tooManyResources } from "../documents/index.ts";
import { type Json, listSome, quote } from "../values/index.ts";
import { type Findings, type Found, Unreadable, unreadable } from "./found.ts";
import { readJsonValues } from "./json-text.ts";
import { toManifest } from "./manifest.ts";
import { findInNack } from "./nack/index.ts";
import { findInNatsCli } from "./nats-cli.ts";
import { findInTerraform } from "./terraform/index.ts";

export type FileImportRequest = ImportRequest & { format: Exclude<ImportFormat, "live"> };

/** Turns another tool's files into a manifest that adopts what they describe. */
export function importFiles(request: FileImportRequest): Checked<ImportResult> {
  const { content } = request;
  const several = Array.isArray(content) && content.length > 0 && content.every((item) => typeof item === "string");
  const values: Json[] = [];
  let pointer = "/content";
  try {
    for (const [index, file] of (several ? content : [content ?? ""]).entries()) {
      pointer = several ? `/content/${index}` : "/content";
      for (const value of readFile(file, request.format).flat()) values.push(value);
    }
    pointer = "/content";
    if (values.length === 0) throw unreadable("There is nothing to import. Send the file's text, or its JSON data.");
    const { found, warnings } = find(values, request);
    if (found.length > MAX_RESOURCES) throw unreadable(tooManyResources(found.length));
    pointer = "/from";
    return { ok: true, value: convert({ found: pick(found, request.from), warnings }, request) };
  } catch (error) {
    // A text with millions of escapes overflows the stack of a regular expression.
    const fault = error instanceof RangeError ? unreadable("A value here is too long to read. Remove it.") : error;
    if (!(fault instanceof Unreadable)) throw error;
    return { ok: false, issues: fault.issues.slice(0, MAX_ISSUES).map((issue) => ({ ...issue, pointer })) };
  }
}

function readFile(file: Json, format: ImportFormat): Json[] {
  if (typeof file !== "string") return [file];
  if (format !== "nack") return readJsonValues(file);
  const { documents, issues } = readYaml(file);
  if (issues.length > 0) throw new Unreadable(issues);
  return documents.map((document) => document.value);
}

function find(values: Json[], { format, controller, stream }: FileImportRequest): Findings {
  if (format === "nack") return findInNack(values, controller);
  return format === "terraform" ? findInTerraform(values) : findInNatsCli(values, stream);
}

const namesOf = (item: Found) => [item.account || "default", ...(item.within ?? [])];

function pick(found: Found[], from: string | undefined): Found[] {
  if (from === undefined) return found;
  const picked = found.filter((item) => namesOf(item).includes(from));
  if (picked.length > 0) return picked;
  const known = [...new Set(found.flatMap(namesOf))];
  throw unreadable(`Nothing belongs to ${quote(from)}. The content has ${listSome(known, 20) || "no resources"}.`);
}

/** Several accounts cannot share a login, so each gets a profile of its own name. */
function convert({ found, warnings }: Findings, { connection, only }: FileImportRequest): ImportResult {
  const accounts = new Set(found.map((item) => item.account));
  const profiles = new Map<string, string>();
  const used = new Set([connection ?? "default"]);
  for (const account of accounts.size > 1 ? accounts : []) {
    if (account === "") continue;
    const stem = (account.match(/[a-z\d]+/gi) ?? ["account"]).join("-").slice(0, 90);
    const profile = used.has(stem) ? `${stem}-${used.size}` : stem;
    used.add(profile);
    profiles.set(account, profile);
    warnings.push({
      code: "assumed",
      detail: `The content covers several NATS accounts, so what belongs to ${account} uses the connection profile "${profile}". Create that profile, or give the account a tenant of its own by importing with "from" set to ${account}.`,
    });
  }
  return toManifest({ found, warnings }, { only, connectionOf: (account) => profiles.get(account) ?? connection });
}
