import type { Change, FieldChange, Issue, Manifest, Override } from "../contract/index.ts";
import { isComputed } from "../documents/index.ts";
import { type FieldType, isTemplate, writeValue } from "../fields/index.ts";
import { BACKING_FIELD, fieldAt, isBucket, parseAddress } from "../kinds/index.ts";
import { escapeValue, layerOf, type Resolved, sourceOf } from "../resolve/index.ts";
import { isObject, type Json, type JsonObject, mergePatchBetween, own, quote } from "../values/index.ts";

export function isDrifted({ fields, hazards }: Change): boolean {
  return fields.some(({ drift }) => drift) || hazards.some(({ code }) => code === "missing");
}

/** Drifted fields by the address of their record, and by the names that its definition has for them. */
export function repairOf(
  changes: Change[],
  wanted: (field: FieldChange) => boolean = () => true,
): Record<string, string[]> {
  const repair: Record<string, string[]> = {};
  for (const { address, parent, from, fields } of changes) {
    const bucket = isBucket(parseAddress(address)?.kind ?? "");
    const paths = fields
      .filter((field) => field.drift && wanted(field))
      .map(({ path }) => (bucket && (own(BACKING_FIELD, path) ?? path.replace(/^backingStream\./, ""))) || path);
    const key = from ?? parent ?? address;
    if (paths.length > 0) repair[key] = [...(repair[key] ?? []), ...paths];
  }
  return repair;
}

/** The change to one manifest, or else to the tenant's override, that takes live values over or ignores their fields. */
export type DriftEdit = { manifest: string; body: Manifest } | { tenant: JsonObject } | { issues: Issue[] };

export function editForDrift(
  resolved: Resolved,
  change: Change,
  fields: FieldChange[],
  resolution: "accept" | "ignore",
): DriftEdit {
  const { address, parent } = change;
  const unfit = fields.find(
    ({ path }) => !fieldAt(address, path) && !(resolution === "accept" && path.startsWith("labels.")),
  );
  const site = resolved.desired.get(parent ?? address)?.site;
  if (unfit || !site) {
    const detail = unfit
      ? `${quote(unfit.path)} is not a config field, so it can only be put back.`
      : `${address} is no longer defined.`;
    return { issues: [{ pointer: "/paths", detail }] };
  }
  if (resolution === "accept" && fields.some(({ hidden }) => hidden)) {
    const detail = `An application wrote the value of ${address}, and everyone can read a manifest. If it is no secret, write it there yourself.`;
    return { issues: [{ pointer: "/paths", detail }] };
  }
  const override: Override = own(resolved.documents.tenant.overrides, address) ?? {};
  const body = sourceOf(resolved.documents, site.document)?.body;
  const index = Number(site.pointer.split("/")[2]);
  const resource = body?.resources?.[index] ?? {};
  const written = parent ? (resource.backingStream ?? {}) : resource;
  const isShared = layerOf(site.document) === "blueprint" || site.key !== undefined;

  // A definition that serves several resources, or computes the value, stays as it is.
  if (
    isShared ||
    !isObject(written) ||
    fields.some(({ path }) => computes(written, path) || valueAt(override as JsonObject, path) !== undefined)
  ) {
    const edited = edit(override as JsonObject, address, fields, resolution);
    return { tenant: { overrides: { [address]: mergePatchBetween(override as JsonObject, edited) } } };
  }
  const edited = edit(written, address, fields, resolution);
  const resources = body?.resources?.with(index, parent ? { ...resource, backingStream: edited } : edited);
  return { manifest: site.document.slice("manifest/".length), body: { ...body, resources } };
}

function splitPath(path: string): ["labels" | "config", string] {
  return path.startsWith("labels.") ? ["labels", path.slice("labels.".length)] : ["config", path];
}

function valueAt(written: JsonObject, path: string): Json | undefined {
  const [part, key] = splitPath(path);
  const values = written[part];
  const keys = part === "config" ? key.split(".") : [key];
  return keys.reduce<Json | undefined>((value, each) => (isObject(value) ? own(value, each) : value), values);
}

function computes(written: JsonObject, path: string): boolean {
  return isComputed(valueAt(written, path)) || isTemplate(written.ignore);
}

const EMPTY: Record<string, Json> = { list: [], object: {}, string: "" };

/** null would only take the key out of an override, and leave the definition's value in force. */
const emptyOf = (type: FieldType): Json => (type.type === "time" && type.clearable ? "" : (EMPTY[type.type] ?? null));

function edit(
  written: JsonObject,
  address: string,
  fields: FieldChange[],
  resolution: "accept" | "ignore",
): JsonObject {
  if (resolution === "ignore") {
    const ignored = Array.isArray(written.ignore) ? written.ignore : [];
    return { ...written, ignore: [...new Set([...ignored, ...fields.map(({ path }) => path)])] };
  }
  const edited = { ...written };
  for (const { path, before: live } of fields) {
    const [part, key] = splitPath(path);
    const field = fieldAt(address, path);
    const value = field ? writeValue(field, live ?? emptyOf(field)) : (live ?? false);
    edited[part] = withValue(edited[part], part === "config" ? key.split(".") : [key], escapeValue(value));
  }
  return edited;
}

function withValue(map: Json | undefined, [key, ...inner]: string[], value: Json): Json {
  if (key === undefined) return value;
  const before = isObject(map) ? map : {};
  return { ...before, [key]: withValue(own(before, key), inner, value) };
}
