import { readdir, truncate } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { workspace } from "../cli/support.ts";
import { readPage } from "../docs/blocks.ts";
import { Scene } from "../engine/support/scene.ts";
import { gate } from "../faults/scene.ts";
import { startWiretap } from "../faults/wiretap.ts";
import {
  billing,
  contentOf,
  define,
  expectContent,
  expectSettled,
  fill,
  messagesOf,
  orders,
  snapshotsOf,
  takeSnapshot,
} from "../keeping/support/data.ts";
import { startS3 } from "../keeping/support/s3.ts";
import { startTraffic } from "../keeping/support/traffic.ts";
import { at, LARGE } from "../keeping/support/ventures.ts";
import { newSecretKey, ok, runHeadgate, startHeadgate, temporaryFolder, uniqueSlug } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { backUp, planRecovery, settled } from "./support.ts";

const s3 = await startS3();
afterAll(s3.stop);

const STORES = {
  folder: () => ({ HEADGATE_SNAPSHOT_URL: `file://${temporaryFolder()}` }),
  S3: () => s3.env(uniqueSlug()),
};

async function start(store: keyof typeof STORES, atEnd = onTestFinished) {
  const env = { ...STORES[store](), HEADGATE_SECRET_KEY: newSecretKey() };
  const [nats, headgate] = await Promise.all([startNats({ accounts: 1 }), startHeadgate({ env })]);
  atEnd(() => Promise.all([headgate.kill(), nats.close()]));
  return { env, nats, headgate, scene: await Scene.open(nats, undefined, headgate) };
}

const ownBackup = ({ api }) =>
  until(async () => {
    const { status, due } = await ok(api.get("/installation/backups"));
    return status === "ok" && !due;
  }, "Headgate's own backup");

test("the drill of docs/keeping-data.md", async () => {
  const { env, nats, headgate, scene } = await start("S3");
  const [drill] = /### A recovery drill.*?\n## /s.exec(readPage("docs/keeping-data.md").replaceAll("acme", scene.slug));
  const [beforehand, ownRecovery, ...rest] = [...drill.matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block);
  const elsewhere = await startNats({ accounts: 1 });
  onTestFinished(() => elsewhere.close());
  const account = await elsewhere.account();
  const shell = await workspace(headgate, {
    ...env,
    HEADGATE_PORT: new URL(headgate.url).port,
    HEADGATE_ADMIN_TOKEN: headgate.token,
    HEADGATE_DATA_DIR: temporaryFolder(),
    NATS_URL: elsewhere.url,
    NATS_PASSWORD: account.profile.auth.password,
  });
  await define(scene, [orders({}, { protect: true }), billing(), { kind: "kv", name: "cache", backup: false }]);
  await fill(scene.account, 5);
  await shell.out(beforehand);
  // This backup is one that Headgate's own does not know of.
  await fill(scene.account, 5);
  await scene.ack("ORDERS.billing", 3);
  await scene.reaches("consumer/ORDERS.billing", (info) => info.ack_floor.consumer_seq === 3);
  const content = await contentOf(scene.account);
  await backUp(scene);

  await Promise.all([headgate.kill(), nats.lose()]);
  const [restoring, serving] = ownRecovery.trim().split("\n");
  await shell.out(restoring);
  const { child, printed, ended } = shell.start(serving);
  onTestFinished(() => child.kill("SIGKILL") && ended);
  await until(() => printed.stdout.includes("is listening"), "Headgate to listen");
  expect(await shell.out(rest.join(""))).toMatch(/stream\/ORDERS.*as of/s);
  await expectContent(account, content);
});

test.each(["folder", "S3"] as const)(
  "on %s, a backup under traffic and its recovery outlast kill -9 and a stop of NATS",
  async (store) => {
    const { nats, headgate, scene } = await start(store);
    const wiretap = await startWiretap(nats);
    onTestFinished(wiretap.close);
    await scene.connect("default", { ...scene.account.profile, servers: [wiretap.url] });
    await define(scene, [orders({}, { backup: { keep: 1 } }), billing({ ack_wait: "1s" })]);
    await settled(scene);
    await ownBackup(headgate);
    await fill(scene.account, LARGE.messages, LARGE.size);
    const faults = [() => headgate.kill().then(() => headgate.restart()), () => nats.restart()];

    async function interrupted<T>(request: string, begin: () => Promise<T>, fault: () => Promise<void>) {
      const { opened, open } = gate();
      const reached = wiretap.holdAt(at("before", request, 2), opened);
      const begun = await begin();
      await reached;
      await fault();
      open();
      return begun;
    }

    const traffic = startTraffic([[scene.account, "ORDERS"]]);
    onTestFinished(traffic.stop);
    for (const fault of faults) {
      await traffic.flows();
      await interrupted("ACK", () => ok(scene.api.post(`${scene.path}/backups`)), fault);
      await settled(scene);
      expect((await snapshotsOf(scene)).filter(({ status }) => status === "ready")).toHaveLength(1);
    }
    await traffic.flows();
    const acknowledged = [...traffic.acknowledged];
    expect(await backUp(scene)).toMatchObject([{ status: "ok" }]);
    await traffic.check();

    for (const fault of faults) {
      await nats.lose();
      await nats.start();
      const plan = await planRecovery(scene);
      const { id } = await interrupted("CHUNK", () => ok(scene.apply(plan, {}, "?wait=0")), fault);
      const run = await scene.ended({ id });
      if (run.status !== "succeeded") await ok(scene.apply(await planRecovery(scene)));
      const stored = (await messagesOf(scene.account)).map(({ data, seq }) => [atob(data).slice(0, 20), seq]);
      expect(stored).toEqual(expect.arrayContaining(acknowledged));
      await expectSettled(scene);
    }
  },
);

