// The official clients are the judges of what a bucket is.
import { Kvm } from "@nats-io/kv";
import { Objm } from "@nats-io/obj";
import { expect } from "vitest";
import { until } from "../../support/nats.ts";
import { consumer, HOUR, kv, objectStore, SECOND } from "../support/define.ts";
import { type Case, from } from "../support/runner.ts";
import { changeOf } from "../support/scene.ts";

const openKv = (scene, name) => new Kvm(scene.account.js).open(name);
const openStore = (scene, name) => new Objm(scene.account.js).open(name);
const valueAppears = (bucket, key, text) =>
  until(async () => (await bucket.get(key))?.string() === text, `${key} to be ${text}`, 30_000);
const blob = new Uint8Array(300_000).map((_, index) => index);
const withoutMetadata = ({ metadata: _, name: __, subjects: ___, ...config }) => config;

export const bucketCases: Case[] = [
  {
    name: "the client uses a KV bucket",
    steps: [
      {
        resources: [kv("b", { history: 3, ttl: "1h" })],
        async check(scene) {
          const bucket = await openKv(scene, "b");
          await bucket.update("a.key", "two", await bucket.create("a.key", "one"));
          await bucket.put("gone", "soon");
          await bucket.delete("gone");
          await bucket.purge("gone");
          const history = [];
          for await (const entry of await bucket.history({ key: "a.key" })) history.push(entry.string());
          expect(history).toEqual(["one", "two"]);
          expect(await bucket.status()).toMatchObject({ bucket: "b", history: 3, ttl: 3_600_000, values: 3 });
        },
      },
    ],
  },
  {
    name: "the client uses an object store",
    steps: [
      {
        resources: [objectStore("b")],
        async check(scene) {
          const store = await openStore(scene, "b");
          await store.putBlob({ name: "file" }, blob);
          expect(Buffer.from(await store.getBlob("file")).equals(blob)).toBe(true);
          await store.delete("file");
          expect(await store.list()).toEqual([]);
        },
      },
    ],
  },
  {
    name: "buckets are the ones that the client would make, and the client's are adopted unchanged",
    steps: [
      {
        async given(scene) {
          await new Kvm(scene.account.js).create("theirs", { history: 2, ttl: 3_600_000 });
          await new Objm(scene.account.js).create("theirs", { ttl: HOUR });
        },
        resources: ["ours", "theirs"].flatMap((name) => [
          kv(name, { history: 2, ttl: "1h" }, { adopt: true }),
          objectStore(name, { ttl: "1h" }, { adopt: true }),
        ]),
        async check(scene, plan) {
          for (const kind of ["kv", "object-store"]) {
            const [ours, theirs] = [await scene.config(`${kind}/ours`), await scene.config(`${kind}/theirs`)];
            // The JavaScript client leaves out the deny_delete that a KV bucket should have.
            expect(withoutMetadata(ours)).toEqual({ ...withoutMetadata(theirs), deny_delete: kind === "kv" });
            expect(theirs.deny_delete).toBe(false);
          }
          expect(
            plan.changes.filter(({ address }) => address.endsWith("theirs")).flatMap(({ fields }) => fields),
          ).toEqual([]);
        },
      },
    ],
  },
  {
    name: "a KV mirror is the one that the client would make, and answers the client for its origin",
    steps: [
      {
        resources: [kv("origin"), kv("copy", { mirror: { name: "origin" } })],
        async check(scene) {
          await (await openKv(scene, "origin")).put("key", "value");
          await scene.holds("KV_copy", 1);
          await new Kvm(scene.account.js).create("theirs", { mirror: { name: "origin" } });
          expect(withoutMetadata(await scene.config("kv/copy"))).toEqual({
            ...withoutMetadata(await scene.config("kv/theirs")),
            deny_delete: true,
          });
          const origin = await new Kvm(scene.account.js).open("origin", { allow_direct: true });
          for (const name of ["theirs", "origin"]) await scene.account.request(`STREAM.DELETE.KV_${name}`);
          await valueAppears(origin, "key", "value");
        },
      },
    ],
  },
  {
    name: "the client reads and writes a KV bucket with sources",
    on: from("2.10"),
    steps: [
      {
        resources: [
          kv("a"),
          kv("b"),
          kv("all", { sources: [{ name: "a" }, { name: "b", filter_subject: "$KV.b.*.x" }] }),
        ],
        async check(scene) {
          const [a, b, all] = await Promise.all(["a", "b", "all"].map((name) => openKv(scene, name)));
          await b.put("left.out", "no");
          await Promise.all([a.put("one", "1"), b.put("two.x", "2"), all.put("own", "3")]);
          for (const [key, text] of Object.entries({ one: "1", "two.x": "2", own: "3" }))
            await valueAppears(all, key, text);
          expect(await all.get("left.out")).toBeNull();
        },
      },
    ],
  },
  {
    name: "the client reads mirrored and sourced object stores",
    on: from("2.10"),
    steps: [
      {
        resources: [
          objectStore("a"),
          objectStore("m", { mirror: { name: "a" } }),
          objectStore("s", { sources: [{ name: "a" }] }),
        ],
        warns: ["direct-reads"],
        async check(scene) {
          await (await openStore(scene, "a")).putBlob({ name: "file" }, blob);
          for (const name of ["m", "s"]) {
            await scene.holds(`OBJ_${name}`, 4);
            expect(Buffer.from(await (await openStore(scene, name)).getBlob("file")).equals(blob)).toBe(true);
          }
        },
      },
    ],
  },
  {
    name: "a backing stream is imported with its bucket, and has fields, labels and drift of its own",
    steps: () => {
      const bucket = (config, backing) => [kv("b", config, { labels: { a: "bucket" }, backingStream: backing })];
      const window = { config: { duplicate_window: "30s" }, labels: { a: "stream" } };
      return [
        {
          resources: bucket({}, window),
          changes: { "kv/b": "create", "stream/KV_b": "import deny_delete duplicate_window labels.a" },
          live: { "kv/b": { duplicate_window: 30 * SECOND } },
          check(_scene, plan) {
            expect(changeOf(plan, "kv/b").effectiveLabels.a.value).toBe("bucket");
            expect(changeOf(plan, "stream/KV_b")).toMatchObject({
              parent: "kv/b",
              effectiveLabels: { a: { value: "stream" } },
            });
          },
        },
        {
          given: (scene) => scene.byHand("stream/KV_b", { duplicate_window: SECOND, discard: "old" }),
          changes: { "stream/KV_b": "update discard duplicate_window" },
          live: { "kv/b": { duplicate_window: 30 * SECOND, discard: "new" } },
        },
        { resources: bucket({ history: 2 }, window), changes: { "kv/b": "update history" } },
        { resources: bucket({ history: 2 }, { config: { max_age: "1h" } }), blockers: ["invalid:kv/b"], changes: {} },
        {
          resources: bucket({ history: 2, ttl: "10s" }, window),
          blockers: ["invalid:kv/b"],
          hazards: "any",
          says: /duplicate_window/,
        },
      ];
    },
  },
  {
    name: "either's protection holds for a bucket and its stream, and one override frees what it protects",
    steps: [
      { resources: [kv("b", { history: 5 }, { backingStream: { protect: true } }), consumer("KV_b.watch")] },
      { resources: [], blockers: ["protected:kv/b"], hazards: "any", says: /overrides\["stream\/KV_b"\]/ },
      {
        tenant: { overrides: { "stream/KV_b": { protect: false } } },
        resources: [],
        hazards: ["data-loss:kv/b", "unprotect:kv/b", "data-loss:consumer/KV_b.watch"],
        live: { "kv/b": null },
        check: async (scene) => expect((await scene.read()).overrides).toEqual({}),
      },
    ],
  },
];
