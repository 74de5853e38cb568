// Which object a definition stands for, and which value each of its fields should have.
import { expect } from "vitest";
import { consumer, HOUR, kv, MINUTE, S, SECOND, source, stream } from "../support/define.ts";
import { type Case, from } from "../support/runner.ts";
import { changeOf } from "../support/scene.ts";

const fill = (scene) => scene.publish("s.a", 5);
const adopt = { adopt: true };
const drifted = (address, wanted) => (_scene, plan) =>
  expect(Object.fromEntries(changeOf(plan, address).fields.map(({ path, drift }) => [path, drift]))).toEqual(wanted);

export const identityCases: Case[] = [
  {
    name: "drift is marked for each field, and put back, also where the definition is silent",
    steps: [
      { resources: [S({ max_msgs: 10 }), consumer("S.c")] },
      {
        async given(scene) {
          await scene.byHand("stream/S", { max_msgs: 5, allow_direct: true });
          await scene.byHand("consumer/S.c", { ack_wait: MINUTE });
        },
        resources: [S({ max_msgs: 10, description: "new" }), consumer("S.c")],
        changes: { "stream/S": "update", "consumer/S.c": "update ack_wait" },
        live: { "stream/S": { max_msgs: 10, allow_direct: false }, "consumer/S.c": { ack_wait: 30 * SECOND } },
        check: drifted("stream/S", { max_msgs: true, allow_direct: true, description: false }),
      },
    ],
  },
  {
    name: "drift that the definition then takes up is not undone later",
    steps: [
      { resources: [S({ max_msgs: 10 })] },
      {
        given: (scene) => scene.byHand("stream/S", { max_msg_size: 99 }),
        resources: [S({ max_msgs: 10, max_msg_size: 99 })],
      },
      {
        resources: [S({ max_msgs: 20, max_msg_size: 99 })],
        check: drifted("stream/S", { max_msgs: false }),
      },
      {
        given: (scene) => scene.byHand("stream/S", { max_msgs: 30 }),
        resources: [S({ max_msgs: 30, max_msg_size: 99 })],
      },
      { resources: [S({ max_msg_size: 99 })], live: { "stream/S": { max_msgs: -1 } } },
    ],
  },
  {
    name: "naming a value that was found, and then no longer, gives the default",
    steps: [
      { given: (scene) => scene.byHand("stream/S", { subjects: ["s.>"], max_msgs: 10 }), resources: [S({}, adopt)] },
      { resources: [S({ max_msgs: 10 }, adopt)] },
      { resources: [S({}, adopt)], changes: { "stream/S": "update max_msgs" }, live: { "stream/S": { max_msgs: -1 } } },
    ],
  },
  {
    name: "what cannot be changed back is left as it is",
    steps: [
      { resources: [S({ max_age: "1h" })] },
      { given: (scene) => scene.byHand("stream/S", { deny_delete: true }), changes: {} },
      { resources: [S({ max_age: "2h" })], live: { "stream/S": { deny_delete: true, max_age: 2 * HOUR } } },
      {
        given: fill,
        resources: [S({ max_age: "2h", deny_delete: false })],
        changes: { "stream/S": "replace deny_delete" },
        hazards: ["data-loss:stream/S"],
        drops: 5,
      },
    ],
  },
  {
    name: "a stream that someone sealed is left alone",
    steps: [
      { resources: [S({ allow_rollup_hdrs: true, max_age: "1h", discard: "old" })] },
      { given: (scene) => scene.byHand("stream/S", { sealed: true }), changes: {} },
      { resources: [S({ description: "sealed" })], live: { "stream/S": { sealed: true, description: "sealed" } } },
    ],
  },
  {
    name: "a derived value follows the field that it comes from",
    steps: [
      { resources: [S()], live: { "stream/S": { duplicate_window: 2 * MINUTE } } },
      { resources: [S({ max_age: "30s" })], hazards: "any", live: { "stream/S": { duplicate_window: 30 * SECOND } } },
      { resources: [S({ max_age: "1h" })], live: { "stream/S": { duplicate_window: 2 * MINUTE } } },
      { resources: [stream("S")], live: { "stream/S": { subjects: ["S"] } } },
      { resources: [stream("S", { sources: [{ name: "A" }] })], live: { "stream/S": { subjects: undefined } } },
      { resources: [stream("S")], live: { "stream/S": { subjects: ["S"] } } },
    ],
  },
  {
    name: "a mirror follows its origin's allow_direct without a lasting diff",
    steps: [
      { resources: [S({ allow_direct: true }), stream("M", { mirror: { name: "S" } })] },
      { resources: [S(), stream("M", { mirror: { name: "S" } })] },
      { resources: [S(), stream("M", { mirror: { name: "S" }, description: "a" })] },
      { resources: [S({ allow_direct: true }), stream("M", { mirror: { name: "S" }, description: "b" })] },
    ],
  },
  {
    name: "an ignored field is set at creation, and then left to others",
    steps: [
      { resources: [S({ max_msgs: 10 }, { ignore: ["max_msgs"] })], live: { "stream/S": { max_msgs: 10 } } },
      { given: (scene) => scene.byHand("stream/S", { max_msgs: 99 }), changes: {} },
      {
        resources: [S({ max_msgs: 5, description: "new" }, { ignore: ["max_msgs"] })],
        changes: { "stream/S": "update description" },
        live: { "stream/S": { max_msgs: 99 } },
      },
      {
        resources: [S({ max_msgs: 500, description: "new" })],
        changes: { "stream/S": "update max_msgs ignore" },
        live: { "stream/S": { max_msgs: 500 } },
      },
    ],
  },
  {
    name: "an import applies its fields with their hazards, and never replaces",
    steps: [
      {
        async given(scene) {
          await scene.byHand("stream/S", { subjects: ["s.>"] });
          await fill(scene);
        },
        resources: [S()],
        blockers: ["exists:stream/S"],
        says: /adopt: true/,
      },
      {
        resources: [S({ storage: "memory" }, adopt)],
        changes: { "stream/S": "import storage" },
        blockers: ["conflict:stream/S"],
      },
      {
        resources: [S({ max_msgs: 2 }, adopt), stream("NEW", {}, adopt)],
        changes: { "stream/S": "import max_msgs", "stream/NEW": "create" },
        hazards: ["data-loss:stream/S"],
        drops: 3,
      },
    ],
  },
  {
    name: "onRemove: keep forgets, and is the default for adopt: only",
    steps: [
      {
        given: (scene) => scene.byHand("stream/THEIRS"),
        resources: [S(), stream("THEIRS", {}, { adopt: "only" })],
      },
      {
        resources: [S({}, { onRemove: "keep" }), stream("THEIRS", {}, { adopt: "only" })],
        changes: { "stream/S": "update onRemove" },
      },
      {
        given: fill,
        resources: [],
        changes: { "stream/S": "forget", "stream/THEIRS": "forget" },
        live: { "stream/S": { name: "S" }, "stream/THEIRS": { name: "THEIRS" } },
      },
      { resources: [S()], blockers: ["exists:stream/S"] },
      { resources: [S({}, adopt)], changes: { "stream/S": "import" } },
    ],
  },
  {
    name: "a new address for the same object is a move, with its consumers and its protection",
    steps: [
      { resources: [S({}, { protect: true }), consumer("S.c")] },
      {
        given: fill,
        resources: [stream("RENAMED", { name: "S", subjects: ["s.>"] }, { protect: true }), consumer("RENAMED.c")],
        changes: { "stream/RENAMED": "move", "consumer/RENAMED.c": "move" },
        check: (_scene, plan) =>
          expect(changeOf(plan, "stream/RENAMED")).toMatchObject({ from: "stream/S", fields: [] }),
      },
      { resources: [], blockers: ["protected:stream/RENAMED"], hazards: "any" },
      {
        resources: [S(), consumer("S.c")],
        changes: { "stream/S": "move", "consumer/S.c": "move" },
        hazards: ["unprotect:stream/S"],
      },
    ],
  },
  {
    name: "a stream becomes a bucket without loss by being forgotten and adopted",
    steps: [
      { resources: [stream("KV_b", { subjects: ["$KV.b.>"], max_msgs_per_subject: 1 })] },
      {
        given: (scene) => scene.publish("$KV.b.key"),
        resources: [kv("b", {}, adopt)],
        blockers: ["conflict:kv/b"],
        hazards: "any",
      },
      { resources: [], mode: "forget" },
      { resources: [kv("b", {}, adopt)], check: (scene) => scene.holds("KV_b", 1) },
    ],
  },
  {
    name: "one object has one address",
    steps: [
      { resources: [S(), stream("TWIN", { name: "S" })], blockers: ["conflict:stream/S", "conflict:stream/TWIN"] },
      { resources: [S()] },
      { resources: [S(), stream("TWIN", { name: "S" }, adopt)], blockers: ["conflict:stream/TWIN"] },
      {
        given: (scene) => scene.connect("other", scene.account.profile),
        resources: [S(), stream("TWIN", { name: "S" }, { adopt: true, connection: "other" })],
        blockers: ["conflict:stream/TWIN"],
      },
    ],
  },
  {
    name: "two streams swap their names on the server",
    steps: [
      { resources: [stream("A", { name: "ONE" }), stream("B", { name: "TWO" }), consumer("A.c")] },
      {
        resources: [stream("A", { name: "TWO" }), stream("B", { name: "ONE" }), consumer("A.c")],
        hazards: ["data-loss:stream/A", "data-loss:stream/B", "data-loss:consumer/A.c"],
        live: { "consumer/TWO.c": { durable_name: "c" }, "consumer/ONE.c": null },
      },
    ],
  },
  {
    name: "another login to the same account changes only the record",
    steps: [
      { resources: [S(), consumer("S.c")] },
      {
        async given(scene) {
          await fill(scene);
          await scene.connect("other", scene.account.profile);
          await scene.connect("default", { auth: { type: "user", user: "nobody", password: "wrong" } });
        },
        resources: [S({}, { connection: "other" }), consumer("S.c")],
        changes: { "stream/S": "update connection", "consumer/S.c": "update connection" },
      },
    ],
  },
  {
    name: "what took a deleted stream's name is not Headgate's to change or delete",
    on: from("2.10"),
    steps: [
      { resources: [S()] },
      {
        async given(scene) {
          await scene.account.request("STREAM.DELETE.S");
          await scene.byHand("stream/S", { subjects: ["s.>"] });
          await fill(scene);
        },
        blockers: ["exists:stream/S"],
      },
      { resources: [], changes: { "stream/S": "forget" }, live: { "stream/S": { name: "S" } } },
    ],
  },
  {
    name: "labels are written as metadata, beside keys that others wrote",
    steps: ({ since }) => {
      const state = (labels) => [S({}, { labels }), consumer("S.c", {}, { labels })];
      const metadata = (wanted) => async (scene) => {
        for (const address of since("2.10") ? ["stream/S", "consumer/S.c"] : []) {
          const own = Object.entries((await scene.config(address)).metadata).filter(
            ([key]) => !key.startsWith("_nats"),
          );
          expect(Object.fromEntries(own)).toEqual({ ...wanted, "headgate.owner": expect.stringContaining(scene.slug) });
        }
      };
      const stamp = async (scene, more) => {
        for (const address of since("2.10") ? ["stream/S", "consumer/S.c"] : [])
          await scene.byHand(address, { metadata: { ...(await scene.config(address)).metadata, ...more } });
      };
      return [
        {
          resources: state({ a: "1", b: "" }),
          warns: since("2.10") ? [] : ["labels-not-stored"],
          check: metadata({ a: "1", b: "" }),
        },
        { given: (scene) => stamp(scene, { theirs: "x" }), changes: {} },
        {
          resources: state({ a: "2", constructor: "c" }),
          changes: {
            "stream/S": "update labels.a labels.b labels.constructor",
            "consumer/S.c": "update labels.a labels.b labels.constructor",
          },
          check: metadata({ a: "2", constructor: "c", theirs: "x" }),
        },
        {
          given: (scene) => stamp(scene, { a: "drifted" }),
          check: metadata({ a: "2", constructor: "c", theirs: "x" }),
        },
      ];
    },
  },
  {
    name: "names that are awkward in subjects, URLs and JavaScript",
    steps: [
      { resources: ["__proto__", "é-_$:@", "a%2F?#"].flatMap((name) => [stream(name), consumer(`${name}.${name}`)]) },
      {
        async check(scene) {
          const address = `consumer/${encodeURIComponent("a%2F?#.a%2F?#")}`;
          expect(await scene.read(`/resources/${address}`)).toMatchObject({ state: "in-sync" });
        },
      },
      { resources: [], hazards: "any", live: { "stream/__proto__": null } },
    ],
  },
  {
    name: "a source resource joins a stream's own sources, and those that it was found with",
    steps: [
      {
        given: (scene) => scene.byHand("stream/ALL", { sources: [{ name: "FOUND" }] }),
        resources: [stream("ALL", {}, adopt), source("ALL.A")],
        live: { "stream/ALL": { sources: [{ name: "A" }, { name: "FOUND" }] } },
      },
      {
        resources: [stream("ALL", {}, adopt), source("ALL.B", {}, { protect: true })],
        changes: { "stream/ALL": "update sources" },
        live: { "stream/ALL": { sources: [{ name: "B" }, { name: "FOUND" }] } },
      },
      { resources: [stream("ALL", {}, adopt)], blockers: ["protected:source/ALL.B"] },
      {
        resources: [stream("ALL", { sources: [{ name: "OWN" }] }, adopt), source("ALL.B", {}, { protect: true })],
        live: { "stream/ALL": { sources: [{ name: "B" }, { name: "OWN" }] } },
      },
    ],
  },
];
