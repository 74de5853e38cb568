import {
  formatDuration,
  hasWildcard,
  type Int,
  isObject,
  type Json,
  quote,
  SECOND,
  SubjectIndex,
  subjectCovers,
  subjectsOverlap,
  transformFault,
} from "../values/index.ts";
import type { Config } from "./field.ts";
import type { Kind } from "./kinds.ts";

/** A combination of fields that every server refuses, or would overwrite in silence. */
interface Constraint {
  /** The first is the field to blame. */
  reads: readonly [string, ...string[]];
  fault(config: Config): string | false | undefined;
}

export interface Fault {
  field: string;
  /** All the fields that have a part in it. */
  reads: readonly string[];
  detail: string;
}

const isSet = (value: Json | undefined) => (Array.isArray(value) ? value.length > 0 : Boolean(value) && value !== -1);
export const textsIn = (value: Json | undefined) => (Array.isArray(value) ? value.map(String) : []);
export const objectsIn = (value: Json | undefined) => (Array.isArray(value) ? value : [value]).filter(isObject);

function excludes(field: string, other: string, why = "NATS refuses the two together"): Constraint {
  return {
    reads: [field, other],
    fault: (c) => isSet(c[field]) && isSet(c[other]) && `${field} cannot be set with ${other}: ${why}. Remove one.`,
  };
}

function needs(field: string, other: string, value?: string): Constraint {
  return {
    reads: [field, other],
    fault: (c) =>
      isSet(c[field]) &&
      (value ? c[other] !== value : !isSet(c[other])) &&
      `${field} needs ${value ? `${other}: ${value}` : other}. Set that too, or remove ${field}.`,
  };
}

function forces(field: string, other: string, forced: Json): Constraint {
  return {
    reads: [other, field],
    fault: (c) =>
      isSet(c[field]) &&
      c[other] !== undefined &&
      c[other] !== forced &&
      `With ${field}, the server overwrites ${other} with ${forced}. Remove ${other}.`,
  };
}

/** Names the first two subjects that overlap, of those that `counts`. */
export function overlapIn(subjects: string[], counts = (_a: string, _b: string) => true): string | undefined {
  if (subjects.length < 2) return undefined;
  const seen = new SubjectIndex<null>();
  for (const subject of new Set(subjects)) {
    for (const other of seen.overlapping(subject)) {
      if (counts(other.subject, subject))
        return `The subjects ${quote(other.subject)} and ${quote(subject)} overlap. Keep one, or narrow them.`;
    }
    seen.add(subject, null);
  }
  return undefined;
}

/** Whether filters may overlap in part depends on the server, so the plan checks that. */
const nestingIn = (filters: string[]) => overlapIn(filters, (a, b) => subjectCovers(a, b) || subjectCovers(b, a));

function mappingFault(transforms: Json | undefined): string | undefined {
  return objectsIn(transforms)
    .map(({ src, dest }) => (dest ? transformFault(String(src || ">"), String(dest)) : undefined))
    .find(Boolean);
}

const maps = (field: string): Constraint => ({ reads: [field], fault: (c) => mappingFault(c[field]) });

