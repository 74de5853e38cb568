import { readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { workspace } from "../cli/support.ts";
import { Scene } from "../engine/support/scene.ts";
import { gate } from "../faults/scene.ts";
import { startWiretap } from "../faults/wiretap.ts";
import { define, fill, ORDERS, orders, snapshotsOf } from "../keeping/support/data.ts";
import { mountSmallDisk } from "../keeping/support/disk.ts";
import { at } from "../keeping/support/ventures.ts";
import { ok, startHeadgate, temporaryFolder } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { query, startPostgres } from "../support/postgres.ts";
import { backUp, backupsOf, lose, settled } from "./support.ts";

const disk = await mountSmallDisk(80);
const [nats, headgate] = await Promise.all([
  startNats({ accounts: 16 }),
  startHeadgate({ env: { HEADGATE_SNAPSHOT_URL: `file://${disk.path}` } }),
]);
afterAll(() => Promise.all([headgate.kill(), nats.close()]).then(disk.unmount));

const PATIENT = { timeout: 30_000 };

async function open(backup, server = headgate) {
  const scene = await Scene.open(nats, undefined, server);
  await define(scene, [orders({}, { backup })]);
  await settled(scene);
  return scene;
}
const countsOf = async (scene: Scene) => (await snapshotsOf(scene)).map(({ messages }) => messages);

test("backups come by themselves, keep is held, and an unchanged stream is not copied again", async () => {
  const scene = await open({ every: "1s", keep: 2 });
  for (const count of [1, 2, 3]) {
    await fill(scene.account, 1);
    await until(async () =>
      (await snapshotsOf(scene)).some((each) => each.status === "ready" && each.messages === count),
    );
  }
  await expect.poll(() => countsOf(scene), PATIENT).toEqual([3, 2]);
  const [{ snapshotId, asOf }] = await backupsOf(scene);
  await until(async () => (await backupsOf(scene))[0].asOf > asOf, "the next backup");
  expect(await snapshotsOf(scene)).toMatchObject([{ id: snapshotId, cause: "backup", expiresAt: null }, {}]);

  await scene.save("main", { resources: [orders({}, { backup: false })] });
  expect(await backupsOf(scene)).toMatchObject([{ status: "off" }]);
  expect((await scene.plan()).changes).toEqual([]);
  expect(await snapshotsOf(scene)).toMatchObject(Array(2).fill({ expiresAt: expect.any(String) }));
});

test("a backup that has gone from the store is taken again, though nothing has changed", async () => {
  const scene = await open(true);
  const [{ snapshotId }] = await backupsOf(scene);
  for (const name of await readdir(disk.path)) if (name.startsWith(snapshotId)) await rm(join(disk.path, name));
  const [after] = await backUp(scene);
  expect([after.status, after.snapshotId === snapshotId]).toEqual(["ok", false]);
});

test("a full store fails the backup, and deletes none", async () => {
  const scene = await open({ keep: 1 });
  const kept = await snapshotsOf(scene);
  await fill(scene.account, 3);
  const filler = join(disk.path, "filler");
  await writeFile(filler, Buffer.alloc(20 << 20));
  expect(await backUp(scene)).toMatchObject([
    { status: "failed", detail: expect.stringMatching(/full|space/), snapshotId: kept[0].id },
  ]);
  expect((await snapshotsOf(scene)).filter(({ status }) => status === "ready")).toEqual(kept);
  const { items } = await ok(scene.api.get("/fleet/backups"));
  expect(items.find(({ tenant }) => tenant === scene.slug)).toMatchObject({
    status: "failed",
    problems: [{ address: ORDERS }],
  });
  const findings = async () => (await scene.read("/health")).items;
  await expect.poll(findings, PATIENT).toMatchObject([{ code: "backup-late", address: ORDERS, severity: "warning" }]);
  await ok(scene.api.post("/fleet/backups"));
  const metrics = () => ok(scene.api.get("/metrics"));
  await expect.poll(metrics, PATIENT).toContain('headgate_own_backup{status="failed"} 1');
  const { stderr } = await (await workspace(headgate)).run("headgate fleet health");
  expect(stderr).toMatch(/own\s+database\s+failed/);
  await rm(filler);
  await ok(scene.api.post("/fleet/backups"));
  await expect.poll(metrics, PATIENT).toContain('headgate_own_backup{status="ok"} 1');
  expect(await backUp(scene)).toMatchObject([{ status: "ok" }]);
  await expect.poll(findings, PATIENT).toEqual([]);
  expect(await countsOf(scene)).toEqual([3]);
});

test("neither a lost stream nor a namesake pushes its backups out", async () => {
  const scene = await open({ keep: 1 });
  await fill(scene.account, 3);
  await backUp(scene);
  await lose(scene);
  expect(await backUp(scene)).toMatchObject([{ status: "failed" }]);
  await scene.byHand(ORDERS);
  expect(await backUp(scene)).toMatchObject([{ status: "failed" }]);
  await scene.account.request("STREAM.DELETE.ORDERS");
  await define(scene, [orders({}, { backup: { keep: 1 } })]);
  await backUp(scene);
  expect(await countsOf(scene)).toEqual([0, 3]);
});

test("a backup that hangs holds no run up", async () => {
  const [scene, wiretap] = [await open(true), await startWiretap(nats)];
  onTestFinished(wiretap.close);
  await scene.connect("default", { ...scene.account.profile, servers: [wiretap.url] });
  await fill(scene.account, 3);
  const { opened, open: release } = gate();
  const reached = wiretap.holdAt(at("before", "STREAM.SNAPSHOT.ORDERS"), opened);
  await ok(scene.api.post(`${scene.path}/backups`));
  await reached;
  await scene.connect("default", scene.account.profile);
  await define(scene, [orders({ max_msgs: 2 }, { backup: true })]);
  release();
  expect(await backUp(scene)).toMatchObject([{ status: "ok" }]);
});

test("replicas share the jobs, take each once, and two at a time on a server", async () => {
  const postgres = await startPostgres();
  const env = {
    ...(await postgres.createDatabase()),
    HEADGATE_ADMIN_TOKEN: headgate.token,
    HEADGATE_SNAPSHOT_URL: `file://${temporaryFolder()}`,
  };
  const replicas = await Promise.all([startHeadgate({ env }), startHeadgate({ env })]);
  onTestFinished(() => Promise.all(replicas.map((each) => each.kill())).then(postgres.stop));
  const scenes = await Promise.all([...replicas, ...replicas].map((replica) => open(undefined, replica)));
  const [{ api }] = replicas;
  const running = () => query(env.HEADGATE_DATABASE_URL, "SELECT FROM backup_jobs WHERE running_until IS NOT NULL");
  nats.pause();
  onTestFinished(() => nats.resume());
  await ok(api.patch("/settings", { defaultBackup: true }));
  for (const scene of scenes) await ok(scene.api.post(`${scene.path}/backups`));
  expect(await until(async () => [(await running()).length].find((count) => count >= 2))).toBe(2);
  nats.resume();
  for (const scene of scenes) await settled(scene);
  for (const scene of scenes)
    expect([await backUp(scene), await countsOf(scene)]).toMatchObject([[{ status: "ok" }], [0]]);
  await until(async () => (await ok(api.get("/installation/backups"))).status === "ok", "its own backup");
});
