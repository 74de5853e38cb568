// The tenants of `fleet`, each in an account that Headgate manages. The bare client logs in to each and lists it.
import { ok, startHeadgate } from "../tests/support/headgate.ts";
import { startOperator } from "../tests/support/operator.ts";
import { BLUEPRINT, beside, IN_FLIGHT, list, publish, rowOf, type Timing, variablesOf } from "./fleet-work.ts";
import { inParallel } from "./measure.ts";
import { SocketClient } from "./socket-client.ts";

const TENANTS = Number(process.env.BENCH_TENANTS ?? 1000);
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const ACCESS = [
  { kind: "account", name: "main" },
  { kind: "user", name: "app" },
];

export async function run(): Promise<void> {
  const [nats, headgate] = await Promise.all([startOperator(), startHeadgate()]);
  const operator = await nats.register(headgate.api);
  const tenants = Array.from({ length: TENANTS }, (_, index) => ({
    slug: `t${index}`,
    variables: variablesOf(index),
    creds: "",
  }));
  await ok(headgate.api.put("/blueprints/main", { ...BLUEPRINT, resources: [...ACCESS, ...BLUEPRINT.resources] }));
  await inParallel(tenants, 8, async ({ slug, variables }) => {
    await ok(headgate.api.put(`/tenants/${slug}`, { blueprints: ["main"], variables }));
    await ok(headgate.api.put(`/tenants/${slug}/connections/default`, { operator }));
  });
  const plan = () => ok(headgate.api.post("/fleet/plans", {}));
  await ok(headgate.api.post(`/fleet/plans/${(await plan()).id}/apply?wait=600`, {}));
  await inParallel(tenants, 8, async (tenant) => {
    tenant.creds = (await ok(headgate.api.post(`/tenants/${tenant.slug}/credentials`, { user: "app" }))).creds;
  });

  const clients = new Map();
  const each = (work) => () =>
    inParallel(tenants, IN_FLIGHT, async (tenant) => {
      if (!clients.has(tenant)) clients.set(tenant, await SocketClient.open(nats.nodes[0].port, tenant));
      await work(clients.get(tenant), tenant);
    });
  const hangUp = () => {
    for (const client of clients.values()) client.close();
    clients.clear();
  };
  const planNothing = async () => {
    const { tenants: counts, groups } = await plan();
    if (counts.empty !== TENANTS) throw new Error(`Expected no change: ${JSON.stringify(groups[0]).slice(0, 500)}`);
  };
  await planNothing();

  const [later, afterStart]: Timing[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    await each(publish)();
    later.push(await beside(headgate, round, each(list), planNothing));
  }
  for (let round = 0; round < ROUNDS; round++) {
    await headgate.restart();
    await each(publish)();
    hangUp();
    afterStart.push(await beside(headgate, round, each(list), planNothing));
  }
  console.table({ "later plans": rowOf(later, 1), "first plan after a start": rowOf(afterStart, 1) });
  hangUp();
  await Promise.all([headgate.kill(), nats.close()]);
}
