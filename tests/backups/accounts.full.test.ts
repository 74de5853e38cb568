import { rm } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { account, EVERY_HAZARD, messagesIn, newTenant, publish, stream, user } from "../accounts/support.ts";
import { ok, startHeadgate } from "../support/headgate.ts";
import { until } from "../support/nats.ts";
import { startOperator } from "../support/operator.ts";

const [headgate, nats] = await Promise.all([startHeadgate(), startOperator()]);
afterAll(() => Promise.all([headgate.kill(), nats.close()]));
const { api } = headgate;

test("the fleet recovers with its accounts and shares, and old credentials work again", async () => {
  const operator = await nats.register(api);
  const [shop, hub] = await Promise.all(
    ["a-shop", "z-hub"].map((slug) => newTenant(api, nats, operator, { defaultBackup: true }, slug)),
  );
  await hub.deploy([account(), user(), stream("PRICES", {}, { shareWith: [shop.slug] })]);
  const copy = { kind: "stream", name: "COPY", config: { mirror: { name: "PRICES", tenant: hub.slug } } };
  await shop.deploy([account({ streams: 5 }), user(), stream(), copy]);
  const creds = await Promise.all([hub, shop].map(async (tenant) => (await tenant.issue()).creds));
  const logIn = () => Promise.all(creds.map((each) => nats.logIn(each)));
  let [owner, customer] = await logIn();
  await Promise.all([publish(owner, "prices.gold", 4), publish(customer, "orders.new", 3)]);
  await until(async () => (await messagesIn(customer, "COPY")) === 4, "the copy");
  await ok(api.post("/fleet/backups"));
  await until(async () =>
    (await ok(api.get("/fleet/backups"))).items.every(({ due, status }) => !due && status === "ok"),
  );

  const [node] = nats.nodes;
  await node.kill();
  for (const path of ["n0/store", "jwt0"]) await rm(join(nats.folder, path), { recursive: true });
  await node.start();
  await expect(logIn()).rejects.toThrow();

  const plan = await until(
    async () => {
      const made = await ok(api.post("/fleet/plans", { mode: "recover" }));
      return made.groups.every(({ blockers }) => blockers.length === 0) && made;
    },
    "a plan without blockers",
    10_000,
  );
  expect(JSON.stringify(plan.groups)).not.toContain("the right server");
  const rollout = await ok(api.post(`/fleet/plans/${plan.id}/apply`, { acknowledge: EVERY_HAZARD }));
  expect(rollout.status).toBe("succeeded");
  [owner, customer] = await logIn();
  expect([await messagesIn(owner, "PRICES"), await messagesIn(customer, "ORDERS")]).toEqual([4, 3]);
  await publish(owner, "prices.gold", 1);
  await until(async () => (await messagesIn(customer, "COPY")) === 5, "the copy to go on");
  for (const tenant of [hub, shop]) expect((await tenant.plan()).changes).toEqual([]);
});