function originFault(origin: Config): string | undefined {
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

const originRules = ["mirror", "sources"].map(
  (field): Constraint => ({ reads: [field], fault: (c) => objectsIn(c[field]).map(originFault).find(Boolean) }),
);

const streamRules: Constraint[] = [
  ...originRules,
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

const PUSH_ONLY = ["idle_heartbeat", "flow_control", "rate_limit_bps", "deliver_group"];
const PULL_ONLY = ["max_waiting", "max_batch", "max_expires", "max_bytes", "priority_groups"];

function startsBy(policy: string, field: string): Constraint[] {
  return [
    needs(field, "deliver_policy", policy),
    {
      reads: ["deliver_policy", field],
      fault: (c) => c.deliver_policy === policy && !isSet(c[field]) && `deliver_policy: ${policy} needs ${field}.`,
    },
  ];
}

const consumerRules: Constraint[] = [
  excludes("filter_subjects", "filter_subject"),
  { reads: ["filter_subjects"], fault: (c) => nestingIn(textsIn(c.filter_subjects)) },
  ...startsBy("by_start_sequence", "opt_start_seq"),
  ...startsBy("by_start_time", "opt_start_time"),
  {
    reads: ["deliver_policy", "filter_subject", "filter_subjects"],
    fault: (c) =>
      c.deliver_policy === "last_per_subject" &&
      !isSet(c.filter_subject) &&
      !isSet(c.filter_subjects) &&
      'deliver_policy: last_per_subject needs a filter. For every subject, set filter_subject: ">".',
  },
  ...PUSH_ONLY.map((field) => needs(field, "deliver_subject")),
  ...PULL_ONLY.map((field) => excludes(field, "deliver_subject", "it is for pull consumers")),
  {
    reads: ["flow_control", "idle_heartbeat", "ack_policy"],
    fault: (c) => c.ack_policy !== "flow_control" && needs("flow_control", "idle_heartbeat").fault(c),
  },
  {
    reads: ["deliver_subject"],
    fault: (c) => hasWildcard(String(c.deliver_subject ?? "")) && "deliver_subject cannot hold a wildcard.",
  },
  {
    reads: ["ack_wait", "backoff"],
    fault: (c) => {
      const first = Array.isArray(c.backoff) ? (c.backoff[0] as Int | undefined) : undefined;
      return (
        first !== undefined &&
        isSet(c.ack_wait) &&
        c.ack_wait !== first &&
        `The server overwrites ack_wait with the first backoff, ${formatDuration(first)}. Remove ack_wait, or make them equal.`
      );
    },
  },
  {
    reads: ["backoff", "max_deliver"],
    fault: (c) =>
      isSet(c.max_deliver) &&
      textsIn(c.backoff).length > Number(c.max_deliver) &&
      "backoff has more steps than max_deliver allows deliveries. Raise max_deliver, or shorten backoff.",
  },
  {
    reads: ["max_ack_pending", "ack_policy", "deliver_subject"],
    fault: (c) =>
      c.ack_policy === "none" &&
      isSet(c.deliver_subject) &&
      isSet(c.max_ack_pending) &&
      "A push consumer with ack_policy: none has nothing pending. Remove max_ack_pending.",
  },
  {
    reads: ["ack_policy", "deliver_subject", "ack_wait", "backoff", "max_deliver", "idle_heartbeat", "max_ack_pending"],
    fault: (c) =>
      c.ack_policy === "flow_control" &&
      (!isSet(c.deliver_subject) ||
        ["ack_wait", "backoff", "max_deliver"].some((field) => isSet(c[field])) ||
        c.max_ack_pending === -1 ||
        (c.idle_heartbeat || SECOND) !== SECOND) &&
      "ack_policy: flow_control needs a deliver_subject, a 1s heartbeat and a bounded max_ack_pending, and takes no ack_wait, backoff or max_deliver.",
  },
  {
    reads: ["sample_freq"],
    fault: (c) => !/^(\d{1,3}%?)?$/.test(String(c.sample_freq ?? "")) && "sample_freq is a percentage, such as 25%.",
  },
  {
    reads: ["priority_groups", "priority_policy"],
    fault: (c) =>
      isSet(c.priority_groups) !== ((c.priority_policy ?? "none") !== "none") &&
      "priority_groups and priority_policy go together. Set both, or neither.",
  },
  {
    reads: ["priority_groups"],
    fault: (c) =>
      textsIn(c.priority_groups).some((group) => !/^[\w/=-]{1,16}$/.test(group)) &&
      'A priority group\'s name has 1 to 16 letters, digits, "-", "_", "/" or "=".',
  },
  needs("priority_timeout", "priority_policy", "pinned_client"),
];

const bucketRules = [
  ...originRules,
  maps("republish"),
  excludes("sources", "mirror"),
  excludes("subject_delete_marker_ttl", "mirror"),
];

const RULES: Record<Kind, Constraint[]> = {
  stream: streamRules,
  consumer: consumerRules,
  kv: bucketRules,
  "object-store": bucketRules,
  source: [
    {
      reads: ["filter_subject", "subject_transforms", "opt_start_seq", "opt_start_time", "consumer"],
      fault: originFault,
    },
  ],
};

/** The rules that `config` breaks. A rule that reads one of the `unknown` fields is not judged. */
export function faultsOf(kind: Kind, config: Config, unknown?: ReadonlySet<string>): Fault[] {
  const faults: Fault[] = [];
  for (const { reads, fault } of RULES[kind]) {
    if (unknown && reads.some((field) => unknown.has(field))) continue;
    const detail = fault(config);
    if (detail) faults.push({ field: reads[0], reads, detail });
  }
  return faults;
}
