// Plans that cover a part of a tenant, and those that take it all away.
import { expect } from "vitest";
import { consumer, kv, S, source, stream } from "../support/define.ts";
import type { Case } from "../support/runner.ts";

const teams = (manifests) =>
  Object.fromEntries(Object.entries(manifests).map(([name, resources]) => [name, { resources }]));
const manifestsAre = (names) => async (scene) =>
  expect((await scene.read("/manifests")).items.map(({ name }) => name)).toEqual(names);
const sources = (...names) => ({
  "stream/ALL": { sources: names.length > 0 ? names.map((name) => ({ name })) : undefined },
});

export const scopeCases: Case[] = [
  {
    name: "a team ships its own manifest, whatever the other's holds",
    steps: [
      { manifests: teams({ a: [stream("A")], b: [stream("B"), stream("GONE")] }) },
      {
        given: (scene) => scene.save("b", { resources: [stream("B", { max_msgs: "${vars.missing}" }), stream("NEW")] }),
        scope: ["a"],
        manifests: teams({ a: [stream("A", { description: "mine" })] }),
        changes: { "stream/A": "update description" },
        live: { "stream/NEW": null, "stream/GONE": { name: "GONE" } },
      },
      { scope: ["a"], manifests: teams({ a: [stream("B")] }), blockers: ["invalid:stream/B"], says: /manifest\/b/ },
    ],
  },
  {
    name: "a scoped plan changes an outside stream in its own source entries alone",
    steps: [
      { manifests: teams({ owner: [stream("ALL")], a: [source("ALL.A")], b: [] }), live: sources("A") },
      {
        async given(scene) {
          await scene.save("owner", { resources: [stream("ALL", { description: "not yet" }, { labels: { x: "y" } })] });
          await scene.save("a", { resources: [source("ALL.LATER")] });
          await scene.byHand("stream/ALL", { max_msgs: 7 });
        },
        scope: ["b"],
        manifests: teams({ b: [source("ALL.B")] }),
        changes: { "stream/ALL": "update sources" },
        live: { "stream/ALL": { ...sources("A", "B")["stream/ALL"], description: undefined, max_msgs: 7 } },
      },
      { scope: ["owner"], changes: { "stream/ALL": "update description max_msgs labels.x" }, live: sources("A", "B") },
      { scope: ["b"], mode: "destroy", changes: { "stream/ALL": "update sources" }, live: sources("A") },
      { only: ["source/ALL.*"], changes: { "stream/ALL": "update sources" }, live: sources("LATER") },
      { scope: ["a"], manifests: { a: { resources: [] } }, live: sources() },
      { changes: {} },
    ],
  },
  {
    name: "a source whose stream is outside the scope, and not there yet, is not passed over in silence",
    steps: [
      {
        given: (scene) => scene.save("owner", { resources: [stream("ALL")] }),
        scope: ["a"],
        manifests: teams({ a: [source("ALL.A")] }),
        blockers: ["invalid:source/ALL.A"],
        says: /stream\/ALL/,
      },
    ],
  },
  {
    name: "a draft's effects outside the scope are left pending, with a warning",
    steps: [
      { manifests: teams({ a: [], b: [stream("ALL", { sources: [{ select: { name: "A*" } }] })] }) },
      {
        scope: ["a"],
        manifests: teams({ a: [stream("A")] }),
        changes: { "stream/A": "create" },
        warns: ["pending-elsewhere"],
      },
      { scope: ["b"], live: sources("A") },
    ],
  },
  {
    name: "another team's consumer comes back with a replaced stream as it was, and blocks its deletion",
    steps: [
      { manifests: teams({ a: [S()], b: [consumer("S.c", { max_deliver: 3 })] }) },
      {
        given: (scene) => scene.save("b", { resources: [consumer("S.c", { max_deliver: 9 })] }),
        scope: ["a"],
        manifests: teams({ a: [S({ storage: "memory" })] }),
        changes: { "stream/S": "replace", "consumer/S.c": "replace" },
        hazards: ["data-loss:stream/S", "data-loss:consumer/S.c"],
        live: { "consumer/S.c": { max_deliver: 3 } },
      },
      { scope: ["a"], manifests: teams({ a: [] }), blockers: ["conflict:consumer/S.c"], hazards: "any" },
    ],
  },
  {
    name: "a resource that moves to another manifest stays, whichever team plans first",
    steps: [
      { manifests: teams({ a: [S()], b: [] }) },
      { scope: ["a"], manifests: teams({ a: [], b: [S()] }), changes: {} },
      { scope: ["b"], changes: { "stream/S": "update document" } },
    ],
  },
  {
    name: "a resource that may have moved into another team's error, or out of a manifest cut short, is not deleted",
    steps: [
      { manifests: teams({ a: [S()], b: [] }) },
      {
        given: (scene) => scene.save("b", { resources: [S({}, { when: "${vars.missing}" })] }),
        scope: ["a"],
        manifests: teams({ a: [] }),
        blockers: ["invalid:stream/S"],
        says: /manifest\/b.*missing/,
        changes: {},
      },
      {
        manifests: { a: { variables: {} }, b: null },
        blockers: ["invalid:stream/S"],
        says: /resources: \[\]/,
        changes: {},
      },
    ],
  },
  {
    name: "an error that hides a stream's name or place withholds what is built on it",
    steps: [
      {
        manifests: teams({
          a: [stream("S", { name: "REAL" })],
          b: [consumer("S.c"), stream("ALL", { sources: [{ select: { name: "S" } }] })],
        }),
      },
      {
        given: (scene) => scene.save("a", { resources: [stream("S", { name: "${vars.missing}" })] }),
        scope: ["b"],
        blockers: ["invalid:consumer/S.c", "invalid:stream/ALL"],
        changes: {},
      },
      {
        manifests: teams({ a: [stream("S", { name: "REAL" })] }),
        tenant: { overrides: { "stream/S": { connection: "${vars.missing}", config: { storage: "memory" } } } },
        blockers: ["invalid:stream/S"],
        changes: {},
      },
    ],
  },
  {
    name: "a profile that does not exist is named with its line and instance",
    steps: [
      {
        manifests: { main: "resources:\n  - kind: stream\n    forEach: [eu]\n    name: S\n    connection: defalt\n" },
        blockers: ["invalid:stream/S"],
        says: /line 5, instance "eu".*use "default"/,
      },
    ],
  },
  {
    name: "only takes some addresses, with what depends on them",
    steps: [
      {
        resources: [S(), consumer("S.c"), stream("OTHER"), kv("b")],
        only: ["stream/S", "stream/KV_*", "kv/nothing"],
        changes: { "stream/S": "create", "consumer/S.c": "create", "kv/b": "create", "stream/KV_b": "import" },
        warns: ["only-unmatched", "pending-elsewhere"],
      },
      {
        resources: [stream("OTHER"), consumer("OTHER.c")],
        only: ["consumer/OTHER.c"],
        blockers: ["invalid:consumer/OTHER.c"],
      },
      {
        only: ["stream/S"],
        mode: "destroy",
        changes: { "stream/S": "delete", "consumer/S.c": "delete" },
        hazards: "any",
        check: manifestsAre(["main"]),
      },
    ],
  },
  {
    name: "destroy deletes what is managed, keeps what is to be kept, and drafts the documents away",
    steps: [
      { manifests: teams({ a: [S(), consumer("S.c"), kv("b")], b: [stream("KEPT", {}, { onRemove: "keep" })] }) },
      {
        async given(scene) {
          await scene.byHand("stream/THEIRS");
          await scene.publish("s.a", 3);
          expect((await scene.api.delete(scene.path)).status).toBe(409);
        },
        mode: "destroy",
        changes: { "stream/S": "delete", "consumer/S.c": "delete", "kv/b": "delete", "stream/KEPT": "forget" },
        hazards: "any",
        drops: 3,
        async check(scene) {
          await manifestsAre([])(scene);
          expect((await scene.account.request("STREAM.NAMES")).streams).toEqual(["KEPT", "THEIRS"]);
          expect((await scene.api.delete(scene.path)).status).toBe(204);
        },
      },
    ],
  },
  {
    name: "forget needs no server",
    steps: [
      { resources: [S(), consumer("S.c")] },
      {
        given: (scene) => scene.connect("default", { auth: { type: "user", user: "nobody", password: "wrong" } }),
        mode: "forget",
        changes: { "stream/S": "forget", "consumer/S.c": "forget" },
        live: { "consumer/S.c": { durable_name: "c" } },
        check: manifestsAre([]),
      },
    ],
  },
  {
    name: "when and forEach make and remove instances by key",
    steps: () => {
      const sized = stream(
        "S_${each.key}",
        { max_msgs: "${each.value}" },
        { forEach: "${vars.sizes}", when: "${each.value > 0}" },
      );
      return [
        {
          resources: [sized],
          tenant: { variables: { sizes: { a: 1, b: 2, c: 0 } } },
          changes: { "stream/S_a": "create", "stream/S_b": "create" },
        },
        {
          tenant: { variables: { sizes: { a: 0, b: 3 } } },
          changes: { "stream/S_a": "delete", "stream/S_b": "update max_msgs" },
          hazards: ["data-loss:stream/S_a"],
        },
      ];
    },
  },
];
