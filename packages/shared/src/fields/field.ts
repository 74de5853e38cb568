import type { Json, JsonObject } from "../values/index.ts";
import type { Effects, Rule } from "./effects.ts";

export type FieldType =
  /** `data` may also be written as a map or a list, which stands for its JSON. */
  | { type: "string"; format?: "subject" | "name" | "data"; maxBytes?: number }
  | { type: "boolean" }
  | { type: "integer" | "size"; min?: number; max?: number }
  | { type: "duration"; min?: number }
  /** A `clearable` one is unset if it is "", or the start of 1970. */
  | { type: "time"; clearable?: true }
  | { type: "enum"; values: readonly string[]; valueSince?: Readonly<Record<string, string>> }
  | { type: "list"; item: FieldType; ordered?: boolean }
  /** With `spread`, each of its fields is compared, overridden and ignored by itself. */
  | { type: "object"; fields: FieldTable; spread?: true };

/**
 * - `in-place`: an update changes it.
 * - `replace`: only a new resource can have another value.
 * - `one-way`: it can be turned on in place, and never off.
 */
export type Mutability = "in-place" | "replace" | "one-way";

export type FieldGroup = "General" | "Limits" | "Delivery" | "Copies" | "Placement" | "Features";

export type Field = FieldType & {
  help: string;
  /** The section of a form or of the reference. Nested fields have none. */
  group?: FieldGroup;
  /** What the server uses when the field is left out. Without one, the field is simply unset. */
  default?: Json;
  /** The default means "no limit", and so does 0. */
  unlimited?: true;
  /** 0 is a value of its own, such as "none allowed". */
  keepsZero?: true;
  /** `resolve` turns it into other fields, so no server ever sees it. */
  resolved?: true;
  /** The server works the value out from other fields when it is left out. */
  derived?: true;
  required?: true;
  /** It holds an application's data. A value that no definition gave is shown only to those who may read messages. */
  private?: true;
  /** The first server version that has the field. */
  since?: string;
  /** `in-place` if not given. */
  mutability?: Mutability;
  /** Changes that newer servers, or some pairs of values, allow in spite of `mutability`. */
  except?: { note: string; inPlace(before: Json, after: Json, version: string): boolean };
  effects: Effects;
  /** What other tools call it, to point a user to the right key. */
  aliases?: readonly string[];
};

export type FieldTable = Readonly<Record<string, Field>>;

/** Values by field name, in the JetStream API's units. */
export type Config = JsonObject;

export function changesInPlace(field: Field, before: Json, after: Json, version: string): boolean {
  if (field.except?.inPlace(before, after, version)) return true;
  return field.mutability === "one-way" ? after === true : field.mutability !== "replace";
}

/** The rules that a change to the field calls for, those of its nested fields included. */
export function rulesOf(field: Field): Rule[] {
  const inner = field.type === "list" ? field.item : field;
  const nested = inner.type === "object" ? Object.values(inner.fields).flatMap(rulesOf) : [];
  const { stored, later, positions } = field.effects;
  return [...new Set([stored, later, positions, ...nested])].filter((rule) => rule !== "nothing");
}

/** Whether a lower value of the field discards stored messages. */
export const discardsWhenLowered = ({ type, effects }: Field) =>
  (type === "integer" || type === "size" || type === "duration") &&
  ["age", "limit", "history"].includes(effects.stored);
