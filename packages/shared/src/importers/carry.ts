import {
  type Config,
  FIELD_TABLES,
  type FieldTable,
  type FieldType,
  faultsOf,
  normalise,
  readConfig,
  writeConfig,
} from "../fields/index.ts";
import { equal, isInt, isObject, type Json, own, pointerKeys, quote, SECOND } from "../values/index.ts";
import { type Found, isUnset, mapOf, type Note } from "./found.ts";

const TWO_MINUTES = 120 * SECOND;

/** What a manifest can say of a found config: valid, normalised, and in the API's units. The rest becomes notes. */
export function carryConfig({ kind, config, notes }: Pick<Found, "kind" | "config" | "notes">): Config {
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
  const report = (pointer: string, detail: string) => {
    const [field = ""] = pointerKeys(pointer);
    if (!faulty.has(field)) notes.push({ code: "dropped", detail: `${field} is left out. ${detail}` });
    faulty.add(field);
  };
  const read = readConfig(table, writeConfig(table, knownFields(table, given, "", notes)), "", { report });
  for (;;) {
    const normal = normalise(table, Object.fromEntries(Object.entries(read).filter(([key]) => !faulty.has(key))));
    const fault = faultsOf(kind, normal).find(({ field }) => field in normal);
    if (!fault) return normal;
    report(`/${fault.field}`, fault.detail);
  }
}

function knownFields(table: FieldTable, config: Config, path: string, notes: Note[]): Config {
  const known: Config = {};
  for (const [key, value] of Object.entries(config)) {
    const field = own(table, key);
    const drop = (why: string) => notes.push({ code: "dropped", detail: `${path}${key} is left out: ${why}.` });
    if (isUnset(value) || (field?.unlimited && isInt(value) && value < 0)) continue;
    if (!field) drop("the JetStream API, as Headgate knows it, has no such field");
    // Other tools read 10MB as 10MiB, so text is never taken on Headgate's terms.
    else if ((field.type === "size" || field.type === "duration") && !isInt(value)) {
      drop(`it should be a whole number of ${field.type === "size" ? "bytes" : "nanoseconds"}`);
    } else known[key] = knownValue(field, value, `${path}${key}.`, notes);
  }
  return known;
}

function knownValue(type: FieldType, value: Json, path: string, notes: Note[]): Json {
  if (type.type === "object" && isObject(value)) return knownFields(type.fields, value, path, notes);
  if (type.type === "list" && Array.isArray(value))
    return value.map((item) => knownValue(type.item, item, path, notes));
  return value;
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
