import type { Alerts, BackupRule, Place } from "../contract/index.ts";
import { type Config, describe, faultsIn, isTemplate, spreadConfig, spreadKeys } from "../fields/index.ts";
import {
  type AddressParts,
  addressOf,
  type BucketKind,
  backingFields,
  FIELD_TABLES,
  isWrittenKind,
  type Kind,
  nameFault,
  parentOf,
  SCHEMAS,
  streamFields,
  WRITTEN_KINDS,
} from "../kinds/index.ts";
import { childPointer, isObject, type Json, type JsonObject, nearest, own, quote } from "../values/index.ts";
import { readAlerts } from "./alerts.ts";
import { readBackup } from "./backup.ts";
import { BACKING_KEYS, keysOfKind, RESOURCE_KEYS, requiredKeysOf } from "./keys.ts";
import type { OwnLabels, Reader } from "./reader.ts";
import { unknownKey } from "./shape.ts";

/** All of one instance but its config, which may depend on the other resources. */
export interface Heading extends Omit<AddressParts, "name"> {
  name: string | undefined;
  connection: Partial<Place> | undefined;
  labels: OwnLabels;
  protect: boolean | undefined;
  onRemove: "delete" | "keep" | undefined;
  onReplace: "recreate" | "migrate" | undefined;
  adopt: boolean | "only" | undefined;
  ignore: string[];
  shareWith: string[];
  alerts: Alerts | undefined;
  backup: BackupRule | undefined;
}

const KEYS_BY_KIND = new Map(WRITTEN_KINDS.map((kind) => [kind, keysOfKind(kind)]));
/** The list is kept in the description of an export, which holds 8 KiB. */
const LONGEST_SHARE_LIST = 8000;
const BOOLEANS = [true, false];

/** Checks a definition's keys, and gives its kind if it has one. */
export function readKind(written: Json, pointer: string, reader: Reader): Kind | undefined {
  if (!isObject(written)) {
    reader.report(pointer, `A resource is a map with a kind and a name, but found ${describe(written)}.`);
    return undefined;
  }
  const { kind } = written;
  if (!isWrittenKind(kind)) {
    const similar = typeof kind === "string" ? ` Did you mean "${nearest(kind, WRITTEN_KINDS)}"?` : "";
    reader.report(
      childPointer(pointer, "kind"),
      `kind is one of ${WRITTEN_KINDS.join(", ")}, but found ${describe(kind)}.${similar}`,
    );
    reader.keys(written, Object.keys(RESOURCE_KEYS), pointer);
    return undefined;
  }
  const known = KEYS_BY_KIND.get(kind) ?? [];
  for (const key in written) {
    if (known.includes(key)) continue;
    const detail = own(RESOURCE_KEYS, key)
      ? `A ${kind} has no ${quote(key)}. Remove it.`
      : own(FIELD_TABLES[kind], key)
        ? `${quote(key)} belongs under "config".`
        : unknownKey(key, known);
    reader.report(childPointer(pointer, key), detail);
  }
  for (const key of requiredKeysOf(kind)) {
    if ((written[key] ?? null) === null) reader.report(childPointer(pointer, key), `A ${kind} needs a "${key}".`);
  }
  // An empty value is more likely an unfinished line than a wish to delete, to unprotect or to move.
  for (const key of ["when", "protect", "connection", "onRemove"]) {
    if (written[key] === null)
      reader.report(childPointer(pointer, key), `${key} is empty. Give it a value, or remove it.`);
  }
  return kind;
}

/** One reader for each instance that `forEach` makes and `when` keeps. */
export function readInstances(written: JsonObject, pointer: string, reader: Reader): Reader[] {
  const readers = "forEach" in written ? reader.instances(written.forEach, childPointer(pointer, "forEach")) : [reader];
  const at = childPointer(pointer, "when");
  const kept = readers.filter((each) => !("when" in written) || each.choice(written.when, BOOLEANS, at) || !each.scope);
  const { forEach, ...repeated } = written;
  return forEach === undefined ? kept : reader.repeating(repeated, kept, pointer);
}

