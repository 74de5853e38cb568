import { setTimeout as sleep } from "node:timers/promises";
import { Kvm } from "@nats-io/kv";
import { expect, test, vi } from "vitest";
import { changeOf, codesOf, Scene } from "../../engine/support/scene.ts";
import type { TestNats } from "../../support/nats.ts";
import {
  applied,
  billing,
  contentOf,
  define,
  expectContent,
  fill,
  hazardCodes,
  lossOf,
  messagesOf,
  ORDERS,
  orders,
  planOf,
  snapshotsOf,
} from "./data.ts";
import { startTraffic } from "./traffic.ts";

/** Migrations, on every server: each works or is unsupported. `base` is laid under each stream's config. */
export function migrationCases(nats: TestNats, base = {}) {
  const stream = (config = {}, more = {}) => orders({ ...base, ...config }, { onReplace: "migrate", ...more });
  const reader = billing({ ack_wait: "1s" });
  const unsupported = [`unsupported:${ORDERS}`];

  async function open(resources) {
    const scene = await Scene.open(nats);
    const other = await nats.account();
    await scene.connect("own", other.profile);
    await define(scene, resources);
    return { scene, other };
  }

  test.each([
    { what: "storage", from: {}, to: { storage: "memory" }, since: "2.15" },
    { what: "storage, back", from: { storage: "memory" }, to: { storage: "file" }, since: "2.15" },
    { what: "retention", from: { retention: "workqueue" }, to: { retention: "limits" }, keeps: false },
    { what: "name", from: {}, to: { name: "PURCHASES" }, since: "2.15" },
    { what: "connection", from: {}, to: {}, connection: "own" },
    {
      what: "connection, with interest",
      from: { retention: "interest" },
      to: { retention: "interest" },
      connection: "own",
      keeps: false,
    },
  ])("another $what, under traffic", async ({ from, to, connection, since = "2.9", keeps = true }) => {
    const { scene, other } = await open([stream(from, { protect: true }), reader]);
    const plan = await planOf(scene, [stream(to, { protect: true, connection }), reader]);
    if (!scene.since(since)) return expect(codesOf(plan.blockers)).toEqual(unsupported);

    const traffic = startTraffic([
      [scene.account, "ORDERS"],
      [connection ? other : scene.account, to.name ?? "ORDERS"],
    ]);
    await traffic.flows();
    expect(hazardCodes(plan)).toEqual(["interruption"]);
    const online = scene.since("2.15") && Boolean(connection ?? to.name);
    const detail = expect.stringMatching(online ? /stays open/ : /cannot be copied online\. \S/);
    expect(plan.changes).toMatchObject([
      { action: "replace", migration: "planned", hazards: [{ online, detail, expectedWaitMs: expect.any(Number) }] },
      { action: "update", migration: "planned" },
    ]);
    const { steps } = await applied(scene, plan);
    expect(steps[0].interruptedMs).toBeGreaterThan(0);
    await traffic.check(undefined, keeps);
    if (connection || to.name) expect(await scene.info(ORDERS)).toBeNull();
    else expect(await scene.config(ORDERS)).toMatchObject(to);
    expect(await snapshotsOf(scene)).toMatchObject([{ cause: "migrate", expiresAt: expect.any(String) }]);
  });

  test("consumers keep their positions, and change or go as the plan says", async () => {
    const named = (name, config = {}) => ({ ...billing(config), name });
    const filtered = (config) => billing({ filter_subject: "orders.a", ...config });
    const kept = { ...named("kept"), onRemove: "keep" };
    const { scene, other } = await open([stream(), filtered({}), named("gone"), named("anew"), kept]);
    await scene.byHand("consumer/ORDERS.audit");
    await fill(scene.account, 10);
    for (const name of ["billing", "audit", "anew", "kept"]) await scene.ack(`ORDERS.${name}`, 3);
    const { positions, ...content } = await contentOf(scene.account);

    const resources = [
      stream({}, { connection: "own" }),
      filtered({ max_deliver: 9 }),
      named("anew", { ack_policy: "all" }),
      named("new"),
    ];
    const plan = await planOf(scene, resources);
    expect(plan.warnings.map(({ code }) => code)).not.toContain("consumers-lost");
    await applied(scene, plan, { snapshot: false });
    // A cluster would bring a deleted consumer back within this time.
    await sleep(1500);
    const fresh = { delivered: 0, acknowledged: 0, pending: 10 };
    await expectContent(other, { ...content, positions: { ...positions, gone: undefined, anew: fresh, new: fresh } });
    expect((await other.request("CONSUMER.INFO.ORDERS.billing")).config.max_deliver).toBe(9);
    expect(await snapshotsOf(scene)).toEqual([]);
  });

  test("an interest stream keeps what only its slower consumer needs", async () => {
    const consumers = ["ahead", "behind"].map((name) => ({ ...billing(), name }));
    const { scene, other } = await open([stream({ retention: "interest" }), ...consumers]);
    await fill(scene.account, 10);
    await scene.ack("ORDERS.ahead", 9);
    await scene.ack("ORDERS.behind", 2);
    await scene.holds("ORDERS", 8);
    const content = await contentOf(scene.account);
    await define(scene, [stream({ retention: "interest" }, { connection: "own" }), ...consumers]);
    await expectContent(other, content);
  });

  test("a copy with lower limits is data-loss, which protection blocks", async () => {
    const { scene, other } = await open([stream({}, { protect: true })]);
    await fill(scene.account, 10);
    const messages = await messagesOf(scene.account);
    const smaller = [stream({ max_msgs: 4 }, { protect: true, connection: "own" })];
    expect(codesOf((await planOf(scene, smaller)).blockers)).toEqual([`protected:${ORDERS}`]);

    const plan = await planOf(scene, smaller, { tenant: { overrides: { [ORDERS]: { protect: "once" } } } });
    expect(hazardCodes(plan)).toEqual(["interruption", "data-loss"]);
    expect(lossOf(plan)).toMatchObject({ messages: 6, accuracy: "exact", recoverable: true });
    await applied(scene, plan);
    await vi.waitFor(async () => expect(await messagesOf(other)).toEqual(messages.slice(6)), 20_000);
  });

  test("a work queue takes only consumers that suit it, and counts what they have acknowledged", async () => {
    const { scene } = await open([stream(), billing()]);
    await fill(scene.account, 10);
    const queue = [stream({ retention: "workqueue" }), billing()];
    expect(hazardCodes(await planOf(scene, queue))).toEqual(["interruption"]);
    await scene.ack("ORDERS.billing", 4);
    await scene.byHand("consumer/ORDERS.rival");
    expect((await planOf(scene, queue)).blockers).toMatchObject([
      { code: "unsupported", detail: expect.stringMatching(/"rival"/) },
    ]);

    await scene.account.request("CONSUMER.DELETE.ORDERS.rival");
    const unread = (await messagesOf(scene.account)).slice(4);
    const plan = await planOf(scene, queue);
    expect(lossOf(plan)?.messages).toBe(scene.since("2.10") ? 4 : undefined);
    await applied(scene, plan);
    expect((await messagesOf(scene.account)).slice(-6)).toEqual(unread);
    await scene.reaches("consumer/ORDERS.billing", (info) => info.num_pending === 6);
  });

  test("a retention that will drop messages later is data-loss, though none goes now", async () => {
    const mirror = { kind: "stream", name: "MIRROR", config: { mirror: { name: "ORDERS" } } };
    for (const [from, to, others] of [
      ["workqueue", "interest", []],
      ["limits", "workqueue", [mirror]],
    ]) {
      const scene = await Scene.open(nats);
      await define(scene, [stream({ retention: from }), ...others]);
      expect(lossOf(await planOf(scene, [stream({ retention: to }), ...others])), to).toMatchObject({ messages: 0 });
    }
  });

  test("a bucket moves with its history, but cannot change its name", async () => {
    const carts = (config, more = {}) => ({
      kind: "kv",
      name: "carts",
      config: { ...base, history: 3, ...config },
      onReplace: "migrate",
      ...more,
    });
    const { scene, other } = await open([carts({})]);
    const bucket = await new Kvm(scene.account.js).open("carts");
    for (const value of ["one", "two"]) await bucket.put("ann", value);
    expect(codesOf((await planOf(scene, [carts({ name: "baskets" })])).blockers)).toEqual(["unsupported:kv/carts"]);
    await define(scene, [carts({}, { connection: "own" })]);
    expect(await (await new Kvm(other.js).open("carts")).get("ann")).toMatchObject({ revision: 2 });
  });

  test("a stream with sources is neither migrated nor hinted at", async () => {
    const copy = (more) => [stream({ sources: [{ name: "ELSEWHERE" }] }, more)];
    const { scene } = await open(copy({}));
    expect(codesOf((await planOf(scene, copy({ connection: "own" }))).blockers)).toEqual(unsupported);
    const recreated = await planOf(scene, copy({ connection: "own", onReplace: "recreate" }));
    expect(changeOf(recreated, ORDERS).migration).toBeUndefined();
  });
}