test.concurrent("a snapshot on demand that is newer than Headgate's own backup is found in the store", async ({
  onTestFinished,
}) => {
  const { env, headgate, scene } = await start("folder", onTestFinished);
  await define(scene, [orders()]);
  await ok(headgate.api.patch("/settings", { defaultBackup: true }));
  await settled(scene);
  await ownBackup(headgate);
  await fill(scene.account, 5);
  const [deleted, kept] = [await takeSnapshot(scene), await takeSnapshot(scene)];
  await ok(headgate.api.delete(`/snapshots/${deleted.id}`));
  await headgate.kill();

  const dataDir = temporaryFolder();
  await runHeadgate(["restore-backup", "--from-store"], { ...env, HEADGATE_DATA_DIR: dataDir });
  const restored = await startHeadgate({ env, dataDir });
  onTestFinished(() => restored.kill());
  const { cause, messages, expiresAt } = kept;
  expect(await ok(restored.api.get(`/snapshots/${kept.id}`))).toMatchObject({ cause, messages, expiresAt });
  expect((await restored.api.get(`/snapshots/${deleted.id}`)).status).toBe(404);
});

test.concurrent("Headgate's own backup follows a change, and an earlier one names the streams that it lacks", async ({
  onTestFinished,
}) => {
  const { env, headgate, scene } = await start("folder", onTestFinished);
  const folder = new URL(env.HEADGATE_SNAPSHOT_URL).pathname;
  const own = async () =>
    (await readdir(folder)).flatMap((name) => /^(headgate-.*Z)\.about/.exec(name)?.[1] ?? []).sort();
  const shell = await workspace(headgate);
  expect(await shell.out("echo 'defaultBackup: true' | headgate settings set -f -")).toMatch(/at once/);
  await ownBackup(headgate);
  await define(scene, [orders()]);
  const changedAt = Date.now();
  const [{ snapshotId }] = await settled(scene);
  const asOf = async () => Date.parse((await ok(headgate.api.get("/installation/backups"))).asOf);
  await expect.poll(asOf, { timeout: 120_000, interval: 200 }).toBeGreaterThan(changedAt);
  await headgate.kill();

  const restore = (...name) =>
    runHeadgate(["restore-backup", "--from-store", ...name], { ...env, HEADGATE_DATA_DIR: temporaryFolder() });
  const { stdout } = await restore((await own())[0]);
  expect(stdout).toMatch(new RegExp(`stream/ORDERS:\\s+headgate\\s+snapshots\\s+restore\\s+${snapshotId}`));
});

test.concurrent("Headgate's own backup needs its key, and a damaged one offers the one before", async ({
  onTestFinished,
}) => {
  const { env, headgate } = await start("folder", onTestFinished);
  await ok(headgate.api.patch("/settings", { defaultBackup: { keep: 2 } }));
  for (const _ of [1, 2]) await ownBackup(headgate).then(() => ok(headgate.api.post("/fleet/backups")));
  await ownBackup(headgate);
  await headgate.kill();
  const folder = new URL(env.HEADGATE_SNAPSHOT_URL).pathname;
  const names = (await readdir(folder)).filter((name) => !name.includes(".about")).sort();
  expect(names).toHaveLength(2);
  await truncate(join(folder, names[1]), 100);

  const dataDir = temporaryFolder();
  const restore = (more, ...name) =>
    runHeadgate(["restore-backup", "--from-store", ...name], { ...env, HEADGATE_DATA_DIR: dataDir, ...more });
  expect((await restore({ HEADGATE_SECRET_KEY: newSecretKey() })).stderr).toMatch(/opens\s+none/);
  const [, offered] = /--from-store\s+(\S+)/.exec((await restore({})).stderr);
  expect(names[0]).toContain(offered);
  expect(await restore({}, offered)).toMatchObject({ code: 0, stdout: expect.stringMatching(/take-over/) });
});
