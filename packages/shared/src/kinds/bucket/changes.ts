import type { Change, FieldChange } from "../../contract/index.ts";
import type { Item } from "../../plan/index.ts";
import { own } from "../../values/index.ts";
import { backingAddressOf } from "../address.ts";
import { streamFields } from "../stream/fields.ts";
import { BUCKET_SHAPE, type BucketKind, bucketPath } from "./fields.ts";

/** A bucket appears as up to two changes: its own, and its backing stream's. */
export function bucketChanges(item: Item, change: Change, kind: BucketKind): Change[] {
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
  const showsBucket = item.action !== "update" || bucket.length > 0 || change.hazards.length > 0;
  return [...(showsBucket ? [{ ...change, fields: bucket }] : []), ...(isNew || backing.length > 0 ? [stream] : [])];
}

/** Sorts a bucket's field changes into its own and its backing stream's. */
function splitFields(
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
