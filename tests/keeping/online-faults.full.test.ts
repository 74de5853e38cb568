// An online migration under traffic, interrupted in each of its phases.
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { nameOf } from "../faults/scene.ts";
import { requestOf, WRITE } from "../faults/wiretap.ts";
import { ok, startHeadgate } from "../support/headgate.ts";
import { startNats, startProxy, until } from "../support/nats.ts";
import { billing, expectSettled, fill, messagesOf, ORDERS } from "./support/data.ts";
import { mountSmallDisk } from "./support/disk.ts";
import { prepareMove } from "./support/online-cases.ts";
import { startS3 } from "./support/s3.ts";
import { startTraffic } from "./support/traffic.ts";
import { at } from "./support/ventures.ts";

const s3 = await startS3();
afterAll(() => s3.stop());

/** In the order of a migration. `from` is the line to the original, and `into` the one to the copy. */
const PHASES = [
  { line: "from", point: at("after", "STREAM.SNAPSHOT.ORDERS") },
  { line: "into", point: at("after", "CHUNK") },
  { line: "from", point: at("after", "STREAM.UPDATE.ORDERS") },
  { line: "into", point: at("after", "END") },
  { line: "into", point: at("after", "CONSUMER.PAUSE.ORDERS.billing") },
  { line: "into", point: at("before", "STREAM.UPDATE.ORDERS") },
  { line: "into", point: at("after", "STREAM.UPDATE.ORDERS") },
  { line: "from", point: at("before", "STREAM.DELETE.ORDERS") },
];
/** The phases from which the original is surely closed, the copy's consumers go on, and the copy is open. */
const [CLOSED, RESUMED, OPENED] = [3, 4, 6];
const OUTAGE_MS = 1000;

const startServers = () => Promise.all([1, 2].map(() => startNats({ version: "2.15", accounts: 2 * PHASES.length })));
const reader = billing({ ack_wait: "1s" });

test.concurrent.for([
  { store: "a folder", stopped: "new" },
  { store: "S3", stopped: "old" },
])(
  "with snapshots in $store, no phase loses a message to kill -9, or to a stop of the $stopped server",
  { timeout: 400_000 },
  async ({ store, stopped }, { onTestFinished }) => {
    const env = store === "S3" ? s3.env("moves") : {};
    const [servers, headgate] = await Promise.all([startServers(), startHeadgate({ env })]);
    onTestFinished(() => Promise.all([headgate.kill(), ...servers.map((nats) => nats.close())]));
    const nats = servers[stopped === "old" ? 0 : 1];
    const stage = { servers, headgate, onTestFinished };
    await interrupt(stage, headgate.kill, () => headgate.restart());
    await interrupt(
      stage,
      () => nats.stop(),
      () => nats.start(),
    );
    expect(headgate.output()).not.toContain('"level":"error"');
  },
);

/** Brings a migration to each phase, and has the fault `strike` them all. One that fails must succeed when applied again. */
async function interrupt({ servers, headgate, onTestFinished }, strike, recover) {
  const prepare = async ({ line, point }) => {
    const move = await prepareMove(servers, { others: [reader], messages: 4, headgate }, onTestFinished);
    return { ...move, point, wiretap: move[line], planned: await move.plan(), id: "" };
  };
  const moves = (await Promise.all(PHASES.map(prepare))).map((move) => {
    const traffic = startTraffic(
      [
        [move.scene.account, "ORDERS"],
        [move.home, "ORDERS"],
      ],
      60,
    );
    onTestFinished(traffic.stop);
    return { ...move, traffic };
  });
  const ended = ({ id }) => ok(headgate.api.get(`/runs/${id}?wait=170`));
  await Promise.all(
    moves.map(async (move) => {
      await move.traffic.flows();
      const reached = move.wiretap.breakAt(move.point).then(() => "at the point");
      move.id = (await ok(move.scene.apply(move.planned, {}, "?wait=0"))).id;
      const early = ended(move).then(({ status, error }) => error?.detail ?? status, String);
      expect(await Promise.race([reached, early]), nameOf(move.point)).toBe("at the point");
    }),
  );

  const restoresOf = ({ into }) => into.writes.filter((write) => write.includes("RESTORE")).length;
  const restores = moves.map(restoresOf);
  await strike();
  await sleep(OUTAGE_MS);
  for (const { wiretap } of moves) wiretap.mend();
  await recover();

  await Promise.all(
    moves.map(async (move, phase) => {
      const { scene, traffic, home } = move;
      const run = await ended(move);
      const [{ snapshotId, interruptedMs }] = run.steps;
      if (run.status === "succeeded" && phase >= CLOSED && phase < OPENED)
        expect(interruptedMs, nameOf(move.point)).toBeGreaterThanOrEqual(OUTAGE_MS);
      // Workers may have used a copy whose consumers have gone on, so it is not made again.
      if (phase >= RESUMED) expect(restoresOf(move), nameOf(move.point)).toBe(restores[phase]);
      if (run.status !== "succeeded") {
        expect(snapshotId, nameOf(move.point)).toBeUndefined();
        expect(run.error.detail, nameOf(move.point)).toMatch(/as it was|nothing was discarded/);
        expect(await scene.config(ORDERS)).toMatchObject({ subjects: ["orders.>"] });
        expect((await home.request("STREAM.LIST")).total, `${nameOf(move.point)}: ${run.error.detail}`).toBe(0);
        await traffic.flows();
        await ok(scene.apply(await scene.plan()));
      }
      await traffic.check();
      await expectSettled(scene);
      expect(await scene.info(ORDERS)).toBeNull();
    }),
  );
}

