// Values for any field of the tables, from its type alone. They are small, so that they bite within a chain.
import { SCHEMAS } from "@headgate/shared";
import { FIELD_TABLES } from "@headgate/shared/kinds";
import { LEAVES } from "./names.ts";
import { type Random, randomOf } from "./random.ts";

const SECOND = 1_000_000_000;

export interface Leaf {
  kind: string;
  path: string[];
}

const innerOf = (field) => (field.type === "list" ? field.item : field).fields;

function pathsIn(table): string[][] {
  return Object.entries(table)
    .filter(([, field]) => !field.resolved)
    .flatMap(([key, field]) => (innerOf(field) ? pathsIn(innerOf(field)).map((rest) => [key, ...rest]) : [[key]]));
}

/** Every field, nested ones too, in an order that mixes the kinds. */
export const FIELDS: Leaf[] = randomOf("fields").shuffled(
  Object.entries(FIELD_TABLES)
    .filter(([kind]) => !SCHEMAS[kind].inClaims)
    .flatMap(([kind, table]) => pathsIn(table).map((path) => ({ kind, path }))),
);

export const nameOfLeaf = ({ kind, path }: Leaf) => [kind, ...path].join(".");

/** What a value has to fit. */
export interface Setting {
  random: Random;
  clustered: boolean;
  /** What the subjects in question start with. */
  root: string;
  /** Names that the resource, or its origin, can have. */
  names: string[];
  /** Makes sure of a stream to copy from, and gives the setting for it. */
  origin(): Setting;
  /** Makes sure of a consumer on the origin to copy through. */
  via(): object;
  /** A subject that nobody else delivers to. */
  outlet: string;
}

const subjectIn = ({ random, root }: Setting) => `${root}.${random.pick([...LEAVES, "*"])}`;
const subjectsIn = ({ random, root }: Setting) =>
  random.pick([["*"], [">"], ["x"], ["x", "y"], ["y", "z"]]).map((leaf) => `${root}.${leaf}`);
const renaming = ({ random, root }: Setting) => ({ src: `${root}.x`, dest: `${root}.${random.pick(["y", "z"])}` });

/** Only for what a type cannot say, such as that a text is a percentage. A field without an entry is drawn all the same. */
const HINTS: Record<string, (setting: Setting) => unknown> = {
  name: ({ random, names }) => random.pick(names),
  subjects: subjectsIn,
  filter_subjects: subjectsIn,
  subject_transform: renaming,
  subject_transforms: (setting) => [renaming(setting)],
  republish: ({ root, outlet }) => ({ src: `${root}.>`, dest: `${outlet}.>` }),
  "republish.src": ({ root }) => `${root}.>`,
  "republish.dest": ({ random, outlet }) => `${outlet}.${random.pick(LEAVES)}.>`,
  "subject_transform.src": ({ random, root }) => `${root}.${random.pick(LEAVES)}`,
  "subject_transform.dest": (setting) => renaming(setting).dest,
  "subject_transforms.dest": (setting) => renaming(setting).dest,
  "subject_transforms.src": ({ random, root }) => `${root}.${random.pick(LEAVES)}`,
  "external.api": () => "$JS.elsewhere.API",
  "external.deliver": ({ outlet }) => `${outlet}.in`,
  consumer: (setting) => setting.via(),
  "consumer.name": (setting) => setting.via().name,
  "consumer.deliver_subject": (setting) => setting.via().deliver_subject,
  "placement.cluster": () => "test",
  "placement.tags": () => ["all"],
  deliver_subject: ({ random, outlet }) => `${outlet}.${random.pick(LEAVES)}`,
  num_replicas: ({ random, clustered }) => random.pick(clustered ? [1, 3] : [1, 1, 3]),
  valueBase64: ({ random }) => random.pick(["/wA=", "/wE="]),
  sample_freq: ({ random }) => random.pick(["25%", "100%"]),
};

function hinted(path: string[], setting: Setting) {
  return (HINTS[path.slice(-2).join(".")] ?? HINTS[path.at(-1)])?.(setting);
}

function plain(field, setting: Setting, now?: unknown) {
  const { random } = setting;
  const among = (values) => {
    const allowed = values.filter((value) => !(value < field.min || value > field.max));
    const others = allowed.filter((value) => value !== (now ?? field.default));
    return random.pick(others.length > 0 ? others : [field.min ?? field.max]);
  };
  switch (field.type) {
    case "boolean":
      return !(now ?? field.default);
    case "enum":
      return among(field.values);
    case "integer":
      return among([1, 2, 3, 8, 40]);
    case "size":
      return among([700, 4000, 20_000, 200_000]);
    case "duration":
      return among([SECOND, SECOND, 2 * SECOND, 3600 * SECOND]);
    case "time":
      return among(["2020-01-01T00:00:00Z", "2100-01-01T00:00:00Z"]);
    case "list":
      return [plain(field.item, setting)];
    case "string":
      return field.format === "subject" ? subjectIn(setting) : among(["one", "two"]);
    default:
      throw new Error(`The ledger test cannot draw a ${field.type} yet. Add that type to tests/ledger/values.ts.`);
  }
}

