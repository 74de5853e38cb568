// A fleet through the HTTP API, beside a client that speaks the protocol over a socket with 64 calls in flight. Each
// tenant has its own subjects, limits and labels, and each stream takes a message between one plan and the next.
import { type Headgate, ok, startHeadgate } from "../tests/support/headgate.ts";
import { startNats } from "../tests/support/nats.ts";
import { type Postgres, startPostgres } from "../tests/support/postgres.ts";
import { cpuOf, fromRest, inParallel, median, memoryOf, ratio } from "./measure.ts";
import { SocketClient } from "./socket-client.ts";

const TENANTS = Number(process.env.BENCH_TENANTS ?? 1000);
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const DATABASES = (process.env.BENCH_DATABASES ?? "embedded,postgres").split(",");
const IN_FLIGHT = 64;
const LATER_PLANS = 3;
const STREAMS = ["orders", "payments", "events", "mail", "audit"];
const DAY_NS = 86_400e9;

const TARGETS = {
  "plan and create everything": 1.6,
  "first plan after an apply": 2,
  "later plans": 1.5,
  "first plan after a start": 3,
};

type Work = () => Promise<unknown>;
type Timing = { ours: number; bare: number; cpu: number };

const BLUEPRINT = {
  defaultLabels: { customer: "${tenant.slug}", region: "${vars.region}" },
  resources: STREAMS.flatMap((name) => [
    {
      kind: "stream",
      name,
      config: { subjects: [`\${tenant.slug}.${name}.>`], max_msgs: "${vars.messages}", max_age: "${vars.days}d" },
    },
    { kind: "consumer", stream: name, name: "worker", config: { max_ack_pending: "${vars.pending}" } },
  ]),
};

const variablesOf = (index: number) => ({
  region: `region-${index % 7}`,
  messages: 100_000 + index,
  days: 1 + (index % 30),
  pending: 100 + (index % 400),
});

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
    publish: each((client, { slug }) => Promise.all(STREAMS.map((name) => client.request(`${slug}.${name}.new`)))),
    close: () => {
      hangUp();
      return nats.close();
    },
  };
}

async function list(client: SocketClient) {
  const { streams } = await client.request("$JS.API.STREAM.LIST");
  for (const { config } of streams ?? []) await client.request(`$JS.API.CONSUMER.LIST.${config.name}`);
}

async function create(client: SocketClient, { slug, variables: { region, messages, days, pending } }) {
  const metadata = { customer: slug, region };
  for (const name of STREAMS) {
    const stream = { name, subjects: [`${slug}.${name}.>`], max_msgs: messages, max_age: days * DAY_NS, metadata };
    await client.request(`$JS.API.STREAM.CREATE.${name}`, stream);
    const config = { durable_name: "worker", ack_policy: "explicit", max_ack_pending: pending, metadata };
    await client.request(`$JS.API.CONSUMER.CREATE.${name}.worker`, { stream_name: name, config });
  }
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

  // The machine's speed drifts, so each piece of work is timed next to its baseline. Rounds take turns at going first.
  const beside = async (bare: Work, ours: Work): Promise<Timing> => {
    const early = round % 2 === 0 ? await fromRest(bare) : undefined;
    const cpuBefore = cpuOf(headgate.pid);
    const timing = { ours: await fromRest(ours), cpu: cpuOf(headgate.pid) - cpuBefore };
    return { ...timing, bare: early ?? (await fromRest(bare)) };
  };
  const plan = async (action: string) => {
    const { id, summary, groups } = await ok(headgate.api.post("/fleet/plans", {}));
    if (summary[action] === TENANTS * BLUEPRINT.resources.length) return id;
    throw new Error(`Expected only ${action}: ${JSON.stringify(groups[0]).slice(0, 500)}`);
  };
  const planAndApply = async () => {
    const { status } = await ok(headgate.api.post(`/fleet/plans/${await plan("create")}/apply?wait=600`, {}));
    if (status !== "succeeded") throw new Error(`The rollout is ${status}.`);
  };
  const replan = () => beside(fleet.list, () => plan("unchanged"));
  const replanAfterTraffic = () => fleet.publish().then(replan);

  const created = await beside(bareFleet.create, planAndApply);
  await bareFleet.close();
  const afterApply = await replanAfterTraffic();
  const later: Timing[] = [];
  while (later.length < LATER_PLANS) later.push(await replanAfterTraffic());
  const { peak } = memoryOf(headgate.pid);
  await headgate.restart();
  await fleet.publish();
  fleet.hangUp();
  const afterStart = await replan();
  await Promise.all([headgate.kill(), fleet.close()]);
  const middle = later.sort((a, b) => a.ours / a.bare - b.ours / b.bare)[LATER_PLANS >> 1];
  return { timings: [created, afterApply, middle, afterStart], peak };
}

function rowOf(timings: Timing[], target: number) {
  const ratios = timings.map(({ ours, bare }) => ratio(ours, bare));
  const of = (key: keyof Timing) => Math.round(median(timings.map((timing) => timing[key])));
  const range = `${Math.min(...ratios)}–${Math.max(...ratios)}`;
  return {
    "Headgate ms": of("ours"),
    "its CPU ms": of("cpu"),
    "bare ms": of("bare"),
    ratio: median(ratios),
    range,
    target,
  };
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
