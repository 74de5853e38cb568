import { HEALTH_CODES } from "@headgate/shared/contract";
import { yamlSource } from "@headgate/shared/documents";
import { escapeTemplate } from "@headgate/shared/expressions";
import type { FieldTable, FieldType } from "@headgate/shared/fields";
import { FIELD_TABLES } from "@headgate/shared/kinds";
import { isMap, isNode, isScalar, isSeq, type Node, parseAllDocuments, type YAMLMap } from "yaml";
import { type Fault, invalid } from "../failure.ts";
import { variable } from "../globals.ts";

/** The parts of manifests, tenants and settings in which `${…}` is an expression. */
const EVALUATED = ["resources", "defaultLabels", "defaultProtect", "defaultAlerts", "defaultBackup", "overrides"];
/** Their keys are the user's own, so a name says nothing about the type. */
const FREE_FORM = ["variables", "labels", "defaultLabels", "metadata"];
const SWITCHES = new Set([
  ...["protect", "when", "adopt", "defaultProtect", "autoRepair", "handshakeFirst", "tls_first"],
  ...["backup", "defaultBackup", "alerts", "defaultAlerts", ...HEALTH_CODES],
  ...Object.values<FieldTable>(FIELD_TABLES).flatMap(switchesIn),
]);

function switchesIn(table: FieldTable): string[] {
  const within = (type: FieldType): string[] =>
    type.type === "object" ? switchesIn(type.fields) : type.type === "list" ? within(type.item) : [];
  return Object.entries(table).flatMap(([name, field]) => (field.type === "boolean" ? [name] : within(field)));
}

type Edit = [start: number, end: number, text: string];

/**
 * Puts values in the place of `{$env: NAME, default: VALUE}`. The rest stays as typed, and every line keeps its
 * number. Text that is not valid YAML is left for its reader to report. So is a place that `stays`.
 */
export function fillEnvironment(text: string, file: string, stays?: (path: string[]) => boolean): string {
  if (!text.includes("$env")) return text;
  const source = yamlSource(text);
  const edits: Edit[] = [];
  const faults: Fault[] = [];

  function visit(node: unknown, path: string[], underAnchor: boolean): undefined {
    const anchored = underAnchor || (isNode(node) && Boolean(node.anchor));
    if (stays?.(path)) return;
    if (isSeq(node)) for (const item of node.items) visit(item, path, anchored);
    else if (isMap(node) && node.has("$env")) fill(node, path, anchored);
    else if (isMap(node)) for (const { key, value } of node.items) visit(value, [...path, String(key)], anchored);
  }

  function fill(node: YAMLMap, path: string[], anchored: boolean): undefined {
    const [start = 0, end = 0] = node.range ?? [];
    const refuse = (detail: string) =>
      void faults.push({ file, line: source.slice(0, start).split("\n").length, detail });
    const name = node.get("$env");
    const fallback = node.get("default", true) as Node | undefined;
    if (typeof name !== "string" || !/^[\w.-]+$/.test(name) || node.items.length > (node.has("default") ? 2 : 1)) {
      return refuse("Write {$env: NAME} or {$env: NAME, default: VALUE}, with a variable's name and no other key.");
    }
    const value = variable(name);
    if (value === undefined) {
      if (!fallback?.range) return refuse(`The variable ${name} is not set, or is empty. Set it, or give a default.`);
      const [from, to] = fallback.range;
      edits.push([start, from, ""], [to, Math.max(to, end), from === to ? "null" : ""]);
      return visit(fallback, path, anchored);
    }
    const evaluated = EVALUATED.includes(path[0] ?? "");
    const literal = typed(value, path, isScalar(fallback) ? fallback.value : undefined);
    if (literal === undefined) return refuse(`The variable ${name} must be true or false, like its default.`);
    if (anchored && !evaluated && value.includes("${")) {
      return refuse(`The variable ${name} holds "\${", which an alias could make an expression. Remove the anchor.`);
    }
    edits.push([start, end, evaluated ? escapeTemplate(literal) : literal]);
  }

  for (const document of parseAllDocuments(source, { uniqueKeys: false })) {
    if (document.errors.length === 0) visit(document.contents, [], false);
  }
  if (faults.length > 0) throw invalid(faults);
  return applyEdits(source, edits);
}

/** Quoted text, unless the default or the place calls for a number, or for true or false. */
function typed(value: string, path: string[], fallback: unknown): string | undefined {
  const isLabel = /^(labels|defaultLabels)$/.test(path.at(-2) ?? "");
  const isSwitch = SWITCHES.has(path.at(-1) ?? "") && !path.some((key) => FREE_FORM.includes(key));
  if (isSwitch || (typeof fallback === "boolean" && !isLabel)) {
    if (/^(true|false)$/i.test(value)) return value.toLowerCase();
    // `adopt` and an override's `protect` also take a word, which their reader checks.
    if (!isSwitch) return undefined;
  }
  const isNumber = typeof fallback === "number" && path[0] !== "auth" && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(value);
  return isNumber ? value : JSON.stringify(value);
}

/** What an edit removes leaves its line breaks behind, and what follows on its last line keeps its column. */
function applyEdits(source: string, edits: Edit[]): string {
  let result = "";
  let at = 0;
  for (const [start, end, text] of edits.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    const lines = source.slice(start, end).split("\n");
    const indent = lines.length > 1 ? " ".repeat(lines.at(-1)?.length ?? 0) : "";
    result += source.slice(at, start) + text + "\n".repeat(lines.length - 1) + indent;
    at = end;
  }
  return result + source.slice(at);
}
