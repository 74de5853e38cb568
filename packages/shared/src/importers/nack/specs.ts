import { type Config, objectsIn } from "../../fields/index.ts";
import type { BucketKind } from "../../kinds/index.ts";
import { BadValue, type Json, parseDuration } from "../../values/index.ts";
import { backingStream } from "../buckets.ts";
import { defined, type Fields, filters, type KeyType } from "../fields.ts";
import { isUnset, textOf } from "../found.ts";
import { yamlBoolean, yamlInteger } from "./kubernetes.ts";

const GO_DURATION = /^(\d+(\.\d+)?(ns|us|µs|μs|ms|s|m|h))+$/;
const CONTROL_LOOP_MAX_AGE = parseDuration("365d");

const snakeCase = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function goDuration(value: Json): Json | undefined {
  const text = textOf(value)
    .replace(/^\+/, "")
    .replace(/(^|[a-zµμ])\./g, "$10.");
  try {
    return text === "0" ? 0 : GO_DURATION.test(text) ? parseDuration(text) : undefined;
  } catch (error) {
    if (error instanceof BadValue) return undefined;
    throw error;
  }
}

const durations = (value: Json) => {
  const read = Array.isArray(value) ? value.map(goDuration) : goDuration(value);
  return [read].flat().includes(undefined) ? undefined : (read as Json);
};

const SWITCHES = [
  ...["preventDelete", "preventUpdate", "noAck", "denyDelete", "denyPurge", "allowDirect", "allowRollup", "sealed"],
  ...["allowMsgTtl", "allowMsgCounter", "allowMsgSchedules", "allowAtomicPublish", "discardPerSubject", "tlsFirst"],
  ...["mirrorDirect", "flowControl", "headersOnly", "memStorage"],
];

const TYPES: KeyType[] = [
  {
    keys: [
      ...["maxConsumers", "maxMsgs", "maxBytes", "maxMsgSize", "maxMsgsPerSubject", "replicas", "firstSequence"],
      ...["optStartSeq", "maxAckPending", "maxDeliver", "maxWaiting", "rateLimitBps", "maxRequestBatch"],
      ...["maxRequestMaxBytes", "history", "maxValueSize", "limitMarkerTtl"],
    ],
    expected: "a whole number with no unit",
    read: yamlInteger,
  },
  {
    keys: [
      ...["maxAge", "duplicateWindow", "subjectDeleteMarkerTtl", "inactiveThreshold", "ackWait", "backoff", "ttl"],
      ...["heartbeatInterval", "maxRequestExpires", "pinnedTtl"],
    ],
    expected: "a Go duration such as 168h or 1h30m, which has no days",
    read: durations,
  },
  {
    keys: ["deliverPolicy", "sampleFreq", "account", "jsDomain"],
    expected: "text",
    read: (value) => (typeof value === "object" ? undefined : value),
  },
];

/** The types that NACK's resource definitions give the keys of a spec. */
export function specTypes(kind: string): KeyType[] {
  const keys = kind === "Stream" ? SWITCHES : [...SWITCHES, "compression"];
  return [{ keys, expected: "true or false", read: yamlBoolean }, ...TYPES];
}

const transform = (block: Fields) => defined({ src: block.get("source"), dest: block.get("dest") });

function origin(block: Fields): Config {
  const start = block.get("optStartSeq");
  if (start) block.drop("optStartTime", "optStartSeq is set too");
  return defined({
    ...block.copy(["name", "filterSubject"], snakeCase),
    ...(start ? { opt_start_seq: start } : { opt_start_time: block.get("optStartTime") }),
    subject_transforms: block.blocks("subjectTransforms").map(transform),
    external: defined({ api: block.get("externalApiPrefix"), deliver: block.get("externalDeliverPrefix") }),
  });
}

function copies(spec: Fields): Config {
  const [mirror, republish] = [spec.block("mirror"), spec.block("republish")];
  return defined({
    mirror: mirror && origin(mirror),
    sources: spec.blocks("sources").map(origin),
    republish: republish && defined({ src: republish.get("source"), dest: republish.get("destination") }),
  });
}

function common(spec: Fields): Config {
  return defined({
    ...spec.copy(["description", "storage", "maxBytes"], snakeCase),
    num_replicas: spec.get("replicas"),
    placement: spec.block("placement")?.copy(["cluster", "tags"]),
  });
}

