// A fleet through the HTTP API, beside a client that speaks the protocol over a socket with 64 calls in flight. Each
// tenant has its own subjects, limits and labels, and each stream takes a message between one plan and the next.
import { type Headgate, ok, startHeadgate } from "../tests/support/headgate.ts";
import { startNats } from "../tests/support/nats.ts";
import { type Postgres, startPostgres } from "../tests/support/postgres.ts";
import { BLUEPRINT, beside, create, IN_FLIGHT, list, publish, rowOf, type Timing, variablesOf } from "./fleet-work.ts";
import { inParallel, memoryOf } from "./measure.ts";
import { SocketClient } from "./socket-client.ts";

const TENANTS = Number(process.env.BENCH_TENANTS ?? 1000);
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const DATABASES = (process.env.BENCH_DATABASES ?? "embedded,postgres").split(",");
const LATER_PLANS = 3;

const TARGETS = {
  "plan and create everything": 1.6,
  "first plan after an apply": 2,
  "later plans": 1.5,
  "first plan after a start": 3,
  "first plan after a save": "none",
};

/** A server with an account for each tenant, and the bare client's work on it. */
async function startFleet() {
  const nats = await startNats({ accounts: TENANTS });
  const tenants = [];
  for (let index = 0; index < TENANTS; index++)
    tenants.push({ slug: `t${index}`, variables: variablesOf(index), profile: (await nats.login()).profile });
  const clients = new Map();
  const each = (work) => () =>
    inParallel(tenants, IN_FLIGHT, async (tenant) => {
      if (!clients.has(tenant)) clients.set(tenant, await SocketClient.open(nats.port, tenant.profile.auth));
      await work(clients.get(tenant), tenant);
    });
  const hangUp = () => {
    for (const client of clients.values()) client.close();
    clients.clear();
  };
  return {
    tenants,
    hangUp,
    list: each(list),
    create: each((client, tenant) => list(client).then(() => create(client, tenant))),
    publish: each(publish),
    close: () => {
      hangUp();
      return nats.close();
    },
  };
}

async function addTenants({ api }: Headgate, tenants) {
  await ok(api.put("/blueprints/main", BLUEPRINT));
  await inParallel(tenants, 8, async ({ slug, variables, profile }) => {
    await ok(api.put(`/tenants/${slug}`, { blueprints: ["main"], variables }));
    await ok(api.put(`/tenants/${slug}/connections/default`, profile));
  });
}

async function measure(postgres: Postgres | undefined, round: number) {
  const [fleet, bareFleet] = [await startFleet(), await startFleet()];
  const headgate = await startHeadgate({ env: await postgres?.createDatabase() });
  await addTenants(headgate, fleet.tenants);

  const plan = async (action: string) => {
    const { id, summary, groups } = await ok(headgate.api.post("/fleet/plans", {}));
    if (summary[action] === TENANTS * BLUEPRINT.resources.length) return id;
    throw new Error(`Expected only ${action}: ${JSON.stringify(groups[0]).slice(0, 500)}`);
  };
  const planAndApply = async () => {
    const { status } = await ok(headgate.api.post(`/fleet/plans/${await plan("create")}/apply?wait=600`, {}));
    if (status !== "succeeded") throw new Error(`The rollout is ${status}.`);
  };
  const replan = () => beside(headgate, round, fleet.list, () => plan("unchanged"));
  const replanAfterTraffic = () => fleet.publish().then(replan);

  const created = await beside(headgate, round, bareFleet.create, planAndApply);
  await bareFleet.close();
  const afterApply = await replanAfterTraffic();
  const later: Timing[] = [];
  while (later.length < LATER_PLANS) later.push(await replanAfterTraffic());
  const { peak } = memoryOf(headgate.pid);
  await headgate.restart();
  await fleet.publish();
  fleet.hangUp();
  const afterStart = await replan();
  // It changes no resource, but every tenant has to be read, resolved and planned again to show that.
  await ok(headgate.api.patch("/settings", { variables: { unused: true } }));
  const afterSave = await replanAfterTraffic();
  await Promise.all([headgate.kill(), fleet.close()]);
  const middle = later.sort((a, b) => a.ours / a.bare - b.ours / b.bare)[LATER_PLANS >> 1];
  return { timings: [created, afterApply, middle, afterStart, afterSave], peak };
}

export async function run(): Promise<void> {
  const postgres = DATABASES.includes("postgres") ? await startPostgres({ durable: true }) : undefined;
  for (const database of DATABASES) {
    const rounds = [];
    while (rounds.length < ROUNDS)
      rounds.push(await measure(database === "postgres" ? postgres : undefined, rounds.length));
    console.log(`${database}: medians of ${ROUNDS} rounds, at most ${Math.max(...rounds.map(({ peak }) => peak))} MB`);
    const rows = Object.entries(TARGETS).map(([work, target], at) => [
      work,
      rowOf(
        rounds.map(({ timings }) => timings[at]),
        target,
      ),
    ]);
    console.table(Object.fromEntries(rows));
  }
  await postgres?.stop();
}
