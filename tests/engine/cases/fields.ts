// Every field of every table is set, changed and removed. What a server allows is written out here, not read from the tables.
import { expect } from "vitest";
import { consumer, entry, HOUR, kv, MINUTE, objectStore, S, SECOND, source, stream } from "../support/define.ts";
import type { Case, Server } from "../support/runner.ts";
import { changeOf, type Step } from "../support/scene.ts";

interface Row {
  /** The two values, or with `whole` the two configs, that it is set and then changed to. */
  values: unknown[];
  whole?: true;
  /** What the server then holds, if that is spelt differently. */
  live?: object[];
  /** Config that every state has. */
  base?: object;
  /** Whether the server has it. */
  supported?(server: Server): boolean;
  /** Of setting, changing and removing it: u(pdate), r(eplace), or - for no change. By default all are updates. */
  actions?: string | ((server: Server) => string);
  /** It cannot be turned off, so it stays when it is no longer named. */
  stays?: true;
  /** What it holds once it is removed, if that is not what it began with. */
  removed?(server: Server): object;
}

const since = (version) => (server) => server.since(version);
const inPlaceFrom =
  (version, actions = "uuu") =>
  (server) =>
    server.since(version) ? actions : "rrr";
const of = (...values): Row => ({ values });
const fixed = (...values): Row => ({ values, actions: "rrr" });
const flag = (version = "2.9"): Row => ({ values: [true, false], actions: "uu-", supported: since(version) });
const oneWay = (version = "2.9"): Row => ({ values: [true], actions: "u-", stays: true, supported: since(version) });
const fixedFlag = (version = "2.9"): Row => ({ ...flag(version), actions: "rr-" });
const BEYOND_DOUBLES = 2n ** 53n + 1n;
const MOST = 2n ** 63n - 1n;
const [JANUARY, JUNE] = ["2031-01-01T00:00:00Z", "2031-06-01T12:30:00.000000001Z"];

const replicas: Row = { values: [3, 2], supported: (server) => server.clustered };
const placement = of({ tags: ["all"] }, { cluster: "test", tags: ["all"] });
const compression: Row = { ...flag("2.10"), values: ["s2", "none"] };
const republish: Row = {
  values: [
    { src: ">", dest: "out.>" },
    { src: ">", dest: "heads.>", headers_only: true },
  ],
  actions: inPlaceFrom("2.10"),
};
const markers: Row = { values: [MINUTE, HOUR], supported: since("2.11") };
const storage: Row = { values: ["memory", "file"], actions: "rr-" };
const mirrorActions = (server) => (server.since("2.12") ? "rru" : "rrr");

