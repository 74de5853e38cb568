import { type Config, normalise } from "../fields/index.ts";
import {
  BACKING_FIELD,
  BUCKET_PREFIX,
  BUCKET_SHAPE,
  type BucketKind,
  backingConfig,
  bucketSubjects,
  FIELD_TABLES,
  nameFault,
  streamFields,
} from "../kinds/index.ts";
import { equal } from "../values/index.ts";
import { usualDuplicateWindow } from "./carry.ts";

const MOST_HISTORY = 64;

/** The stream that Go's NATS client, which NACK and Terraform use, makes for a bucket. */
export function backingStream(kind: BucketKind, bucket: string, config: Config): { name: string; config: Config } {
  const shape: Config = { discard: "new", allow_rollup_hdrs: true, allow_direct: true };
  if (config.mirror) shape.mirror_direct = true;
  else shape.subjects = bucketSubjects(kind, bucket);
  if (kind === "kv") Object.assign(shape, { deny_delete: true, duplicate_window: usualDuplicateWindow(config) });
  return { name: BUCKET_PREFIX[kind] + bucket, config: { ...config, ...shape } };
}

export interface BucketName {
  kind: BucketKind;
  name: string;
}

/** The bucket that a stream's name suggests. */
export function bucketNamed(stream: string): BucketName | undefined {
  const kind = (["kv", "object-store"] as const).find((candidate) => stream.startsWith(BUCKET_PREFIX[candidate]));
  const name = kind ? stream.slice(BUCKET_PREFIX[kind].length) : "";
  return kind && !nameFault(name, kind) ? { kind, name } : undefined;
}

/** The field that keeps a stream's normalised config from being that bucket's, if there is one. */
export function unlikeBucket({ kind, name }: BucketName, config: Config): string | undefined {
  const history = Number(config.max_msgs_per_subject);
  if (kind === "kv" && !(history >= 1 && history <= MOST_HISTORY)) return "max_msgs_per_subject";
  const rebuilt = normalise(streamFields, backingConfig(kind, name, splitBucket(kind, config).own));
  // The server copies mirror_direct from a local origin.
  const decided = [...BUCKET_SHAPE, "mirror", "sources"].filter((key) => key !== "mirror_direct" || rebuilt[key]);
  return decided.find((key) => !equal(rebuilt[key], config[key]));
}

/** Splits a backing stream's config into the bucket's own fields and those of `backingStream`. */
export function splitBucket(kind: BucketKind, config: Config): { own: Config; backing: Config } {
  const bucketField = new Map(Object.keys(FIELD_TABLES[kind]).map((key) => [BACKING_FIELD[key] ?? key, key]));
  const own: Config = {};
  const backing: Config = {};
  for (const [key, value] of Object.entries(config)) {
    const field = bucketField.get(key);
    if (field) own[field] = value;
    else if (!BUCKET_SHAPE.includes(key)) backing[key] = value;
  }
  if (own.history === 1) delete own.history;
  // A new KV bucket gets deny_delete, so it is going without that has to be written down.
  if (kind === "kv" && backing.deny_delete) delete backing.deny_delete;
  else if (kind === "kv") backing.deny_delete = false;
  return { own, backing };
}
