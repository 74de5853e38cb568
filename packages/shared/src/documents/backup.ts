import { BACKUP_KEYS, type BackupRule } from "../contract/index.ts";
import { describe, isTemplate, readValue } from "../fields/index.ts";
import { childPointer, isObject, type Json, SECOND } from "../values/index.ts";
import type { Reader } from "./reader.ts";

const MOST_KEPT = 1000;
const LONGEST_DAYS = 366;

/** Reads `backup` or `defaultBackup`. Undefined where it says nothing. */
export function readBackup(written: Json | undefined, pointer: string, reader: Reader): BackupRule | undefined {
  const value = reader.compute(written, pointer);
  if (value === undefined || value === null) return undefined;
  if (typeof value === "boolean") return { on: value };
  if (!isObject(value)) {
    reader.report(pointer, `Expected false, or a map such as {every: 24h, keep: 7}, but found ${describe(value)}.`);
    return undefined;
  }
  reader.keys(value, Object.keys(BACKUP_KEYS), pointer);
  const read = (key: string) =>
    (isTemplate(written) ? value[key] : reader.compute(value[key], childPointer(pointer, key))) ?? undefined;
  const refuse = (key: string, expected: string, found: Json) =>
    reader.report(childPointer(pointer, key), `${key} is ${expected}, but found ${describe(found)}.`);

  const rule: BackupRule = { on: true };
  const [every, keep] = [read("every"), read("keep")];
  if (every !== undefined) {
    const literal = { report: (at: string, detail: string) => reader.report(at, detail) };
    const nanoseconds = readValue({ type: "duration" }, every, childPointer(pointer, "every"), literal);
    const seconds = Number(nanoseconds) / SECOND;
    if (seconds >= 1 && seconds <= LONGEST_DAYS * 86_400) rule.everyMs = Math.round(seconds * 1000);
    else if (nanoseconds !== undefined) refuse("every", `a duration from 1s to ${LONGEST_DAYS}d, such as 24h`, every);
  }
  if (keep !== undefined) {
    // A value from the environment is text.
    const count = typeof keep !== "object" && /^\d+$/.test(String(keep)) ? Number(keep) : 0;
    if (count >= 1 && count <= MOST_KEPT) rule.keep = count;
    else refuse("keep", `a whole number of backups from 1 to ${MOST_KEPT}`, keep);
  }
  return rule;
}