const streamRows: Record<string, Row> = {
  name: fixed("FIRST", "SECOND"),
  description: of("Orders, ünïcode and all", "Two\nlines"),
  subjects: of(["a.>"], ["a.*", "b"]),
  retention: { values: ["interest", "workqueue"], actions: inPlaceFrom("2.10", "urr") },
  storage,
  max_age: of(MINUTE, 31_536_000_000_000_001n),
  max_msgs: of(10, MOST),
  max_bytes: of(1024, 2 ** 20),
  max_msgs_per_subject: of(2, BEYOND_DOUBLES),
  max_msg_size: of(1024, 2 ** 31 - 1),
  max_consumers: { values: [2, 3], actions: inPlaceFrom("2.12.5") },
  discard: { values: ["new", "old"], actions: "uu-" },
  discard_new_per_subject: { ...flag(), base: { discard: "new", max_msgs_per_subject: 1 } },
  duplicate_window: of(10 * SECOND, HOUR),
  consumer_limits: {
    values: [{ max_ack_pending: 10 }, { max_ack_pending: 20, inactive_threshold: HOUR }],
    supported: since("2.10"),
  },
  mirror: { values: [{ name: "A" }, { name: "A", filter_subject: "A" }], actions: mirrorActions },
  sources: of([{ name: "A" }], [{ name: "A" }, { name: "B", opt_start_seq: 2 }]),
  mirror_direct: { ...flag(), base: { mirror: { name: "FAR", external: { api: "$JS.far.API" } } } },
  republish: { ...republish, base: { subjects: ["again.>"] } },
  subject_transform: {
    base: { subjects: ["in.*"] },
    values: [
      { src: "in.*", dest: "kept.{{wildcard(1)}}" },
      { src: "in.>", dest: "other.>" },
    ],
    supported: since("2.10"),
  },
  num_replicas: replicas,
  placement,
  compression,
  first_seq: { values: [5, BEYOND_DOUBLES], supported: since("2.10") },
  allow_direct: flag(),
  allow_rollup_hdrs: flag(),
  no_ack: flag(),
  deny_delete: oneWay(),
  deny_purge: oneWay(),
  sealed: oneWay(),
  allow_msg_ttl: oneWay("2.11"),
  subject_delete_marker_ttl: markers,
  allow_msg_schedules: oneWay("2.12"),
  allow_msg_counter: fixedFlag("2.12"),
  allow_atomic: flag("2.12"),
  allow_batched: flag("2.14"),
  persist_mode: { ...fixedFlag("2.12"), values: ["async", "default"], live: [undefined, { persist_mode: undefined }] },
};

const push = { deliver_subject: "inbox.c" };
const configs = (actions: string, ...values): Row => ({ whole: true, values, actions });
const priority = { priority_groups: ["jobs"], priority_policy: "pinned_client" };

const consumerRows: Record<string, Row> = {
  name: fixed("first", "second"),
  description: of("Billing", "Invoices"),
  filter_subject: { ...of("s.a", "s.b.>"), removed: ({ since }) => (since("2.10") ? { filter_subject: ">" } : {}) },
  filter_subjects: { values: [["s.a"], ["s.a", "s.b.*"]], supported: since("2.10") },
  deliver_policy: { ...fixed("new", "last_per_subject"), base: { filter_subject: "s.*" } },
  opt_start_seq: configs(
    "rrr",
    ...[2, BEYOND_DOUBLES].map((at) => ({ deliver_policy: "by_start_sequence", opt_start_seq: at })),
  ),
  opt_start_time: configs(
    "rrr",
    ...[JANUARY, JUNE].map((at) => ({ deliver_policy: "by_start_time", opt_start_time: at })),
  ),
  ack_policy: fixed("all", "none"),
  ack_wait: of(MINUTE, 31_536_000_000_000_001n),
  max_deliver: of(3, 5),
  backoff: { ...of([SECOND, MINUTE], [MINUTE, SECOND, SECOND]), base: { max_deliver: 10 } },
  replay_policy: { values: ["original", "instant"], actions: "rr-" },
  headers_only: flag(),
  pause_until: { values: [JANUARY, JUNE], supported: since("2.11") },
  deliver_subject: { values: ["inbox.a", "inbox.b"], actions: "rur" },
  deliver_group: { ...of("workers", "others"), base: push },
  idle_heartbeat: { ...fixed(SECOND, MINUTE), base: push },
  flow_control: { ...fixedFlag(), base: { ...push, idle_heartbeat: SECOND } },
  rate_limit_bps: { ...of(8000, 16_000), base: push },
  max_ack_pending: of(10, -1),
  max_waiting: fixed(8, 16),
  max_batch: of(10, 20),
  max_expires: of(SECOND, MINUTE),
  max_bytes: of(1024, 4096),
  inactive_threshold: of(HOUR, 2 * HOUR),
  num_replicas: { values: [3, 1], supported: (server) => server.clustered },
  mem_storage: fixedFlag(),
  sample_freq: of("25%", "50"),
  priority_policy: {
    ...configs("uuu", priority, { ...priority, priority_policy: "overflow" }),
    supported: since("2.11"),
  },
  priority_groups: { ...configs("uuu", priority, { ...priority, priority_groups: ["b"] }), supported: since("2.11") },
  priority_timeout: { ...of(MINUTE, HOUR), base: priority, supported: since("2.11") },
};

