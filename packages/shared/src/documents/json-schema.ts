import { BACKUP_KEYS, HEALTH_CODES, THRESHOLDS } from "../contract/index.ts";
import { type Field, type FieldTable, type FieldType, ignorableIn, writeValue } from "../fields/index.ts";
import { backingFields, FIELD_TABLES, isBucket, type Kind, WRITTEN_KINDS } from "../kinds/index.ts";
import { type JsonObject, mapValues, pickKeys, SECOND } from "../values/index.ts";
import { keysOfKind, MANIFEST_KEYS, RESOURCE_KEYS, type ResourceKey, requiredKeysOf } from "./keys.ts";

type Schema = JsonObject;

const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
const matching = (pattern: string): Schema => ({ type: "string", pattern });
const computable = (...schemas: Schema[]): Schema => ({ anyOf: [...schemas, ref("computed")] });
const optional = (...schemas: Schema[]) => computable(...schemas, { type: "null" });
const closed = (properties: Schema, required: string[] = []): Schema => ({
  type: "object",
  properties,
  ...(required.length > 0 && { required }),
  additionalProperties: false,
});

const TEXT: Schema = { type: ["string", "integer"] };
const DIGITS = matching("^-?\\d+$");

const COMMON: Schema = {
  computed: {
    anyOf: [
      { ...matching("\\$\\{"), description: "A CEL expression over vars, tenant and each." },
      {
        ...closed({ $env: { type: "string" }, default: {} }, ["$env"]),
        description: "An environment variable, which the headgate command fills in.",
      },
    ],
  },
  duration: {
    anyOf: [
      matching("^\\s*(\\d+(\\.\\d+)?\\s?(w|d|h|m|s|ms|us|µs|μs|ns)\\s?)+\\s*$"),
      { type: "integer", minimum: SECOND },
      { const: 0 },
      matching("^(0|\\d{10,})$"),
    ],
  },
  size: matching("^\\s*\\d+(\\.\\d+)?\\s?([KMGTPkmgtp]([iI][Bb]?|[Bb])|[Bb])\\s*$"),
  forEach: computable({ type: "array", items: computable(TEXT) }, { type: "object" }),
  alerts: optional(
    { type: "boolean" },
    closed({
      ...mapValues(THRESHOLDS, ({ help }) => ({
        description: help,
        ...optional({ type: ["number", "boolean"] }, matching("^\\d*\\.?\\d+$")),
      })),
      ...Object.fromEntries(HEALTH_CODES.map((code) => [code, optional({ type: "boolean" })])),
    }),
  ),
  backup: optional(
    { type: "boolean" },
    closed({
      every: { description: BACKUP_KEYS.every.help, ...optional(ref("duration")) },
      keep: { description: BACKUP_KEYS.keep.help, ...optional({ type: "integer", minimum: 1 }, matching("^\\d+$")) },
    }),
  ),
  labels: optional({ type: "object", additionalProperties: computable({ type: ["string", "number", "boolean"] }) }),
};

/**
 * A manifest's shape for editors, in draft 7, which they all read. It takes all that Headgate takes, and leaves to
 * `checkManifest` what needs more than one value to judge.
 */
