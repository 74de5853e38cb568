import { type Issue, type Settings, settingsSchema, type Tenant, tenantSchema } from "../contract/index.ts";
import { FIELD_TABLES, parseAddress, SCHEMAS } from "../kinds/index.ts";
import { childPointer, isObject, type Json, type JsonObject, quote } from "../values/index.ts";
import { readAlerts } from "./alerts.ts";
import { readBackup } from "./backup.ts";
import { Reader } from "./reader.ts";
import { type Checked, checked, checkStructure, checkWith, crowdedParts } from "./shape.ts";

export function parseSettings(input: Json): Checked<Settings> {
  return withDeeperChecks(checkWith(settingsSchema, input), input);
}

export function parseTenant(input: Json): Checked<Tenant> {
  const result = withDeeperChecks(checkWith(tenantSchema, input), input);
  // Having no tags has one spelling, and so one ETag.
  if (result.ok && Object.keys(result.value.tags ?? {}).length === 0) delete result.value.tags;
  return result;
}

/** Adds what a schema cannot say: expressions, reserved labels, and overrides against the field tables. */
function withDeeperChecks<T>(result: Checked<T>, input: Json): Checked<T> {
  if (!isObject(input) || checkStructure(input).length > 0) return result;
  const crowded = crowdedParts(input);
  if (crowded.length > 0) return { ok: false, issues: crowded };
  const issues: Issue[] = result.ok ? [] : [...result.issues];
  const known = new Set(issues.map(({ pointer }) => pointer));
  const reader = new Reader((pointer, detail) => known.has(pointer) || issues.push({ pointer, detail }));
  reader.labels(input.defaultLabels, "/defaultLabels");
  reader.choice(input.defaultProtect, [true, false], "/defaultProtect");
  readAlerts(input.defaultAlerts, "/defaultAlerts", reader);
  readBackup(input.defaultBackup, "/defaultBackup", reader);
  for (const [address, override] of Object.entries(reader.map(input.overrides, "/overrides"))) {
    if (isObject(override)) checkOverride(address, override, reader);
  }
  return checked((result.ok && result.value) as T, issues);
}

function checkOverride(address: string, override: JsonObject, reader: Reader): void {
  const pointer = childPointer("/overrides", address);
  const kind = parseAddress(address)?.kind;
  if (!kind) {
    reader.report(
      pointer,
      `${quote(address)} is not an address. Write it like stream/ORDERS or consumer/ORDERS.billing.`,
    );
    return;
  }
  reader.labels(override.labels, `${pointer}/labels`);
  reader.config(FIELD_TABLES[kind], override.config, `${pointer}/config`);
  reader.connection(override.connection, `${pointer}/connection`);
  reader.ignore(override.ignore, FIELD_TABLES[kind], `${pointer}/ignore`);
  readAlerts(override.alerts, `${pointer}/alerts`, reader);
  readBackup(override.backup, `${pointer}/backup`, reader);
  if (override.backup !== undefined && !SCHEMAS[kind].holdsMessages)
    reader.report(`${pointer}/backup`, "Only a stream or a bucket has backups. Its consumers are in those.");
}
