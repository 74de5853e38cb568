// Faults that tools of this kind are known for. Those that need a server set up in some way are in ../servers.test.ts.
import { Kvm } from "@nats-io/kv";
import { expect } from "vitest";
import { ok } from "../../support/headgate.ts";
import { consumer, HOUR, kv, MINUTE, objectStore, S, SECOND, stream } from "../support/define.ts";
import { type Case, cluster, from, single } from "../support/runner.ts";
import { changeOf, draftOf, Scene } from "../support/scene.ts";

const labels = { team: "shop" };
const sourcing = (...sources) => stream("COPY", { sources });
const refused = (resources, pointer, detail) => async (scene) => {
  const { body } = await scene.api.post(`${scene.path}/plans`, draftOf(resources));
  expect(body).toMatchObject({
    status: 422,
    errors: [{ pointer: `/draft/manifests/main/resources/${pointer}`, detail: expect.stringMatching(detail) }],
  });
};
const placed = (tags?) => {
  const config = tags ? { placement: { tags } } : {};
  const live = { placement: config.placement };
  return {
    resources: [S(config), kv("k", config), objectStore("o", config)],
    live: { "stream/S": live, "kv/k": live, "object-store/o": live },
  };
};
const leadsOn = (node) => async (scene) => {
  for (const address of ["stream/S", "kv/k", "object-store/o"])
    await scene.reaches(address, ({ cluster }) => cluster.leader === node && !cluster.replicas?.length);
};

