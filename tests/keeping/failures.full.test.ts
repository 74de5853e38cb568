import { readdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { changeOf } from "../engine/support/scene.ts";
import { gate } from "../faults/scene.ts";
import { ok, sharedHeadgate, startHeadgate, temporaryFolder } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { fill, ORDERS, restore, snapshotsOf } from "./support/data.ts";
import { mountSmallDisk } from "./support/disk.ts";
import { at, LARGE, prepareVenture } from "./support/ventures.ts";

const servers = await Promise.all(["2.15", "2.9"].map((version) => startNats({ version, accounts: 30 })));
const [newest] = servers;
const ventures = [];
afterAll(() => Promise.all([...servers.map((nats) => nats.close()), ...ventures.map((it) => it.wiretap.close())]));

async function prepare(kind, nats, options = {}, headgate = sharedHeadgate()) {
  const venture = await prepareVenture(kind, nats, headgate, options);
  ventures.push(venture);
  return venture;
}

async function expectFailure(venture, code, says) {
  const { status, error } = await venture.ended();
  expect(error?.detail).toMatch(says);
  expect([status, error.code], error.detail).toEqual(["failed", code]);
}

describe.concurrent.each(servers)("NATS $version", (nats) => {
  test.for([
    { kind: "delete", point: at("before", "ACK"), code: "snapshot-failed", options: LARGE },
    { kind: "trim", point: at("after", "STREAM.SNAPSHOT.ORDERS"), code: "snapshot-failed" },
    { kind: "move", point: at("after", "CHUNK"), code: "restore-failed" },
    { kind: "move", point: at("after", "END"), code: "restore-failed" },
    { kind: "retype", point: at("after", "CHUNK"), code: "restore-failed" },
    { kind: "retype", point: at("after", "END"), code: "restore-failed" },
    { kind: "rewind", point: at("after", "CHUNK"), code: "restore-failed" },
  ])("a connection cut at $point.request fails a $kind, with the stream as it was", async (one) => {
    const venture = await prepare(one.kind, nats, one.options);
    const reached = venture.wiretap.breakAt(one.point);
    await venture.start();
    await reached;
    venture.wiretap.mend();
    await expectFailure(venture, one.code, /closed/);
    await venture.expectAsItWas();
    await venture.expectDone(await venture.repeat());
  });

  test.for(["CHUNK", "END"])("a restore that the server gives up before its %s is sent again", async (request) => {
    const venture = await prepare("undelete", nats);
    const { opened, open } = gate();
    const reached = venture.wiretap.holdAt(at("before", request), opened);
    await venture.start();
    await reached;
    // A server waits five seconds.
    await sleep(6000);
    open();
    await venture.expectDone(await venture.ended());
    expect(venture.wiretap.writes.filter((write) => write === "STREAM.RESTORE.ORDERS")).toHaveLength(2);
  });

  test.for(["retype", "rewind"])(
    "a stream that an application creates during a %s is not taken for the original",
    async (kind) => {
      const venture = await prepare(kind, nats);
      const { scene } = venture;
      const { opened, open } = gate();
      const reached = venture.wiretap.holdAt(at("before", "STREAM.RESTORE.ORDERS"), opened);
      await venture.start();
      await reached;
      await scene.byHand(ORDERS, { subjects: ["orders.>"] });
      await fill(scene.account, 20);
      open();
      await expectFailure(venture, "restore-failed", /something else created a new ORDERS.*does not expire/);
      const { snapshotId } = (await venture.ended()).steps[0];
      expect(await ok(scene.api.get(`/snapshots/${snapshotId}`))).toMatchObject({ expiresAt: null });
      expect((await scene.info(ORDERS)).state.messages).toBe(20);
      const next = await scene.plan();
      expect(next.warnings).toContainEqual(expect.objectContaining({ code: "snapshot-held", address: ORDERS }));

      await scene.account.request("STREAM.DELETE.ORDERS");
      await restore(scene, snapshotId);
      expect(await venture.isOnServer()).toBe(true);
    },
  );

  test("a delete that empties the stream and gets no answer leaves the snapshot named", async () => {
    const venture = await prepare("retype", nats);
    const { scene, wiretap } = venture;
    const reached = wiretap.breakAt(at("before", "STREAM.DELETE.ORDERS"));
    const { id } = await venture.start({ timeout: "1s" });
    await reached;
    await venture.ended();
    await scene.account.request("STREAM.PURGE.ORDERS");
    wiretap.mend();
    const { steps } = await scene.runReaches(id, ({ steps }) => steps[0].status !== "unknown");
    expect(steps[0].error.detail).toContain(
      `ORDERS holds 0 messages now, and is closed to publishers. Snapshot ${steps[0].snapshotId}, which does not expire, holds the 4`,
    );
  });

  test("a stream that a migration could not put back is missing, and is not created empty unasked", async () => {
    const venture = await prepare("retype", nats);
    const { scene, wiretap } = venture;
    const reached = wiretap.breakAt(at("before", "STREAM.RESTORE.ORDERS"));
    await venture.start({ timeout: "1s" });
    await reached;
    const { snapshotId } = (await venture.ended()).steps[0];
    wiretap.mend();
    expect(changeOf(await scene.plan(), ORDERS).hazards).toMatchObject([{ code: "missing", snapshotId }]);
    await restore(scene, snapshotId);
    expect(await venture.isOnServer()).toBe(true);
    expect((await scene.plan()).warnings.map(({ code }) => code)).not.toContain("snapshot-held");
  });

  test("a whole copy that could not be opened is opened by the next apply", async () => {
    const venture = await prepare("retype", nats);
    const { scene, wiretap } = venture;
    const { opened, open } = gate();
    const reached = wiretap.holdAt(at("before", "END"), opened);
    await venture.start();
    await reached;
    await scene.byHand("stream/RIVAL", { subjects: ["orders.>"] });
    open();
    expect((await venture.ended()).error.detail).toMatch(/copy is whole/);
    await scene.account.request("STREAM.DELETE.RIVAL");
    await ok(scene.apply(await scene.plan()));
    expect((await scene.account.js.publish("orders.a", "next")).seq).toBeGreaterThan(4);
  });

  test("a transfer shows its progress, and a cancel before the delete puts the intake back", async () => {
    const venture = await prepare("move", nats);
    const { opened, open } = gate();
    const reached = venture.wiretap.holdAt(at("before", "END"), opened);
    const { id } = await venture.start();
    await reached;
    await venture.scene.runReaches(id, ({ steps: [{ transfer }] }) => /restoring|catching-up/.test(transfer?.activity));
    await ok(venture.scene.api.post(`/runs/${id}/cancel`));
    open();
    expect((await venture.ended()).status).toBe("cancelled");
    await venture.expectAsItWas();
  });

  test("a message that gets past the stopped intake is not deleted", async () => {
    const venture = await prepare("move", nats);
    const { scene, wiretap } = venture;
    const { opened, open } = gate();
    const reached = wiretap.holdAt(at("before", "END"), opened);
    await venture.start();
    await reached;
    await scene.publish("_headgate.parked.ORDERS");
    open();
    expect(await venture.ended()).toMatchObject({ status: "stale" });
    await scene.holds("ORDERS", 7);
    expect((await scene.account.js.publish("orders.a", "next")).seq).toBe(8);
    expect((await venture.home.request("STREAM.LIST")).total).toBe(0);
  });
});

// Older servers take the copy, and go over the limit.
test("a place that fills up after the plan fails the move, with the stream as it was", async () => {
  const venture = await prepare("move", newest, { size: 100_000, limits: { max_file: 1_000_000 } });
  const { opened, open } = gate();
  const reached = venture.wiretap.holdAt(at("before", "STREAM.SNAPSHOT.ORDERS"), opened);
  await venture.start();
  await reached;
  await venture.home.request("STREAM.CREATE.FILLER", { name: "FILLER" });
  await venture.home.js.publish("FILLER", Buffer.alloc(900_000));
  open();
  await expectFailure(venture, "restore-failed", /as it was/);
  await venture.home.request("STREAM.DELETE.FILLER");
  await venture.expectAsItWas();
});

describe.concurrent("a server that is away for long", () => {
  test.for([
    { kind: "delete", point: at("after", "STREAM.SNAPSHOT.ORDERS") },
    { kind: "retype", point: at("after", "CHUNK") },
  ])("a failed $kind waits for it, to put the stream back", async ({ kind, point }) => {
    const venture = await prepare(kind, newest);
    const reached = venture.wiretap.breakAt(point);
    const { id } = await venture.start();
    await reached;
    venture.wiretap.cut();
    const stepOf = async () => (await ok(venture.scene.api.get(`/runs/${id}?wait=1`))).steps[0];
    await until(async () => (await stepOf()).waitingFor?.includes("could not be put back"), "the wait", 150_000);
    venture.wiretap.mend();
    expect((await venture.ended()).error.detail).toMatch(/as it was/);
    await venture.expectAsItWas();
  });

  test.for(["retype", "rewind"])("a %s that cannot wait keeps the only copy", async (kind) => {
    const nats = await startNats({ accounts: 1 });
    try {
      const venture = await prepare(kind, nats);
      const { messages } = (await venture.scene.info(ORDERS)).state;
      const reached = venture.wiretap.breakAt(at("after", "CHUNK"));
      await venture.start({ timeout: "0" });
      await reached;
      await nats.kill();
      venture.wiretap.mend();
      await expectFailure(venture, "restore-failed", /restore snapshot \S+, which does not expire/);
      const [only] = await snapshotsOf(venture.scene);
      expect(only).toMatchObject({ messages, expiresAt: null });

      await nats.start();
      await restore(venture.scene, only.id);
      await venture.scene.holds("ORDERS", messages);
      expect((await ok(venture.scene.api.get(`/snapshots/${only.id}`))).expiresAt).not.toBeNull();
    } finally {
      await nats.close();
    }
  });
});

test("kill -9 while a failed copy is being taken back: the next start finishes that", async () => {
  const headgate = await startHeadgate();
  onTestFinished(() => headgate.kill());
  const venture = await prepare("retype", newest, {}, headgate);
  const { wiretap } = venture;
  const failing = wiretap.breakAt(at("after", "CHUNK"));
  await venture.start();
  await failing;
  const returning = wiretap.breakAt(at("after", "END"));
  wiretap.mend();
  await returning;
  await headgate.kill();
  wiretap.mend();
  await headgate.restart();
  await expectFailure(venture, "restore-failed", /as it was/);
  await venture.expectAsItWas();
});

test("a disk that fills up fails the step, and spares the database that shares it", async () => {
  const disk = await mountSmallDisk(300);
  const headgate = await startHeadgate({ dataDir: join(disk.path, "data") });
  onTestFinished(() => headgate.kill().then(disk.unmount));
  const venture = await prepare("delete", newest, LARGE, headgate);
  const { bavail, bsize } = statfsSync(disk.path);
  writeFileSync(join(disk.path, "filler"), Buffer.alloc(bavail * bsize - (LARGE.messages * LARGE.size) / 2));
  await venture.start();
  await expectFailure(venture, "snapshot-failed", /the disk is full.*as it was/);
  await venture.expectAsItWas();
  await until(() => readdirSync(join(headgate.dataDir, "snapshots")).length === 0, "the unfinished file to go");

  rmSync(join(disk.path, "filler"));
  await venture.expectDone(await venture.repeat());
  expect(headgate.output()).not.toContain('"level":"error"');
});

test("a folder that cannot be written fails each kind of step, and a snapshot on demand", async () => {
  const file = join(temporaryFolder(), "file");
  writeFileSync(file, "");
  const headgate = await startHeadgate({ env: { HEADGATE_SNAPSHOT_URL: `file://${file}/snapshots` } });
  onTestFinished(() => headgate.kill());
  for (const kind of ["delete", "trim", "retype", "move"]) {
    const venture = await prepare(kind, newest, {}, headgate);
    await venture.start();
    await expectFailure(venture, "snapshot-failed", /could not be written to .*snapshots/);
    await venture.expectAsItWas();
    const { body } = await headgate.api.post(`${venture.scene.path}/snapshots`, { address: ORDERS });
    expect(body).toMatchObject({ status: 409, code: "snapshot-failed" });
  }
});
