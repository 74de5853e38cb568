import {
  type Config,
  describe,
  type FieldTable,
  type FieldType,
  faultsIn,
  normalise,
  readConfig,
  writeConfig,
} from "../fields/index.ts";
import { FIELD_TABLES, SCHEMAS } from "../kinds/index.ts";
import { childPointer, equal, isInt, isObject, type Json, own, pointerKeys, quote, SECOND } from "../values/index.ts";
import { keyBehind } from "./fields.ts";
import { type Found, isUnset, mapOf, type Note } from "./found.ts";

const TWO_MINUTES = 120 * SECOND;

/** Fields that do nothing in a combination that breaks a rule, so that no limit goes with them. */
const IDLE_IN_CONFLICT = new Set([
  ...["priority_policy", "priority_groups", "priority_timeout", "mirror_direct", "ack_wait", "max_ack_pending"],
  ...["idle_heartbeat", "flow_control", "rate_limit_bps", "deliver_group"],
  ...["max_waiting", "max_batch", "max_expires", "max_bytes"],
]);

/**
 * What a manifest can say of a found config: valid, normalised, and in the API's units.
 * The rest becomes faults if it is from a file, and notes if a server holds it, where the import leaves it as it is.
 */
export function carryConfig({ kind, config, notes, source, faults }: Found): Config {
  const table = FIELD_TABLES[kind];
  const { name: _name, metadata: _metadata, ...given } = config;
  if (kind === "consumer") {
    delete given.durable_name;
    // The API's default, where a manifest's is explicit.
    given.ack_policy ||= "none";
    if (/^0*%?$/.test(String(given.sample_freq))) delete given.sample_freq;
    if (!isUnset(given.backoff)) delete given.ack_wait;
  }
  const faulty = new Set<string>();
  const leaveOut = (field: string, detail: string, harmless: boolean) => {
    if (faulty.has(field)) return;
    faulty.add(field);
    if (harmless || !source) return void notes.push({ code: "dropped", detail: `${field} is left out. ${detail}` });
    const key = keyBehind(field, source);
    faults?.push({ source, key, detail: `${key} cannot be read. ${detail}` });
  };
  const report = (pointer: string, detail: string) => leaveOut(pointerKeys(pointer)[0] ?? "", detail, false);
  const known = knownFields(table, given, "", { notes, report });
  const read = readConfig(table, writeConfig(table, known), "", { report });
  for (;;) {
    const normal = normalise(table, Object.fromEntries(Object.entries(read).filter(([key]) => !faulty.has(key))));
    const [fault] = faultsIn(SCHEMAS[kind].constraints, normal);
    // The field to blame may be one that is missing.
    const field = fault?.reads.find((key) => key in normal);
    if (!fault || !field) return normal;
    const followsFault = Boolean(faults?.length);
    leaveOut(field, fault.detail, fault.overwritten || followsFault || IDLE_IN_CONFLICT.has(field));
  }
}

interface Reports {
  notes: Note[];
  report(pointer: string, detail: string): void;
}

const UNITS: Partial<Record<FieldType["type"], string>> = { size: " of bytes", duration: " of nanoseconds" };

function knownFields(table: FieldTable, config: Config, pointer: string, reports: Reports): Config {
  const known: Config = {};
  for (const [key, value] of Object.entries(config)) {
    const field = own(table, key);
    const at = childPointer(pointer, key);
    if (field && isNoAmount(field, value, at, reports)) continue;
    if (isUnset(value) || (field?.unlimited && isInt(value) && value < 0)) continue;
    if (field) known[key] = knownValue(field, value, at, reports);
    else {
      const detail = `${pointerKeys(at).join(".")} is left out: the JetStream API, as Headgate knows it, has no such field.`;
      reports.notes.push({ code: "dropped", detail });
    }
  }
  return known;
}

/** Other tools read 10MB as 10MiB, so text is never taken on Headgate's terms. */
function isNoAmount({ type }: FieldType, value: Json, pointer: string, { report }: Reports): boolean {
  if (!(type === "integer" || type in UNITS) || value === null || isInt(value)) return false;
  report(pointer, `Expected a whole number${UNITS[type] ?? ""}, but found ${describe(value)}.`);
  return true;
}

function knownValue(type: FieldType, value: Json, pointer: string, reports: Reports): Json {
  if (type.type === "object" && isObject(value)) return knownFields(type.fields, value, pointer, reports);
  if (type.type !== "list" || !Array.isArray(value)) return value;
  return value
    .filter((item) => !isNoAmount(type.item, item, pointer, reports))
    .map((item) => knownValue(type.item, item, pointer, reports));
}

export function usualDuplicateWindow({ max_age: age }: Config): number {
  return Number(age) > 0 ? Math.min(Number(age), TWO_MINUTES) : TWO_MINUTES;
}

/** Leaves out what the server would work out the same by itself. `stream` is a consumer's, if it is known. */
export function withoutDerived({ kind, name }: Found, config: Config, stream: Config | undefined): Config {
  const derived: Record<string, Json | undefined> = {};
  if (kind === "stream") {
    if (!config.mirror && !config.sources) {
      derived.subjects = [name];
      derived.duplicate_window = usualDuplicateWindow(config);
    }
    if (!mapOf(config.mirror).external) derived.mirror_direct = true;
  } else {
    derived.max_waiting = 512;
    derived.priority_timeout = TWO_MINUTES;
    if (config.ack_policy !== "none") {
      derived.ack_wait = 30 * SECOND;
      if (stream && !mapOf(stream.consumer_limits).max_ack_pending) derived.max_ack_pending = 1000;
    }
  }
  return Object.fromEntries(Object.entries(config).filter(([key, value]) => !equal(derived[key], value)));
}

/** A resource's metadata as labels, without the marks of the server and of Headgate. */
export function carryLabels({ config: { metadata }, notes }: Found): Config {
  const drop = (what: string, why: string) => notes.push({ code: "dropped", detail: `${what} is left out: ${why}.` });
  if (!isObject(metadata) && !isUnset(metadata)) drop("metadata", "it should be a map");
  const labels: Config = {};
  for (const [key, value] of Object.entries(mapOf(metadata))) {
    if (key.startsWith("_nats") || key === "headgate.owner" || key === "headgate.parked") continue;
    const what = `The metadata key ${quote(key)}`;
    if (/^(headgate\..*|__proto__|\$env|)$/s.test(key)) drop(what, "a label cannot have that name");
    else if (typeof value === "object") drop(what, "its value should be text");
    else labels[key] = String(value);
  }
  return labels;
}
