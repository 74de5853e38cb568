import { type Config, objectsIn, textsIn } from "../../fields/index.ts";
import { equal } from "../../values/index.ts";
import { BACKING_FIELD, BUCKET_PREFIX, type BucketKind } from "./fields.ts";

/** The subjects that the official clients expect of a bucket. */
export function bucketSubjects(kind: BucketKind, bucket: string): string[] {
  return kind === "kv" ? [`$KV.${bucket}.>`] : [`$O.${bucket}.C.>`, `$O.${bucket}.M.>`];
}

/** A bucket's config as the fields of its backing stream. */
export function backingConfig(kind: BucketKind, bucket: string, config: Config): Config {
  const stream: Config = { retention: "limits", discard: "new", allow_rollup_hdrs: true, allow_direct: true };
  for (const [key, value] of Object.entries(config)) stream[BACKING_FIELD[key] ?? key] = value;
  const [mirror] = objectsIn(config.mirror);
  stream.subjects = mirror ? [] : bucketSubjects(kind, bucket);
  // A KV client reads a mirror under its origin's subjects; an object store's client only knows its own.
  if (mirror) stream.mirror = origin(kind, bucket, mirror, kind === "object-store");
  if (mirror?.external && kind === "kv") stream.mirror_direct = true;
  if (config.sources) stream.sources = objectsIn(config.sources).map((source) => origin(kind, bucket, source, true));
  return stream;
}

function origin(kind: BucketKind, bucket: string, entry: Config, renames: boolean): Config {
  const prefix = BUCKET_PREFIX[kind];
  const name = String(entry.name);
  // With transforms of its own, an entry may name any stream.
  if (objectsIn(entry.subject_transforms).length > 0) return entry;
  const from = name.startsWith(prefix) ? name.slice(prefix.length) : name;
  if (!renames || from === bucket) return { ...entry, name: prefix + from };
  const { filter_subject: filter, ...rest } = entry;
  const root = kind === "kv" ? "$KV" : "$O";
  const src = String(filter || `${root}.${from}.>`);
  let wildcards = 0;
  const keys = src
    .split(".")
    .slice(2)
    .map((token) => (token === "*" ? `{{wildcard(${++wildcards})}}` : token));
  return { ...rest, name: prefix + from, subject_transforms: [{ src, dest: [root, bucket, ...keys].join(".") }] };
}

/** The address that a stream would be adopted under. Its name alone does not make it a bucket. */
export function addressOfStream(name: string, config: Config): { address: string; kind: BucketKind | "stream" } {
  const [, prefix, bucket] = /^(KV|OBJ)_([-\w]+)$/.exec(name) ?? [];
  const kind = prefix === "KV" ? "kv" : "object-store";
  const shaped = bucket && (config.mirror || equal(textsIn(config.subjects), bucketSubjects(kind, bucket)));
  return shaped ? { address: `${kind}/${bucket}`, kind } : { address: `stream/${name}`, kind: "stream" };
}
