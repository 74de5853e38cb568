// What a server would refuse is a blocker before any write; what it takes only in one order is put in that order.
import { expect } from "vitest";
import { consumer, HOUR, kv, S, stream } from "../support/define.ts";
import { type Case, cluster, from } from "../support/runner.ts";
import { codesOf, draftOf } from "../support/scene.ts";

const on = (name, ...subjects) => stream(name, { subjects });
const copy = (name, ...origins) => stream(name, { sources: origins.map((origin) => ({ name: origin })) });
const queue = S({ retention: "workqueue" });
const reads = (name, filter) => consumer(`S.${name}`, { filter_subject: filter });
const MiB = 2 ** 20;

const FILTERED = [
  S(),
  stream("COPY", { sources: [{ name: "S" }] }),
  stream("MIRROR", { mirror: { name: "COPY" } }),
  stream("ORPHAN", { sources: [{ name: "ABSENT" }] }),
];

const readsUnsetAsZero = (since) => !since("2.12.12") || (since("2.14") && !since("2.14.3"));

export const refusalCases: Case[] = [
  {
    name: "subjects that overlap, also those of streams that nobody manages",
    steps: [
      { resources: [on("A", "a.*.c"), on("B", "a.b.*")], blockers: ["conflict:stream/A", "conflict:stream/B"] },
      {
        given: (scene) => scene.byHand("stream/THEIRS", { subjects: ["t.>", "$KV.b.x"] }),
        resources: [on("A", "t.x"), kv("b"), on("FINE", "f")],
        blockers: ["conflict:stream/A", "conflict:kv/b"],
        says: /THEIRS/,
        live: { "stream/A": null, "stream/FINE": null },
      },
      { resources: [on("A", "B")] },
      { resources: [on("A", "B"), stream("B")], blockers: ["conflict:stream/B"] },
    ],
  },
  {
    name: "subjects of the server's own API",
    steps: [
      { resources: [on("A", "$JS.API.>")], blockers: ["conflict:stream/A"] },
      { resources: [on("A", "*.x")], blockers: ["conflict:stream/A"] },
    ],
  },
  {
    name: "subjects move, swap and rotate in one plan",
    steps: [
      { resources: [on("A", "a", "x"), on("B", "b"), on("C", "c")] },
      { resources: [on("A", "a"), on("B", "b", "x"), on("C", "c")], live: { "stream/B": { subjects: ["b", "x"] } } },
      { resources: [on("A", "b"), on("B", "a"), on("C", "c")], live: { "stream/A": { subjects: ["b"] } } },
      { resources: [on("A", "a"), on("B", "c"), on("C", "b")], live: { "stream/C": { subjects: ["b"] } } },
      {
        resources: [on("NEW", "a"), on("B", "*"), on("C", "b.x")],
        blockers: ["conflict:stream/NEW", "conflict:stream/B"],
        hazards: "any",
      },
      { resources: [on("NEW", "a"), on("B", "b", "c")], hazards: ["data-loss:stream/A", "data-loss:stream/C"] },
    ],
  },
  {
    name: "the rules of a work queue",
    steps: [
      { resources: [queue, consumer("S.c", { ack_policy: "none" })], blockers: ["conflict:consumer/S.c"] },
      { resources: [queue, consumer("S.c", { deliver_policy: "new" })], blockers: ["conflict:consumer/S.c"] },
      {
        resources: [queue, reads("a", "s.*"), reads("b", "s.b")],
        blockers: ["conflict:consumer/S.a", "conflict:consumer/S.b"],
      },
      { resources: [queue, reads("a", "s.*")] },
      { resources: [queue, reads("a", "s.a"), reads("b", "s.b")] },
      {
        given: (scene) => scene.byHand("consumer/S.theirs", { filter_subject: "s.t" }),
        resources: [queue, reads("a", "s.t"), reads("b", "s.b")],
        blockers: ["conflict:consumer/S.a"],
        hazards: ["data-loss:consumer/S.a"],
        says: /theirs/,
      },
    ],
  },
  {
    name: "a stream that becomes a work queue must suit the consumers that come back with it",
    steps: [
      { resources: [S(), consumer("S.a"), consumer("S.b")] },
      {
        resources: [queue, consumer("S.a"), consumer("S.b")],
        blockers: ["conflict:consumer/S.a", "conflict:consumer/S.b"],
        hazards: "any",
      },
    ],
  },
  {
    name: "cycles, and a link that turns round",
    steps: [
      { resources: [copy("A", "B"), copy("B", "A")], blockers: ["conflict:stream/A", "conflict:stream/B"] },
      { resources: [copy("A", "A")], blockers: ["conflict:stream/A"] },
      { resources: [copy("A", "B"), stream("B")] },
      { resources: [stream("A"), copy("B", "A")], live: { "stream/B": { sources: [{ name: "A" }] } } },
      { resources: [stream("A"), copy("B", "A"), copy("C", "A", "B")], blockers: ["conflict:stream/C"], says: /cycle/ },
    ],
  },
  {
    name: "streams may source each other through disjoint filters",
    on: from("2.10"),
    steps: [
      {
        resources: [
          stream("A", { subjects: ["a.>"], sources: [{ name: "B", filter_subject: "b.>" }] }),
          stream("B", { subjects: ["b.>"], sources: [{ name: "A", filter_subject: "a.>" }] }),
        ],
      },
      {
        resources: [
          stream("A", { subjects: ["a.>"], sources: [{ name: "B", filter_subject: "c.*" }] }),
          stream("B", { subjects: ["b.>"], sources: [{ name: "A", filter_subject: "c.x" }] }),
        ],
        blockers: ["conflict:stream/A", "conflict:stream/B"],
        says: /"c.x" would be copied back/,
      },
    ],
  },
  {
    name: "filters outside a stream's subjects, on 2.9",
    steps: ({ since }) => [
      { resources: [S(), reads("c", "other")], blockers: since("2.10") ? [] : ["unsupported:consumer/S.c"] },
      {
        resources: [S(), reads("c", "other"), stream("COPY", { sources: [{ name: "S", filter_subject: "other" }] })],
        blockers: since("2.10") ? [] : ["unsupported:consumer/S.c", "conflict:stream/COPY"],
      },
    ],
  },
  {
    name: "a filter is blocked exactly where the server refuses it, through copies too",
    steps: [
      {
        resources: FILTERED,
        async check(scene) {
          const tried = ["S", "COPY", "MIRROR", "ORPHAN"].flatMap((name) =>
            ["s.a", "*.a", ">", "other"].map((filter, index) => [`${name}.c${index}`, { filter_subject: filter }]),
          );
          const { blockers } = await scene.plan(draftOf([...FILTERED, ...tried.map((each) => consumer(...each))]));
          const refused = [];
          for (const [path, config] of tried)
            await scene.byHand(`consumer/${path}`, config).catch(() => refused.push(`unsupported:consumer/${path}`));
          expect(codesOf(blockers)).toEqual(refused.sort());
        },
      },
    ],
  },
  {
    name: "a consumer without a stream, or that would feed its own",
    steps: [
      { resources: [S(), consumer("SS.c")], blockers: ["invalid:consumer/SS.c"], says: /nearest is S/ },
      { resources: [S(), consumer("S.c", { deliver_subject: "s.out" })], blockers: ["conflict:consumer/S.c"] },
      { resources: [S(), consumer("S.c")] },
      { resources: [consumer("S.c")], blockers: ["invalid:consumer/S.c"], hazards: "any" },
    ],
  },
  {
    name: "a push consumer cannot move while a client listens",
    steps: [
      { resources: [S(), consumer("S.c", { deliver_subject: "inbox.a" })] },
      {
        async given(scene) {
          scene.account.client.subscribe("inbox.a");
          await scene.reaches("consumer/S.c", (info) => info.push_bound);
        },
        resources: [S(), consumer("S.c", { deliver_subject: "inbox.b" })],
        blockers: ["conflict:consumer/S.c"],
      },
    ],
  },
  {
    name: "a stream's max_consumers",
    steps: [
      { resources: [S({ max_consumers: 1 }), consumer("S.a")] },
      { resources: [S({ max_consumers: 1 }), consumer("S.a"), consumer("S.b")], blockers: ["limit:consumer/S.b"] },
      { resources: [S({ max_consumers: 1 }), consumer("S.b")], hazards: ["data-loss:consumer/S.a"] },
      { resources: [S({ max_consumers: 1 }), consumer("S.b", { ack_wait: "1m" })] },
    ],
  },
  {
    name: "consumer_limits come, tighten and go over existing consumers",
    on: from("2.10"),
    steps: ({ since }) => [
      { resources: [S(), consumer("S.c")] },
      {
        resources: [S({ consumer_limits: { max_ack_pending: 10 } }), consumer("S.c")],
        live: { "consumer/S.c": { max_ack_pending: 10 } },
      },
      {
        given: (scene) => scene.byHand("consumer/S.theirs"),
        resources: [S({ consumer_limits: { max_ack_pending: 5 } }), consumer("S.c")],
        blockers: ["limit:stream/S"],
        says: /theirs/,
      },
      {
        resources: [S({ consumer_limits: { max_ack_pending: 20, inactive_threshold: HOUR } }), consumer("S.c")],
        hazards: ["data-loss:stream/S"],
      },
      { resources: [S(), consumer("S.c")], blockers: readsUnsetAsZero(since) ? ["limit:stream/S"] : [] },
    ],
  },
  {
    name: "a consumer limit that is left unset counts as 0 on some servers",
    on: from("2.10"),
    steps: ({ since }) => [
      { resources: [S(), consumer("S.c", { inactive_threshold: HOUR })] },
      {
        resources: [
          S({ consumer_limits: { inactive_threshold: HOUR } }),
          consumer("S.c", { inactive_threshold: HOUR }),
        ],
        ...(readsUnsetAsZero(since) && {
          blockers: ["limit:stream/S"],
          says: /set max_ack_pending in consumer_limits/,
        }),
      },
    ],
  },
  {
    name: "filters that overlap in part are taken where the server takes them",
    on: from("2.10"),
    steps: ({ since }) => [
      {
        resources: [S(), consumer("S.c", { filter_subjects: ["s.eu.*", "s.*.paid"] })],
        blockers: since("2.10.14") && !since("2.12.5") ? ["unsupported:consumer/S.c"] : [],
      },
    ],
  },
  {
    name: "a source's transforms may overlap in part",
    on: from("2.10"),
    steps: ["", "changed"].map((description) => {
      const transforms = [
        { src: "s.eu.*", dest: "eu.{{wildcard(1)}}" },
        { src: "s.*.paid", dest: "paid.{{wildcard(1)}}" },
      ];
      return {
        resources: [S(), stream("COPY", { description, sources: [{ name: "S", subject_transforms: transforms }] })],
      };
    }),
  },
  {
    name: "a change to interest waits for a consumer with other replicas",
    on: (server) => server.clustered && server.since("2.10") && !server.since("2.15"),
    steps: [
      { resources: [S({ num_replicas: 3 })] },
      {
        given: (scene) => scene.byHand("consumer/S.theirs", { num_replicas: 1 }),
        resources: [S({ num_replicas: 3, retention: "interest" })],
        hazards: ["data-loss:stream/S"],
        blockers: ["conflict:stream/S"],
        says: /theirs.*before the change of retention/,
      },
    ],
  },
  {
    name: "the account's max_streams",
    account: { limits: { max_streams: 2 } },
    steps: [
      { resources: [stream("A"), kv("b")] },
      { resources: [stream("A"), kv("b"), stream("C")], blockers: ["limit:stream/C"], says: /max_streams/ },
      { resources: [kv("b"), stream("C")], hazards: ["data-loss:stream/A"] },
      { resources: [kv("b", { history: 2 }), stream("C", { storage: "memory" })], hazards: ["data-loss:stream/C"] },
    ],
  },
  {
    name: "the account's quota, where room is freed before it is taken",
    account: { limits: { max_file: 10 * MiB, max_mem: 0 } },
    steps: [
      { resources: [stream("A", { max_bytes: "11MiB" })], blockers: ["limit:stream/A"], says: /max_storage/ },
      { resources: [stream("A", { storage: "memory" })], blockers: ["limit:stream/A"], says: /max_memory/ },
      { resources: [stream("A", { max_bytes: "2MiB" }), stream("B", { max_bytes: "8MiB" })] },
      {
        resources: [stream("A", { max_bytes: "3MiB" }), stream("B", { max_bytes: "8MiB" })],
        blockers: ["limit:stream/A"],
      },
      { resources: [stream("A", { max_bytes: "8MiB" }), stream("B", { max_bytes: "2MiB" })], hazards: "any" },
    ],
  },
  {
    name: "the account's rules for max_bytes",
    account: { limits: { max_bytes_required: true, disk_max_stream_bytes: MiB } },
    steps: [
      { resources: [stream("A")], blockers: ["limit:stream/A"], says: /requires max_bytes/ },
      { resources: [stream("A", { max_bytes: "2MiB" })], blockers: ["limit:stream/A"], says: /1MiB/ },
      { resources: [stream("A", { max_bytes: "1MiB" })] },
      { resources: [stream("A")], blockers: ["limit:stream/A"] },
    ],
  },
  {
    name: "the account's limits on consumers",
    account: { limits: { max_consumers: 1, max_ack_pending: 50 } },
    steps: [
      { resources: [S({ retention: "interest" }), consumer("S.a")], live: { "consumer/S.a": { max_ack_pending: 50 } } },
      {
        resources: [S({ retention: "interest" }), consumer("S.a", { ack_wait: "1m" })],
        changes: { "consumer/S.a": "update ack_wait" },
      },
      {
        resources: [S({ retention: "interest" }), consumer("S.a", { max_ack_pending: 51 })],
        blockers: ["limit:consumer/S.a"],
      },
      { resources: [S({ retention: "interest" }), consumer("S.a"), consumer("S.b")], blockers: ["limit:consumer/S.b"] },
      {
        given: (scene) => scene.publish("s.a", 3),
        resources: [S({ retention: "interest" }), consumer("S.b")],
        hazards: ["data-loss:consumer/S.a"],
        drops: 3,
        counted: { messages: 3, accuracy: "at-most" },
      },
    ],
  },
  {
    name: "a stream scales and moves in one plan, and a consumer cannot outnumber it",
    on: cluster,
    steps: [
      { resources: [S({ placement: { tags: ["node:1"] } }), consumer("S.c")] },
      {
        given: (scene) => scene.publish("s.a", 5),
        resources: [S({ placement: { tags: ["all"] }, num_replicas: 3 }), consumer("S.c", { num_replicas: 3 })],
        check: (scene) => scene.holds("S", 5),
      },
      {
        resources: [S({ placement: { tags: ["all"] } }), consumer("S.c", { num_replicas: 3 })],
        blockers: ["conflict:stream/S"],
      },
      { resources: [S({ placement: { tags: ["node:2"] } }), consumer("S.c")], check: (scene) => scene.holds("S", 5) },
    ],
  },
];
