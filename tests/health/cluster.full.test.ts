// Two replicas of Headgate check a cluster as often as they can, first under load and then with a node down.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { ok, startHeadgate } from "../support/headgate.ts";
import { startCluster, until } from "../support/nats.ts";
import { query, startPostgres } from "../support/postgres.ts";
import { addTenant } from "../support/tenant.ts";
import { consumer, stream, watch } from "./support.ts";

test("a busy, healthy cluster raises nothing, and the loss of a node is told once by two replicas", async () => {
  const [nats, postgres] = await Promise.all([startCluster({ accounts: 1 }), startPostgres()]);
  const env = { ...(await postgres.createDatabase()), HEADGATE_DRIFT_INTERVAL: "1s" };
  const replicas = await Promise.all([startHeadgate({ env }), startHeadgate({ env })]);
  let [isBusy, isReading] = [true, true];
  onTestFinished(async () => {
    isBusy = isReading = false;
    await Promise.all([...replicas.map((replica) => replica.kill()), nats.close(), postgres.stop()]);
  });
  const { api } = replicas[0];
  const tenant = watch(api, await addTenant(api, nats));
  const three = { num_replicas: 3 };
  await tenant.apply([
    stream("RING", { ...three, max_msgs: 50 }),
    consumer("RING.all"),
    consumer("RING.nothing", { filter_subject: "RING.nothing" }),
    stream("JOBS", { ...three, retention: "workqueue", max_msgs: 100, discard: "new" }),
    consumer("JOBS.retrying", { max_deliver: 5 }),
    stream("LATEST", { max_msgs_per_subject: 1, max_age: "30d", placement: { tags: ["node:3"] } }),
    consumer("LATEST.slow"),
    { kind: "stream", name: "COPY", config: { mirror: { name: "JOBS_LOG" }, placement: { tags: ["node:1"] } } },
    stream("JOBS_LOG", { placement: { tags: ["node:1"] } }),
  ]);
  await tenant.afresh();
  const reading = replicas.map(async (replica) => {
    for (; isReading; await sleep(100)) await replica.api.get(`${tenant.path}/health`).catch(() => {});
  });

  let rounds = 0;
  const traffic = (async () => {
    for (; isBusy; rounds++) {
      await Promise.all(["RING", "JOBS", "LATEST", "JOBS_LOG"].map((name) => tenant.publish(`${name}.x`, 10)));
      await tenant.work("RING.all", 10);
      // Every round, one job fails once.
      await (await tenant.next("JOBS.retrying")).answer("-NAK");
      await tenant.work("JOBS.retrying", 10);
    }
  })();
  // Longer than any trouble has to last.
  const busyUntil = Date.now() + 11_000;
  while (Date.now() < busyUntil || rounds < 10) expect(await tenant.afresh()).toEqual([]);
  isBusy = false;
  await traffic;
  await tenant.afresh();
  expect(await tenant.told()).toEqual([]);
  const { items: days } = await ok(api.get("/fleet/usage?since=2020-01-01"));
  expect(days.reduce((sum, { messages }) => sum + messages, 0)).toBe(rounds * 40);

  await nats.nodes[2].kill();
  const lost = ["JOBS", "LATEST", "RING"].map((name) => `stream/${name}`);
  const isLost = ({ code, address }) => code === "replica-down" && lost.includes(address);
  const found = await until(async () => {
    const items = (await tenant.findings()).filter(isLost);
    return items.length === 3 && items.filter(({ detail }) => detail.includes("replica on n3")).length === 2 && items;
  }, "the node to be missed");
  expect(found[0]).toMatchObject({ address: "stream/LATEST", severity: "critical" });
  await nats.start();
  await tenant.has();
  isReading = false;
  await Promise.all(reading);
  const told = await tenant.told();
  for (const address of lost)
    expect(told.filter((each) => each.endsWith(address))).toEqual([
      `health.raised ${address}`,
      `health.cleared ${address}`,
    ]);

  // Retention runs when a replica starts.
  const sql = (text) => query(env.HEADGATE_DATABASE_URL, text);
  await sql(`
    INSERT INTO samples SELECT id, 9, days, 0, 1, now() - days * interval '1 day', '{}' FROM tenants, unnest('{30,32}'::int[]) days;
    INSERT INTO usage_days SELECT id, current_date - days, 'old', 0, 1, 0, days, 0, 0 FROM tenants, unnest('{398,402}'::int[]) days;
    INSERT INTO health_silences SELECT id, 'stream/' || days, 'near-limit', now() + days * interval '1 day', NULL, 'test'
    FROM tenants, unnest('{-1,1}'::int[]) days`);
  await replicas[1].restart();
  const left = () =>
    sql(`SELECT slot::text AS kept FROM samples WHERE tier = 9 UNION SELECT messages::text FROM usage_days WHERE slug = 'old'
      UNION SELECT address FROM health_silences ORDER BY 1`);
  await until(async () => (await left()).length <= 3, "old figures to go");
  expect((await left()).map(({ kept }) => kept)).toEqual(["30", "398", "stream/1"]);
});
