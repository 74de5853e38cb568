// How Kubernetes reads a file, where that differs from YAML 1.2.
import { otherFile, readYaml, yamlSource } from "../../documents/index.ts";
import { isInt, type Json, toInt } from "../../values/index.ts";
import type { Content } from "../content.ts";
import { Unreadable } from "../found.ts";
import { givenTwice, readJson } from "../json-text.ts";
import { wholeDecimal } from "../numbers.ts";

export const API_GROUP = "jetstream.nats.io/";

/** Outside comments. In quotes, a template's action is valid YAML, and would be taken for a name or a subject. */
const HELM_ACTION = /^[^#]{0,200}?\{\{-?[ \t]*\$?\.(Values|Release|Chart)\b/;

/** A chart prints its other objects into the same file. What is wrong with those does not stop an import. */
export function readKubernetes(text: string): Content {
  const json = /^\s*(\[\s*)?\{\s*"/.test(text) ? asJson(text) : undefined;
  if (json) return json;

  const lines = withoutNotes(yamlSource(text)).split("\n");
  const isOurs = linesOfNack(lines);
  const assumed: Content["assumed"] = [];
  const { documents, issues } = readYaml(lines.join("\n"), (pointer, key, line) => {
    if (isOurs[line - 1] && /\/spec(\/|$)/.test(pointer)) assumed.push({ line, detail: givenTwice(key) });
  });
  const template = lines.findIndex((line, index) => isOurs[index] && HELM_ACTION.test(line));
  const unrendered = template >= 0 && otherFile(lines[template] ?? "");
  if (unrendered) throw new Unreadable([{ ...unrendered, line: template + 1 }]);
  // With no document at all, the reader has given up on the whole text.
  const matters = (line = 1) => (isOurs[line - 1] ?? true) || (documents.length === 0 && isOurs.includes(true));
  const faults = issues.filter(({ line }) => matters(line));
  if (faults.length > 0) throw new Unreadable(faults);
  return { documents, assumed, unread: issues.slice(0, 1) };
}

/** Like kubectl, it takes what starts as JSON and is not for YAML. */
function asJson(text: string): Content | undefined {
  try {
    return readJson(text);
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** `helm install --dry-run` and `helm get all` end in the chart's notes, which are prose. */
function withoutNotes(text: string): string {
  const notes = /^MANIFEST:/m.test(text) ? text.search(/^NOTES:/m) : -1;
  return notes < 0 || text.includes(API_GROUP, notes) ? text : text.slice(0, notes);
}

/** For each line, whether its document names NACK's API group. */
function linesOfNack(lines: string[]): boolean[] {
  const parts = [{ ours: false }];
  const partOf = lines.map((line) => {
    if (/^---(\s|$)/.test(line)) parts.push({ ours: false });
    const part = parts.at(-1) ?? { ours: false };
    part.ours ||= line.includes(API_GROUP);
    return part;
  });
  return partOf.map(({ ours }) => ours);
}

// `readYaml` leaves as text whatever YAML 1.1 and 1.2 read differently, so the field's type can decide.

export function yamlBoolean(value: Json): boolean | undefined {
  if (typeof value !== "string") return typeof value === "boolean" ? value : undefined;
  if (/^(y|Y|yes|Yes|YES|on|On|ON|true|True|TRUE)$/.test(value)) return true;
  return /^(n|N|no|No|NO|off|Off|OFF|false|False|FALSE)$/.test(value) ? false : undefined;
}

export function yamlInteger(value: Json): Json | undefined {
  if (isInt(value)) return value;
  const text = typeof value === "object" ? "" : String(value).replace(/(?<!^)_/g, "");
  const [, sign, digits] = /^([-+]?)(0x[\da-f]{1,32}|0b[01]{1,64}|0o?[0-7]{1,32})$/i.exec(text) ?? [];
  if (!digits) return wholeDecimal(text);
  return toInt(BigInt(digits.replace(/^0(?=\d)/, "0o")) * (sign === "-" ? -1n : 1n));
}
