import { type Alerts, HEALTH_CODES, THRESHOLDS, type Threshold } from "../contract/index.ts";
import { describe, isTemplate } from "../fields/index.ts";
import { childPointer, isObject, type Json } from "../values/index.ts";
import type { Reader } from "./reader.ts";

export const ALERT_KEYS = [...Object.keys(THRESHOLDS), ...HEALTH_CODES];

const RANGES: Record<Threshold, { holds(value: number): boolean; expected: string }> = {
  fill: { holds: (value) => value > 0 && value <= 1, expected: "a share above 0 and up to 1, such as 0.9" },
  lag: { holds: (value) => Number.isSafeInteger(value) && value >= 0, expected: "a whole number of messages" },
};

/** Reads `alerts` or `defaultAlerts`. Undefined where it says nothing. */
export function readAlerts(written: Json | undefined, pointer: string, reader: Reader): Alerts | undefined {
  const value = reader.compute(written, pointer);
  if (value === undefined || value === null) return undefined;
  if (typeof value === "boolean") return Object.fromEntries(HEALTH_CODES.map((code) => [code, value]));
  if (!isObject(value)) {
    reader.report(pointer, `Expected false, or a map such as {lag: 500}, but found ${describe(value)}.`);
    return undefined;
  }
  reader.keys(value, ALERT_KEYS, pointer);
  const read = (key: string) =>
    (isTemplate(written) ? value[key] : reader.compute(value[key], childPointer(pointer, key))) ?? undefined;
  const refuse = (key: string, expected: string, found: Json) =>
    reader.report(childPointer(pointer, key), `${key} is ${expected}, but found ${describe(found)}.`);

  const alerts: Alerts = {};
  for (const key of Object.keys(THRESHOLDS) as Threshold[]) {
    const given = read(key);
    if (given === undefined) continue;
    alerts[THRESHOLDS[key].code] = given !== false;
    if (typeof given === "boolean") continue;
    // 0.90 stays text in YAML, and so does a value from the environment.
    const number = typeof given !== "object" && /^\d*\.?\d+$/.test(String(given)) ? Number(given) : Number.NaN;
    if (RANGES[key].holds(number)) alerts[key] = number;
    else refuse(key, `${RANGES[key].expected}, or false`, given);
  }
  for (const code of HEALTH_CODES) {
    const given = read(code);
    if (typeof given === "boolean") alerts[code] = given;
    else if (given !== undefined) refuse(code, "true or false", given);
  }
  return alerts;
}
