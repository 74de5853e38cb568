import { type FieldTable, HARMLESS } from "../../fields/index.ts";
import { own } from "../../values/index.ts";
import { streamFields as stream } from "../stream/fields.ts";

export type BucketKind = "kv" | "object-store";

export const BUCKET_PREFIX: Readonly<Record<BucketKind, string>> = { kv: "KV_", "object-store": "OBJ_" };

export const isBucket = (kind: string): kind is BucketKind => Object.hasOwn(BUCKET_PREFIX, kind);

export const objectStoreFields = {
  name: { ...stream.name, aliases: ["bucket"] },
  description: stream.description,
  storage: stream.storage,
  ttl: { ...stream.max_age, aliases: ["max_age"], help: "How long a value is kept, the current one too." },
  max_bytes: { ...stream.max_bytes, aliases: ["max_bucket_size"] },
  mirror: {
    ...stream.mirror,
    help: "Make this bucket a read-only copy of another, named as a bucket or as its stream.",
  },
  sources: { ...stream.sources, since: "2.10", help: "Buckets whose contents are copied into this one." },
  num_replicas: { ...stream.num_replicas, effects: HARMLESS },
  placement: { ...stream.placement, help: "Which servers may hold the bucket." },
  compression: stream.compression,
} as const satisfies FieldTable;

const { name, description, storage, ...rest } = objectStoreFields;

export const kvFields = {
  name,
  description,
  storage,
  history: {
    type: "integer",
    min: 1,
    max: 64,
    default: 1,
    group: "Limits",
    effects: stream.max_msgs_per_subject.effects,
    aliases: ["max_msgs_per_subject"],
    help: "How many revisions of each key are kept.",
  },
  ...rest,
  max_msg_size: { ...stream.max_msg_size, help: "The largest value accepted." },
  republish: stream.republish,
  subject_delete_marker_ttl: {
    ...stream.subject_delete_marker_ttl,
    help: "Leave a marker for this long when a key expires, and allow a TTL on each key.",
  },
} as const satisfies FieldTable;

/** The bucket fields whose backing stream calls them something else. */
export const BACKING_FIELD: Readonly<Record<string, string>> = { history: "max_msgs_per_subject", ttl: "max_age" };

/** Stream fields that make a stream a bucket, so that nobody may set them. */
export const BUCKET_SHAPE = ["subjects", "retention", "discard", "allow_rollup_hdrs", "allow_direct", "mirror_direct"];

function leftToBackingStream(bucket: FieldTable): FieldTable {
  const decided = new Set([...BUCKET_SHAPE, ...Object.keys(bucket).map((key) => BACKING_FIELD[key] ?? key)]);
  return Object.fromEntries(Object.entries(stream).filter(([key]) => !decided.has(key)));
}

/** What `backingStream.config` may set. */
export const backingFields = {
  kv: leftToBackingStream(kvFields),
  "object-store": leftToBackingStream(objectStoreFields),
};

const BUCKET_FIELD = Object.fromEntries(Object.entries(BACKING_FIELD).map(([bucket, stream]) => [stream, bucket]));

/** A stream field's name on a bucket; undefined if it is the backing stream's affair. */
export function bucketPath(kind: BucketKind, key: string): string | undefined {
  return own(backingFields[kind], key) || BUCKET_SHAPE.includes(key) ? undefined : (own(BUCKET_FIELD, key) ?? key);
}
