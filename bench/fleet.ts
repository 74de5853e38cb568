// A fleet through the HTTP API, beside a bare client on 16 connections at once.
import { setTimeout as sleep } from "node:timers/promises";
import { type Headgate, ok, startHeadgate } from "../tests/support/headgate.ts";
import { startNats } from "../tests/support/nats.ts";
import { type Postgres, startPostgres } from "../tests/support/postgres.ts";
import { listStreams, streamsManifest, writeStreams } from "./bare.ts";
import { inParallel, median, medianOf, memoryOf, milliseconds, percentile, ratio } from "./measure.ts";

const WIDTH = 16;
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
const SHAPES = (process.env.BENCH_FLEETS ?? "100x100,1000x10,100x10,10x10").split(",");
const DATABASES = (process.env.BENCH_DATABASES ?? "embedded,postgres").split(",");

type Figures = Record<string, number>;

async function bare(tenants: number, streams: number): Promise<Figures> {
  const nats = await startNats({ accounts: tenants });
  const clients = [];
  for (let index = 0; index < tenants; index++) clients.push((await nats.account()).client);
  const create = await milliseconds(() =>
    inParallel(clients, WIDTH, (client) => writeStreams(client, "CREATE", streams, "shop")),
  );
  const plan = await medianOf(7, () => inParallel(clients, WIDTH, listStreams));
  const label = await milliseconds(() =>
    inParallel(clients, WIDTH, (client) => writeStreams(client, "UPDATE", streams, "new")),
  );
  await nats.close();
  return { plan, create, label };
}

async function planFleet({ api }: Headgate, action: string, count: number, body = {}) {
  const plan = await ok(api.post("/fleet/plans", body));
  if (plan.summary[action] !== count)
    throw new Error(`Expected ${count} ${action}: ${JSON.stringify(plan.groups[0]).slice(0, 500)}`);
  return plan;
}

/** Asks for one tenant every 10 ms while fleet plans run. */
async function waitsDuring(headgate: Headgate, work: () => Promise<unknown>): Promise<number[]> {
  let working = true;
  const waits: Promise<number>[] = [];
  const done = work().finally(() => {
    working = false;
  });
  for (; working; await sleep(10)) waits.push(milliseconds(() => ok(headgate.api.get("/tenants/t0"))));
  await done;
  return Promise.all(waits);
}

async function ours(tenants: number, streams: number, postgres: Postgres | undefined): Promise<Figures> {
  const nats = await startNats({ accounts: tenants });
  const headgate = await startHeadgate({
    env: { ...(await postgres?.createDatabase()), NODE_OPTIONS: process.env.BENCH_NODE_OPTIONS },
  });
  const { api } = headgate;
  const total = tenants * streams;
  const idle = memoryOf(headgate.pid).now;
  await ok(api.put("/settings", { defaultLabels: { team: "shop" } }));
  await ok(api.put("/blueprints/main", streamsManifest(streams)));
  await inParallel([...Array(tenants).keys()], 8, async (index) => {
    await ok(api.put(`/tenants/t${index}`, { blueprints: ["main"] }));
    await ok(api.put(`/tenants/t${index}/connections/default`, (await nats.login()).profile));
  });
  const apply = ({ id }: { id: string }) => ok(api.post(`/fleet/plans/${id}/apply`));
  const replan = () => planFleet(headgate, "unchanged", total);

  const creates = await planFleet(headgate, "create", total);
  const create = await milliseconds(() => apply(creates));
  const plan = await medianOf(7, replan);
  const draft = { settings: { defaultLabels: { team: "new" } } };
  const label = await milliseconds(async () => apply(await planFleet(headgate, "update", total, { draft })));
  const get = percentile(await waitsDuring(headgate, () => medianOf(5, replan)), 0.99);
  const { now, peak } = memoryOf(headgate.pid);
  await headgate.restart({ NODE_OPTIONS: undefined });
  const first = await milliseconds(replan);
  await Promise.all([headgate.kill(), nats.close()]);
  return { plan, create, label, first, get, idle, resident: now, peak };
}

function medians(rounds: Figures[]): Figures {
  return Object.fromEntries(
    Object.keys(rounds[0] ?? {}).map((key) => [key, median(rounds.map((round) => round[key]))]),
  );
}

function rowOf(figures: Figures, baseline: Figures) {
  const beside = (key: string) =>
    `${Math.round(figures[key])} / ${Math.round(baseline[key])} = ${ratio(figures[key], baseline[key])}`;
  return {
    "no changes (≤ 3)": beside("plan"),
    "creates (≤ 1.5)": beside("create"),
    "one label (≤ 2)": beside("label"),
    "first plan": Math.round(figures.first),
    "GET p99": Math.round(figures.get),
    "MB idle, after, peak": `${figures.idle}, ${figures.resident}, ${figures.peak}`,
  };
}

export async function run(): Promise<void> {
  const postgres = DATABASES.includes("postgres") ? await startPostgres() : undefined;
  const table = {};
  for (const shape of SHAPES) {
    const [tenants, streams] = shape.split("x").map(Number);
    const rounds: Record<string, Figures[]> = Object.fromEntries(["bare", ...DATABASES].map((name) => [name, []]));
    for (let round = 0; round < ROUNDS; round++) {
      rounds.bare.push(await bare(tenants, streams));
      for (const name of DATABASES)
        rounds[name].push(await ours(tenants, streams, name === "postgres" ? postgres : undefined));
    }
    for (const name of DATABASES) table[`${shape} ${name}`] = rowOf(medians(rounds[name]), medians(rounds.bare));
  }
  await postgres?.stop();
  console.log("Tenants x streams. Milliseconds, as Headgate / bare client = ratio.");
  console.table(table);
}
