// docs/fields.md, from the field tables.
import {
  backingFields,
  discardsWhenLowered,
  FIELD_TABLES,
  type Field,
  type FieldTable,
  type FieldType,
  formatValue,
  originFields,
  rulesOf,
  tierFields,
} from "../packages/shared/src/index.ts";

const INTRODUCTION = `# Fields

<!-- Written by \`npm run generate\` from packages/shared/src/kinds. -->

What \`config\` takes, for each kind of resource in a [manifest](manifests.md). The names are the JetStream API's own, or for an account and a user the JWT's.

| column  | meaning |
| --- | --- |
| type | [Durations, sizes and times](manifests.md#values) are written as \`7d\`, \`10GiB\` and \`2027-01-31T12:00:00Z\`. The order of a list means nothing, unless it is marked as ordered. |
| default | What the server uses without it. _derived_: the server works it out from other fields. |
| change | _replace_: the resource is deleted and made again, or [migrated](moving.md). _one way_: it turns on in place, and off only by a replace. _discards_: lowering it is a \`data-loss\` [hazard](plans.md#hazards). _may lose_: some changes of it are. |
| since | The first NATS version that has it. On an older server the plan is blocked as \`unsupported\`. |
`;

const SECTIONS = new Map([
  [originFields, "[origin](#origin)"],
  [tierFields, "[tier](#tier)"],
]);

const code = (text: string) => `\`${text}\``;
const row = (cells: string[]) => `| ${cells.join(" | ")} |`;

/** Field names, subjects and headers in a sentence, which Markdown would otherwise read as marks. */
const prose = (text: string) =>
  text.replace(/[\w$.{}()-]*(?:_|\$JS|\{\{|Nats-)[\w$.{}()-]*[\w}]/g, code).replaceAll("|", "\\|");

function typeOf(type: FieldType): string {
  if (type.type === "enum") {
    const since = (value: string) => (type.valueSince?.[value] ? ` (${type.valueSince[value]})` : "");
    return type.values.map((value) => code(value) + since(value)).join(", ");
  }
  if (type.type === "list") return `${type.ordered ? "ordered " : ""}list: ${typeOf(type.item)}`;
  if (type.type === "object") return SECTIONS.get(type.fields) ?? "map";
  if (type.type === "string") return type.format ?? "text";
  if (type.type === "duration" && type.min) return `duration, from ${formatValue(type, type.min)}`;
  if ("max" in type && type.max) return `${type.type}, to ${type.max.toLocaleString("en-US")}`;
  return type.type;
}

function defaultOf(field: Field): string {
  if (field.required) return "_required_";
  if (field.derived && field.type !== "boolean") return "_derived_";
  const isUnset = field.default === undefined || (field.default === 0 && !field.unlimited);
  return isUnset ? "" : code(formatValue(field, field.default ?? null));
}

function changeOf(field: Field): string {
  const { mutability = "in-place", except } = field;
  const mayLose = rulesOf(field).some((rule) => rule !== "recreation");
  const loss = discardsWhenLowered(field) ? ", discards" : mayLose ? ", may lose" : "";
  return `${mutability.replace("-", " ")}${loss}${except ? ", with an exception" : ""}`;
}

function rowsOf(table: FieldTable, changes: boolean, parent = ""): string[] {
  return Object.entries(table).flatMap(([key, field]) => {
    const path = parent + key;
    const change = changes ? [parent ? "" : changeOf(field)] : [];
    const help = prose([field.help, field.except?.note].filter(Boolean).join(" "));
    const own = row([code(path), typeOf(field), defaultOf(field), ...change, field.since ?? "", help]);
    const inner = field.type === "list" ? field.item : field;
    if (inner.type !== "object" || SECTIONS.has(inner.fields)) return own;
    return [own, ...rowsOf(inner.fields, changes, `${path}${field.type === "list" ? "[]" : ""}.`)];
  });
}

function tableOf(table: FieldTable, changes = true): string {
  const columns = ["field", "type", "default", ...(changes ? ["change"] : []), "since", "meaning"];
  return [row(columns), row(columns.map(() => "---")), ...rowsOf(table, changes)].join("\n");
}

function bucket(kind: keyof typeof backingFields): string {
  const backing = Object.keys(backingFields[kind]).map(code).join(", ");
  return `${tableOf(FIELD_TABLES[kind])}\n\n\`backingStream.config\` takes these fields of a [stream](#stream): ${backing}.`;
}

export function fieldReference(): string {
  const sections = {
    stream: tableOf(FIELD_TABLES.stream),
    consumer: `Consumers are durable. One with a \`deliver_subject\` is a push consumer.\n\n${tableOf(FIELD_TABLES.consumer)}`,
    kv: bucket("kv"),
    "object-store": bucket("object-store"),
    "kv-entry": tableOf(FIELD_TABLES["kv-entry"]),
    account: `See [Accounts](accounts.md). For a limit, -1 is none.\n\n${tableOf(FIELD_TABLES.account, false)}`,
    tier: `One entry of \`limits.tiered_limits\`.\n\n${tableOf(tierFields, false)}`,
    user: tableOf(FIELD_TABLES.user, false),
    source: `The fields of an [origin](#origin), with \`name\` optional. A change is an update of the stream that it joins.`,
    origin: `A \`mirror\`, or one entry of \`sources\`.\n\n${tableOf(originFields, false)}`,
  };
  return [INTRODUCTION, ...Object.entries(sections).map(([title, text]) => `## ${title}\n\n${text}\n`)].join("\n");
}
