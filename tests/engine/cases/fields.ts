// Every field of every table is set, changed and removed. What a server allows is written out here, not read from the tables.
import { expect } from "vitest";
import { consumer, HOUR, kv, MINUTE, objectStore, S, SECOND, source, stream } from "../support/define.ts";
import type { Case, Server } from "../support/runner.ts";
import type { Step } from "../support/scene.ts";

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
  republish: { ...republish, base: { subjects: ["in.>"] } },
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
  filter_subject: of("s.a", "s.b.>"),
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
  const renamed = (name) => ({
    name: prefix + name,
    subject_transforms: [{ src: `${root}.${name}.>`, dest: `${root}.x.>` }],
  });
  const mirrored = (name) => ({ mirror: root === "$KV" ? { name: prefix + name } : renamed(name) });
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
  source: sourceRows,
};

/** The resource under test, the address whose change it is, and how a plain client finds its config. */
const SUBJECTS = {
  stream: {
    address: "stream/X",
    define: (config) => [stream("A"), stream("X", config)],
    read: (scene, { name = "X" }) => scene.config(`stream/${name}`),
  },
  consumer: {
    address: "consumer/S.c",
    define: (config, { clustered }) => [S({ num_replicas: clustered ? 3 : 1 }), consumer("S.c", config)],
    read: (scene, { name = "c" }) => scene.config(`consumer/S.${name}`),
  },
  kv: {
    address: "kv/x",
    define: (config) => [kv("a"), kv("x", config)],
    read: (scene, { name = "x" }) => scene.config(`kv/${name}`),
  },
  "object-store": {
    address: "object-store/x",
    define: (config) => [objectStore("a"), objectStore("x", config)],
    read: (scene, { name = "x" }) => scene.config(`object-store/${name}`),
  },
  source: {
    address: "stream/X",
    define: (config) => [stream("A"), stream("X"), source("X.A", config)],
    read: async (scene) => (await scene.config("stream/X")).sources[0],
  },
};

function stepsOf(kind: string, field: string, row: Row, server: Server): Step[] {
  const { address, define, read } = SUBJECTS[kind];
  const parts = row.values.map((value) => (row.whole ? value : { [field]: value }));
  const resources = (part) => define({ ...row.base, ...part }, server);
  if (row.supported?.(server) === false) {
    return [{ resources: resources(parts[0]), hazards: "any", blockers: [`unsupported:${address}`] }];
  }
  const actions = typeof row.actions === "function" ? row.actions(server) : (row.actions ?? "uuu");
  const checkAction = (plan, index) => {
    const change = plan.changes.find((each) => each.address === address);
    expect(change?.action[0] ?? "-", "the action").toBe(actions[index]);
  };
  // A server leaves some flags out when they are off.
  const pick = (config, like) => Object.fromEntries(Object.keys(like).map((key) => [key, config[key] || undefined]));
  const held = (index) => row.live?.[index] ?? parts[index];
  const holds = async (scene, index) =>
    expect(pick(await read(scene, parts[index]), held(index))).toEqual(pick(held(index), held(index)));
  let untouched: object;

  const changes = parts.map((part, index) => ({
    resources: resources(part),
    async check(scene, plan) {
      checkAction(plan, index);
      await holds(scene, index);
    },
  }));
  return [
    { resources: resources({}), check: async (scene) => (untouched = await read(scene, {})) },
    ...changes,
    {
      resources: resources({}),
      async check(scene, plan) {
        checkAction(plan, parts.length);
        expect(pick(await read(scene, {}), held(0))).toEqual(pick(row.stays ? held(0) : untouched, held(0)));
      },
    },
    // Something that is born with the field takes another path than something that gains it.
    ...(actions.startsWith("u") && kind !== "source"
      ? [{ resources: [] }, { resources: resources(parts[0]), check: (scene) => holds(scene, 0) }]
      : []),
  ].map((step) => ({ ...step, hazards: "any" }));
}

export const fieldCases: Case[] = Object.entries(FIELD_ROWS).flatMap(([kind, rows]) =>
  Object.entries(rows).map(([field, row]) => ({
    name: `${kind} ${field}`,
    steps: (server) => stepsOf(kind, field, row, server),
  })),
);
