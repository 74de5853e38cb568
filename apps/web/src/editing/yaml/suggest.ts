import {
  BACKUP_KEYS,
  backingFields,
  FIELD_TABLES,
  type FieldTable,
  type FieldType,
  HEALTH_TITLES,
  ignorableIn,
  isBucket,
  isWrittenKind,
  type Kind,
  keysOfKind,
  MANIFEST_KEYS,
  mapValues,
  own,
  RESOURCE_KEYS,
  type ResourceKey,
  THRESHOLDS,
} from "@headgate/shared";
import { AS_TYPED } from "@headgate/shared/yaml-edit";
import { type Document, isMap, isPair, isScalar, isSeq, parseAllDocuments, visit } from "yaml";

export interface Suggestion {
  label: string;
  type: "property" | "enum" | "variable";
  /** What is inserted, if not the label. */
  apply?: string;
  detail?: string;
  info?: string;
}

/** Names from outside the document. */
export interface Known {
  variables: readonly string[];
  connections: readonly string[];
}

/** Stands at the cursor while the text is parsed, so that a half-typed line has a place in the tree. */
const CURSOR = "headgateCursor";

/** What may be typed at `offset`, in place of the text that starts at `from`. */
export function suggest(text: string, offset: number, known: Known): { from: number; options: Suggestion[] } {
  const line = text.slice(text.slice(0, offset).lastIndexOf("\n") + 1, offset);
  const inExpression = /(?<!\$)\$\{[^}]*?([\w.]*)$/.exec(line);
  if (inExpression) return { from: offset - (inExpression[1]?.length ?? 0), options: names(text, known) };

  const from = offset - (/\w[\w-]*$/.exec(line)?.[0].length ?? 0);
  const rest = text.slice(offset).replace(/^[\w-]*/, "");
  const bare = /^\s*(- +)*[\w-]*$/.test(line) && /^[ \t]*(\r?\n|$)/.test(rest);
  const documents = parseAllDocuments(`${text.slice(0, from)}${CURSOR}${bare ? ":" : ""}${rest}`, AS_TYPED);
  const place = documents.map(findCursor).find(Boolean);
  if (!place) return { from, options: [] };

  const type = place.path.reduce<Shape | undefined>(stepInto, manifestType(place.kind, known));
  if (place.isKey && type?.type === "object") {
    const options = Object.entries(type.fields)
      .filter(([key]) => !place.siblings.includes(key))
      .map(([key, field]): Suggestion => {
        const detail = [field.type !== "object" && field.type, field.since && `NATS ${field.since}+`];
        const apply = rest.startsWith(":") ? key : `${key}: `;
        return { label: key, type: "property", apply, detail: detail.filter(Boolean).join(", "), info: field.help };
      });
    return { from, options };
  }
  const values = type?.type === "enum" ? type.values : type?.type === "boolean" ? ["true", "false"] : [];
  return { from, options: values.map((label) => ({ label, type: "enum" })) };
}

function names(text: string, known: Known): Suggestion[] {
  const declared = parseAllDocuments(text, AS_TYPED).flatMap((document) => keysOf(document.get("variables")));
  const variables = [...new Set([...declared, ...known.variables])].map((name) => `vars.${name}`);
  return [...variables, "tenant.slug", "tenant.name", "tenant.tags", "each.key", "each.value"].map((label) => ({
    label,
    type: "variable",
  }));
}

function keysOf(node: unknown): string[] {
  return isMap(node) ? node.items.map(({ key }) => String(key)) : [];
}

interface Place {
  /** Keys from the root; null is an item of a list. */
  path: (string | null)[];
  isKey: boolean;
  siblings: string[];
  kind: Kind | undefined;
}

