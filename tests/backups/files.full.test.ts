// The folder is read and written as jsm.go does it for `nats stream restore` and `nats stream backup`.
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { bareRestore, bareSave } from "../../bench/bare-snapshots.ts";
import { workspace } from "../cli/support.ts";
import { Scene } from "../engine/support/scene.ts";
import {
  billing,
  contentOf,
  define,
  expectContent,
  fill,
  orders,
  restore,
  snapshotsOf,
  takeSnapshot,
} from "../keeping/support/data.ts";
import { sharedHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";

const servers = await Promise.all(([undefined, "2.9"] as const).map((version) => startNats({ version, accounts: 8 })));
afterAll(() => Promise.all(servers.map((nats) => nats.close())));

async function stocked(nats) {
  const [scene, shell] = await Promise.all([Scene.open(nats), workspace(sharedHeadgate())]);
  await define(scene, [orders(), billing()]);
  await fill(scene.account, 6, 300_000);
  await scene.ack("ORDERS.billing", 2);
  await scene.reaches("consumer/ORDERS.billing", (info) => info.ack_floor.consumer_seq === 2);
  return { scene, shell, content: await contentOf(scene.account) };
}

describe.each(servers)("NATS $version", (nats) => {
  test("a download restores without Headgate", async () => {
    const { scene, shell, content } = await stocked(nats);
    await shell.out(`headgate snapshots download ${(await takeSnapshot(scene)).id} out`);
    expect(readdirSync(join(shell.folder, "out"))).toEqual(["backup.json", "stream.tar.s2"]);
    const other = await nats.account();
    await bareRestore(
      other,
      "ORDERS",
      join(shell.folder, "out/stream.tar.s2"),
      JSON.parse(shell.read("out/backup.json")),
    );
    await expectContent(other, content);
  });

  test("an upload is checked, and restores in another tenant", async () => {
    const [{ scene, shell, content }, heir] = [await stocked(nats), await Scene.open(nats)];
    mkdirSync(join(shell.folder, "in"));
    const archive = join(shell.folder, "in", scene.since("2.15") ? "stream.arc.s2" : "stream.tar.s2");
    const saved = await bareSave(scene.account, "ORDERS", archive);
    const bytes = readFileSync(archive);
    const renamed = { ...saved, config: { ...saved.config, name: "OTHER" } };
    shell.write({
      "in/backup.json": JSON.stringify(saved),
      "short/backup.json": JSON.stringify(saved),
      "short/stream.tar.s2": bytes.subarray(0, -50),
      "mixed/backup.json": JSON.stringify(
        scene.since("2.15") ? { ...saved, state: { ...saved.state, last_seq: 9 } } : renamed,
      ),
      "mixed/stream.tar.s2": bytes,
    });
    const upload = (folder) => `headgate snapshots upload ${folder} --tenant ${heir.slug}`;
    for (const folder of ["short", "mixed"])
      expect(await shell.run(upload(folder))).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/cannot\s+be\s+used/),
      });
    const { id } = await shell.json(upload("in"));
    expect(await snapshotsOf(heir)).toMatchObject([{ id, cause: "upload", messages: 6, consumers: 1 }]);
    await restore(heir, id);
    await expectContent(heir.account, content);
  });
});