export function manifestJsonSchema(): Schema {
  const definitions = { ...COMMON };

  function formsOf(type: FieldType, name: string): Schema[] {
    switch (type.type) {
      case "string":
        return type.format === "data" ? [TEXT, { type: ["boolean", "object", "array"] }] : [TEXT];
      case "boolean":
        return [{ type: "boolean" }];
      case "enum":
        return [{ enum: [...type.values] }];
      case "time":
        return [
          matching("^\\s*\\d{4}-\\d\\d-\\d\\d[Tt ]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?([Zz]|[+-]\\d\\d:?\\d\\d)\\s*$"),
          ...(type.clearable ? [{ const: "" }] : []),
        ];
      case "duration":
        return [ref("duration")];
      case "integer":
      case "size": {
        const range = { type: "integer", minimum: type.min ?? 0, ...(type.max && { maximum: type.max }) };
        return type.type === "size" ? [ref("size"), range, DIGITS] : [range, DIGITS];
      }
      case "object":
        definitions[name] ??= fieldsOf(type.fields);
        return [ref(name)];
      case "list":
        definitions[`${name}-item`] ??= itemOf(type.item, name);
        return [{ type: "array", items: ref(`${name}-item`) }];
    }
  }

  function itemOf(type: FieldType, list: string): Schema {
    const loop = closed({ forEach: ref("forEach"), item: ref(`${list}-item`) }, ["forEach", "item"]);
    const forms = [...formsOf(type, `${list}-entry`), loop];
    if (list !== "sources") return computable(...forms);
    const select = optional(closed({ name: optional(TEXT), labels: ref("labels") }));
    const { required: _, ...item } = fieldsOf(FIELD_TABLES.source);
    return computable(...forms, closed({ select, item: optional(item) }, ["select"]));
  }

  function fieldOf(field: Field, key: string): Schema {
    return {
      description: field.since ? `${field.help} From NATS ${field.since}.` : field.help,
      ...(field.default !== undefined && !field.derived && { default: writeValue(field, field.default) }),
      ...optional(...formsOf(field, key), ...(field.unlimited ? [{ const: "unlimited" }] : [])),
    };
  }

  function fieldsOf(table: FieldTable): Schema {
    const required = Object.keys(table).filter((key) => table[key]?.required);
    return closed(mapValues(table, fieldOf), required);
  }

  function keyOf(key: string, kind: Kind): Schema {
    const { values }: ResourceKey = RESOURCE_KEYS[key as keyof typeof RESOURCE_KEYS];
    const ignoring = (table: FieldTable) =>
      optional({ type: "array", items: computable({ enum: ignorableIn(table) }) });
    if (key === "kind") return { const: kind };
    if (values) return (key === "when" || key === "protect" ? computable : optional)({ enum: [...values] });
    if (key === "config") return optional(fieldsOf(FIELD_TABLES[kind]));
    if (key === "ignore") return ignoring(FIELD_TABLES[kind]);
    if (key === "shareWith") return optional(...formsOf({ type: "list", item: { type: "string" } }, key));
    if (["labels", "forEach", "alerts", "backup"].includes(key)) return { allOf: [ref(key)] };
    if (key === "connection") {
      const servers = optional(...formsOf({ type: "list", item: { type: "string" } }, "servers"));
      return optional(TEXT, closed({ profile: optional(TEXT), servers }));
    }
    if (key !== "backingStream" || !isBucket(kind)) return computable(TEXT);
    return optional(
      closed({
        config: optional(fieldsOf(backingFields[kind])),
        labels: ref("labels"),
        protect: optional({ type: "boolean" }),
        ignore: ignoring(FIELD_TABLES.stream),
      }),
    );
  }

  for (const kind of WRITTEN_KINDS) {
    const keys = keysOfKind(kind);
    const own = pickKeys<ResourceKey>(RESOURCE_KEYS, (key) => keys.includes(key));
    const properties = mapValues(own, ({ help }, key) => ({ description: help, ...keyOf(key, kind) }));
    definitions[`${kind}-resource`] = closed(properties, requiredKeysOf(kind));
  }

  // With `if`, an editor reports the faults of the kind that was meant, and not those of every kind.
  const resource = {
    type: "object",
    required: ["kind"],
    properties: { kind: { description: RESOURCE_KEYS.kind.help, enum: [...WRITTEN_KINDS] } },
    allOf: WRITTEN_KINDS.map((kind) => ({
      if: { properties: { kind: { const: kind } }, required: ["kind"] },
      // biome-ignore lint/suspicious/noThenProperty: JSON Schema's own keyword
      then: ref(`${kind}-resource`),
    })),
  };
  const parts: Record<keyof typeof MANIFEST_KEYS, Schema> = {
    $schema: { type: "string" },
    description: optional({ type: "string" }),
    variables: { type: ["object", "null"] },
    defaultLabels: { allOf: [ref("labels")] },
    resources: { type: "array", items: resource },
  };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Headgate manifest or blueprint",
    ...closed(
      mapValues(MANIFEST_KEYS, (description, key) => ({ description, ...parts[key as keyof typeof MANIFEST_KEYS] })),
    ),
    definitions,
  };
}