function findCursor(document: Document): Place | undefined {
  let place: Place | undefined;
  visit(document, {
    Scalar(role, node, ancestors) {
      if (node.value !== CURSOR) return undefined;
      const isKey = role === "key";
      const path = (isKey ? ancestors.slice(0, -1) : ancestors).flatMap((step) =>
        isSeq(step) ? [null] : isPair(step) && isScalar(step.key) ? [String(step.key.value)] : [],
      );
      const kind = ancestors.filter(isMap)[1]?.get("kind");
      place = { path, isKey, siblings: keysOf(ancestors.at(-2)), kind: isWrittenKind(kind) ? kind : undefined };
      return visit.BREAK;
    },
  });
  return place;
}

/** A field's type, widened to the keys of a manifest, which are no fields of the server's. */
type Shape =
  Exclude<FieldType, { type: "list" | "object" }> | { type: "list"; item: Shape } | { type: "object"; fields: Keys };
type Key = Shape & { help: string; since?: string };
type Keys = Readonly<Record<string, Key>>;

const text = (help: string): Key => ({ type: "string", help });
const map = (help: string, fields: Keys = {}): Key => ({ type: "object", help, fields });

function stepInto(type: Shape | undefined, key: string | null): Shape | undefined {
  if (key !== null) return type?.type === "object" ? own(type.fields, key) : undefined;
  if (type?.type !== "list") return undefined;
  const { item } = type;
  if (item.type !== "object" || "kind" in item.fields) return item;
  const select = map("Every other defined stream that matches.", {
    name: text("A glob over the streams' names."),
    labels: map("Labels that a stream must have."),
  });
  return map("", {
    ...item.fields,
    ...("opt_start_seq" in item.fields && { select }),
    forEach: text("Make one item for each entry of a list or map."),
    item: { ...item, help: "What forEach or select makes of each entry." },
  });
}

/** A whole manifest in the field tables' terms, with resources of one kind. */
function manifestType(kind: Kind | undefined, { connections }: Known): Shape {
  const ignore = (table: FieldTable): Key => ({
    type: "list",
    item: { type: "enum", values: ignorableIn(table) },
    help: RESOURCE_KEYS.ignore.help,
  });
  const keys = Object.entries<ResourceKey>(RESOURCE_KEYS).filter(([key]) => !kind || keysOfKind(kind).includes(key));
  const fields: Record<string, Key> = Object.fromEntries(
    keys.map(([key, { help, values }]) => [
      key,
      values ? { type: "enum", values: values.map(String), help } : text(help),
    ]),
  );
  fields.config = map(RESOURCE_KEYS.config.help, kind && FIELD_TABLES[kind]);
  if (fields.labels) fields.labels = map(RESOURCE_KEYS.labels.help);
  if (fields.shareWith)
    fields.shareWith = { type: "list", item: { type: "string" }, help: RESOURCE_KEYS.shareWith.help };
  if (fields.backup)
    fields.backup = map(
      RESOURCE_KEYS.backup.help,
      mapValues(BACKUP_KEYS, ({ help }) => text(help)),
    );
  if (fields.alerts) {
    fields.alerts = map(RESOURCE_KEYS.alerts.help, {
      ...mapValues(THRESHOLDS, ({ help }) => text(help)),
      ...mapValues(HEALTH_TITLES, (help): Key => ({ type: "boolean", help })),
    });
  }
  if (kind !== "source") {
    fields.ignore = ignore(kind ? FIELD_TABLES[kind] : {});
    fields.connection = { type: "enum", values: connections, help: RESOURCE_KEYS.connection.help };
  }
  if (kind && isBucket(kind)) {
    fields.backingStream = map(RESOURCE_KEYS.backingStream.help, {
      config: map("The stream's fields that the bucket does not decide.", backingFields[kind]),
      labels: map(RESOURCE_KEYS.labels.help),
      protect: { type: "boolean", help: RESOURCE_KEYS.protect.help },
      ignore: ignore(backingFields[kind]),
    });
  }
  return map("", {
    description: text(MANIFEST_KEYS.description),
    variables: map(MANIFEST_KEYS.variables),
    defaultLabels: map(MANIFEST_KEYS.defaultLabels),
    resources: { type: "list", item: map("", fields), help: MANIFEST_KEYS.resources },
  });
}
