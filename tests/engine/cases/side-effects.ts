// Losses that come later, or somewhere else than the change.
import { headers } from "@nats-io/transport-node";
import { expect } from "vitest";
import { ok } from "../../support/headgate.ts";
import { consumer, HOUR, S, SECOND, stream } from "../support/define.ts";
import { type Case, cluster, from, single } from "../support/runner.ts";
import { hazardsOf, Scene } from "../support/scene.ts";

const LOSS = ["data-loss:stream/S"];
const CONSUMER_LOSS = ["data-loss:consumer/S.c"];
const atMost = (messages) => ({ messages, accuracy: "at-most" });
const interest = (config = {}, more = {}) => S({ retention: "interest", ...config }, more);
const protect = { protect: true };
const lift = { overrides: { "stream/S": { protect: "once" } } };
const gone = (address) => (scene) => scene.reaches(address, (info) => info === null);

const lagging = (config = {}) => stream("COPY", { subjects: ["copy"], discard: "new", max_msgs: 1, ...config });
const withLaggingCopy = [
  { resources: [interest({}, protect), lagging({ sources: [{ name: "S" }] })] },
  {
    async given(scene) {
      await scene.reaches("stream/S", ({ state }) => state.consumer_count === 1);
      await scene.publish("s.a", 1);
      await scene.holds("COPY", 1);
      await scene.holds("S", 0);
      await scene.publish("s.a", 50);
    },
  },
];

const slowAndFast = [consumer("S.slow", { max_deliver: 1, ack_wait: "1h" }), consumer("S.fast", { ack_wait: "1h" })];

/** The consumer's next message, unacknowledged. */
const take = (scene, path) =>
  scene.account.client.request(`$JS.API.CONSUMER.MSG.NEXT.${path}`, "1", { noMux: true, timeout: 20_000 });

async function publishWithTtl(scene, count) {
  const ttl = headers();
  ttl.set("Nats-TTL", "1h");
  for (let sent = 0; sent < count; sent++) await scene.account.js.publish("s.a", "message", { headers: ttl });
}

