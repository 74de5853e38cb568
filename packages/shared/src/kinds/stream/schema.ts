import {
  type Config,
  type Constraint,
  excludes,
  forces,
  isSet,
  needs,
  nestingIn,
  objectsIn,
  overlapIn,
  textsIn,
} from "../../fields/index.ts";
import { formatDuration, type Int, type Json, quote, subjectsOverlap, transformFault } from "../../values/index.ts";
import type { KindSchema } from "../schema.ts";
import { streamFields } from "./fields.ts";

function mappingFault(transforms: Json | undefined): string | undefined {
  return objectsIn(transforms)
    .map(({ src, dest }) => (dest ? transformFault(String(src || ">"), String(dest)) : undefined))
    .find(Boolean);
}

export const maps = (field: string): Constraint => ({ reads: [field], fault: (c) => mappingFault(c[field]) });

export function originFault(origin: Config): string | undefined {
  if (isSet(origin.tenant) && !/^[a-z0-9][a-z0-9_-]{0,62}$/.test(String(origin.tenant)))
    return `${quote(String(origin.tenant))} is not a tenant's slug, which has lower-case letters, digits, "-" and "_".`;
  const clash = isSet(origin.tenant) && ["external", "consumer"].find((key) => isSet(origin[key]));
  if (clash) return `An origin in another tenant takes no ${clash}: Headgate sets up the way there. Remove it.`;
  if (isSet(origin.filter_subject) && isSet(origin.subject_transforms)) {
    return "An origin takes filter_subject or subject_transforms, not both. A transform's src already filters.";
  }
  if (isSet(origin.opt_start_seq) && isSet(origin.opt_start_time)) {
    return "An origin starts at opt_start_seq or at opt_start_time, not both. Remove one.";
  }
  const decided = ["filter_subject", "opt_start_seq", "opt_start_time"].find((key) => isSet(origin[key]));
  if (decided && isSet(origin.consumer))
    return `An origin that is read through a consumer takes no ${decided}. Set that on the consumer.`;
  const transforms = origin.subject_transforms;
  return mappingFault(transforms) ?? nestingIn(objectsIn(transforms).map(({ src }) => String(src || ">")));
}

export const originConstraints = ["mirror", "sources"].map(
  (field): Constraint => ({ reads: [field], fault: (c) => objectsIn(c[field]).map(originFault).find(Boolean) }),
);

const constraints: Constraint[] = [
  ...originConstraints,
  { reads: ["subjects"], fault: (c) => overlapIn(textsIn(c.subjects)) },
  maps("subject_transform"),
  maps("republish"),
  ...[
    "subjects",
    "sources",
    "first_seq",
    "allow_msg_counter",
    "allow_atomic",
    "allow_batched",
    "allow_msg_schedules",
    "subject_delete_marker_ttl",
  ].map((field) => excludes(field, "mirror")),
  needs("mirror_direct", "mirror"),
  excludes("allow_msg_schedules", "sources"),
  excludes("allow_rollup_hdrs", "deny_purge", "a rollup purges"),
  needs("discard_new_per_subject", "discard", "new"),
  needs("discard_new_per_subject", "max_msgs_per_subject"),
  ...["allow_msg_ttl", "allow_msg_schedules", "subject_delete_marker_ttl"].map((f) => excludes(f, "allow_msg_counter")),
  {
    reads: ["allow_msg_counter", "discard", "retention"],
    fault: (c) =>
      c.allow_msg_counter === true &&
      (c.discard === "new" || (c.retention ?? "limits") !== "limits") &&
      "A counter stream needs retention: limits and discard: old.",
  },
  {
    reads: ["duplicate_window", "max_age"],
    fault: (c) =>
      isSet(c.max_age) &&
      ((c.duplicate_window as Int) ?? 0) > (c.max_age as Int) &&
      `duplicate_window cannot be longer than max_age (${formatDuration(c.max_age as Int)}). Shorten it, or leave it out.`,
  },
  {
    reads: ["persist_mode", "storage", "num_replicas", "allow_atomic"],
    fault: (c) =>
      c.persist_mode === "async" &&
      (c.storage === "memory" || Number(c.num_replicas) > 1 || c.allow_atomic === true) &&
      "persist_mode: async needs file storage, one replica and no allow_atomic.",
  },
  {
    reads: ["republish", "subjects"],
    fault: (c) => {
      const destination = String(objectsIn(c.republish)[0]?.dest ?? "");
      const stored = destination && textsIn(c.subjects).find((subject) => subjectsOverlap(subject, destination));
      return stored && `republish would publish into the stream's own subject ${quote(stored)}. Choose another dest.`;
    },
  },
  forces("sealed", "max_age", 0),
  forces("sealed", "discard", "new"),
  forces("sealed", "deny_delete", true),
  forces("sealed", "deny_purge", true),
  forces("sealed", "allow_rollup_hdrs", false),
  forces("subject_delete_marker_ttl", "allow_msg_ttl", true),
  ...["subject_delete_marker_ttl", "allow_msg_schedules"].flatMap((field) => [
    forces(field, "allow_rollup_hdrs", true),
    forces(field, "deny_purge", false),
    excludes("sealed", field, "sealing forbids the rollups that it needs"),
  ]),
];

export const streamSchema: KindSchema = {
  table: streamFields,
  constraints,
  keys: ["connection", "labels", "onRemove", "onReplace", "adopt", "ignore", "shareWith", "alerts", "backup"],
  holdsMessages: true,
  isListed: true,
};
