import { setTimeout as sleep } from "node:timers/promises";
import { atLeast } from "@headgate/shared";
import { Kvm } from "@nats-io/kv";
import { expect, test } from "vitest";
import { Scene } from "../../engine/support/scene.ts";
import { gate } from "../../faults/scene.ts";
import { ok } from "../../support/headgate.ts";
import { type TestNats, until } from "../../support/nats.ts";
import {
  applied,
  billing,
  define,
  fill,
  lossOf,
  messagesOf,
  ORDERS,
  orders,
  planOf,
  planRestore,
  restore,
} from "./data.ts";
import { tapped } from "./tapped.ts";
import { startTraffic } from "./traffic.ts";
import { at } from "./ventures.ts";

const BILLING = "consumer/ORDERS.billing";

/** Runs on streams that are being published to. `base` is laid under each stream's config. */
export function trafficCases(nats: TestNats, base = {}) {
  const stream = (config = {}, more = {}) => orders({ ...base, ...config }, more);
  const interest = (config = {}, more = {}) => stream({ retention: "interest", ...config }, more);

  /** Applies a plan, and does `act` while its run is held just before `request`. */
  async function during({ scene, wiretap }, plan, request, act) {
    const { opened, open } = gate();
    const reached = wiretap.holdAt(at("before", request), opened);
    const applying = scene.apply(plan);
    await reached;
    await act();
    open();
    return ok(applying);
  }

  /** How many of `count` publishes are acknowledged. */
  async function acknowledged({ account }, count) {
    const sent = Array.from({ length: count }, () =>
      account.js.publish("orders.a", "late", { retries: 0, timeout: 2000 }),
    );
    return (await Promise.allSettled(sent)).filter(({ status }) => status === "fulfilled").length;
  }

  test.for([
    { how: "a stand-in", config: {}, to: { max_waiting: 4 }, taken: 100 },
    {
      how: "a stopped intake, where the stream has no room",
      config: { max_consumers: 1 },
      to: { max_waiting: 4 },
      taken: 0,
    },
    { how: "a stopped intake, where it starts later", config: {}, to: { deliver_policy: "new" }, taken: 0 },
  ])(
    "a protected interest stream's consumer is made again behind $how",
    async ({ config, to, taken }, { onTestFinished }) => {
      const guarded = interest(config, { protect: true });
      const filter = { filter_subject: "orders.a" };
      const tap = await tapped(nats, [guarded, billing(filter)], onTestFinished);
      const { scene } = tap;
      const before = await scene.config(ORDERS);
      const plan = await planOf(scene, [guarded, billing({ ...filter, ...to })]);
      expect(lossOf(plan, BILLING)).toMatchObject({ messages: 0, affects: ["position"] });
      await during(tap, plan, "CONSUMER.CREATE.ORDERS.billing", async () => {
        await scene.reaches(BILLING, (info) => info === null);
        expect(await acknowledged(scene, 100)).toBe(taken);
      });
      await scene.reaches(BILLING, (info) => info.num_pending === taken);
      await scene.reaches(ORDERS, ({ state }) => state.messages === taken && state.consumer_count === 1);
      expect(await scene.config(ORDERS)).toEqual(before);
    },
  );

  test("the intake stops for a consumer with no stand-in, though another reads the same subjects", async ({
    onTestFinished,
  }) => {
    const others = [interest({ max_consumers: 2 }, { protect: true }), { ...billing(), name: "audit" }];
    const tap = await tapped(nats, [...others, billing()], onTestFinished);
    const plan = await planOf(tap.scene, [...others, billing({ max_waiting: 4 })]);
    await during(tap, plan, "CONSUMER.CREATE.ORDERS.billing", async () =>
      expect(await acknowledged(tap.scene, 10)).toBe(0),
    );
    await until(async () => (await acknowledged(tap.scene, 1)) === 1, "a publish");
  });

  // In a cluster, the replicas that do not deliver may keep it.
  if (nats.nodes.length === 1)
    test("a run counts the message that a paced consumer loses as its stand-in goes", async ({ onTestFinished }) => {
      const tap = await tapped(nats, [interest(), billing()], onTestFinished);
      const { scene } = tap;
      // At this rate, the second has to wait for days.
      await scene.publish("orders.a", 3, "m".repeat(700_000));
      const inbox = scene.account.client.subscribe("paced");
      const plan = await planOf(scene, [interest(), billing({ deliver_subject: "paced", rate_limit_bps: 8 })]);
      expect(lossOf(plan, BILLING)).toMatchObject({ messages: 1 });
      const { steps } = await during(tap, plan, "CONSUMER.DELETE.ORDERS._headgate_billing", async () => {
        await until(() => inbox.getReceived() === 1, "the first message");
        await scene.reaches(BILLING, (info) => info.num_pending === 1);
      });
      await scene.holds("ORDERS", 2);
      expect(steps).toMatchObject([{ discarded: 1 }]);
    });

  test("a restore outlasts a consumer that expires before it is checked", async ({ onTestFinished }) => {
    const tap = await tapped(nats, [stream()], onTestFinished);
    const { scene } = tap;
    await fill(scene.account, 5);
    const reader = scene.account.client.subscribe("pushed");
    await define(scene, [stream(), billing({ deliver_subject: "pushed", inactive_threshold: "1s" })]);
    const { steps } = await applied(scene, await planOf(scene, []));
    reader.unsubscribe();
    const plan = await planRestore(scene, steps.find(({ snapshotId }) => snapshotId).snapshotId);
    const run = await during(tap, plan, "CONSUMER.LIST.ORDERS", async () => {
      // A cluster places it within this time.
      await sleep(1500);
      await scene.reaches(BILLING, (info) => info === null);
    });
    expect(run.status).toBe("succeeded");
    expect(await messagesOf(scene.account)).toHaveLength(5);
  });

  test("an update that only unsets a field is sent again if the server never got it", async ({ onTestFinished }) => {
    const { scene, wiretap } = await tapped(nats, [stream(), billing({ max_ack_pending: 7 })], onTestFinished);
    const plan = await planOf(scene, [stream(), billing()]);
    void wiretap.breakAt(at("before", "CONSUMER.CREATE.ORDERS.billing")).then(() => sleep(50).then(wiretap.mend));
    await applied(scene, plan);
    expect(await scene.config(BILLING)).toMatchObject({ max_ack_pending: 1000 });
  });

  test("a worker that keeps up reads every message while its consumer is made again", async ({ onTestFinished }) => {
    const scene = await Scene.open(nats);
    await define(scene, [interest({}, { protect: true }), billing()]);
    const traffic = startTraffic([[scene.account, "ORDERS"]]);
    onTestFinished(traffic.stop);
    for (const waiting of [4, 5, 6]) {
      await traffic.flows();
      await define(scene, [interest({}, { protect: true }), billing({ max_waiting: waiting })]);
    }
    await traffic.check(undefined, false);
  });

  test("a stand-in that a run has left is removed by the next apply, once its consumer is back", async () => {
    const scene = await Scene.open(nats);
    await define(scene, [interest(), billing()]);
    await fill(scene.account, 5);
    await scene.byHand("consumer/ORDERS._headgate_billing");
    await scene.account.request("CONSUMER.DELETE.ORDERS.billing");
    await define(scene, [interest(), billing()]);
    await scene.reaches(ORDERS, ({ state }) => state.messages === 5 && state.consumer_count === 1);
    await scene.byHand("consumer/ORDERS._headgate_billing");
    expect((await scene.plan()).changes).toMatchObject([{ fields: [{ path: "standIn" }], hazards: [] }]);
    await define(scene, [interest(), billing()]);
    await scene.reaches(ORDERS, ({ state }) => state.messages === 5 && state.consumer_count === 1);
  });

  test("no message falls between an interest stream's snapshot and its consumer's deletion", async ({
    onTestFinished,
  }) => {
    const tap = await tapped(nats, [interest(), billing()], onTestFinished);
    const { scene } = tap;
    await fill(scene.account, 20);
    const plan = await planOf(scene, [interest()]);
    const { steps } = await during(tap, plan, "CONSUMER.DELETE.ORDERS.billing", async () => {
      expect(await acknowledged(scene, 10)).toBe(0);
      const { metadata } = await scene.config(ORDERS);
      if (scene.since("2.10")) expect(JSON.parse(metadata["headgate.parked"])).toEqual({ subjects: ["orders.>"] });
    });
    expect(steps).toMatchObject([{ discarded: 20 }]);
    expect((await scene.config(ORDERS)).metadata?.["headgate.parked"]).toBeUndefined();
    await restore(scene, steps[0].snapshotId);
    await scene.reaches(BILLING, (info) => info.num_pending === 20);
    expect(await acknowledged(scene, 1)).toBe(1);
  });

  const onA = billing({ filter_subject: "orders.a" });
  test.for([
    { what: "is new", from: [] },
    { what: "is recreated", from: [stream({ retention: "workqueue" }), onA] },
    { what: "gains a subject", from: [interest({ subjects: ["orders.b"] })] },
  ])(
    "an interest stream that $what takes no publish before it has its consumer",
    async ({ from }, { onTestFinished }) => {
      const tap = await tapped(nats, from, onTestFinished);
      const { scene } = tap;
      const plan = await planOf(scene, [interest(), onA]);
      await during(tap, plan, "CONSUMER.CREATE.ORDERS.billing", async () =>
        expect(await acknowledged(scene, 10)).toBe(0),
      );
      expect((await scene.plan()).changes).toEqual([]);
      await until(async () => (await acknowledged(scene, 1)) === 1, "a publish");
      await scene.reaches(BILLING, (info) => info.num_pending > 0);
    },
  );

  test("a busy work queue that the plan counted as empty is deleted once its worker has finished", async ({
    onTestFinished,
  }) => {
    const tap = await tapped(nats, [stream({ retention: "workqueue" }), billing()], onTestFinished);
    const { scene, wiretap } = tap;
    await scene.publish("orders.a");
    await scene.ack("ORDERS.billing", 1);
    await scene.holds("ORDERS", 0);
    const plan = await planOf(scene, []);
    expect(lossOf(plan)).toMatchObject({ messages: 0 });
    // Three are in flight when the run checks its plan, and three more when it stops the intake.
    await scene.publish("orders.a", 3);
    const checking = wiretap.holdAt(at("before", "STREAM.INFO.ORDERS"), Promise.resolve());
    await ok(scene.apply(plan, {}, "?wait=0"));
    await checking;
    const stop = gate();
    const stopping = wiretap.holdAt(at("before", "STREAM.UPDATE.ORDERS"), stop.opened);
    await sleep(100);
    await scene.ack("ORDERS.billing", 3);
    await stopping;
    await scene.publish("orders.a", 3);
    stop.open();
    await sleep(100);
    await scene.ack("ORDERS.billing", 3).catch(() => {});
    await ok(scene.apply(plan));
    expect(await scene.info(ORDERS)).toBeNull();
  });

  test("a loss may grow to twice its count and a thousand, and the run says what went", async () => {
    const scene = await Scene.open(nats);
    await define(scene, [stream()]);
    await scene.publish("orders.a", 110);
    const outgrown = await planOf(scene, [stream({ max_msgs: 100 })]);
    await scene.publish("orders.a", 1011);
    const losses = await ok(scene.api.get(`/plans/${outgrown.id}/losses`));
    expect(losses).toMatchObject({ items: [{ address: ORDERS, messages: 1021 }], staleReason: expect.any(String) });
    expect((await scene.apply(outgrown)).body).toMatchObject({
      code: "plan-stale",
      detail: expect.stringContaining("1,021"),
    });

    const plan = await planOf(scene, [stream({ max_msgs: 1111 })]);
    expect(lossOf(plan).messages).toBe(10);
    await scene.publish("orders.a", 1010);
    expect((await applied(scene, plan)).steps).toMatchObject([{ discarded: 1020 }]);
  });

  test.for(["workqueue", "interest"])(
    "%s messages that used up max_deliver are a loss of any copy",
    async (retention) => {
      const [scene, other] = [await Scene.open(nats), await nats.account()];
      await scene.connect("other", other.profile);
      const worker = billing({ max_deliver: 1, ack_wait: "200ms" });
      await define(scene, [stream({ retention }, { protect: true }), worker]);
      await fill(scene.account, 5);
      const next = (body) =>
        scene.account.client.request("$JS.API.CONSUMER.MSG.NEXT.ORDERS.billing", body, {
          noMux: true,
          timeout: 20_000,
        });
      for (const _ of [1, 2]) await next("1");
      await scene.ack("ORDERS.billing", 3);
      await until(
        async () => (await next('{"batch":1,"no_wait":true}')) && (await scene.info(BILLING)).num_ack_pending === 0,
      );
      await scene.holds("ORDERS", 2);

      const moving = await planOf(scene, [
        stream({ retention }, { protect: true, onReplace: "migrate", connection: "other" }),
        worker,
      ]);
      expect(lossOf(moving)).toMatchObject({ messages: 2, recoverable: false });
      expect(moving.blockers).toMatchObject([{ code: "protected" }]);
      const deleting = await planOf(scene, [], { tenant: { overrides: { [ORDERS]: { protect: "once" } } } });
      expect(lossOf(deleting)).toMatchObject({
        messages: 2,
        recoverable: false,
        unrecoverableReason: expect.stringContaining("max_deliver"),
      });
      const [{ snapshotId }] = (await applied(scene, deleting)).steps;
      expect((await planRestore(scene, snapshotId)).warnings).toMatchObject([{ code: "stranded" }]);
      await applied(scene, await planRestore(scene, snapshotId, { copyTo: { connection: "other" } }));
      expect(await messagesOf(other)).toHaveLength(2);
    },
  );

  test("a migration reports what it dropped, though what a worker finishes after its snapshot comes back", async (context) => {
    const worker = billing({ max_deliver: 1 });
    const { scene, wiretap } = await tapped(nats, [interest(), worker], context.onTestFinished);
    const other = await nats.account();
    await scene.connect("other", other.profile);
    await fill(scene.account, 3);
    const next = (body) =>
      scene.account.client.request("$JS.API.CONSUMER.MSG.NEXT.ORDERS.billing", body, { noMux: true, timeout: 20_000 });
    const taken = [await next("1"), await next("1")];
    await scene.ack("ORDERS.billing", 1);
    for (const message of taken) message.respond("-NAK");
    await until(
      async () => (await next('{"batch":1,"no_wait":true}')) && (await scene.info(BILLING)).num_ack_pending === 0,
    );
    await scene.publish("orders.a", 4);
    await scene.ack("ORDERS.billing", 1);
    await scene.holds("ORDERS", 5);
    const plan = await planOf(scene, [interest({}, { onReplace: "migrate", connection: "other" }), worker]);

    const { opened, open } = gate();
    const run = await during({ scene, wiretap }, plan, "STREAM.SNAPSHOT.ORDERS", () => {
      void wiretap
        .holdAt(at("before", "CONSUMER.LIST.ORDERS"), opened)
        .then(() => scene.ack("ORDERS.billing", 2))
        .finally(open);
    });
    const dropped = 5 - (await messagesOf(other)).length;
    expect(run.steps[0]).toMatchObject({ status: "succeeded", discarded: dropped });
  });

  test("a replace whose create is refused puts the original back", async () => {
    const scene = await Scene.open(nats);
    await define(scene, [stream(), billing()]);
    await fill(scene.account, 5);
    const [messages, config] = [await messagesOf(scene.account), await scene.config(ORDERS)];
    const { body } = await scene.apply(
      await planOf(scene, [stream({ storage: "memory", max_bytes: "900GiB" }), billing()]),
    );
    expect(body.run.steps[0]).toMatchObject({
      status: "failed",
      error: { detail: expect.stringContaining("as it was") },
    });
    expect(body.run.steps[0].discarded).toBeUndefined();
    expect([await messagesOf(scene.account), await scene.config(ORDERS)]).toEqual([messages, config]);
    expect((await planOf(scene, [stream(), billing()])).changes).toEqual([]);
  });

  if (atLeast(nats.version, "2.11"))
    test("a bucket is migrated while its keys expire", async ({ onTestFinished }) => {
      const bucket = (more = {}) => ({
        kind: "kv",
        name: "b",
        config: { ...base, ttl: "1s", subject_delete_marker_ttl: "1m" },
        ...more,
      });
      const tap = await tapped(nats, [bucket()], onTestFinished);
      const { scene } = tap;
      const other = await nats.account();
      await scene.connect("other", other.profile);
      const plan = await planOf(scene, [bucket({ onReplace: "migrate", connection: "other" })]);
      const keys = await new Kvm(scene.account.js).open("b");
      const putting = (async () => {
        for (let key = 0; await keys.put(`k${key}`, "value").catch(() => false); key++) await sleep(20);
      })();
      await scene.reaches("kv/b", ({ state }) => state.messages > 5);
      await during(tap, plan, "STREAM.SNAPSHOT.KV_b", () => sleep(400));
      await putting;
      // On a cluster the run outlasts the keys, and their markers, which fall to the ttl too. The sequence remains.
      expect((await other.request("STREAM.INFO.KV_b")).state.last_seq).toBeGreaterThan(5);
      expect(await scene.info("kv/b")).toBeNull();
    });
}
