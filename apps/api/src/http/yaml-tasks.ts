import {
  type Checked,
  checked,
  checkManifest,
  type ImportResult,
  type Issue,
  type Json,
  type ManifestSource,
  parseJson,
  parseManifest,
  parsePolicy,
  readManifestYaml,
  readYaml,
} from "@headgate/shared";
import { type FileImportRequest, importFiles } from "@headgate/shared/importers";
import { toYaml, writeExactly } from "@headgate/shared/yaml-edit";
import { yamlLimitIssue } from "./yaml-limits.ts";

/** Work that is slow on a long text, most of it on YAML. Each takes the text first, and can run on either thread. */
export const YAML_TASKS = {
  manifest: (text: string): Checked<ManifestSource> => parseManifest(text),

  /** Takes JSON. */
  manifestIssues: (text: string): Issue[] => checkManifest(parseJson(text)),

  /** Takes a policy's text, or its data, as JSON. */
  policy: (text: string) => parsePolicy(parseJson(text)),

  /** Takes the request as JSON. */
  import(text: string): Checked<ImportResult> {
    const request = parseJson<FileImportRequest>(text);
    for (const file of request.format === "nack" ? [request.content].flat() : []) {
      const excess = typeof file === "string" && yamlLimitIssue(file);
      if (excess) return { ok: false, issues: [{ ...excess, pointer: "/content" }] };
    }
    return importFiles(request);
  },

  edit: writeExactly,

  /** Takes JSON. */
  print: (text: string) => toYaml(parseJson(text)),

  manifestLines(text: string, pointers: string[]): (number | undefined)[] {
    const { document } = readManifestYaml(text);
    return pointers.map((pointer) => document?.lineOf(pointer));
  },

  value(text: string): Checked<Json> {
    const { documents, issues } = readYaml(text);
    const [first, second] = documents;
    if (second) issues.push({ pointer: "", line: second.lineOf(""), detail: "Send one YAML document, not several." });
    if (!first && issues.length === 0) issues.push({ pointer: "", line: 1, detail: "The document is empty." });
    return checked(first?.value ?? null, issues);
  },

  lines(text: string, issues: Issue[]): Issue[] {
    const [document] = readYaml(text).documents;
    const isInBody = ({ document, pointer }: Issue) => !document || pointer.startsWith("/draft/");
    return issues.map((issue) => (isInBody(issue) ? { line: document?.lineOf(issue.pointer), ...issue } : issue));
  },
};
