import type { Action, Change, EffectiveLabels, FieldChange, Hazard } from "../contract/index.ts";
import {
  BACKING_FIELD,
  BUCKET_SHAPE,
  type BucketKind,
  backingFields,
  isBucket,
  streamFields,
} from "../fields/index.ts";
import { backingAddressOf } from "../resolve/index.ts";
import { own } from "../values/index.ts";
import { movedFrom } from "./compare/pair.ts";
import type { Item, Risk } from "./item.ts";

const BUCKET_FIELD = Object.fromEntries(Object.entries(BACKING_FIELD).map(([bucket, stream]) => [stream, bucket]));

/** A stream field's name on a bucket; undefined if it is the backing stream's affair. */
export function bucketPath(kind: BucketKind, key: string): string | undefined {
  return own(backingFields[kind], key) || BUCKET_SHAPE.includes(key) ? undefined : (own(BUCKET_FIELD, key) ?? key);
}

/** The labels of something that is no longer defined, whose origins are not kept. */
export function effectiveLabelsOf({ desired, definition }: Item): EffectiveLabels {
  if (desired) return desired.labelling.effective;
  return Object.fromEntries(
    Object.entries(definition.labels).map(([key, value]) => [key, { value, origin: "resource" }]),
  );
}

/** How an item appears in the plan: one change, or for a bucket up to two. */
export function changesOf(item: Item, risks: Risk[] = []): Change[] {
  const change: Change = {
    address: item.address,
    action: item.action as Action,
    from: movedFrom(item),
    document: item.definition.document,
    deferred: item.deferred !== undefined,
    protected: item.protection.protected,
    protectedBy: item.protection.by,
    fields: item.fields,
    effectiveLabels: effectiveLabelsOf(item),
    hazards: risks.map(({ victim: _, lasting: __, consumers: ___, ...hazard }): Hazard => hazard),
  };
  const { kind } = item.definition;
  if (!isBucket(kind)) return [change];

  const { bucket, backing } = splitFields(item, kind);
  const isNew = item.action === "create" || item.action === "import";
  if (item.action === "replace")
    return [
      {
        ...change,
        fields: [...bucket, ...backing.map((field) => ({ ...field, path: `backingStream.${field.path}` }))],
      },
    ];
  const stream: Change = {
    ...change,
    address: backingAddressOf(item.address) ?? "",
    action: isNew ? "import" : "update",
    from: undefined,
    parent: item.address,
    fields: backing,
    effectiveLabels: item.desired?.backing?.labelling.effective ?? change.effectiveLabels,
    hazards: [],
  };
  const showsBucket = item.action !== "update" || bucket.length > 0 || risks.length > 0;
  return [...(showsBucket ? [{ ...change, fields: bucket }] : []), ...(isNew || backing.length > 0 ? [stream] : [])];
}

/** Sorts a bucket's field changes into its own and its backing stream's. */
export function splitFields(
  { fields, desired, found }: Item,
  kind: BucketKind,
): { bucket: FieldChange[]; backing: FieldChange[] } {
  const bucket: FieldChange[] = [];
  const backing: FieldChange[] = [];
  const streamLayers = desired?.backing?.labelling.layers.slice(-2) ?? [];
  for (const field of fields) {
    const { path } = field;
    if (path === "backingStream.protect") backing.push({ ...field, path: "protect" });
    else if (path.startsWith("labels.")) {
      const key = path.slice("labels.".length);
      (streamLayers.some(({ labels }) => Object.hasOwn(labels, key)) ? backing : bucket).push(field);
    } else if (!own(streamFields, path)) bucket.push(field);
    else {
      const renamed = bucketPath(kind, path);
      if (renamed) bucket.push({ ...field, path: renamed });
      // What makes a stream a bucket goes without saying when it is new.
      else if (found || !BUCKET_SHAPE.includes(path)) backing.push(field);
    }
  }
  return { bucket, backing };
}
