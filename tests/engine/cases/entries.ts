import { Kvm } from "@nats-io/kv";
import { expect } from "vitest";
import { ok } from "../../support/headgate.ts";
import { entry, kv } from "../support/define.ts";
import { bucketOf, put, valueAt } from "../support/entries.ts";
import type { Case } from "../support/runner.ts";
import { changeOf } from "../support/scene.ts";

const flags = (config = {}, more = {}) => kv("flags", config, more);
const MODE = "kv-entry/flags.mode";
const ONE = { messages: 1, accuracy: "exact" };
const holds = (values) => async (scene) => {
  for (const [key, value] of Object.entries(values)) expect(await valueAt(scene, key), key).toBe(value);
};

const FORMS = `
variables: { region: eu }
resources:
  - { kind: kv, name: flags }
  - { kind: kv-entry, bucket: flags, name: checkout.v2, config: { value: on } }
  - { kind: kv-entry, bucket: flags, name: a/b=c, config: { value: "Grüße\\n" } }
  - { kind: kv-entry, bucket: flags, name: empty, config: { value: "" } }
  - { kind: kv-entry, bucket: flags, name: count, config: { value: 18446744073709551615 } }
  - { kind: kv-entry, bucket: flags, name: version, config: { value: 1.10 } }
  - { kind: kv-entry, bucket: flags, name: switch, config: { value: false } }
  - { kind: kv-entry, bucket: flags, name: map, config: { value: { z: [9.90, 1e3, "1.0", null], region: "\${vars.region}", a: "$\${x}" } } }
  - { kind: kv-entry, bucket: flags, name: list, config: { value: "\${[vars.region, 2]}" } }
  - { kind: kv-entry, bucket: flags, name: bytes, config: { valueBase64: /wAB } }
`;