function bucketRows(prefix: string, root: string): Record<string, Row> {
  const renamed = (name, bucket = "sources") => ({
    name: prefix + name,
    subject_transforms: [{ src: `${root}.${name}.>`, dest: `${root}.${bucket}.>` }],
  });
  const mirrored = (name) => ({ mirror: root === "$KV" ? { name: prefix + name } : renamed(name, "mirror") });
  return {
    name: { ...fixed("first", "second"), live: [{ name: `${prefix}first` }, { name: `${prefix}second` }] },
    description: streamRows.description,
    storage,
    ttl: { values: ["1m", "1h"], live: [{ max_age: MINUTE }, { max_age: HOUR }] },
    max_bytes: { values: ["1MiB", "2MB"], live: [{ max_bytes: 2 ** 20 }, { max_bytes: 2e6 }] },
    mirror: {
      values: [{ name: "a" }, { name: `${prefix}b` }],
      live: [mirrored("a"), mirrored("b")],
      actions: mirrorActions,
      supported: (server) => root === "$KV" || server.since("2.10"),
    },
    sources: {
      values: [[{ name: "a" }], [{ name: "b" }, { name: "a" }]],
      live: [{ sources: [renamed("a")] }, { sources: [renamed("a"), renamed("b")] }],
      supported: since("2.10"),
    },
    num_replicas: replicas,
    placement,
    compression,
  };
}

const kvRows: Record<string, Row> = {
  ...bucketRows("KV_", "$KV"),
  history: { values: [5, 64], live: [{ max_msgs_per_subject: 5 }, { max_msgs_per_subject: 64 }] },
  max_msg_size: streamRows.max_msg_size,
  republish,
  subject_delete_marker_ttl: markers,
};

const sourceRows: Record<string, Row> = {
  name: of("B", "C"),
  filter_subject: of("A", "*"),
  subject_transforms: {
    ...of([{ src: "A", dest: "copied" }], [{ src: "*", dest: "copy.{{wildcard(1)}}" }]),
    supported: since("2.10"),
  },
  opt_start_seq: of(2, BEYOND_DOUBLES),
  opt_start_time: of(JANUARY, JUNE),
  external: of({ api: "$JS.far.API", deliver: "far" }, { api: "$JS.other.API", deliver: "other" }),
  consumer: {
    ...of({ name: "one", deliver_subject: "to.one" }, { name: "two", deliver_subject: "to.two" }),
    supported: since("2.14"),
  },
};

export const FIELD_ROWS = {
  stream: streamRows,
  consumer: consumerRows,
  kv: kvRows,
  "object-store": bucketRows("OBJ_", "$O"),
  "kv-entry": { value: { values: ["on", "off"] }, valueBase64: { values: ["/wA=", "/wE="] } },
  source: sourceRows,
};

/** Each field gets a resource of its own name. `address` is whose change that is. */
const SUBJECTS = {
  stream: {
    around: () => [stream("A")],
    define: (field, config) => stream(field, config),
    address: (field) => `stream/${field}`,
  },
  consumer: {
    around: ({ clustered }) => [S({ num_replicas: clustered ? 3 : 1 })],
    define: (field, config) => consumer(`S.${field}`, config),
    address: (field) => `consumer/S.${field}`,
  },
  kv: {
    around: () => [kv("a")],
    define: (field, config) => kv(field, config),
    address: (field) => `kv/${field}`,
  },
  "object-store": {
    around: () => [objectStore("a")],
    define: (field, config) => objectStore(field, config),
    address: (field) => `object-store/${field}`,
  },
  "kv-entry": {
    around: () => [kv("a", { history: 10 })],
    define: (field, config) =>
      entry(`a.${field}`, undefined, { config: config.valueBase64 ? config : { value: "", ...config } }),
    address: (field) => `kv-entry/a.${field}`,
    // Two entries, of four revisions each.
    stored: 8,
    async read(scene, field) {
      const { message } = await scene.account.request("STREAM.MSG.GET.KV_a", { last_by_subj: `$KV.a.${field}` });
      return { value: atob(message.data ?? ""), valueBase64: message.data };
    },
  },
  source: {
    around: () => [stream("A")],
    define: (field, config) => [stream(field), source(`${field}.A`, config)],
    address: (field) => `stream/${field}`,
    read: async (scene, field) => (await scene.config(`stream/${field}`)).sources[0],
  },
};

