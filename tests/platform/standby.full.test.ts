import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { ok, runHeadgate, startHeadgate, temporaryFolder } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { query, startPostgres } from "../support/postgres.ts";
import { addTenant, streams } from "../support/tenant.ts";
import { addWebhook } from "../support/webhooks.ts";

test("a restored copy leaves NATS, the store and receivers alone until an admin says that it takes over", async () => {
  const [postgres, nats] = await Promise.all([startPostgres(), startNats()]);
  const store = temporaryFolder();
  const env = { ...(await postgres.createDatabase()), HEADGATE_SNAPSHOT_URL: pathToFileURL(store).href };
  const original = await startHeadgate({ env });
  const webhook = await addWebhook(original.api, { events: ["drift.found"] });
  const running = [original];
  onTestFinished(async () => {
    await Promise.all(running.map((each) => each.kill()));
    await Promise.all([postgres.stop(), nats.close(), webhook.close()]);
  });
  const [acme, late] = [await addTenant(original.api, nats, { autoRepair: true }), await addTenant(original.api, nats)];
  const describeAs = (description) =>
    ok(original.api.post(`${acme.path}/apply`, streams([{ name: "A", config: { description } }])));
  const description = async () => (await acme.jsm.streams.info("A")).config.description;
  await describeAs("before the backup");
  const snapshot = await ok(original.api.post(`${acme.path}/snapshots`, { address: "stream/A" }));
  await ok(original.api.patch(`${late.path}/connections/default`, { servers: null }));
  const run = await ok(original.api.post(`${late.path}/apply?wait=0`, streams(["B"])));
  await until(async () => (await ok(original.api.get(`/runs/${run.id}`))).status === "waiting");

  const file = join(temporaryFolder(), "headgate.backup");
  await runHeadgate(["backup", file], env);
  const target = { ...env, HEADGATE_DATABASE_URL: (await postgres.createDatabase()).HEADGATE_DATABASE_URL };
  expect((await runHeadgate(["restore-backup", file], target)).stdout).toContain("headgate take-over");
  await describeAs("after the backup");
  const copy = await startHeadgate({ env: { ...target, HEADGATE_DRIFT_INTERVAL: "1s" } });
  running.push(copy);

  const plan = await ok(copy.api.post(`${acme.path}/plans`));
  const refused = await Promise.all([
    copy.api.post(`/plans/${plan.id}/apply`),
    copy.api.post(`${acme.path}/apply`),
    copy.api.post(`${acme.path}/snapshots`, { address: "stream/A" }),
    copy.api.delete(`/snapshots/${snapshot.id}`),
  ]);
  expect(refused.map(({ status, body }) => `${status} ${body.code}`)).toEqual(Array(4).fill("409 standby"));
  await ok(copy.api.put(`${late.path}/connections/default`, late.profile));
  await query(target.HEADGATE_DATABASE_URL, "UPDATE snapshots SET expires_at = now()");
  // Several rounds of every worker.
  await sleep(4000);
  const world = async () => [await description(), await late.streamNames(), readdirSync(store).length];
  // The store has the snapshot and its label.
  expect([...(await world()), webhook.events()]).toEqual(["after the backup", [], 2, []]);

  await original.stop();
  const login = { HEADGATE_URL: copy.url, HEADGATE_TOKEN: copy.token };
  expect(await runHeadgate(["take-over", "--yes"], login)).toMatchObject({ code: 0 });
  await expect.poll(world, { timeout: 60_000 }).toEqual(["before the backup", ["B"], 0]);
  await webhook.event("drift.found");
  expect(await ok(copy.api.get("/installation"))).toEqual({ standbySince: null });
});
