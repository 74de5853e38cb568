import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Kvm } from "@nats-io/kv";
import { Objm } from "@nats-io/obj";
import { afterAll, describe, expect, test, vi } from "vitest";
import { changeOf, Scene } from "../engine/support/scene.ts";
import {
  billing,
  contentOf,
  define,
  expectContent,
  expectSettled,
  fill,
  hazardCodes,
  messagesOf,
  ORDERS,
  orders,
  planRestore,
  takeSnapshot,
} from "../keeping/support/data.ts";
import { ok, startHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { newToken } from "../support/people.ts";
import { backUp, lose, planRecovery, recover, warningsOf } from "./support.ts";

const [headgate, ...servers] = await Promise.all([
  startHeadgate(),
  ...([undefined, "2.10", "2.9"] as const).map((version) => startNats({ version, accounts: 32 })),
]);
afterAll(() => Promise.all([headgate.kill(), ...servers.map((nats) => nats.close())]));

async function open(nats, resources) {
  const scene = await Scene.open(nats, undefined, headgate);
  await define(scene, resources);
  return scene;
}

const snapshot = (scene: Scene, name: string) =>
  ok(scene.api.post(`${scene.path}/snapshots`, { address: `stream/${name}` }));
const mirror = { kind: "stream", name: "MIRROR", config: { mirror: { name: "ORDERS" } } };
const all = { kind: "stream", name: "ALL", config: { sources: [{ name: "ORDERS" }] } };
const bodiesOf = async (scene: Scene, name: string) => (await messagesOf(scene.account, name)).map(({ data }) => data);

/** What a server that dies in a restore has of ORDERS when it is back: the marks of a copy, and not every message. */
async function leaveUnfinished(scene: Scene) {
  await scene.account.request("STREAM.PURGE.ORDERS", { keep: 2 });
  await scene.account.request("CONSUMER.DELETE.ORDERS.billing");
  await scene.byHand(ORDERS, {
    description: "Headgate is restoring this stream.",
    subjects: ["_headgate.parked.ORDERS"],
  });
  await scene.byHand("consumer/ORDERS.billing");
}

/** Both copies hold each message of ORDERS once, a new one too. From 2.15, the source has them after the `held` it had. */
async function expectCopiesInStep(scene: Scene, plan, held: number) {
  const again = scene.since("2.15");
  expect(warningsOf(plan).includes("duplicates")).toBe(again);
  await scene.publish("orders.a", 1, "afterwards");
  const bodies = await bodiesOf(scene, "ORDERS");
  await vi.waitFor(async () => {
    expect(await bodiesOf(scene, "MIRROR")).toEqual(bodies);
    expect((await bodiesOf(scene, "ALL")).slice(again ? held : 0)).toEqual(bodies);
  }, 60_000);
}

async function fileOf(snapshotId: string) {
  const folder = join(headgate.dataDir, "snapshots");
  const name = (await readdir(folder)).find((each) => each.startsWith(snapshotId));
  return join(folder, name);
}

async function damageEndOf(snapshotId: string) {
  const bytes = await readFile(await fileOf(snapshotId));
  bytes[bytes.length - 100] ^= 1;
  await writeFile(await fileOf(snapshotId), bytes);
}

describe.concurrent.each(servers)("NATS $version", (nats) => {
  test("damage that shows halfway through a restore leaves neither that stream nor its copy, and the rest comes back", async () => {
    const scene = await open(nats, [orders(), billing(), mirror, { kind: "stream", name: "OTHER" }]);
    const taken = [];
    for (const count of [4, 8]) {
      await fill(scene.account, 4, 400_000);
      await scene.holds("MIRROR", count);
      await snapshot(scene, "MIRROR");
      taken.push((await takeSnapshot(scene)).id);
    }
    await scene.publish("OTHER", 2);
    await snapshot(scene, "OTHER");
    const [good, damaged] = taken;
    await damageEndOf(damaged);
    await lose(scene);

    const { run } = (await scene.apply(await planRecovery(scene))).body;
    expect(run.error).toMatchObject({ code: "snapshot-damaged", detail: expect.stringMatching(`${damaged}.*${good}`) });
    expect((await scene.account.request("STREAM.NAMES")).streams).toEqual(["OTHER"]);
    await scene.holds("OTHER", 2);

    expect(changeOf(await recover(scene), ORDERS).recoversFrom.snapshotId).toBe(good);
    await scene.publish("orders.a", 1);
    await Promise.all([scene.holds("ORDERS", 5), scene.holds("MIRROR", 5)]);
    await expectSettled(scene);
  });

  test("restoring a copy whose origin has gone back is a loss, also once that has passed it again", async () => {
    const scene = await open(nats, [orders(), mirror, all]);
    const takeCopies = async (count) => {
      await Promise.all([scene.holds("MIRROR", count), scene.holds("ALL", count)]);
      return [await snapshot(scene, "MIRROR"), await snapshot(scene, "ALL")];
    };
    await fill(scene.account, 2);
    const [origin, inStep] = [await takeSnapshot(scene), await takeCopies(2)];
    await fill(scene.account, 3);
    const ahead = await takeCopies(5);
    await lose(scene);
    await ok(scene.apply(await planRestore(scene, origin.id)));

    const skips = async ({ id }) => /would skip/.test(JSON.stringify((await planRestore(scene, id)).changes));
    expect(await Promise.all(inStep.map(skips))).toEqual([false, false]);
    // From 2.15, a source reads a restored origin from its start.
    expect(await Promise.all(ahead.map(skips))).toEqual([true, !scene.since("2.15")]);
    expect(hazardCodes(await planRestore(scene, ahead[0].id))).toContain("data-loss");
    await fill(scene.account, 10);
    expect([await skips(inStep[0]), await skips(ahead[0])]).toEqual([false, true]);
  });

  test("streams, buckets, consumers and copies come back from their backups", async () => {
    const entry = (key) => ({ kind: "kv-entry", bucket: "carts", name: key, config: { value: key } });
    const buckets = [
      { kind: "kv", name: "carts", config: { history: 3 } },
      { kind: "object-store", name: "files" },
    ];
    const resources = [orders({}, { protect: true }), billing(), mirror, all, ...buckets, entry("early")];
    const scene = await open(nats, resources);
    await fill(scene.account, 10);
    await scene.ack("ORDERS.billing", 3);
    await (await new Kvm(scene.account.js).open("carts")).put("ann", "one");
    await (await new Objm(scene.account.js).open("files")).putBlob({ name: "big" }, Buffer.alloc(200_000, "x"));
    await Promise.all([scene.holds("MIRROR", 10), scene.holds("ALL", 10)]);
    await scene.reaches("consumer/ORDERS.billing", (info) => info.ack_floor.consumer_seq === 3);
    const { positions, ...content } = await contentOf(scene.account);
    await scene.patch({ defaultBackup: true });
    expect((await backUp(scene)).map(({ status }) => status)).toEqual(Array(5).fill("ok"));
    const later = [{ kind: "stream", name: "BARE", backup: false }, { ...billing(), name: "audit" }, entry("late")];
    await define(scene, [...resources, ...later]);
    await fill(scene.account, 2);

    await lose(scene);
    const plan = await recover(scene);
    expect(plan.summary).toMatchObject({ restore: 8, create: 2, replace: 0, delete: 0 });
    expect(changeOf(plan, ORDERS).recoversFrom).toMatchObject({ messages: 10, asOf: expect.any(String) });
    expect(changeOf(plan, "stream/BARE")).toMatchObject({ action: "create", hazards: [{ code: "missing" }] });
    expect(hazardCodes(plan)).not.toContain("data-loss");
    expect(await contentOf(scene.account)).toMatchObject({
      ...content,
      positions: { billing: positions.billing, audit: { pending: 10 } },
    });
    const carts = await new Kvm(scene.account.js).open("carts");
    for (const [key, value] of Object.entries({ ann: "one", early: "early", late: "late" }))
      expect((await carts.get(key)).string()).toBe(value);
    expect(await (await new Objm(scene.account.js).open("files")).getBlob("big")).toHaveLength(200_000);
    await expectCopiesInStep(scene, plan, 10);
    await expectSettled(scene);
    expect((await planRecovery(scene)).changes).toEqual([]);
    expect((await backUp(scene)).filter(({ detail }) => detail)).toEqual([]);
  });

  test.each(["recovery", "restore"])(
    "an unfinished copy never passes for its stream, and a %s replaces it",
    async (way) => {
      const scene = await open(nats, [orders({}, { protect: true, adopt: true, backup: true }), billing()]);
      await fill(scene.account, 6);
      await scene.ack("ORDERS.billing", 2);
      await scene.reaches("consumer/ORDERS.billing", (info) => info.ack_floor.consumer_seq === 2);
      const content = await contentOf(scene.account);
      const [{ snapshotId }] = await backUp(scene);
      await leaveUnfinished(scene);

      const advice = expect.stringMatching(/unfinished copy.*recover/i);
      expect((await scene.plan()).blockers).toMatchObject([{ address: ORDERS, detail: advice }]);
      expect(await backUp(scene)).toMatchObject([{ status: "failed", detail: advice, snapshotId }]);
      await takeSnapshot(scene);
      const plan = await (way === "recovery"
        ? planRecovery(scene)
        : ok(scene.api.post(`/snapshots/${snapshotId}/restore`, {})));
      expect(plan).toMatchObject({ blockers: [], summary: { restore: 2 } });
      await ok(scene.apply(plan));
      await expectContent(scene.account, content);
      await expectSettled(scene);
    },
  );

  test("a backup names the consumer that it leaves out", async () => {
    const scene = await open(nats, [orders({}, { backup: true }), billing({ mem_storage: true })]);
    const detail = scene.since("2.15") ? null : expect.stringMatching(/positions: billing/);
    expect(await backUp(scene)).toMatchObject([{ status: "ok", detail }]);
  });

  test.each(["lost too", "still there"])(
    "copies that are ahead of their origin, and %s, skip nothing",
    async (fate) => {
      const scene = await open(nats, [orders(), mirror, all]);
      await fill(scene.account, 4);
      await takeSnapshot(scene);
      await fill(scene.account, 3);
      await Promise.all([scene.holds("MIRROR", 7), scene.holds("ALL", 7)]);
      for (const name of ["MIRROR", "ALL"]) await snapshot(scene, name);
      await (fate === "lost too" ? lose(scene) : scene.account.request("STREAM.DELETE.ORDERS"));

      const plan = await recover(scene);
      for (const name of scene.since("2.15") ? ["MIRROR"] : ["MIRROR", "ALL"])
        expect(changeOf(plan, `stream/${name}`).hazards).toContainEqual(expect.objectContaining({ code: "data-loss" }));
      await expectCopiesInStep(scene, plan, 7);
      await expectSettled(scene);
    },
  );
});

const [nats] = servers;

test("at picks the newest snapshot that is no later", async () => {
  const scene = await open(nats, [orders()]);
  await fill(scene.account, 2);
  const first = await takeSnapshot(scene);
  await fill(scene.account, 3);
  const second = await takeSnapshot(scene);
  await lose(scene);
  const chosen = async (at) => changeOf(await planRecovery(scene, { at }), ORDERS).recoversFrom?.snapshotId;
  expect(await chosen(undefined)).toBe(second.id);
  expect(await chosen("2001-01-01T00:00:00Z")).toBeUndefined();
  await recover(scene, { at: new Date(Date.parse(second.createdAt) - 1).toISOString() });
  await scene.holds("ORDERS", first.messages);
  for (const body of [
    { at: first.createdAt },
    { mode: "recover", at: "yesterday" },
    { mode: "recover", draft: { tenant: {} } },
  ])
    expect((await scene.api.post(`${scene.path}/plans`, body)).status).toBe(422);
});

test("a missing or damaged snapshot is named, and the one before it is used", async () => {
  const scene = await open(nats, [orders()]);
  const taken = [];
  for (const _ of [1, 2, 3]) taken.push(await fill(scene.account, 1).then(() => takeSnapshot(scene)));
  const [good, damaged, missing] = taken.map(({ id }) => id);
  await rm(await fileOf(missing));
  await damageEndOf(damaged);
  await lose(scene);

  const plan = await planRecovery(scene);
  expect(plan.warnings).toMatchObject([
    { code: "snapshot-damaged", detail: expect.stringMatching(`${missing}.*${damaged}`) },
  ]);
  const { run } = (await scene.apply(plan)).body;
  expect(run.error).toMatchObject({ code: "snapshot-damaged", detail: expect.stringMatching(`${damaged}.*${good}`) });
  expect(await scene.info(ORDERS)).toBeNull();
  expect(changeOf(await recover(scene), ORDERS).recoversFrom.snapshotId).toBe(good);
  await scene.holds("ORDERS", 1);
});

test("an unfinished copy is not given up for a damaged snapshot", async () => {
  const scene = await open(nats, [orders(), billing()]);
  await fill(scene.account, 6);
  await damageEndOf((await takeSnapshot(scene)).id);
  await leaveUnfinished(scene);
  const { run } = (await scene.apply(await planRecovery(scene))).body;
  expect(run.error.code).toBe("snapshot-damaged");
  await scene.holds("ORDERS", 2);
});

test("what is there is left alone, and so is an edit that waits", async () => {
  const others = [
    { kind: "stream", name: "KEPT" },
    { kind: "stream", name: "TAKEN" },
  ];
  const scene = await open(nats, [orders({ max_msgs: 100 }), billing(), ...others]);
  await fill(scene.account, 3);
  const content = await contentOf(scene.account);
  for (const name of ["ORDERS", "KEPT", "TAKEN"]) await snapshot(scene, name);
  await scene.save("main", {
    resources: [orders({ max_msgs: 1 }), billing(), ...others, { kind: "stream", name: "NEW" }],
  });
  await scene.byHand("stream/KEPT", { max_msgs: 7 });
  for (const name of ["ORDERS", "TAKEN"]) await scene.account.request(`STREAM.DELETE.${name}`);
  await scene.byHand("stream/TAKEN");

  const plan = await planRecovery(scene);
  expect(plan.changes.map(({ address }) => address)).toEqual([ORDERS, "consumer/ORDERS.billing"]);
  expect(warningsOf(plan)).toEqual(["name-taken"]);
  const { api } = await newToken(headgate, { role: "operator" });
  expect((await api.post(`/plans/${plan.id}/apply`, {})).status).toBe(403);
  await ok(scene.apply(plan));
  await expectContent(scene.account, content);
  expect([await scene.config(ORDERS), await scene.config("stream/KEPT")]).toMatchObject([
    { max_msgs: 100 },
    { max_msgs: 7 },
  ]);
  expect(changeOf(await scene.plan(), ORDERS).fields).toMatchObject([{ path: "max_msgs", after: 1 }]);
});

test("a stream gets the config that was last applied, though its snapshot is older", async () => {
  const scene = await open(nats, [orders(), billing()]);
  await fill(scene.account, 6);
  await scene.ack("ORDERS.billing", 2);
  const { id } = await takeSnapshot(scene);
  await define(scene, [orders({ subjects: ["orders.>", "more"], max_msgs: 50 }), billing({ max_deliver: 9 })]);
  await lose(scene);
  expect(changeOf(await recover(scene), ORDERS).recoversFrom.snapshotId).toBe(id);
  await scene.reaches("consumer/ORDERS.billing", (info) => info.num_pending === 4 && info.config.max_deliver === 9);
  await expectSettled(scene);
});

test("a policy only warns", async () => {
  const scene = await open(nats, [orders()]);
  await takeSnapshot(scene);
  const rule = { name: "never", where: `tenant.slug == "${scene.slug}"`, require: "false", message: "No." };
  await ok(scene.api.put("/policies/house", { rules: [rule] }));
  await lose(scene);
  expect((await scene.plan()).blockers).toMatchObject([{ code: "policy" }]);
  expect(warningsOf(await recover(scene))).toEqual(["policy"]);
});