export function streamConfig(spec: Fields, controlLoop: boolean): Config {
  const same = [
    ...["subjects", "metadata", "retention", "discard", "compression", "maxConsumers", "maxMsgs", "maxMsgSize"],
    ...["maxMsgsPerSubject", "noAck", "denyDelete", "denyPurge", "allowDirect", "allowMsgTtl", "allowMsgCounter"],
    ...["allowMsgSchedules", "persistMode"],
  ];
  const renaming = spec.block("subjectTransform");
  const perSubject = spec.get("discardPerSubject");
  const config = defined({
    storage: "memory",
    ...common(spec),
    ...spec.copy(same, snakeCase),
    ...copies(spec),
    max_age: spec.get("maxAge") ?? (controlLoop ? CONTROL_LOOP_MAX_AGE : undefined),
    duplicate_window: spec.get("duplicateWindow"),
    subject_delete_marker_ttl: spec.get("subjectDeleteMarkerTtl"),
    allow_rollup_hdrs: spec.get("allowRollup"),
    allow_atomic: spec.get("allowAtomicPublish"),
    first_seq: spec.get("firstSequence"),
    subject_transform: renaming && transform(renaming),
    ...(perSubject ? { discard_new_per_subject: perSubject, discard: "new" } : {}),
  });
  if (!controlLoop) {
    for (const key of ["sealed", "mirrorDirect", "consumerLimits"]) spec.drop(key, "the legacy controller ignores it");
    return config;
  }
  const limits = spec.block("consumerLimits");
  return defined({
    ...config,
    ...spec.copy(["sealed", "mirrorDirect"], snakeCase),
    consumer_limits:
      limits &&
      defined({
        max_ack_pending: limits.get("maxAckPending"),
        inactive_threshold: limits.get("inactiveThreshold"),
      }),
  });
}

export function consumerConfig(spec: Fields): Config {
  const same = [
    ...["description", "metadata", "ackPolicy", "deliverSubject", "deliverGroup", "maxDeliver", "maxAckPending"],
    ...["maxWaiting", "flowControl", "headersOnly", "memStorage", "replayPolicy", "rateLimitBps", "pauseUntil"],
  ];
  const policy = snakeCase(textOf(spec.get("deliverPolicy")));
  const start = (key: string, needed: string) =>
    policy === needed ? spec.get(key) : spec.drop(key, "NACK ignores it under this deliverPolicy");
  const sample = textOf(spec.get("sampleFreq"));
  const backoff = spec.get("backoff");
  const ackWait = spec.get("ackWait") ?? 1;
  if (ackWait === 1 && isUnset(backoff)) {
    spec.notes.push({
      code: "notice",
      detail: "ack_wait is 1ns, which is NACK's default and redelivers at once. Once it is imported, consider 30s.",
    });
  }
  return defined({
    ...spec.copy(same, snakeCase),
    ...filters(spec.get("filterSubject"), spec.get("filterSubjects")),
    ...priority(spec),
    deliver_policy: policy,
    opt_start_seq: start("optStartSeq", "by_start_sequence"),
    opt_start_time: start("optStartTime", "by_start_time"),
    ack_wait: ackWait,
    backoff,
    inactive_threshold: spec.get("inactiveThreshold"),
    idle_heartbeat: spec.get("heartbeatInterval"),
    max_batch: spec.get("maxRequestBatch"),
    max_expires: spec.get("maxRequestExpires"),
    max_bytes: spec.get("maxRequestMaxBytes"),
    num_replicas: spec.get("replicas"),
    sample_freq: sample.replace(/^\d+$/, "$&%"),
  });
}

function priority(spec: Fields): Config {
  const policy = spec.get("priorityPolicy") ?? "none";
  const groups = spec.get("priorityGroups");
  const pinned = policy === "pinned_client";
  const timeout = pinned ? spec.get("pinnedTtl") : spec.drop("pinnedTtl", "only pinned_client uses it");
  if (policy !== "none" && !isUnset(groups) && (timeout || !pinned)) {
    return defined({ priority_policy: policy, priority_groups: groups, priority_timeout: timeout });
  }
  const why = "NACK sends priority settings only with a policy, groups and, for pinned_client, a pinnedTtl";
  for (const key of policy === "none" ? ["priorityGroups"] : ["priorityPolicy", "priorityGroups"]) spec.drop(key, why);
  return {};
}

export function bucketStream(kind: BucketKind, spec: Fields): { name: string; config: Config } {
  const bucket = textOf(spec.get("bucket"));
  const shared = defined({
    ...common(spec),
    max_age: spec.get("ttl"),
    compression: spec.get("compression") === true ? "s2" : undefined,
  });
  if (kind === "object-store") return backingStream(kind, bucket, { ...shared, ...spec.copy(["metadata"]) });
  const { mirror, sources, ...republish } = copies(spec);
  const markerTtl = spec.get("limitMarkerTtl");
  const config = defined({
    ...shared,
    ...republish,
    max_msgs_per_subject: spec.get("history") || 1,
    max_msg_size: spec.get("maxValueSize"),
    subject_delete_marker_ttl: markerTtl,
    allow_msg_ttl: Boolean(markerTtl),
    mirror: objectsIn(mirror).map(asStream).find(Boolean),
    sources: objectsIn(sources).map((source) => kvSource(source, bucket)),
  });
  return backingStream(kind, bucket, config);
}

const bucketOf = (origin: Config) => textOf(origin.name).replace(/^KV_/, "");
const asStream = (origin: Config): Config => ({ ...origin, name: `KV_${bucketOf(origin)}` });

function kvSource(source: Config, bucket: string): Config {
  if (!isUnset(source.subject_transforms)) return source;
  if (!isUnset(source.external) && bucketOf(source) === bucket) return asStream(source);
  return { ...asStream(source), subject_transforms: [{ src: `$KV.${bucketOf(source)}.>`, dest: `$KV.${bucket}.>` }] };
}