export function readHeading(kind: Kind, written: JsonObject, pointer: string, reader: Reader): Heading {
  const at = (key: string) => `${pointer}/${key}`;
  const readName = (key: string, of: Kind) => {
    const name = reader.text(written[key], at(key));
    const fault = name !== undefined && nameFault(name, of);
    if (fault) reader.report(at(key), fault);
    return fault ? undefined : name;
  };
  const { parent } = SCHEMAS[kind];
  const heading: Heading = {
    kind,
    name: readName("name", kind),
    connection: reader.connection(written.connection, at("connection")),
    labels: reader.labels(written.labels, at("labels")),
    protect: reader.choice(written.protect, BOOLEANS, at("protect")),
    onRemove: reader.choice(written.onRemove, RESOURCE_KEYS.onRemove.values, at("onRemove")),
    onReplace: reader.choice(written.onReplace, RESOURCE_KEYS.onReplace.values, at("onReplace")),
    adopt: reader.choice(written.adopt, RESOURCE_KEYS.adopt.values, at("adopt")),
    ignore: reader.ignore(written.ignore, FIELD_TABLES[kind], at("ignore")),
    shareWith: readShareWith(written.shareWith, at("shareWith"), reader),
    alerts: readAlerts(written.alerts, at("alerts"), reader),
    backup: readBackup(written.backup, at("backup"), reader),
  };
  if (parent) heading[parent.key] = readName(parent.key, parent.kind);
  return heading;
}

function readShareWith(written: Json | undefined, pointer: string, reader: Reader): string[] {
  const globs = reader.texts(written, pointer) ?? [];
  for (const [index, glob] of globs.entries()) {
    if (!/^[a-z0-9_*?-]{1,63}$/.test(glob))
      reader.report(
        childPointer(pointer, index),
        `${quote(glob)} can match no tenant. Write a slug, or a glob such as eu-*.`,
      );
  }
  if (globs.join().length > LONGEST_SHARE_LIST)
    reader.report(pointer, `shareWith is longer than ${LONGEST_SHARE_LIST} characters. Use globs, such as eu-*.`);
  return [...new Set(globs)].sort();
}

/** Undefined while a part of it is faulty, or is yet to be computed. */
export function addressIn(heading: Heading): string | undefined {
  const { kind, name } = heading;
  const isWhole = name !== undefined && (!SCHEMAS[kind].parent || parentOf(heading));
  return isWhole ? addressOf({ ...heading, name }) : undefined;
}

/** Reads a config, spread, and holds its fields against each other. `over` is laid on top first. */
export function readKindConfig(
  kind: Kind,
  written: Json | undefined,
  pointer: string,
  reader: Reader,
  over?: Config,
): Config {
  const table = FIELD_TABLES[kind];
  const under = reader.config(table, written, pointer);
  const isReplaced = over && SCHEMAS[kind].isOneValue && Object.keys(over).length > 0;
  const config = isReplaced ? over : { ...spreadConfig(table, under), ...spreadConfig(table, over ?? {}) };
  const fault = SCHEMAS[kind].nameFault && typeof config.name === "string" && nameFault(config.name, kind);
  if (fault) reader.report(childPointer(pointer, "name"), fault);
  const unknown = isObject(written)
    ? Object.keys(written).filter(
        (key) => !(key in under || key in config) || (!reader.scope && isComputed(written[key])),
      )
    : [];
  for (const { field, detail } of faultsIn(SCHEMAS[kind].constraints, config, new Set(spreadKeys(table, unknown))))
    reader.report(
      field.split(".").reduce((at, key) => childPointer(at, key), pointer),
      detail,
    );
  return config;
}

export function isComputed(value: Json | undefined): boolean {
  if (isObject(value) && ("forEach" in value || "select" in value)) return true;
  return isTemplate(value) || (typeof value === "object" && value !== null && Object.values(value).some(isComputed));
}

export function readBacking(kind: BucketKind, written: Json | undefined, pointer: string, reader: Reader) {
  const backing = reader.map(written, pointer, BACKING_KEYS);
  const at = childPointer(pointer, "config");
  const config = reader.config(streamFields, backing.config, at);
  for (const key in config) {
    // Left to the plan, which reports it as `invalid` beside the bucket's diff.
    if (reader.scope && !own(backingFields[kind], key)) {
      reader.report(
        childPointer(at, key),
        `The bucket decides its stream's ${key}. Remove it here, and use the bucket's own config.`,
      );
    }
  }
  return {
    config,
    labels: reader.labels(backing.labels, childPointer(pointer, "labels")),
    protect: reader.choice(backing.protect, BOOLEANS, childPointer(pointer, "protect")),
    ignore: reader.ignore(backing.ignore, streamFields, childPointer(pointer, "ignore")),
  };
}