/** Gives the field at `path` in `holder` a new value, and makes whatever it is nested in. */
export function assign(table, holder, path: string[], setting: Setting, above: string[] = []) {
  const [key, ...rest] = path;
  const [field, here] = [table[key], [...above, key]];
  const inner = innerOf(field);
  if (!inner) {
    holder[key] = hinted(here, setting) ?? plain(field, setting, holder[key]);
    return;
  }
  const own = ["mirror", "sources"].includes(key) ? setting.origin() : setting;
  holder[key] ??= hinted(here, own) ?? (field.type === "list" ? [{}] : {});
  const nested = field.type === "list" ? holder[key][0] : holder[key];
  for (const [name, { required }] of Object.entries(inner)) {
    if (required && nested[name] === undefined) assign(inner, nested, [name], own, here);
  }
  assign(inner, nested, rest, own, here);
}

/** Takes the field at `path` out, or all of the object that cannot do without it. False if it was not there. */
export function unset(table, holder, [key, ...rest]: string[]): boolean {
  if (holder[key] === undefined) return false;
  const inner = innerOf(table[key]);
  if (!inner || inner[rest[0]].required || ["src", "dest"].includes(rest[0])) return delete holder[key];
  return unset(inner, [holder[key]].flat()[0], rest);
}

const PUSH = ["deliver_subject", "deliver_group", "idle_heartbeat", "flow_control", "rate_limit_bps"];
const PULL = ["max_waiting", "max_batch", "max_expires", "max_bytes", "priority_policy", "priority_groups"];
const STARTS = { by_start_sequence: "opt_start_seq", by_start_time: "opt_start_time" };

/** Adds what `key` needs beside it, and drops what it excludes, so that most changes are valid. */
export function harmonise(kind: string, config, key: string, setting: Setting) {
  const drop = (...keys) => {
    for (const other of keys) if (other !== key) delete config[other];
  };
  const need = (other) => config[other] ?? assign(FIELD_TABLES[kind], config, [other], setting);
  for (const origin of [config.mirror, ...(config.sources ?? []), kind === "source" && config].filter(Boolean)) {
    if (origin.consumer)
      for (const other of ["filter_subject", "opt_start_seq", "opt_start_time"]) delete origin[other];
    if (origin.subject_transforms) delete origin.filter_subject;
    if (origin.opt_start_seq) delete origin.opt_start_time;
  }
  if (kind === "kv-entry") return config[key] && drop("value", "valueBase64");
  if (kind !== "consumer") {
    if (key === "mirror_direct" && config[key]) assign(FIELD_TABLES[kind], config, ["mirror", "name"], setting);
    if (["subjects", "sources"].includes(key) && config[key]) drop("mirror");
    if (config.mirror) drop("subjects", "sources", "first_seq", "subject_delete_marker_ttl");
    else drop("mirror_direct");
    // With replicas, NATS 2.15.1 stalls a filtered mirror whose origin has lost its first messages, and it stops answering.
    const isFiltered = config.mirror?.filter_subject || config.mirror?.subject_transforms;
    if (isFiltered && setting.clustered) config.num_replicas = 1;
    if (kind === "stream" && !config.mirror && key === "mirror") config.subjects ??= [`${setting.root}.*`];
    if (key === "discard_new_per_subject" && config[key]) {
      need("max_msgs_per_subject");
      config.discard = "new";
    }
    if (config.discard !== "new" || !config.max_msgs_per_subject) drop("discard_new_per_subject");
    if (key === "allow_msg_counter" && config[key]) drop("retention", "discard", "allow_msg_ttl");
    if (key === "allow_msg_schedules") drop("discard", "sources");
    if (config.duplicate_window > config.max_age) drop("duplicate_window", "max_age");
    return;
  }
  if (key.startsWith("filter_subject")) drop("filter_subject", "filter_subjects");
  for (const [policy, start] of Object.entries(STARTS)) {
    if (key === start) config.deliver_policy = config[start] ? policy : "all";
  }
  for (const [policy, start] of Object.entries(STARTS)) config.deliver_policy === policy ? need(start) : drop(start);
  if (config.deliver_policy === "last_per_subject" && !config.filter_subjects) config.filter_subject ??= ">";
  if (key === "priority_timeout") config.priority_policy = "pinned_client";
  if (key === "priority_groups") config.priority_policy = config[key] ? "overflow" : "none";
  if ((config.priority_policy ?? "none") === "none") drop("priority_groups");
  else need("priority_groups");
  if (config.priority_policy !== "pinned_client") drop("priority_timeout");
  if (config.ack_policy === "flow_control") {
    drop("ack_wait", "backoff", "max_deliver");
    config.idle_heartbeat = SECOND;
  }
  if ((PUSH.includes(key) && config[key]) || config.ack_policy === "flow_control") {
    need("deliver_subject");
    drop(...PULL, "priority_timeout");
  } else if (PULL.includes(key) || key === "priority_timeout" || !config.deliver_subject) drop(...PUSH);
  if (config.flow_control) need("idle_heartbeat");
  if (key === "backoff" || key === "ack_wait") drop("ack_wait", "backoff");
}
