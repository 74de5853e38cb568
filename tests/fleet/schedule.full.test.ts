import { expect, onTestFinished, test } from "vitest";
import { consumer, stream, watch } from "../health/support.ts";
import { ok, startHeadgate } from "../support/headgate.ts";
import { startNats, startProxy, until } from "../support/nats.ts";
import { query, startPostgres } from "../support/postgres.ts";
import { addTenant, streams } from "../support/tenant.ts";

test("drift checks are spread over the interval, and replicas make each one once between them, sooner where trouble has begun", async () => {
  const [nats, postgres] = await Promise.all([startNats(), startPostgres()]);
  const env = { ...(await postgres.createDatabase()), HEADGATE_DRIFT_INTERVAL: "100h" };
  const replicas = [await startHeadgate({ env }), await startHeadgate({ env })];
  const proxy = await startProxy(nats, { byMessage: true });
  onTestFinished(async () => {
    await Promise.all([...replicas.map((replica) => replica.kill()), proxy.close(), nats.close(), postgres.stop()]);
  });
  const { api } = replicas[0];
  for (let count = 0; count < 12; count++) {
    const { path, profile } = await addTenant(api, nats);
    await ok(api.put(`${path}/connections/default`, { ...profile, servers: [proxy.url] }));
    await ok(api.post(`${path}/apply`, streams(["A"])));
  }
  const sql = (text) => query(env.HEADGATE_DATABASE_URL, text);
  await until(async () => (await sql("SELECT FROM tenant_checks")).length === 12, "every tenant to have a turn");
  const hours = await sql("SELECT DISTINCT date_trunc('hour', due_at) FROM tenant_checks");
  expect(hours.length).toBeGreaterThan(5);

  let listings = 0;
  proxy.intercept((sent) => {
    if (sent.includes("STREAM.LIST")) listings++;
    return "pass";
  });
  for (const round of [1, 2, 3]) {
    await sql("UPDATE tenant_checks SET due_at = now(), reachability = 'unknown'");
    const checked = () => sql("SELECT FROM tenant_checks WHERE reachability = 'reachable'");
    await until(async () => (await checked()).length === 12, "the checks");
    expect(listings).toBe(12 * round);
  }
  expect(await sql("SELECT FROM tenant_checks WHERE due_at < now() + interval '80 hours'")).toEqual([]);

  // Trouble that has to last is looked at again within seconds, whatever the interval.
  const poisoned = watch(api, await addTenant(api, nats));
  await poisoned.apply([stream("A"), consumer("A.worker")]);
  await poisoned.publish("A.x", 1);
  await poisoned.work("A.worker", 4, 1);
  await until(async () => (await sql("SELECT FROM tenant_checks")).length === 13, "its turn");
  await sql("UPDATE tenant_checks SET due_at = now()");
  await until(
    async () => (await sql("SELECT FROM health_findings WHERE code = 'consumer-stuck'")).length === 1,
    "a finding",
  );
});
