import { Kvm } from "@nats-io/kv";
import { Objm } from "@nats-io/obj";
import { expect, test } from "vitest";
import { changeOf, Scene } from "../../engine/support/scene.ts";
import { gate } from "../../faults/scene.ts";
import { startWiretap } from "../../faults/wiretap.ts";
import { ok } from "../../support/headgate.ts";
import { type TestNats, until } from "../../support/nats.ts";
import {
  applied,
  billing,
  contentOf,
  define,
  expectContent,
  expectSettled,
  fill,
  lossOf,
  messagesOf,
  ORDERS,
  orders,
  planOf,
  planRestore,
  restore,
  snapshotsOf,
  takeSnapshot,
} from "./data.ts";
import { startTraffic } from "./traffic.ts";

/** Snapshots and restores, the same on every server. `base` is laid under each stream's config. */
export function undoCases(nats: TestNats, base = {}) {
  const stream = (config = {}, more = {}) => orders({ ...base, ...config }, more);

  async function stocked(config = {}, consumers = [billing({ filter_subject: "orders.a" })]) {
    const scene = await Scene.open(nats);
    await define(scene, [stream(config, { labels: { team: "shop" } }), ...consumers]);
    await fill(scene.account, 20);
    return scene;
  }

  test("an interest stream that another copies comes back with what its own consumers need", async () => {
    const scene = await stocked({ retention: "interest" }, [billing()]);
    await scene.byHand("stream/COPY", { sources: [{ name: "ORDERS" }] });
    await scene.holds("COPY", 20);
    const ofCopy = async () =>
      (await scene.account.request("CONSUMER.LIST.ORDERS")).consumers.filter(({ name }) => name !== "billing");
    await until(async () => (await ofCopy()).every((each) => each.num_ack_pending === 0));
    const { id } = await takeSnapshot(scene);
    await scene.account.request("STREAM.DELETE.COPY");
    await scene.account.request("STREAM.DELETE.ORDERS");
    await restore(scene, id);
    expect(await messagesOf(scene.account)).toHaveLength(20);
  });

  test("a deleted stream comes back with its messages, gaps, consumers and definition", async () => {
    const scene = await stocked({ max_age: "200d", description: "costs $${5}" });
    await scene.account.request("STREAM.MSG.DELETE.ORDERS", { seq: 12 });
    await scene.byHand("consumer/ORDERS.audit");
    await scene.ack("ORDERS.billing", 3);
    await scene.ack("ORDERS.audit", 7);
    await scene.reaches("consumer/ORDERS.audit", (info) => info.num_pending === 12);
    const [content, config] = [await contentOf(scene.account), await scene.config(ORDERS)];

    const plan = await planOf(scene, []);
    const { bytes } = (await scene.info(ORDERS)).state;
    expect(lossOf(plan)).toMatchObject({ messages: 19, recoverable: true, snapshotBytes: bytes });
    const { id: runId, steps } = await applied(scene, plan);
    expect(await scene.info(ORDERS)).toBeNull();
    const id = steps[0].snapshotId;
    expect(await snapshotsOf(scene)).toMatchObject([
      { id, runId, address: ORDERS, messages: 19, consumers: 2, cause: "delete", status: "ready" },
    ]);

    const undo = await planRestore(scene, id);
    expect(undo).toMatchObject({ restores: id, summary: { restore: 2, create: 0 } });
    expect(undo.changes.flatMap(({ hazards }) => hazards)).toEqual([]);
    await applied(scene, undo);
    await expectContent(scene.account, content);
    expect(await scene.config(ORDERS)).toEqual(config);
    expect((await scene.account.js.publish("orders.a", "next")).seq).toBe(21);

    const shadowing = await planOf(scene, [stream({ max_age: "200d" })]);
    expect(changeOf(shadowing, ORDERS)).toMatchObject({ action: "update", document: "manifest/main" });
    expect(shadowing.warnings).toMatchObject([{ code: "shadowed", address: ORDERS }]);
  });

  test("every publish that a deleted stream acknowledged is in its snapshot", async () => {
    const scene = await stocked({}, [billing({ ack_wait: "1s" })]);
    const traffic = startTraffic([[scene.account, "ORDERS"]]);
    await traffic.flows();
    const { steps } = await define(scene, []);
    await restore(scene, steps[0].snapshotId);
    await traffic.check();
  });

  test("a drained queue is closed before it goes, so a last message is refused or stops the delete", async () => {
    const wiretap = await startWiretap(nats);
    const scene = await Scene.open(nats);
    await scene.connect("default", { ...scene.account.profile, servers: [wiretap.url] });
    await define(scene, [stream({ retention: "workqueue" }), billing()]);
    const publishAt = async (request) => {
      await scene.ack("ORDERS.billing", 1);
      await scene.holds("ORDERS", 0);
      const { opened, open } = gate();
      const reached = wiretap.holdAt({ request, nth: 1, side: "before" }, opened);
      const applying = scene.apply(await planOf(scene, []));
      await reached;
      const stored = await scene.account.js.publish("orders.a", "last", { retries: 0 }).then(Boolean, () => false);
      open();
      const { body } = await applying;
      return { stored, run: (body.run ?? body).status };
    };
    await fill(scene.account, 1);
    expect(await publishAt("STREAM.UPDATE.ORDERS")).toEqual({ stored: true, run: "stale" });
    expect((await scene.config(ORDERS)).subjects).toEqual(["orders.>"]);
    expect(await publishAt("STREAM.DELETE.ORDERS")).toEqual({ stored: false, run: "succeeded" });
    await wiretap.close();
  });

  test("a lowered limit is undone by an override, which lapses when the definition changes", async () => {
    const scene = await stocked({}, []);
    const content = await contentOf(scene.account);
    const { steps } = await define(scene, [stream({ max_msgs: 5 })]);
    await fill(scene.account, 2);

    const undo = await planRestore(scene, steps[0].snapshotId);
    expect(changeOf(undo, ORDERS)).toMatchObject({
      action: "restore",
      fields: [{ path: "max_msgs", before: 5, after: -1 }],
    });
    expect(lossOf(undo)).toMatchObject({ messages: 2, accuracy: "exact", recoverable: true });
    await applied(scene, undo);
    await expectContent(scene.account, content);
    expect((await snapshotsOf(scene))[0]).toMatchObject({ cause: "restore", messages: 5 });

    await define(scene, [stream({ max_msgs: 5, description: "another field" })]);
    expect((await scene.config(ORDERS)).max_msgs).toBe(-1);
    await define(scene, [stream({ max_msgs: 50 })], { snapshot: false });
    expect((await scene.config(ORDERS)).max_msgs).toBe(50);
    expect((await scene.read()).overrides).toEqual({});
  });

  test("once two histories share sequence numbers, a restore counts every message", async () => {
    const scene = await stocked({}, []);
    const first = await takeSnapshot(scene);
    await fill(scene.account, 4);
    const { steps } = await restore(scene, first.id);
    await fill(scene.account, 6);
    expect(lossOf(await planRestore(scene, first.id))).toMatchObject({ messages: 6, accuracy: "exact" });
    expect(lossOf(await planRestore(scene, steps[0].snapshotId))).toMatchObject({ messages: 26, accuracy: "at-most" });
  });

  test("a recreated stream is put back as it was", async () => {
    const scene = await stocked({ retention: "workqueue" });
    await scene.ack("ORDERS.billing", 2);
    await scene.holds("ORDERS", 18);
    const content = await contentOf(scene.account);
    const plan = await planOf(scene, [stream({ retention: "limits" }), billing({ filter_subject: "orders.a" })]);
    expect(changeOf(plan, ORDERS).migration).toBe("possible");
    expect(plan.warnings).toContainEqual(expect.objectContaining({ code: "could-migrate", address: ORDERS }));
    const { steps } = await applied(scene, plan);
    await fill(scene.account, 3);

    const undo = await planRestore(scene, steps[0].snapshotId);
    expect(lossOf(undo)).toMatchObject({ messages: 3, accuracy: "exact" });
    await applied(scene, undo);
    await expectContent(scene.account, content);
    expect((await scene.config(ORDERS)).retention).toBe("workqueue");
  });

  test("an interest stream is saved before its consumers let go of messages", async () => {
    const shipping = (filter) => ({ ...billing({ filter_subject: filter }), name: "shipping" });
    const scene = await stocked({ retention: "interest" }, [
      billing({ filter_subject: "orders.a" }),
      shipping("orders.b"),
    ]);
    await scene.ack("ORDERS.shipping", 4);
    await scene.holds("ORDERS", 16);
    const content = await contentOf(scene.account);
    const plan = await planOf(scene, [stream({ retention: "interest" }), shipping("orders.c")]);
    expect(lossOf(plan, "consumer/ORDERS.billing")).toMatchObject({
      messages: 10,
      stream: "ORDERS",
      recoverable: true,
    });
    const { steps } = await applied(scene, plan);
    await scene.reaches(ORDERS, ({ state }) => state.messages <= 6);

    const taken = (await snapshotsOf(scene)).at(-1);
    expect(taken).toMatchObject({ address: ORDERS, messages: 16 });
    expect(steps.map(({ snapshotId }) => snapshotId)).toContain(taken.id);
    await restore(scene, taken.id);
    await expectContent(scene.account, content);
  });

  test("a work queue that nobody manages is saved before a copy drains it", async () => {
    const scene = await Scene.open(nats);
    await scene.byHand(ORDERS, { ...base, subjects: ["orders.>"], retention: "workqueue" });
    await fill(scene.account, 6);
    const messages = await messagesOf(scene.account);
    const { steps } = await define(scene, [
      { kind: "stream", name: "COPY", config: { sources: [{ name: "ORDERS" }] } },
    ]);
    await scene.holds("COPY", 6);
    const copied = await messagesOf(scene.account, "COPY");
    const { steps: deleted } = await define(scene, []);

    await restore(scene, steps[0].snapshotId);
    expect(await messagesOf(scene.account)).toEqual(messages);
    const again = await planRestore(scene, deleted[0].snapshotId);
    expect(again.blockers).toEqual([]);
    expect(lossOf(again, "stream/COPY")).toMatchObject({ stream: "ORDERS", messages: copied.length });
  });

  test("buckets, a mirror, a stream with sources and a sealed one come back", async () => {
    const scene = await Scene.open(nats);
    const others = [
      {
        kind: "kv",
        name: "carts",
        config: { ...base, history: 5, ttl: "1h" },
        backingStream: { config: { deny_delete: true } },
      },
      { kind: "object-store", name: "files", config: base },
      { kind: "stream", name: "MIRROR", config: { mirror: { name: "ORDERS" } } },
      { kind: "stream", name: "ALL", config: { sources: [{ name: "ORDERS" }] } },
      { kind: "stream", name: "ECHO", config: { subjects: ["echo.>"], republish: { src: "echo.>", dest: "heard.>" } } },
    ];
    const sealed = (config) => ({ kind: "stream", name: "SEALED", config });
    await define(scene, [stream(), ...others, sealed({})]);
    await fill(scene.account, 4);
    await scene.publish("SEALED");
    await scene.publish("echo.x");
    const carts = await new Kvm(scene.account.js).open("carts");
    for (const value of ["one", "two"]) await carts.put("ann", value);
    const files = await new Objm(scene.account.js).open("files");
    await files.putBlob({ name: "big" }, Buffer.alloc(300_000, "x"));
    await Promise.all([scene.holds("MIRROR", 4), scene.holds("ALL", 4)]);
    await define(scene, [stream(), ...others, sealed({ sealed: true })]);
    const names = ["KV_carts", "OBJ_files", "MIRROR", "ALL", "ECHO", "SEALED"];
    const read = () =>
      Promise.all(
        names.map(async (name) => [await scene.config(`stream/${name}`), await messagesOf(scene.account, name)]),
      );
    const before = await read();

    await define(scene, [stream()]);
    for (const { id } of await snapshotsOf(scene)) await restore(scene, id);
    expect(await read()).toEqual(before);
    expect((await carts.get("ann")).string()).toBe("two");
    expect(await files.getBlob("big")).toHaveLength(300_000);
    await fill(scene.account, 1);
    await Promise.all([scene.holds("MIRROR", 5), scene.holds("ALL", 5)]);
  });

  test("a memory stream is recoverable only where the server can save it", async () => {
    const scene = await stocked({ storage: "memory" }, []);
    const content = await contentOf(scene.account);
    const plan = await planOf(scene, []);
    const { steps } = await applied(scene, plan);
    if (scene.since("2.15")) {
      await restore(scene, steps[0].snapshotId);
      await expectContent(scene.account, content);
    } else {
      expect(lossOf(plan)).toMatchObject({
        recoverable: false,
        unrecoverableReason: expect.stringMatching(/memory stream/),
      });
      expect(await snapshotsOf(scene)).toEqual([]);
    }
  });

  test("a restore says how many messages have expired", async () => {
    const scene = await Scene.open(nats);
    await define(scene, [stream({ max_age: "3s" })]);
    await fill(scene.account, 4);
    const { id, messages } = await ok(scene.api.post(`${scene.path}/snapshots`, { address: ORDERS }));
    await scene.holds("ORDERS", 0);
    const undo = await until(async () => {
      const plan = await planRestore(scene, id);
      return (messages === 0 || plan.warnings[0]?.detail.startsWith(`${messages} of`)) && plan;
    });
    await applied(scene, undo);
    await scene.holds("ORDERS", 0);
    expect((await scene.account.js.publish("orders.a", "next")).seq).toBe(5);
    await expectSettled(scene);
  });
}

/** Each login takes a reload of the server, which disturbs other tests, so these run alone. */
export function permissionCases(nats: TestNats, base = {}) {
  test.each(["$JS.API.STREAM.SNAPSHOT.*", "$JS.SNAPSHOT.>"])(
    "a login denied %s deletes without a snapshot",
    async (deny) => {
      for (const more of [[], ["$SYS.>"]]) {
        const scene = await Scene.open(
          nats,
          await nats.account({ permissions: { publish: { deny: [deny, ...more] } } }),
        );
        await define(scene, [orders(base)]);
        await fill(scene.account, 2);
        expect((await scene.api.post(`${scene.path}/snapshots`, { address: ORDERS })).body.code).toBe(
          "snapshot-failed",
        );
        const plan = await planOf(scene, []);
        expect(lossOf(plan)).toMatchObject({
          recoverable: false,
          unrecoverableReason: expect.stringMatching(/may not publish/),
        });
        await applied(scene, plan);
      }
    },
  );
}