export const entryCases: Case[] = [
  {
    name: "an override's value replaces one in the other spelling",
    steps: [
      {
        manifests: { main: FORMS },
        tenant: { overrides: { "kv-entry/flags.bytes": { config: { value: "text" } } } },
        check: holds({ bytes: "text" }),
      },
    ],
  },
  {
    name: "a value is stored as it is written, and its other spelling is no change",
    steps: [
      {
        manifests: { main: FORMS },
        async check(scene) {
          await holds({
            "checkout.v2": "on",
            "a/b=c": "Grüße\n",
            empty: "",
            count: "18446744073709551615",
            version: "1.10",
            switch: "false",
            map: '{"z":[9.9,1000,"1.0",null],"region":"eu","a":"${x}"}',
            list: '["eu",2]',
          })(scene);
          expect([...(await (await bucketOf(scene)).get("bytes")).value]).toEqual([255, 0, 1]);
        },
      },
      { manifests: { main: FORMS.replace("value: on", "valueBase64: b24=") }, changes: {} },
      { manifests: { main: FORMS.replace("valueBase64: /wAB", "value: text") }, check: holds({ bytes: "text" }) },
    ],
  },
  {
    name: "a map that came as JSON keeps its order once it is saved",
    steps: [{ resources: [flags(), entry("flags.map", { z: 1, a: 2 })], check: holds({ map: '{"z":1,"a":2}' }) }],
  },
  {
    name: "an application's write is drift, unless the value is only seeded",
    steps: [
      { resources: [flags(), entry("flags.mode", "a"), entry("flags.theme", "dark", { ignore: ["value"] })] },
      {
        given: (scene) => Promise.all([put(scene, "mode", "b"), put(scene, "theme", new Uint8Array([255]))]),
        changes: { [MODE]: "update value" },
        async check(scene, plan) {
          expect(changeOf(plan, MODE).fields).toMatchObject([{ before: "b", after: "a", drift: true }]);
          await holds({ mode: "a", theme: "\uFFFD" })(scene);
        },
      },
      {
        given: async (scene) => (await bucketOf(scene)).purge("mode"),
        changes: { [MODE]: "create" },
        hazards: [`missing:${MODE}`],
        check: holds({ mode: "a" }),
      },
    ],
  },
  {
    name: "a key that exists needs adopt, in a bucket that is not managed",
    steps: [
      {
        resources: [entry("flags.mode", "a")],
        blockers: [`invalid:${MODE}`],
        says: /needs kv\/flags, which no document/,
      },
      {
        given: async (scene) => (await new Kvm(scene.account.js).create("flags")).put("mode", "theirs"),
        resources: [entry("flags.mode", "a")],
        blockers: [`exists:${MODE}`],
      },
      {
        resources: [entry("flags.mode", undefined, { adopt: true })],
        changes: { [MODE]: "import" },
        check: holds({ mode: "theirs" }),
      },
      { resources: [entry("flags.mode", "a", { onRemove: "keep" })], check: holds({ mode: "a" }) },
      { resources: [], changes: { [MODE]: "forget" }, check: holds({ mode: "a" }) },
    ],
  },
  {
    name: "removing an entry is a loss that protection blocks, and a snapshot undoes",
    steps: [
      {
        resources: [flags({}, { protect: true }), entry("flags.mode", "a"), entry("flags.own", "b", { protect: true })],
      },
      {
        resources: [flags({}, { protect: true }), entry("flags.own", "b", { protect: true })],
        hazards: [`data-loss:${MODE}`],
        blockers: [`protected:${MODE}`],
      },
      {
        resources: [flags(), entry("flags.mode", "a")],
        hazards: "any",
        blockers: ["protected:kv-entry/flags.own"],
      },
      {
        resources: [flags(), entry("flags.own", "b", { protect: true })],
        hazards: [`data-loss:${MODE}`, "unprotect:kv/flags"],
        counted: ONE,
        async check(scene, plan) {
          expect(changeOf(plan, MODE).hazards[0].recoverable).toBe(true);
          await holds({ mode: null, own: "b" })(scene);
          const [{ id }] = (await scene.read("/snapshots")).items;
          await ok(scene.apply(await ok(scene.api.post(`/snapshots/${id}/restore`, {}))));
          await holds({ mode: "a", own: "b" })(scene);
          expect((await scene.plan()).changes).toEqual([]);
          expect((await scene.read("/resources/kv-entry/flags.mode")).document).toBe("manifest/restored");
        },
      },
    ],
  },
  {
    name: "a replaced bucket gets its entries again, also another team's, and a deleted one takes them along",
    steps: [
      {
        resources: [flags(), entry("flags.mode", "a")],
        manifests: { other: { resources: [entry("flags.theme", "dark", { ignore: ["value"], protect: true })] } },
      },
      {
        given: (scene) => Promise.all([put(scene, "theme", "light"), put(scene, "stray", "x")]),
        resources: [flags({ storage: "memory" }), entry("flags.mode", "b")],
        scope: ["main"],
        hazards: "any",
        blockers: ["protected:kv-entry/flags.theme"],
      },
      {
        resources: [flags({ ttl: "1h" }), entry("flags.mode", "a")],
        scope: ["main"],
        hazards: "any",
        blockers: ["protected:kv/flags"],
      },
      {
        tenant: { overrides: { "kv-entry/flags.theme": { protect: false } } },
        hazards: ["unprotect:kv-entry/flags.theme"],
      },
      {
        resources: [flags({ storage: "memory" }), entry("flags.mode", "b")],
        scope: ["main"],
        changes: { "kv/flags": "replace", [MODE]: "replace value", "kv-entry/flags.theme": "replace value" },
        hazards: ["data-loss:kv/flags", "data-loss:kv-entry/flags.theme"],
        drops: 3,
        check: holds({ mode: "b", theme: "dark", stray: null }),
      },
      { resources: [], scope: ["main"], hazards: "any", blockers: ["conflict:kv-entry/flags.theme"] },
      {
        resources: [],
        manifests: { other: null },
        hazards: "any",
        drops: 2,
        live: { "kv/flags": null },
      },
    ],
  },
  {
    name: "what a bucket would refuse is a blocker",
    steps: [
      {
        resources: [
          flags({ max_msg_size: 100 }),
          kv("copy", { mirror: { name: "flags" } }),
          entry("flags.mode", "x".repeat(50)),
          entry("copy.mode", "a"),
        ],
        blockers: [`limit:${MODE}`, "conflict:kv-entry/copy.mode"],
      },
      {
        resources: [flags(), entry("flags.mode", undefined, { adopt: true })],
        blockers: [`conflict:${MODE}`],
        says: /no value/,
      },
      { resources: [flags({ ttl: "1h" }), entry("flags.mode", "a")], warns: ["entry-expires"] },
    ],
  },
];
