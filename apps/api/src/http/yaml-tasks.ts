import {
  type Checked,
  checked,
  type Issue,
  type Json,
  type ManifestSource,
  parseManifest,
  readYaml,
} from "@headgate/shared";
import { yamlLimitIssue } from "./limits.ts";
import { editYaml } from "./yaml-edit.ts";

/** Everything that reads YAML. Each takes the text first, and can run on either thread. */
export const YAML_TASKS = {
  manifest(text: string): Checked<ManifestSource> {
    const excess = yamlLimitIssue(text);
    return excess ? { ok: false, issues: [excess] } : parseManifest(text);
  },

  edit: editYaml,

  value(text: string): Checked<Json> {
    const excess = yamlLimitIssue(text);
    if (excess) return { ok: false, issues: [excess] };
    const { documents, issues } = readYaml(text);
    const [first, second] = documents;
    if (second) issues.push({ pointer: "", line: second.lineOf(""), detail: "Send one YAML document, not several." });
    if (!first && issues.length === 0) issues.push({ pointer: "", line: 1, detail: "The document is empty." });
    return checked(first?.value ?? null, issues);
  },

  lines(text: string, issues: Issue[]): Issue[] {
    const [document] = readYaml(text).documents;
    return issues.map((issue) => (issue.document ? issue : { line: document?.lineOf(issue.pointer), ...issue }));
  },
};