export const sideEffectCases: Case[] = [
  {
    name: "a work queue's mirror cannot be closed for its snapshot, so deleting it is not recoverable",
    steps: [
      { resources: [S({ retention: "workqueue" }), stream("COPY", { mirror: { name: "S" } })], hazards: "any" },
      {
        async given(scene) {
          await scene.publish("s.a", 3);
          await scene.holds("COPY", 3);
          await scene.holds("S", 0);
        },
        resources: [S({ retention: "workqueue" })],
        hazards: ["data-loss:stream/COPY"],
        drops: 3,
        check: (_, plan) =>
          expect(hazardsOf(plan)).toMatchObject([{ recoverable: false, snapshotBytes: expect.any(Number) }]),
      },
    ],
  },
  {
    name: "a copy that lets go of an interest stream empties it",
    on: (server) => single(server) && server.since("2.14"),
    steps: [
      ...withLaggingCopy,
      { resources: [interest({}, protect)], hazards: ["data-loss:stream/COPY"], blockers: ["protected:stream/COPY"] },
      {
        resources: [interest({}, protect), lagging()],
        hazards: ["data-loss:stream/COPY"],
        blockers: ["protected:stream/COPY"],
        check: (_scene, plan) => expect(hazardsOf(plan)).toMatchObject([{ stream: "S", messages: 50 }]),
      },
      {
        resources: [interest({}, protect), lagging()],
        tenant: lift,
        hazards: "any",
        drops: 50,
        counted: atMost(50),
        // The origin lets go in its own time, so the run cannot count.
        async check(scene, plan) {
          const { steps } = await ok(scene.apply(plan));
          expect(steps.map(({ discarded }) => discarded)).toEqual([undefined]);
        },
      },
    ],
  },
  {
    name: "a copy that is an interest stream's only reader takes its later messages along",
    steps: [
      { resources: [interest({}, protect), stream("COPY", { mirror: { name: "S" } })] },
      {
        resources: [interest({}, protect)],
        hazards: ["data-loss:stream/COPY"],
        blockers: ["protected:stream/COPY"],
        says: /acknowledged and dropped/,
      },
    ],
  },
  {
    name: "a copy of an interest stream has a restart drop what its consumers need",
    on: (server) => single(server) && server.since("2.14"),
    alone: true,
    steps: [
      { resources: [interest(), consumer("S.c")] },
      {
        given: (scene) => scene.publish("s.a", 20),
        resources: [interest(), consumer("S.c"), stream("COPY", { mirror: { name: "S" } })],
        hazards: ["data-loss:stream/COPY"],
        async later(scene) {
          await scene.holds("COPY", 20);
          const { consumers } = await scene.account.request("CONSUMER.NAMES.S");
          await scene.reaches(`consumer/S.${consumers[0]}`, (info) => info.ack_floor.stream_seq === 20);
          await scene.nats.restart();
        },
        counted: atMost(20),
        drops: 20,
      },
    ],
  },
  {
    name: "an inactive_threshold deletes an idle consumer, and an interest stream's messages with it",
    steps: [
      { resources: [interest({}, protect), consumer("S.c")] },
      {
        given: (scene) => scene.publish("s.a", 50),
        resources: [interest({}, protect), consumer("S.c", { inactive_threshold: "2s" })],
        hazards: CONSUMER_LOSS,
        blockers: ["protected:consumer/S.c"],
      },
      {
        resources: [interest({}, protect), consumer("S.c", { inactive_threshold: "5s" })],
        tenant: lift,
        hazards: CONSUMER_LOSS,
        later: gone("consumer/S.c"),
        drops: 50,
        counted: atMost(50),
      },
    ],
  },
  {
    name: "on any other stream it puts the position at risk, until it is raised",
    steps: [
      { resources: [S({}, protect), consumer("S.c")] },
      {
        resources: [S({}, protect), consumer("S.c", { inactive_threshold: "1h" })],
        hazards: CONSUMER_LOSS,
        check: (_scene, plan) => expect(hazardsOf(plan)).toMatchObject([{ affects: ["position"], messages: 0 }]),
      },
      { resources: [S({}, protect), consumer("S.c", { inactive_threshold: "2h" })] },
    ],
  },
  {
    name: "a stream's inactive_threshold reaches its consumers at the next restart",
    on: (server) => single(server) && server.since("2.10"),
    alone: true,
    steps: () => {
      const limited = interest({ consumer_limits: { inactive_threshold: 2 * SECOND, max_ack_pending: 1000 } }, protect);
      return [
        { resources: [interest({}, protect), consumer("S.c")] },
        {
          given: (scene) => scene.publish("s.a", 50),
          resources: [limited, consumer("S.c")],
          hazards: LOSS,
          blockers: ["protected:stream/S"],
        },
        {
          resources: [limited, consumer("S.c")],
          tenant: lift,
          hazards: LOSS,
          later: (scene) => scene.nats.restart(),
          drops: 50,
          counted: atMost(50),
        },
      ];
    },
  },
  {
    name: "a protected consumer holds against its stream's inactive_threshold",
    on: from("2.10"),
    steps: [
      { resources: [S(), consumer("S.c", {}, protect)] },
      {
        resources: [
          S({ consumer_limits: { inactive_threshold: HOUR, max_ack_pending: 1000 } }),
          consumer("S.c", {}, protect),
        ],
        hazards: LOSS,
        blockers: ["protected:stream/S"],
        says: /consumer\/S.c is protected/,
      },
    ],
  },
  {
    name: "allow_msg_ttl counts the stored messages that carry a TTL",
    on: from("2.11.5"),
    steps: () => {
      const [origin, plain] = [S({ allow_msg_ttl: true }), (config) => stream("PLAIN", config)];
      const mirror = (config = {}) => stream("M", { mirror: { name: "S" }, ...config });
      return [
        { resources: [origin, mirror(), plain({})] },
        {
          async given(scene) {
            await publishWithTtl(scene, 50);
            await scene.publish("s.a", 5);
            await scene.publish("PLAIN", 5);
            await scene.holds("M", 55);
          },
          resources: [origin, mirror({ allow_msg_ttl: true }), plain({ allow_msg_ttl: true })],
          hazards: ["data-loss:stream/M", "irreversible:stream/M", "irreversible:stream/PLAIN"],
          counted: atMost(50),
        },
      ];
    },
  },
  {
    name: "delete markers erase the messages of a copy that allows rollups",
    on: from("2.11.5"),
    steps: () => {
      const copies = [
        stream("ROLLS", { mirror: { name: "S" }, allow_rollup_hdrs: true }, protect),
        stream("KEEPS", { mirror: { name: "S" } }, protect),
      ];
      return [
        { resources: [S(), ...copies] },
        {
          async given(scene) {
            await scene.publish("s.a", 5);
            await scene.holds("ROLLS", 5);
          },
          resources: [S({ subject_delete_marker_ttl: "1m" }), ...copies],
          hazards: [...LOSS, "irreversible:stream/S"],
          blockers: ["protected:stream/S"],
          check: (_scene, plan) =>
            expect(hazardsOf(plan).filter(({ code }) => code === "data-loss")).toMatchObject([
              { stream: "ROLLS", ...atMost(5) },
            ]),
        },
      ];
    },
  },
  {
    name: "a mirror's duplicate_window settles, though a cluster drops it",
    steps: ["10s", "20s"].map((window) => ({
      resources: [S(), stream("M", { mirror: { name: "S" }, duplicate_window: window })],
    })),
  },
  {
    name: "subjects that are left without a reader are a later loss",
    steps: () => {
      const [a, b] = ["a", "b"].map((name) => consumer(`S.${name}`, { filter_subject: `s.${name}` }));
      const narrow = interest({ subjects: ["s.a"] }, protect);
      return [
        { resources: [interest({ subjects: ["s.a", "s.b"] }, protect), a, b] },
        {
          resources: [interest({ subjects: ["s.a", "s.b"] }, protect), a],
          hazards: ["data-loss:consumer/S.b"],
          blockers: ["protected:consumer/S.b"],
          says: /New messages on s.b .* acknowledged and dropped/,
        },
        { resources: [narrow, a], hazards: ["data-loss:consumer/S.b"] },
      ];
    },
  },
  {
    name: "a consumer that starts beyond the stream's end is no reader until then",
    steps: () => {
      const startingAt = (seq) => consumer("S.c", { deliver_policy: "by_start_sequence", opt_start_seq: seq });
      const refused = { blockers: ["protected:consumer/S.d"], hazards: ["data-loss:consumer/S.d"] };
      return [
        { resources: [interest({}, protect), consumer("S.c")] },
        {
          resources: [interest({}, protect), startingAt(2)],
          hazards: CONSUMER_LOSS,
          blockers: ["protected:consumer/S.c"],
          says: /acknowledged and dropped/,
        },
        { resources: [interest({}, protect), startingAt(1)], hazards: CONSUMER_LOSS },
        { resources: [interest({}, protect), startingAt(9), consumer("S.d")], hazards: CONSUMER_LOSS },
        { resources: [interest({}, protect), startingAt(9)], ...refused, says: /acknowledged and dropped/ },
      ];
    },
  },
  {
    name: "a consumer that paces itself may lose a message as its stand-in goes",
    steps: [
      { resources: [interest({}, protect), consumer("S.c")] },
      {
        given: (scene) => scene.publish("s.a", 5),
        resources: [interest({}, protect), consumer("S.c", { replay_policy: "original" })],
        hazards: CONSUMER_LOSS,
        blockers: ["protected:consumer/S.c"],
        check: (_scene, plan) => expect(hazardsOf(plan)).toMatchObject([{ stream: "S", ...atMost(1) }]),
      },
    ],
  },
  {
    name: "a given-up message is found behind what a faster consumer has yet to acknowledge",
    on: (server) => single(server) && server.since("2.15"),
    steps: [
      { resources: [interest({}, protect), ...slowAndFast] },
      {
        async given(scene) {
          await scene.publish("s.a", 9);
          await scene.ack("S.fast", 3);
          for (let taken = 0; taken < 6; taken++) await take(scene, "S.fast");
          await take(scene, "S.slow");
          await scene.account.client.request((await take(scene, "S.slow")).reply, "-NAK");
          await scene.ack("S.slow", 1);
          await scene.holds("S", 8);
        },
        resources: [interest({ storage: "memory" }, { ...protect, onReplace: "migrate" }), ...slowAndFast],
        hazards: [...LOSS, "interruption:stream/S"],
        blockers: ["protected:stream/S"],
        says: /The copy drops up to 1 message /,
      },
    ],
  },
  {
    name: "a consumer that leaves takes what it has given up on, though another has yet to read it",
    on: (server) => single(server) && server.since("2.15"),
    steps: () => {
      const [other, leaving] = [consumer("S.other"), consumer("S.c", { max_deliver: 2 })];
      return [
        { resources: [interest(), other, leaving] },
        {
          async given(scene) {
            await scene.publish("s.a", 3);
            for (const _ of [1, 2]) await scene.account.client.request((await take(scene, "S.c")).reply, "-NAK");
            await scene.ack("S.c", 2);
            await scene.reaches("consumer/S.c", (info) => info.num_ack_pending === 0);
          },
          resources: [interest(), other],
          hazards: CONSUMER_LOSS,
          counted: atMost(1),
        },
      ];
    },
  },
  {
    name: "an interest stream reaches other servers by a migration, since a move would empty it",
    on: cluster,
    steps: () => {
      const on = (node, more = {}) => [
        interest({ placement: { tags: [`node:${node}`] } }, { ...protect, ...more }),
        consumer("S.c"),
      ];
      return [
        { resources: on(1) },
        {
          given: (scene) => scene.publish("s.a", 20),
          resources: on(2),
          hazards: [...LOSS, ...CONSUMER_LOSS],
          blockers: ["protected:stream/S"],
          warns: ["could-migrate"],
        },
        {
          resources: on(2, { onReplace: "migrate" }),
          hazards: ["interruption:stream/S"],
          async later(scene) {
            await scene.reaches("stream/S", (info) => info.cluster.leader === "n2");
            await scene.reaches("consumer/S.c", (info) => info.num_pending === 20);
          },
        },
      ];
    },
  },
  {
    name: "replicas have an interest stream drop what a consumer gives up on",
    on: cluster,
    steps: [
      { resources: [interest({}, protect), consumer("S.c", { max_deliver: 1 })] },
      {
        async given(scene) {
          await scene.publish("s.a", 3);
          (await take(scene, "S.c")).respond("-NAK");
          await scene.ack("S.c", 2);
          await scene.reaches("consumer/S.c", (info) => info.num_ack_pending === 0);
        },
        resources: [interest({ num_replicas: 3 }, protect), consumer("S.c", { max_deliver: 1 })],
        hazards: LOSS,
        blockers: ["protected:stream/S"],
        check: (_scene, plan) => expect(hazardsOf(plan)).toMatchObject([atMost(1)]),
      },
    ],
  },
  {
    name: "a consumer whose filter is removed gets every new message",
    steps: [
      { resources: [interest(), consumer("S.c", { filter_subject: "s.a" })] },
      { resources: [interest(), consumer("S.c")] },
      {
        resources: [interest(), consumer("S.c", { description: "written again" })],
        changes: { "consumer/S.c": "update description" },
        async check(scene) {
          await scene.publish("s.b", 9);
          await scene.holds("S", 9);
        },
      },
    ],
  },
  {
    name: "a mirror's messages are at risk when its origin starts again",
    steps: ({ since }) => {
      const mirror = stream("M", { mirror: { name: "S" } }, protect);
      const rewinds = since("2.10") && !since("2.12");
      return [
        { resources: [S(), mirror] },
        {
          async given(scene) {
            await scene.publish("s.a", 9);
            await scene.holds("M", 9);
          },
          resources: [S({ storage: "memory" }), mirror],
          hazards: LOSS,
          blockers: ["protected:stream/S"],
          says: rewinds ? /overwrites up to 9/ : /up to sequence 9, and will skip/,
        },
      ];
    },
  },
  {
    name: "a transform may rename messages away from their readers",
    on: from("2.10"),
    steps: [
      { resources: [interest({}, protect), consumer("S.c", { filter_subject: "s.>" })] },
      {
        resources: [
          interest({ subject_transform: { src: "s.>", dest: "t.>" } }, protect),
          consumer("S.c", { filter_subject: "s.>" }),
        ],
        hazards: LOSS,
        blockers: ["protected:stream/S"],
      },
    ],
  },
  {
    name: "another tenant's mark holds against a copy that would drain its queue",
    on: from("2.10"),
    steps: [
      {
        async given(scene) {
          const owner = await Scene.open(scene.nats, scene.account);
          await owner.go({ resources: [S({ retention: "workqueue" }, protect)] });
          await scene.publish("s.a", 40);
        },
        resources: [stream("COPY", { sources: [{ name: "S" }] })],
        hazards: ["data-loss:stream/COPY", "takeover:stream/COPY"],
        drops: 40,
      },
    ],
  },
  {
    name: "a pause that the definition does not name is left alone",
    on: from("2.11"),
    steps: () => {
      const live = { "consumer/S.c": { pause_until: "2100-01-01T00:00:00Z" } };
      return [
        { resources: [S(), consumer("S.c")] },
        {
          given: (scene) => scene.account.request("CONSUMER.PAUSE.S.c", live["consumer/S.c"]),
          resources: [S(), consumer("S.c", { description: "changed" })],
          changes: { "consumer/S.c": "update description" },
          live,
        },
        { resources: [S(), consumer("S.c", { max_waiting: 4 })], hazards: CONSUMER_LOSS, live },
      ];
    },
  },
  {
    name: "an imported consumer's filters outlive an edit of another field",
    on: from("2.12.5"),
    steps: () => {
      const filters = ["s.eu.*", "s.*.paid"];
      return [
        {
          async given(scene) {
            await scene.byHand("stream/S", { subjects: ["s.>"] });
            await scene.byHand("consumer/S.c", { filter_subjects: filters });
          },
          resources: [S({}, { adopt: true }), consumer("S.c", {}, { adopt: true })],
        },
        {
          resources: [S(), consumer("S.c", { max_deliver: 5 })],
          changes: { "consumer/S.c": "update max_deliver" },
          live: { "consumer/S.c": { filter_subjects: filters } },
        },
      ];
    },
  },
];
