import { type Constraint, excludes, isSet, needs, nestingIn, textsIn } from "../../fields/index.ts";
import { formatDuration, hasWildcard, type Int, SECOND } from "../../values/index.ts";
import type { KindSchema } from "../schema.ts";
import { consumerFields } from "./fields.ts";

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

const constraints: Constraint[] = [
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

export const consumerSchema: KindSchema = {
  table: consumerFields,
  constraints,
  keys: ["connection", "labels", "onRemove", "adopt", "ignore", "alerts"],
  parent: { key: "stream", kind: "stream", calls: "consumer" },
  holdsMessages: false,
  isListed: true,
};