export const trapCases: Case[] = [
  {
    name: "what the server writes itself is no change",
    steps: [
      { resources: [S({}, { labels }), consumer("S.c", {}, { labels })] },
      { given: (scene) => scene.byHand("stream/S"), changes: {} },
    ],
  },
  {
    name: "the server fits a value to a limit",
    on: from("2.10"),
    steps: [
      {
        resources: [S({ consumer_limits: { max_ack_pending: 10 } }), consumer("S.c")],
        live: { "consumer/S.c": { max_ack_pending: 10 } },
      },
      {
        resources: [S({ consumer_limits: { max_ack_pending: 10 } }), consumer("S.c", { max_ack_pending: 100 })],
        blockers: ["limit:consumer/S.c"],
        says: /consumer_limits.max_ack_pending of 10/,
      },
    ],
  },
  {
    name: "one field overwrites another",
    steps: [
      {
        given: refused([consumer("S.c", { ack_wait: "60s", backoff: ["3s"] })], "0/config/ack_wait", /overwrites/),
        resources: [S(), consumer("S.c", { ack_wait: "60s" })],
      },
      {
        resources: [S(), consumer("S.c", { backoff: ["3s"], max_deliver: 5 })],
        live: { "consumer/S.c": { ack_wait: 3 * SECOND } },
      },
      { resources: [S(), consumer("S.c")], live: { "consumer/S.c": { ack_wait: 30 * SECOND } } },
    ],
  },
  {
    name: "order has no meaning",
    steps: [
      { resources: [stream("S", { subjects: ["b", "a"], sources: [{ name: "Y" }, { name: "X" }] })] },
      { resources: [stream("S", { subjects: ["a", "b"], sources: [{ name: "X" }, { name: "Y" }] })], changes: {} },
      { given: (scene) => scene.byHand("stream/S", { subjects: ["b", "a"] }), changes: {} },
    ],
  },
  {
    name: "a nested change is noticed",
    steps: [
      { resources: [S(), stream("X"), sourcing({ name: "X" })] },
      {
        resources: [S(), stream("X"), sourcing({ name: "X" }, { name: "S" })],
        changes: { "stream/COPY": "update sources" },
        live: { "stream/COPY": { sources: [{ name: "S" }, { name: "X" }] } },
      },
      {
        resources: [S(), stream("X"), sourcing({ name: "X" }, { name: "S", filter_subject: "s.a" })],
        changes: { "stream/COPY": "update sources" },
        live: { "stream/COPY": { sources: [{ name: "S", filter_subject: "s.a" }, { name: "X" }] } },
      },
    ],
  },
  {
    name: "a bucket gains replicas in place",
    on: cluster,
    steps: [
      { resources: [kv("b")] },
      {
        given: async (scene) => (await new Kvm(scene.account.js).open("b")).put("key", "kept"),
        resources: [kv("b", { num_replicas: 3 })],
        changes: { "kv/b": "update num_replicas" },
        async check(scene) {
          const bucket = await new Kvm(scene.account.js).open("b");
          expect((await bucket.get("key")).string()).toBe("kept");
        },
      },
    ],
  },
  {
    name: "a field that cannot be edited is a replace",
    steps: [
      { resources: [S({ retention: "workqueue" })] },
      {
        given: (scene) => scene.publish("s.a", 5),
        resources: [S({ retention: "limits" })],
        changes: { "stream/S": "replace retention" },
        hazards: ["data-loss:stream/S"],
        drops: 5,
      },
    ],
  },
  {
    name: "a retuned consumer keeps its place, and a recreated one says that it does not",
    steps: [
      { resources: [S(), consumer("S.c")] },
      {
        async given(scene) {
          await scene.publish("s.a", 10);
          await scene.ack("S.c", 5);
        },
        resources: [S(), consumer("S.c", { ack_wait: "1m" })],
        changes: { "consumer/S.c": "update ack_wait" },
        check: (scene) => scene.reaches("consumer/S.c", (info) => info.ack_floor.stream_seq === 5),
      },
      {
        resources: [S(), consumer("S.c", { ack_wait: "1m", ack_policy: "all" })],
        changes: { "consumer/S.c": "replace ack_policy" },
        hazards: ["data-loss:consumer/S.c"],
        warns: ["position-lost"],
        says: /loses its position/,
        check: (scene) => scene.reaches("consumer/S.c", (info) => info.num_pending === 10),
      },
    ],
  },
  {
    name: "the copies of a recreated origin are named, and its consumers come back",
    steps: [
      { resources: [S(), consumer("S.c", { max_deliver: 3 }), sourcing({ name: "S" })] },
      {
        given: (scene) => scene.byHand("stream/THEIRS", { mirror: { name: "S" } }),
        resources: [S({ storage: "memory" }), consumer("S.c", { max_deliver: 3 }), sourcing({ name: "S" })],
        changes: { "stream/S": "replace storage", "consumer/S.c": "replace" },
        hazards: ["data-loss:stream/S", "data-loss:consumer/S.c"],
        warns: ["copies-stall"],
        says: /stream\/COPY.*THEIRS/,
        live: { "consumer/S.c": { max_deliver: 3 } },
      },
    ],
  },
  {
    name: "a consumer's edit deletes messages, unless its stream is protected",
    steps: ({ since }) => {
      const state = (protect, filter) => [
        stream("S", { subjects: ["a.*"], retention: "interest" }, { protect }),
        consumer("S.c", { filter_subject: filter }),
      ];
      return [
        { resources: state(true, "a.*") },
        {
          given: (scene) => scene.publish("a.x", 10),
          resources: state(true, "a.y"),
          blockers: ["protected:consumer/S.c"],
          hazards: ["data-loss:consumer/S.c"],
          says: /stream\/S is protected/,
        },
        {
          resources: state(false, "a.y"),
          hazards: ["data-loss:consumer/S.c", "unprotect:stream/S"],
          ...(since("2.10") ? { drops: 10 } : { counted: { messages: 10, accuracy: "at-most" } }),
        },
      ];
    },
  },
  {
    name: "a mirror is replaced to change, and promoted where the server can",
    steps: ({ since }) => [
      { resources: [S(), stream("M", { mirror: { name: "S" } })] },
      {
        resources: [S(), stream("M", { mirror: { name: "S", filter_subject: "s.a" } })],
        changes: { "stream/M": "replace mirror" },
        hazards: ["data-loss:stream/M"],
      },
      {
        async given(scene) {
          await scene.publish("s.a", 3);
          await scene.holds("M", 3);
        },
        resources: [S(), stream("M", { subjects: ["m.>"] })],
        ...(since("2.12")
          ? { changes: { "stream/M": "update" }, check: (scene) => scene.holds("M", 3) }
          : { changes: { "stream/M": "replace" }, hazards: ["data-loss:stream/M"], drops: 3 }),
      },
    ],
  },
  {
    name: "protection does not leave with the definition",
    steps: [
      { resources: [S({}, { protect: true })] },
      {
        resources: [stream("OTHER")],
        changes: { "stream/S": "delete", "stream/OTHER": "create" },
        blockers: ["protected:stream/S"],
        hazards: ["data-loss:stream/S"],
      },
      {
        resources: [S({ storage: "memory", description: "new" }, { protect: true })],
        changes: { "stream/S": "replace description storage" },
        blockers: ["protected:stream/S"],
        hazards: ["data-loss:stream/S"],
        live: { "stream/S": { storage: "file" } },
      },
    ],
  },
  {
    name: "two tenants declare one stream",
    steps: ({ since }) => [
      {
        resources: [S()],
        async check(first) {
          const second = await Scene.open(first.nats, first.account);
          await second.go({ resources: [S()], blockers: ["exists:stream/S"] });
          await second.go({
            resources: [S({}, { adopt: true })],
            changes: { "stream/S": "import" },
            ...(since("2.10") && { hazards: ["takeover:stream/S"], says: new RegExp(first.slug) }),
          });
          if (since("2.10")) await first.go({ resources: [], hazards: ["takeover:stream/S", "data-loss:stream/S"] });
        },
      },
    ],
  },
  {
    name: "an import settles",
    steps: [
      {
        async given(scene) {
          await scene.byHand("stream/S", { subjects: ["s.>"], max_age: MINUTE, storage: "memory" });
          await scene.byHand("consumer/S.c", { sample_freq: "50", inactive_threshold: HOUR, ack_policy: "all" });
        },
        resources: [stream("S", {}, { adopt: true }), consumer("S.c", { sample_freq: "50%" }, { adopt: true })],
        changes: { "stream/S": "import", "consumer/S.c": "import" },
        live: {
          "stream/S": { subjects: ["s.>"], max_age: MINUTE, storage: "memory" },
          "consumer/S.c": { sample_freq: "50", inactive_threshold: HOUR, ack_policy: "all" },
        },
        check: (_scene, plan) => expect(plan.changes.flatMap(({ fields }) => fields)).toEqual([]),
      },
    ],
  },
  {
    name: "a partial list is no deletion",
    on: cluster,
    alone: true,
    steps: [
      { resources: [S({ placement: { tags: ["node:3"] } }), consumer("S.c")] },
      {
        async given(scene) {
          await scene.nats.nodes[2].kill();
          await scene.nats.ready();
        },
        changes: {},
        blockers: ["unreachable:stream/S", "unreachable:consumer/S.c"],
      },
      { resources: [], changes: {}, blockers: ["unreachable:stream/S", "unreachable:consumer/S.c"] },
    ],
  },
  {
    name: "lost resources are noticed",
    on: single,
    alone: true,
    steps: [
      { resources: [kv("b"), S({ storage: "memory" }), consumer("S.c"), stream("KEPT")] },
      { resources: [kv("b"), S({ storage: "memory" }), consumer("S.c"), stream("KEPT", { max_msg_size: 9 })] },
      {
        async given(scene) {
          await scene.account.request("STREAM.DELETE.KV_b");
          await scene.nats.restart();
        },
        changes: { "kv/b": "create", "stream/KV_b": "import", "stream/S": "create", "consumer/S.c": "create" },
        hazards: ["missing:kv/b", "missing:stream/S", "missing:consumer/S.c"],
        check: (_scene, plan) => expect(plan.warnings).toEqual([]),
      },
    ],
  },
  {
    name: "units mean the same when written, exported and imported",
    steps: [
      {
        given: refused([kv("b", { ttl: 3600 })], "0/config/ttl", /3600s/),
        resources: [kv("b", { ttl: "1h", max_bytes: "256MB" })],
        live: { "kv/b": { max_age: HOUR, max_bytes: 256e6 } },
      },
      {
        mode: "forget",
        async check(scene) {
          const { manifest } = await ok(scene.api.post(`${scene.path}/import`, { format: "live" }));
          expect(manifest.resources).toMatchObject([{ kind: "kv", config: { ttl: "1h", max_bytes: "256MB" } }]);
          const plan = await scene.go({ manifests: { main: manifest } });
          expect(changeOf(plan, "kv/b")).toMatchObject({ action: "import", fields: [] });
        },
      },
    ],
  },
  {
    name: "placement is kept on update",
    on: cluster,
    steps: [
      placed(),
      { ...placed(["node:1"]), check: leadsOn("n1") },
      { ...placed(["node:2"]), check: leadsOn("n2") },
      placed(),
    ],
  },
];