test.concurrent("a copy is removed from a server that takes a while to come back", async ({ onTestFinished }) => {
  const servers = await startServers();
  onTestFinished(() => Promise.all(servers.map((nats) => nats.close())));
  const { scene, home, into, plan } = await prepareMove(servers, {}, onTestFinished);
  const planned = await plan();
  const reached = into.breakAt(at("after", "END"));
  const { id } = await ok(scene.apply(planned, {}, "?wait=0"));
  await reached;
  await until(async () => (await home.request("STREAM.LIST")).total === 1);
  await servers[1].stop();
  // Longer than the run waits before it first looks for the copy.
  await sleep(8000);
  into.mend();
  await servers[1].start();

  const { error } = await scene.runReaches(id, ({ endedAt }) => endedAt);
  expect(error.detail).toMatch(/as it was\.$/);
  expect(await until(() => home.request("STREAM.LIST").catch(() => undefined))).toMatchObject({ total: 0 });
});

test.concurrent("a copy that cannot catch up gives up, and no publisher has waited", async ({ onTestFinished }) => {
  const servers = await startServers();
  const slow = await startProxy(servers[0], { byMessage: true });
  onTestFinished(() => Promise.all([slow.close(), ...servers.map((nats) => nats.close())]));
  const { scene, home, into, before, plan } = await prepareMove(servers, {}, onTestFinished);
  await scene.connect("default", { ...scene.account.profile, servers: [slow.url] });
  const planned = await plan();
  const sent: string[] = [];
  // Each message that it reads takes a while, in which two more come in.
  const slowing = before(into, "STREAM.RESTORE.ORDERS", async () => {
    await fill(scene.account, 32);
    slow.intercept(async (message) => {
      sent.push(requestOf(message));
      if (message.includes("STREAM.MSG.GET")) await Promise.all([sleep(40), fill(scene.account, 2)]);
      return "pass";
    });
  });
  const { id } = await ok(scene.apply(planned, {}, "?wait=0"));
  await slowing;
  await scene.runReaches(id, ({ steps: [{ transfer }] }) => transfer?.activity === "catching-up" && transfer.bytes > 0);
  const { error } = await scene.runReaches(id, ({ endedAt }) => endedAt);
  expect(error).toMatchObject({ code: "cannot-catch-up", detail: expect.stringContaining("as it was") });
  expect(sent).toContain("STREAM.MSG.GET.ORDERS");
  expect(sent.filter((request) => WRITE.test(request))).toEqual([]);
  expect((await home.request("STREAM.LIST")).total).toBe(0);
});

test.concurrent("a store that fills up while the copy is made leaves the original open, and no copy", async (context) => {
  // Headgate leaves 64 MB free.
  const [servers, disk] = await Promise.all([startServers(), mountSmallDisk(70)]);
  const headgate = await startHeadgate({ env: { HEADGATE_SNAPSHOT_URL: `file://${disk.path}` } });
  context.onTestFinished(() =>
    Promise.all([headgate.kill(), ...servers.map((nats) => nats.close())]).then(disk.unmount),
  );
  const { scene, home, from, into, plan } = await prepareMove(servers, { headgate }, context.onTestFinished);
  await fill(scene.account, 50, 400_000);
  const { run } = (await scene.apply(await plan())).body;
  expect(run.error).toMatchObject({
    code: "snapshot-failed",
    detail: expect.stringMatching(/disk is full.*as it was/),
  });
  expect(into.writes).toContain("STREAM.RESTORE.ORDERS");
  expect(from.writes.filter((write) => !write.includes("CREATE"))).toEqual([]);
  expect((await home.request("STREAM.LIST")).total).toBe(0);
  expect(await messagesOf(scene.account)).toHaveLength(70);
});