// A server leaves some flags out when they are off.
const pick = (config, like) => Object.fromEntries(Object.keys(like).map((key) => [key, config[key] || undefined]));

/** One field's config at each stage, and what must hold after it. */
function stagesOf(kind: string, field: string, row: Row, server: Server) {
  const { address, read = (scene, _field, { name = field }) => scene.config(address(name)) } = SUBJECTS[kind];
  const parts = row.values.map((value) => (row.whole ? value : { [field]: value }));
  const actions = typeof row.actions === "function" ? row.actions(server) : (row.actions ?? "uuu");
  const held = (index) => row.live?.[index] ?? parts[index];
  const holds = async (scene, part, wanted, like = wanted) =>
    expect(pick(await read(scene, field, part), like), field).toEqual(pick(wanted, like));
  const takes = (plan, action) =>
    expect(changeOf(plan, address(field))?.action[0] ?? "-", `the action for ${field}`).toBe(action);
  const last = parts.length - 1;
  let untouched: object;

  const stage = (part, check) => ({ config: { ...row.base, ...part }, check });
  return {
    unset: stage({}, async (scene) => (untouched = await read(scene, field, {}))),
    set: stage(parts[0], (scene, plan) => {
      takes(plan, actions[0]);
      return holds(scene, parts[0], held(0));
    }),
    changed: stage(parts[last], (scene, plan) => {
      takes(plan, last > 0 ? actions[last] : "-");
      return holds(scene, parts[last], held(last));
    }),
    removed: stage({}, (scene, plan) => {
      takes(plan, actions[last + 1]);
      return holds(scene, {}, row.removed?.(server) ?? (row.stays ? held(0) : untouched), held(0));
    }),
    born: stage(parts[0], (scene) => holds(scene, parts[0], held(0))),
  };
}

function stepsOf(kind: string, rows: Record<string, Row>, server: Server): Step[] {
  const { around, define, address, stored } = SUBJECTS[kind];
  const fields = Object.entries(rows).map(([field, row]) => ({
    field,
    supported: row.supported?.(server) ?? true,
    stages: stagesOf(kind, field, row, server),
  }));
  const [known, lacking] = [true, false].map((wanted) => fields.filter(({ supported }) => supported === wanted));
  const resources = (some, stage) => [
    ...around(server),
    ...some.flatMap(({ field, stages }) => define(field, stages[stage].config)),
  ];
  const step = (stage) => ({
    resources: resources(known, stage),
    async check(scene, plan) {
      for (const { stages } of known) await stages[stage].check(scene, plan);
    },
  });
  return [
    { resources: resources(lacking, "set"), blockers: lacking.map(({ field }) => `unsupported:${address(field)}`) },
    ...["unset", "set", "changed", "removed"].map(step),
    // Something that is born with a field takes another path than something that gains it.
    { resources: [], drops: stored },
    step("born"),
  ].map((each) => ({ ...each, hazards: "any" }));
}

export const fieldCases: Case[] = Object.entries(FIELD_ROWS).map(([kind, rows]) => ({
  name: `of a ${kind}`,
  steps: (server) => stepsOf(kind, rows, server),
}));
