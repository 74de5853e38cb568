import { setTimeout as sleep } from "node:timers/promises";
import { atLeast } from "@headgate/shared";
import { headers } from "@nats-io/transport-node";
import { expect, test } from "vitest";
import { changeOf, Scene } from "../../engine/support/scene.ts";
import { http, ok } from "../../support/headgate.ts";
import { startProxy, type TestNats, until } from "../../support/nats.ts";
import {
  applied,
  billing,
  contentOf,
  define,
  expectContent,
  fill,
  lossOf,
  messagesOf,
  ORDERS,
  orders,
  planOf,
  planRestore,
  restore,
  takeSnapshot,
} from "./data.ts";

/** Restores elsewhere, drills, and recovery after a loss. `base` is laid under each stream's config. */
export function recoveryCases(nats: TestNats, base = {}) {
  const stream = (config = {}, more = {}) => orders({ ...base, ...config }, more);
  const codes = ({ warnings }) => warnings.map(({ code }) => code);

  async function saved(resources = [stream({}, { protect: true }), billing()]) {
    const [scene, dr] = [await Scene.open(nats), await nats.account()];
    await scene.connect("dr", dr.profile);
    await define(scene, resources);
    await fill(scene.account, 10);
    await scene.ack("ORDERS.billing", 3);
    await scene.reaches("consumer/ORDERS.billing", (info) => info.ack_floor.consumer_seq === 3);
    return { scene, dr, id: (await takeSnapshot(scene)).id, content: await contentOf(scene.account) };
  }

  test("a restore elsewhere leaves a live original alone", async () => {
    const { scene, dr, id, content } = await saved();
    const config = await scene.config(ORDERS);
    const plan = await planRestore(scene, id, { connection: "dr" });
    expect(codes(plan)).toContain("original-left");
    await applied(scene, plan);
    for (const account of [scene.account, dr]) await expectContent(account, content);
    expect(await scene.config(ORDERS)).toEqual(config);
  });

  test("a restore blocks on a protected copy that would skip messages", async () => {
    const mirror = { kind: "stream", name: "COPY", protect: true, config: { mirror: { name: "ORDERS" } } };
    const { scene, id } = await saved([stream(), billing(), mirror]);
    await fill(scene.account, 5);
    await scene.holds("COPY", 15);
    const { blockers } = await planRestore(scene, id);
    expect(blockers).toMatchObject([{ code: "protected", detail: expect.stringContaining("COPY") }]);
  });

  test("a restore reports what it discarded, and not the plan's bound", async () => {
    const { scene, id } = await saved([stream(), billing()]);
    await fill(scene.account, 5);
    for (const seq of [12, 13]) await scene.account.jsm.streams.deleteMessage("ORDERS", seq);
    const plan = await planRestore(scene, id);
    expect(lossOf(plan)).toMatchObject({ messages: 5, accuracy: "at-most" });
    expect((await applied(scene, plan)).steps.find(({ address }) => address === ORDERS).discarded).toBe(3);
  });

  test("with move, the plan says what is deleted where", async () => {
    const { scene, dr, id, content } = await saved();
    const plan = await planRestore(scene, id, { connection: "dr", move: true });
    expect(lossOf(plan).detail).toMatch(/ORDERS on "default" is deleted, with its 10 messages.* on "dr"/);
    await applied(scene, plan);
    await expectContent(dr, content);
    expect(await scene.info(ORDERS)).toBeNull();
  });

  test("a restore elsewhere needs no answer from the old place", async () => {
    const { scene, dr, id, content } = await saved();
    const proxy = await startProxy(nats);
    await scene.connect("default", { ...scene.account.profile, servers: [proxy.url] });
    await proxy.close();
    expect((await scene.plan()).blockers[0].code).toBe("unreachable");
    const plan = await planRestore(scene, id, { connection: "dr" });
    expect(plan.warnings.find(({ code }) => code === "original-left").detail).toMatch(/may still hold/);
    await applied(scene, plan);
    await expectContent(dr, content);
  });

  test("a copy takes no publishes, sends nothing, and touches nothing else", async () => {
    const pushed = { kind: "consumer", stream: "ORDERS", name: "push", config: { deliver_subject: "pushed" } };
    const { scene, id, content } = await saved([
      stream({ republish: { dest: "told.>" } }, { protect: true }),
      billing(),
      pushed,
    ]);
    const staging = await Scene.open(nats);
    const heard = staging.account.client.subscribe("pushed");
    await staging.account.client.flush();
    const plan = await planRestore(scene, id, { copyTo: { tenant: staging.slug } });
    expect(plan).toMatchObject({ tenant: staging.slug, warnings: [{ code: "consumers-lost" }] });
    expect(plan.draft).toBeUndefined();
    await applied(staging, plan);
    await expectContent(staging.account, { ...content, positions: { billing: content.positions.billing } });
    const config = await staging.config(ORDERS);
    expect([config.republish, config.metadata?.["headgate.owner"], heard.getReceived()]).toEqual([
      undefined,
      undefined,
      0,
    ]);
    await expect(staging.account.js.publish("orders.a", "", { retries: 0 })).rejects.toThrow();
    expect((await staging.read("/resources")).items.map(({ state }) => state)).toEqual(["unmanaged", "unmanaged"]);

    expect((await planRestore(scene, id, { copyTo: {} })).blockers).toMatchObject([{ code: "exists" }]);
    const records = await scene.read("/resources");
    await applied(scene, await planRestore(scene, id, { copyTo: { connection: "dr" } }));
    expect((await scene.read("/resources")).items).toEqual(expect.arrayContaining(records.items));
    const renamed = await planRestore(scene, id, { copyTo: { name: "DRILL" } });
    if (!scene.since("2.15")) expect(renamed.blockers).toMatchObject([{ code: "unsupported" }]);
    else {
      await applied(scene, renamed);
      expect(await messagesOf(scene.account, "DRILL")).toEqual(content.messages);
    }
    await expectContent(scene.account, content);
  });

  test("a copy takes an admin of both tenants", async () => {
    const [{ scene, id }, staging] = [await saved(), await Scene.open(nats)];
    const copyTo = { tenant: staging.slug };
    const plan = await planRestore(scene, id, { copyTo });
    for (const { slug } of [scene, staging]) {
      const { token } = await ok(scene.api.post("/tokens", { name: `copy-${slug}`, role: "admin", tenants: [slug] }));
      const api = http(scene.headgate.url, token);
      expect((await api.post(`/snapshots/${id}/restore`, { copyTo })).status).toBe(404);
      expect([403, 404]).toContain((await api.post(`/plans/${plan.id}/apply`, {})).status);
    }
    expect(await staging.info(ORDERS)).toBeNull();
  });

  test("a missing stream names its snapshot, which protection lets replace an empty one", async () => {
    const { scene, dr, id, content } = await saved();
    await scene.connect("default", dr.profile);
    const plan = await scene.plan();
    const [missing] = changeOf(plan, ORDERS).hazards;
    expect(missing).toMatchObject({
      code: "missing",
      snapshotId: id,
      detail: expect.stringContaining(`restore ${id}`),
    });
    await applied(scene, plan);
    await restore(scene, id);
    await expectContent(dr, content);
  });

  test("a stream that was protected comes back protected, and what sources it is warned of", async () => {
    const copy = { kind: "stream", name: "COPY", config: { sources: [{ name: "ORDERS" }] } };
    const { scene } = await saved([stream({}, { protect: true }), billing(), copy]);
    const deleting = await planOf(scene, [copy], { tenant: { overrides: { [ORDERS]: { protect: "once" } } } });
    const undo = await planRestore(scene, (await applied(scene, deleting)).steps[0].snapshotId);
    expect([changeOf(undo, ORDERS).protected, codes(undo)]).toEqual([true, ["duplicates"]]);
    await applied(scene, undo);
    const again = await scene.plan({ draft: { manifests: { restored: null } } });
    expect(again.blockers).toMatchObject([{ code: "protected", address: ORDERS }]);
  });

  test("a limit that a restore holds is shown in every plan, and on the resource", async () => {
    const { scene } = await saved([stream({ max_msgs: 1000 }), billing()]);
    const { steps } = await define(scene, [stream({ max_msgs: 5 }), billing()]);
    await restore(scene, steps[0].snapshotId);
    expect((await scene.plan()).warnings).toMatchObject([
      { code: "held-by-restore", detail: expect.stringContaining('max_msgs is "1000" and not "5"') },
    ]);
    const { values } = await scene.read(`/resources/${ORDERS}`);
    expect(values.find(({ path }) => path === "max_msgs")).toMatchObject({
      desired: 1000,
      defined: 5,
      origin: "override",
    });
  });

  if (atLeast(nats.version, "2.11"))
    test("messages that never expire are not counted as expired", async () => {
      const scene = await Scene.open(nats);
      await define(scene, [stream({ max_age: "8s", allow_msg_ttl: true })]);
      const never = headers();
      never.set("Nats-TTL", "never");
      for (const own of [never, undefined, never, undefined, never])
        await scene.account.js.publish("orders.a", "", { headers: own });
      const { id } = await takeSnapshot(scene);
      await scene.holds("ORDERS", 3);
      await sleep(100);
      const plan = await planRestore(scene, id);
      expect(plan.warnings).toMatchObject([
        { code: "expired", detail: expect.stringMatching(/^2 of the snapshot's 5/) },
      ]);
      await applied(scene, plan);
      await scene.holds("ORDERS", 3);
    });

  if (atLeast(nats.version, "2.15"))
    test("messages whose TTL a stream no longer obeys are a loss of any restore", async () => {
      const [scene, other] = [await Scene.open(nats), await nats.account()];
      await scene.connect("other", other.profile);
      const origin = { kind: "stream", name: "ORIGIN", config: { ...base, allow_msg_ttl: true } };
      const timed = headers();
      timed.set("Nats-TTL", "3s");
      await define(scene, [origin, stream({ sources: [{ name: "ORIGIN" }] })]);
      await fill(scene.account, 3);
      // Once this has come, the source is running, and takes the next ones long before they expire.
      await scene.publish("ORIGIN");
      await scene.holds("ORDERS", 4);
      for (const _ of [1, 2]) await scene.account.js.publish("ORIGIN", "", { headers: timed });
      await scene.holds("ORDERS", 6);
      await define(scene, [origin, stream()]);
      const { id } = await takeSnapshot(scene);
      await scene.holds("ORIGIN", 1);
      // The copies are stamped a moment later.
      const [{ time }] = (await messagesOf(scene.account)).slice(-1);
      await until(() => Date.now() > Date.parse(time) + 3100);

      const moving = await planOf(scene, [origin, stream({}, { onReplace: "migrate", connection: "other" })]);
      expect(lossOf(moving)).toMatchObject({ messages: 2, recoverable: false });
      expect(lossOf(await planOf(scene, [origin]))).toMatchObject({
        recoverable: false,
        unrecoverableReason: expect.stringContaining("Nats-TTL"),
      });
      const restoring = await planRestore(scene, id);
      expect(restoring.warnings).toMatchObject([{ code: "expired" }]);
      expect(lossOf(restoring)).toMatchObject({ messages: 2 });
      expect((await applied(scene, restoring)).steps[0].discarded).toBe(2);
      await scene.holds("ORDERS", 4);
    });

  if (atLeast(nats.version, "2.15"))
    test("a mirror too large to read through is recoverable, unless its origin takes a TTL", async () => {
      const scene = await Scene.open(nats);
      const mirror = { kind: "stream", name: "MIRROR", config: { ...base, mirror: { name: "ORDERS" } } };
      await define(scene, [stream(), mirror]);
      await fill(scene.account, 40, 900_000);
      await scene.holds("MIRROR", 40);
      expect(lossOf(await planOf(scene, [stream()]), "stream/MIRROR")).toMatchObject({ recoverable: true });
      const timed = stream({ allow_msg_ttl: true });
      await define(scene, [timed, mirror]);
      expect(lossOf(await planOf(scene, [timed]), "stream/MIRROR")).toMatchObject({ recoverable: false });
    });

  test("an interest stream comes back though a consumer starts beyond its end", async () => {
    const scene = await Scene.open(nats);
    const late = { ...billing({ deliver_policy: "by_start_sequence", opt_start_seq: 8 }), name: "late" };
    await define(scene, [orders({ retention: "interest" }), billing(), late]);
    await fill(scene.account, 3);
    const messages = await messagesOf(scene.account);
    const { steps } = await define(scene, []);
    await restore(scene, steps.find(({ address }) => address === ORDERS).snapshotId);
    expect(await messagesOf(scene.account)).toEqual(messages);
    expect(await scene.config(ORDERS)).toMatchObject({ retention: "interest" });
    await scene.ack("ORDERS.billing", 3);
    // Older servers move such a consumer back to the end, so it holds them too.
    if (atLeast(nats.version, "2.15")) await scene.holds("ORDERS", 0);
  });

  test("a restore over an interest stream reports the given-up messages that it drops", async () => {
    const scene = await Scene.open(nats);
    await define(scene, [stream({ retention: "interest" }), billing({ max_deliver: 1 })]);
    const next = (body) =>
      scene.account.client.request("$JS.API.CONSUMER.MSG.NEXT.ORDERS.billing", body, { noMux: true, timeout: 20_000 });
    await fill(scene.account, 2);
    for (const message of [await next("1"), await next("1")]) message.respond("-NAK");
    const isIdle = async () => (await scene.info("consumer/ORDERS.billing")).num_ack_pending === 0;
    await until(async () => (await next('{"batch":1,"no_wait":true}')) && isIdle());
    await fill(scene.account, 2);
    await scene.ack("ORDERS.billing", 1);
    await scene.holds("ORDERS", 3);
    const { id } = await takeSnapshot(scene);
    await fill(scene.account, 6);
    // With gaps, the plan cannot tell these from what the snapshot has.
    for (const seq of [5, 6, 7]) await scene.account.jsm.streams.deleteMessage("ORDERS", seq);

    const run = await applied(scene, await planRestore(scene, id));
    const kept = (await messagesOf(scene.account)).length;
    expect(run.steps.find(({ address }) => address === ORDERS).discarded).toBe(6 - kept);
  });
}
