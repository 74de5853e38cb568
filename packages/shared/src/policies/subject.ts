// What a rule sees. Each part is worked out only when a rule reads it.
import type { Config, Field, FieldTable, FieldType } from "../fields/index.ts";
import { BACKING_FIELD, FIELD_TABLES, type Kind, parseAddress, SCHEMAS, storedTableOf } from "../kinds/index.ts";
import { isObject, type Json, type JsonObject, mapValues, own } from "../values/index.ts";

/** A resource, before or after a change. */
export interface Subject {
  address: string;
  kind: Kind;
  /** A bucket's is that of its backing stream. */
  serverName: string;
  labels: Record<string, string>;
  protected: boolean;
  /** Normalised, as its object on the server has it. */
  config: Config;
  /** What its definition names. A private field is read from here, so no rule can probe what an application wrote. */
  named?: Config;
}

const PARTS: Record<string, (subject: Subject) => Json> = {
  address: ({ address }) => address,
  kind: ({ kind }) => kind,
  name: ({ address }) => parseAddress(address)?.name ?? address.slice(address.indexOf("/") + 1),
  labels: ({ labels }) => labels,
  protected: (subject) => subject.protected,
  config: (subject) => mapValues(FIELD_TABLES[subject.kind], (_, key) => fieldOf(subject, key) ?? null),
};

export const RESOURCE_KEYS = Object.keys(PARTS);

export type Read = (subject: Subject, tenant: JsonObject) => Json | undefined;

export const DEEPEST_READ = 3;

/** Reads a path of at most that many keys, such as `resource.config.storage`. */
export function readerOf([root, part, key]: string[]): Read {
  const within = (value: Json | undefined) =>
    key === undefined ? value : isObject(value) ? own(value, key) : undefined;
  if (root === "tenant") return (_, tenant) => (part === undefined ? tenant : within(own(tenant, part)));
  if (part === undefined) return (subject) => mapValues(PARTS, (read) => read(subject));
  if (part === "config" && key !== undefined) return (subject) => fieldOf(subject, key);
  const read = own(PARTS, part);
  return (subject) => within(read?.(subject));
}

/** A field under the name that a definition has for it; undefined if the kind has none such. */
function fieldOf({ kind, serverName, config, named }: Subject, key: string): Json | undefined {
  const { table, prefix = "" } = SCHEMAS[kind];
  const field = own(table, key);
  if (!field) return undefined;
  if (key === "name") return serverName.slice(prefix.length);
  if (field.type === "object" && field.spread)
    return mapValues(field.fields, (inner, name) => filled(inner, config[`${key}.${name}`]));
  if (field.private) return filled(field, named?.[key]);
  const stored = (prefix && own(BACKING_FIELD, key)) || key;
  return filled(storedTableOf(kind)[stored] ?? field, config[stored]);
}

/** What stands for a field that is unset and has no default, so that comparing it is no error. */
const UNSET: Record<FieldType["type"], Json> = {
  string: "",
  enum: "",
  time: "",
  boolean: false,
  integer: 0,
  size: 0,
  duration: 0,
  list: [],
  object: null,
};

function filled(field: Field, value: Json | undefined): Json {
  return withinFilled(field, value ?? field.default ?? UNSET[field.type]);
}

function withinFilled(type: FieldType, value: Json): Json {
  if (type.type === "list" && Array.isArray(value)) return value.map((item) => withinFilled(type.item, item));
  return type.type === "object" && isObject(value) ? allFilled(type.fields, value) : value;
}

const allFilled = (table: FieldTable, config: Config) => mapValues(table, (field, key) => filled(field, config[key]));
