// Changes that the server accepts without a word. The runner holds each count against what was really dropped.
import { setTimeout as sleep } from "node:timers/promises";
import { Kvm } from "@nats-io/kv";
import { Objm } from "@nats-io/obj";
import { expect } from "vitest";
import { until } from "../../support/nats.ts";
import { consumer, kv, objectStore, S, stream } from "../support/define.ts";
import { type Case, from, single } from "../support/runner.ts";
import { hazardsOf } from "../support/scene.ts";

const LOSS = ["data-loss:stream/S"];
const CONSUMER_LOSS = ["data-loss:consumer/S.c"];
const fill =
  (count, subject = "s.a", body?) =>
  (scene) =>
    scene.publish(subject, count, body);
const fillTwo = async (scene) => {
  await scene.publish("s.a", 6);
  await scene.publish("s.b", 4);
};
const restart = (scene) => scene.nats.restart();
const atMost = (messages) => ({ messages, accuracy: "at-most" });
const interest = S({ retention: "interest" });
const queue = S({ retention: "workqueue" });
const pendingOf = async (scene, path) => (await scene.info(`consumer/${path}`)).num_pending;

/** The old messages are as far past the new limit as the young ones are inside it, so that a slow machine changes nothing. */
const AGE_MS = 30_000;

export const lossCases: Case[] = [
  {
    name: "a lower max_age drops the older messages, whatever gaps the stream has",
    steps: [
      { resources: [S()] },
      {
        async given(scene) {
          await scene.publish("s.old", 8);
          await scene.account.request("STREAM.MSG.DELETE.S", { seq: 3 });
          await sleep(AGE_MS);
          await scene.publish("s.young", 5);
        },
        resources: [S({ max_age: `${AGE_MS}ms` })],
        changes: { "stream/S": "update duplicate_window max_age" },
        hazards: LOSS,
        drops: 7,
      },
    ],
  },
  {
    name: "a lower max_msgs drops the oldest",
    steps: [
      { resources: [S()] },
      { given: fill(100), resources: [S({ max_msgs: 200 })], hazards: LOSS },
      { resources: [S({ max_msgs: 10 })], hazards: LOSS, drops: 90, says: /discards 90 of 100 messages/ },
      { resources: [S({ max_msgs: 20 })] },
    ],
  },
  {
    name: "a lower max_bytes drops the oldest, and all below one message",
    steps: [
      { resources: [S()] },
      {
        given: fill(100, "s.a", "x".repeat(967)),
        resources: [S({ max_bytes: "25KB" })],
        hazards: LOSS,
        drops: 75,
      },
      { resources: [S({ max_bytes: 10 })], hazards: LOSS, drops: 25 },
    ],
  },
  ...[
    {
      sizes: [
        [1000, 1],
        [10, 100_000],
      ],
      limit: "500KiB",
      drops: 1005,
    },
    {
      sizes: [
        [2000, 2000],
        [8000, 100],
      ],
      limit: "2MiB",
      drops: 1492,
    },
  ].map(({ sizes, limit, drops }) => ({
    name: `a max_bytes of ${limit} over messages of mixed sizes is counted truly`,
    on: single,
    steps: [
      { resources: [S()] },
      {
        async given(scene) {
          for (const [count, size] of sizes) await scene.publish("s.a", count, "x".repeat(size));
        },
        resources: [S({ max_bytes: limit })],
        hazards: LOSS,
        drops,
      },
    ],
  })),
  {
    name: "a max_bytes over too many messages to read is a bound that is not below the truth",
    on: (server) => single(server) && server.since("2.15"),
    steps: [
      { resources: [S({ storage: "memory" })] },
      {
        async given(scene) {
          for (let round = 0; round < 3; round++) await scene.publish("s.a", 8000, "x".repeat(81));
        },
        resources: [S({ storage: "memory", max_bytes: 1_200_000 })],
        hazards: LOSS,
        drops: 12_000,
        counted: atMost(13_952),
      },
    ],
  },
  {
    name: "with discard: new only 2.9 trims, and the others do when it goes back to old",
    steps: ({ since }) => [
      { resources: [S({ discard: "new" })] },
      {
        given: fill(10),
        resources: [S({ discard: "new", max_msgs: 4 })],
        ...(since("2.10") ? { warns: ["stream-full"] } : { hazards: LOSS, drops: 6 }),
      },
      { resources: [S({ max_msgs: 4 })], hazards: LOSS, drops: since("2.10") ? 6 : 0 },
    ],
  },
  {
    name: "a lower max_msgs_per_subject trims each subject",
    steps: [
      { resources: [S({ max_msgs_per_subject: 10, discard: "new" })] },
      { given: fillTwo, resources: [S({ max_msgs_per_subject: 3, discard: "new" })], hazards: LOSS, drops: 4 },
    ],
  },
  {
    name: "a first max_msgs_per_subject trims by the next restart",
    on: single,
    alone: true,
    steps: [
      { resources: [S()] },
      { given: fillTwo, resources: [S({ max_msgs_per_subject: 3 })], hazards: LOSS, later: restart, drops: 4 },
    ],
  },
  {
    name: "two limits at once count no message twice",
    steps: [
      { resources: [S({ max_msgs_per_subject: 10 })] },
      {
        given: fillTwo,
        resources: [S({ max_msgs_per_subject: 5, max_msgs: 8 })],
        hazards: LOSS,
        drops: 2,
        counted: atMost(3),
      },
    ],
  },
  {
    name: "a raised first_seq purges the stream at the next restart",
    on: (server) => single(server) && server.since("2.10"),
    alone: true,
    steps: [
      { resources: [S()] },
      { given: fill(10), resources: [S({ first_seq: 5 })], hazards: LOSS, later: restart, drops: 10 },
    ],
  },
  {
    name: "being created with first_seq is a loss to come on 2.10 alone",
    on: (server) => single(server) && server.since("2.10"),
    alone: true,
    steps: ({ since }) => [
      {
        resources: [S({ first_seq: 5 })],
        hazards: since("2.11") ? [] : LOSS,
        async check(scene) {
          await scene.publish("s.a", 3);
          await restart(scene);
          await scene.holds("S", since("2.11") ? 3 : 0);
        },
      },
    ],
  },
  {
    name: "replicas on a single server are refused before they lose the stream",
    on: single,
    steps: [
      { resources: [S()] },
      {
        resources: [S({ num_replicas: 3 })],
        blockers: ["unsupported:stream/S"],
        live: { "stream/S": { num_replicas: 1 } },
      },
    ],
  },
  {
    name: "limits to interest drops what every consumer has acknowledged",
    on: from("2.10"),
    steps: [
      { resources: [S(), consumer("S.c")] },
      {
        async given(scene) {
          await scene.publish("s.a", 10);
          await scene.ack("S.c", 4);
        },
        resources: [interest, consumer("S.c")],
        changes: { "stream/S": "update retention" },
        hazards: LOSS,
        drops: 4,
        counted: atMost(10),
        says: /up to 10/,
      },
    ],
  },
  {
    name: "limits to interest without a consumer drops everything, on 2.10 once one has come and gone",
    on: (server) => single(server) && server.since("2.10"),
    steps: [
      { resources: [S()] },
      {
        given: fill(10),
        resources: [interest],
        hazards: LOSS,
        async later(scene) {
          await scene.byHand("consumer/S.passing");
          await scene.account.request("CONSUMER.DELETE.S.passing");
        },
        drops: 10,
        counted: atMost(10),
      },
    ],
  },
  {
    name: "deleting the consumer of an interest stream drops what it still needed",
    steps: [
      { resources: [interest, consumer("S.c")] },
      {
        async given(scene) {
          await scene.publish("s.a", 10);
          await scene.ack("S.c", 4);
          await scene.holds("S", 6);
        },
        resources: [interest],
        hazards: CONSUMER_LOSS,
        drops: 6,
        says: /New messages on s.> .* are acknowledged and dropped/,
      },
    ],
  },
  ...[
    { by: "sequence", filter: "s.>", accuracy: "exact" },
    { by: "subject", filter: "s.*", later: "s.b.x", accuracy: "exact" },
    { by: "reading", filter: "s.*", earlier: "s.b", later: "s.b.x", accuracy: "at-most" },
  ].map(({ by, filter, earlier, later, accuracy }) => {
    const reading = (filter_subject) => consumer("S.c", { deliver_policy: "last_per_subject", filter_subject });
    const others = [earlier, later]
      .filter(Boolean)
      .map((filter_subject, at) => consumer(`S.other${at}`, { filter_subject }));
    return {
      name: `a backlog is counted by ${by} where num_pending is too low`,
      on: from("2.10"),
      steps: [
        { resources: [interest, reading("s.a"), ...others] },
        {
          async given(scene) {
            if (earlier) await scene.publish(earlier);
            await scene.publish("s.a");
            await scene.ack("S.c", 1);
            await scene.holds("S", earlier ? 1 : 0);
            await scene.publish("s.a", 10);
            if (later) await scene.publish(later);
          },
          // A new filter has the server count again, and it then counts one message on each subject.
          resources: [interest, reading(filter), ...others],
        },
        {
          given: async (scene) => expect(await pendingOf(scene, "S.c")).toBeLessThan(10),
          resources: [interest, ...others],
          hazards: CONSUMER_LOSS,
          drops: 10,
          counted: { messages: 10, accuracy },
        },
      ],
    };
  }),
  {
    name: "what another consumer of an interest stream needs too is a bound",
    steps: [
      { resources: [interest, consumer("S.c"), consumer("S.other", { filter_subject: "s.a" })] },
      {
        given: fillTwo,
        resources: [interest, consumer("S.other", { filter_subject: "s.a" })],
        hazards: CONSUMER_LOSS,
        drops: 4,
        counted: atMost(10),
      },
    ],
  },
  {
    name: "a successor on an interest stream is made first, and keeps the messages",
    steps: [
      { resources: [interest, consumer("S.c")] },
      {
        given: fill(10),
        resources: [interest, consumer("S.next")],
        hazards: CONSUMER_LOSS,
        check: async (scene) => expect(await pendingOf(scene, "S.next")).toBe(10),
      },
    ],
  },
  {
    name: "recreating the consumer of an interest stream keeps its messages, unless it starts later",
    steps: [
      { resources: [interest, consumer("S.c")] },
      {
        given: fill(10),
        resources: [interest, consumer("S.c", { max_waiting: 4 })],
        hazards: CONSUMER_LOSS,
        async check(scene) {
          expect(await pendingOf(scene, "S.c")).toBe(10);
          expect((await scene.account.request("CONSUMER.NAMES.S")).consumers).toEqual(["c"]);
        },
      },
      { resources: [interest, consumer("S.c", { deliver_policy: "new" })], hazards: CONSUMER_LOSS, drops: 10 },
    ],
  },
  {
    name: "narrowing a filter on an interest stream drops the subjects given up",
    steps: ({ since }) => [
      { resources: [interest, consumer("S.c")] },
      {
        given: fillTwo,
        resources: [interest, consumer("S.c", { filter_subject: "s.b" })],
        hazards: CONSUMER_LOSS,
        ...(since("2.10") ? { drops: 6 } : { counted: atMost(6) }),
      },
    ],
  },
  {
    name: "a work queue keeps its messages when a consumer narrows or goes",
    steps: [
      { resources: [queue, consumer("S.c")] },
      { given: fillTwo, resources: [queue, consumer("S.c", { filter_subject: "s.b" })] },
      {
        resources: [queue, consumer("S.next")],
        hazards: CONSUMER_LOSS,
        check: async (scene) => expect(await pendingOf(scene, "S.next")).toBe(10),
      },
    ],
  },
  {
    name: "a work queue's consumer that gains subjects is made again, and gets their earlier messages",
    steps: () => {
      const reading = (c, d?) => [
        S({ retention: "workqueue" }, { protect: true }),
        consumer("S.c", { filter_subject: c }),
        ...(d ? [consumer("S.d", { filter_subject: d })] : []),
      ];
      return [
        { resources: reading("s.b") },
        {
          async given(scene) {
            await fillTwo(scene);
            await scene.ack("S.c", 4);
            await scene.holds("S", 6);
          },
          resources: reading("s.*"),
          changes: { "consumer/S.c": "replace filter_subject" },
          hazards: CONSUMER_LOSS,
          says: /Widened in place/,
          check: async (scene) => expect(await pendingOf(scene, "S.c")).toBe(6),
        },
        { resources: reading("s.a", "s.b"), changes: { "consumer/S.c": "update", "consumer/S.d": "create" } },
        {
          resources: reading("s.b", "s.a"),
          hazards: [...CONSUMER_LOSS, "data-loss:consumer/S.d"],
          check: async (scene) => expect(await pendingOf(scene, "S.d")).toBe(6),
        },
      ];
    },
  },
  {
    name: "widening a filter warns of skipped messages",
    steps: [
      { resources: [S(), consumer("S.c", { filter_subject: "s.b" })] },
      {
        async given(scene) {
          await fillTwo(scene);
          await scene.ack("S.c", 4);
        },
        resources: [S(), consumer("S.c", { filter_subject: "s.*" })],
        warns: ["messages-skipped"],
        check: async (scene) => expect(await pendingOf(scene, "S.c")).toBe(0),
      },
    ],
  },
  {
    name: "removing a subject or a source, and sealing, lose nothing",
    steps: [
      { resources: [stream("A"), S({ subjects: ["s.a", "s.b"], sources: [{ name: "A" }] })] },
      {
        async given(scene) {
          await fillTwo(scene);
          await scene.publish("A", 2);
          await scene.holds("S", 12);
        },
        resources: [stream("A"), S({ subjects: ["s.b"] })],
        warns: ["subjects-dropped"],
      },
      {
        resources: [stream("A"), S({ subjects: ["s.b"], sealed: true })],
        hazards: ["irreversible:stream/S"],
        check: (scene) => scene.holds("S", 12),
      },
    ],
  },
  {
    name: "changing a source's filter warns of duplicates",
    steps: [
      { resources: [S(), stream("COPY", { sources: [{ name: "S" }] })] },
      { resources: [S(), stream("COPY", { sources: [{ name: "S", filter_subject: "s.a" }] })], warns: ["duplicates"] },
    ],
  },
  {
    name: "a filtered mirror warns that it hides its origin's messages from direct reads",
    on: single,
    steps: [
      {
        resources: [S({ allow_direct: true }), stream("M", { mirror: { name: "S", filter_subject: "s.a" } })],
        warns: ["direct-reads"],
        async check(scene) {
          await fillTwo(scene);
          const read = () => scene.account.jsm.direct.getMessage("S", { last_by_subj: "s.b" });
          await until(async () => (await read()) === null, "the mirror to answer", 20_000);
        },
      },
    ],
  },
  ...["mirror", "sources"].map((field) => ({
    name: `${field} of a work queue drain it`,
    steps: [
      { resources: [queue] },
      {
        given: fill(10),
        resources: [queue, stream("COPY", { [field]: field === "mirror" ? { name: "S" } : [{ name: "S" }] })],
        hazards: ["data-loss:stream/COPY"],
        drops: 10,
        check: (_scene, plan) => expect(hazardsOf(plan)[0].stream).toBe("S"),
      },
    ],
  })),
  {
    name: "a stream that becomes a work queue under its copy warns of the drain",
    steps: [
      { resources: [S(), stream("COPY", { sources: [{ name: "S" }] })] },
      { resources: [queue, stream("COPY", { sources: [{ name: "S" }] })], hazards: LOSS, says: /COPY.*drain/ },
    ],
  },
  {
    name: "deleting a stream counts its messages, and names the consumers that others made",
    steps: [
      { resources: [S(), consumer("S.c")] },
      {
        async given(scene) {
          await scene.publish("s.a", 7);
          await scene.byHand("consumer/S.theirs");
        },
        resources: [],
        changes: { "stream/S": "delete", "consumer/S.c": "delete" },
        hazards: [...LOSS, ...CONSUMER_LOSS],
        warns: ["consumers-lost"],
        says: /theirs/,
        drops: 7,
        live: { "stream/S": null },
      },
    ],
  },
  {
    name: "a lower history drops old revisions, and a lower ttl current values",
    steps: [
      { resources: [kv("b", { history: 5 })] },
      {
        async given(scene) {
          const bucket = await new Kvm(scene.account.js).open("b");
          for (const key of "aaaabbc") await bucket.put(key, "value");
        },
        resources: [kv("b", { history: 2 })],
        changes: { "kv/b": "update history" },
        hazards: ["data-loss:kv/b"],
        drops: 2,
        says: /Lowering history to 2/,
      },
      {
        given: () => sleep(100),
        resources: [kv("b", { history: 2, ttl: "100ms" })],
        hazards: ["data-loss:kv/b"],
        drops: 5,
        says: /Lowering ttl to 100ms/,
      },
    ],
  },
  {
    name: "a lower max_bytes drops an object store's chunks on 2.9 alone",
    steps: ({ since }) => [
      { resources: [objectStore("b")] },
      {
        async given(scene) {
          const store = await new Objm(scene.account.js).open("b");
          await store.putBlob({ name: "file", options: { max_chunk_size: 1000 } }, new Uint8Array(20_000));
        },
        resources: [objectStore("b", { max_bytes: 11_000 })],
        ...(since("2.10") ? { warns: ["stream-full"] } : { hazards: ["data-loss:object-store/b"], drops: 10 }),
      },
    ],
  },
];
