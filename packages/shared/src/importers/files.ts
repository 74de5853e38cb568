import {
  type ImportFormat,
  type ImportRequest,
  type ImportResult,
  type ImportWarning,
  type Issue,
  MAX_ISSUES,
  MAX_RESOURCES,
} from "../contract/index.ts";
import { type Checked, otherFile, tooManyResources } from "../documents/index.ts";
import { type Json, listSome, quote, stringifyJson } from "../values/index.ts";
import { type Content, sitesIn } from "./content.ts";
import { Faulty, type Findings, type Found, Unreadable, unreadable } from "./found.ts";
import { readJson } from "./json-text.ts";
import { toManifest } from "./manifest.ts";
import { findInNack, holdsNack } from "./nack/index.ts";
import { readKubernetes } from "./nack/kubernetes.ts";
import { configsIn, findInNatsCli } from "./nats-cli.ts";
import { findInTerraform } from "./terraform/index.ts";
import { instancesIn } from "./terraform/state.ts";

export type FileImportRequest = ImportRequest & { format: Exclude<ImportFormat, "live"> };

/** Turns another tool's files into a manifest that adopts what they describe. */
export function importFiles(request: FileImportRequest): Checked<ImportResult> {
  const { content, format } = request;
  const several = Array.isArray(content) && content.length > 0 && content.every((item) => typeof item === "string");
  const files = several ? content : [content ?? ""];
  const pointerOf = (file: number) => (several ? `/content/${file}` : "/content");
  const names = new Map(files.map((_, file) => [pointerOf(file), request.names?.[file]]));
  const named = (issue: Issue) => ({ ...issue, document: names.get(issue.pointer) });
  const refused = (issues: Issue[]) => ({ ok: false as const, issues: issues.slice(0, MAX_ISSUES).map(named) });
  const adviceOn = (index: number): Issue[] => {
    const file = files[index];
    const other = otherFile(typeof file === "string" ? file : stringifyJson(file), format);
    return other
      ? [{ ...other, line: typeof file === "string" ? other.line : undefined, pointer: pointerOf(index) }]
      : [];
  };

  const contents: Content[] = [];
  let pointer = "/content";
  try {
    for (const [index, file] of files.entries()) {
      pointer = pointerOf(index);
      contents.push(readFile(file, format));
    }
    pointer = "/content";
    const values = contents.flatMap(valuesOf);
    if (format === "nack" && !holdsNack(values)) {
      const causes = contents.flatMap(({ unread }, index) => {
        const advice = adviceOn(index);
        return advice.length > 0 ? advice : unread.map((issue) => ({ ...issue, pointer: pointerOf(index) }));
      });
      if (causes.length > 0) return refused(causes);
    }
    if (values.length === 0) throw unreadable("There is nothing to import. Send the file's text, or its JSON data.");
    const { found, warnings } = find(values, request);
    if (found.length > MAX_RESOURCES) throw unreadable(tooManyResources(found.length));
    const ofFiles = contents.flatMap((each, index) => warningsOf(each, request.names?.[index] ?? `File ${index + 1}`));
    pointer = "/from";
    return {
      ok: true,
      value: convert({ found: pick(found, request.from), warnings: [...ofFiles, ...warnings] }, request),
    };
  } catch (error) {
    if (error instanceof Faulty) {
      const sites = sitesIn(contents);
      const issues = error.faults.map(({ source, key, detail }) => {
        const site = sites.get(source);
        return { pointer: site ? pointerOf(site.file) : "/content", line: site?.lineOf(key), detail };
      });
      return refused(issues);
    }
    // A text with millions of escapes overflows the stack of a regular expression.
    const fault = error instanceof RangeError ? unreadable("A value here is too long to read. Remove it.") : error;
    if (!(fault instanceof Unreadable)) throw error;
    const advice = contents.length < files.length ? adviceOn(contents.length) : [];
    return refused(advice.length > 0 ? advice : fault.issues.map((issue) => ({ ...issue, pointer })));
  }
}

const valuesOf = ({ documents }: Content) => documents.flatMap(({ value }) => value);

function readFile(file: Json, format: ImportFormat): Content {
  if (typeof file !== "string") {
    const { documents } = readFile(stringifyJson(file), format);
    return { documents: documents.map(({ value }) => ({ value })), assumed: [], unread: [] };
  }
  if (format === "nack") return readKubernetes(file);
  const content = readJson(file, { anyCase: format === "nats-cli" });
  // So that a file of another kind is refused under its own name.
  for (const value of valuesOf(content)) (format === "terraform" ? instancesIn : configsIn)(value);
  return content;
}

function warningsOf({ documents, assumed, unread }: Content, name: string): ImportWarning[] {
  const empty = documents.length + unread.length === 0;
  return [
    ...(empty ? [{ code: "skipped" as const, detail: `${name} is empty.` }] : []),
    ...unread.map(({ line }) => ({
      code: "skipped" as const,
      detail: `${name}, line ${line}: A document that does not name NACK's API group is not valid YAML, and is left out.`,
    })),
    ...assumed
      .slice(0, MAX_ISSUES)
      .map(({ line, detail }) => ({ code: "assumed" as const, detail: `${name}, line ${line}: ${detail}` })),
  ];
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
